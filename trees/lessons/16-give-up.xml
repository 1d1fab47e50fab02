<root BTCPP_format="4">
  <BehaviorTree ID="Pick">
    <Fallback>
      <Sequence>
        <Approach/>
        <Grasp/>
        <Lift/>
      </Sequence>
      <CallForHelp/>
    </Fallback>
  </BehaviorTree>
</root>
