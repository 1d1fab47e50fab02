<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ParallelAll>
      <RetryUntilSuccessful num_attempts="-1">
        <Timeout msec="430">
          <Free/>
        </Timeout>
      </RetryUntilSuccessful>
      <ParallelAll>
        <ParallelAll>
          <RetryUntilSuccessful num_attempts="-1">
            <Timeout msec="250">
              <L12/>
            </Timeout>
          </RetryUntilSuccessful>
          <L15/>
        </ParallelAll>
        <RetryUntilSuccessful num_attempts="-1">
          <Timeout msec="250">
            <Free/>
          </Timeout>
        </RetryUntilSuccessful>
      </ParallelAll>
    </ParallelAll>
  </BehaviorTree>
</root>
