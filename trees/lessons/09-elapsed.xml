<root BTCPP_format="4">
  <BehaviorTree ID="TwoLimits">
    <Sequence>
      <WarmUp/>
      <ParallelAll max_failures="2">
        <Timeout msec="1000">
          <ScanA/>
        </Timeout>
        <ReactiveSequence>
          <Inverter>
            <HasTimeoutElapsed timeout_sec="1"/>
          </Inverter>
          <ScanB/>
        </ReactiveSequence>
      </ParallelAll>
    </Sequence>
  </BehaviorTree>
</root>
