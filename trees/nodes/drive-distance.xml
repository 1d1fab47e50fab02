<!-- Back out of a bay, and give up after 10 s. -->
<root BTCPP_format="4">
  <BehaviorTree ID="BackOut">
    <Timeout msec="10000">
      <DriveDistance metres="3" speed="{speed}" driven="{driven}"/>
    </Timeout>
  </BehaviorTree>
</root>
