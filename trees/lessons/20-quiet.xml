<root BTCPP_format="4">
  <BehaviorTree ID="Patrol">
    <Repeat num_cycles="10">
      <Sequence>
        <Honk/>
        <DriveOn/>
      </Sequence>
    </Repeat>
  </BehaviorTree>
</root>
