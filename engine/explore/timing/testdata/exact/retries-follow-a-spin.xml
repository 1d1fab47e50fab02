<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Repeat num_cycles="2">
      <AsyncSequence>
        <RetryUntilSuccessful num_attempts="-1">
          <L34/>
        </RetryUntilSuccessful>
        <ParallelAll max_failures="2">
          <Repeat num_cycles="2">
            <L35/>
          </Repeat>
          <AlwaysSuccess/>
          <RetryUntilSuccessful num_attempts="2">
            <RetryUntilSuccessful num_attempts="3">
              <RetryUntilSuccessful num_attempts="3">
                <Condition ID="L37"/>
              </RetryUntilSuccessful>
            </RetryUntilSuccessful>
          </RetryUntilSuccessful>
        </ParallelAll>
      </AsyncSequence>
    </Repeat>
  </BehaviorTree>
</root>
