<!-- Carry a load for as long as it is held. A Parallel would check the grip only once. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Carry">
    <ReactiveParallel success_count="2">
      <IsHolding/>
      <Drive/>
    </ReactiveParallel>
  </BehaviorTree>
</root>
