<root BTCPP_format="4">
  <BehaviorTree ID="PutDown">
    <Sequence>
      <Lower/>
      <LetGo/>
      <Retreat/>
    </Sequence>
  </BehaviorTree>
</root>
