<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ParallelAll>
      <Fallback>
        <ReactiveSequence>
          <Parallel success_count="1">
            <Free/>
            <Delay delay_msec="120">
              <L40/>
            </Delay>
          </Parallel>
          <Free/>
        </ReactiveSequence>
        <ReactiveFallback>
          <L47/>
          <L48/>
        </ReactiveFallback>
      </Fallback>
      <AsyncSequence>
        <Sequence>
          <Parallel success_count="1" failure_count="2">
            <Timeout msec="250">
              <Free/>
            </Timeout>
            <IfThenElse>
              <Free/>
              <RetryUntilSuccessful num_attempts="3">
                <L66/>
              </RetryUntilSuccessful>
            </IfThenElse>
            <L67/>
          </Parallel>
          <RetryUntilSuccessful num_attempts="3">
            <Inverter>
              <Timeout msec="600">
                <Free/>
              </Timeout>
            </Inverter>
          </RetryUntilSuccessful>
        </Sequence>
        <Parallel>
          <AsyncSequence>
            <Condition ID="L72"/>
            <Condition ID="L73"/>
          </AsyncSequence>
          <Free/>
        </Parallel>
      </AsyncSequence>
    </ParallelAll>
  </BehaviorTree>
</root>
