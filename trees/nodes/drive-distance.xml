<!-- Back out of a bay, and then turn. -->
<root BTCPP_format="4">
  <BehaviorTree ID="BackOut">
    <Sequence>
      <DriveDistance metres="3" speed="0.5" driven="{driven}"/>
      <Turn/>
    </Sequence>
  </BehaviorTree>
</root>
