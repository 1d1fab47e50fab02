<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Timeout msec="60000">
      <ReactiveSequence>
        <Timeout msec="15000">
          <L4/>
        </Timeout>
        <Delay delay_msec="250">
          <AlwaysSuccess/>
        </Delay>
      </ReactiveSequence>
    </Timeout>
  </BehaviorTree>
</root>
