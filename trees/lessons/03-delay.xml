<root BTCPP_format="4">
  <BehaviorTree ID="Settle">
    <Delay delay_msec="2000">
      <Move/>
    </Delay>
  </BehaviorTree>
</root>
