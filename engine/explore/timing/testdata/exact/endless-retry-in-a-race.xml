<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ParallelAll>
      <Free/>
      <RetryUntilSuccessful num_attempts="3">
        <Fallback>
          <Parallel success_count="1">
            <Free/>
            <Condition ID="L8"/>
            <RetryUntilSuccessful num_attempts="-1">
              <L13/>
            </RetryUntilSuccessful>
          </Parallel>
          <AsyncSequence>
            <Timeout msec="430">
              <L17/>
            </Timeout>
            <AlwaysSuccess/>
            <Parallel>
              <ReactiveSequence>
                <Sleep msec="30"/>
                <Parallel success_count="1">
                  <L23/>
                  <L25/>
                </Parallel>
              </ReactiveSequence>
              <Condition ID="L26"/>
            </Parallel>
          </AsyncSequence>
        </Fallback>
      </RetryUntilSuccessful>
    </ParallelAll>
  </BehaviorTree>
</root>
