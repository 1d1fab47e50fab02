<root BTCPP_format="4">
  <BehaviorTree ID="Teleop">
    <ReactiveSequence>
      <Inverter name="LinkAlive">
        <ResettableTimeout timeout_sec="1" reset_counter="{beats}"/>
      </Inverter>
      <FollowJoystick/>
    </ReactiveSequence>
  </BehaviorTree>
</root>
