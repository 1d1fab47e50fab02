<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Fallback>
      <ParallelAll>
        <Repeat num_cycles="2">
          <AsyncFallback>
            <ReactiveSequence>
              <Timeout msec="250">
                <RetryUntilSuccessful num_attempts="3">
                  <L22/>
                </RetryUntilSuccessful>
              </Timeout>
              <Repeat num_cycles="2">
                <L23/>
              </Repeat>
            </ReactiveSequence>
            <L26/>
          </AsyncFallback>
        </Repeat>
        <AsyncSequence>
          <RetryUntilSuccessful num_attempts="3">
            <L27/>
          </RetryUntilSuccessful>
          <RetryUntilSuccessful num_attempts="3">
            <Delay delay_msec="120">
              <RetryUntilSuccessful num_attempts="2">
                <L28/>
              </RetryUntilSuccessful>
            </Delay>
          </RetryUntilSuccessful>
        </AsyncSequence>
      </ParallelAll>
    </Fallback>
  </BehaviorTree>
</root>
