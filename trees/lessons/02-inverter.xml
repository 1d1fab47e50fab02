<root BTCPP_format="4">
  <BehaviorTree ID="Deliver">
    <Sequence>
      <Inverter>
        <IsBlocked/>
      </Inverter>
      <ForceSuccess>
        <RingBell/>
      </ForceSuccess>
    </Sequence>
  </BehaviorTree>
</root>
