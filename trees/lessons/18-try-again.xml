<root BTCPP_format="4">
  <BehaviorTree ID="Recharge">
    <Sequence>
      <Align/>
      <PlugIn/>
      <Charge/>
    </Sequence>
  </BehaviorTree>
</root>
