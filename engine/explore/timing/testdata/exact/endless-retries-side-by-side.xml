<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ParallelAll max_failures="2">
      <ParallelAll>
        <RetryUntilSuccessful num_attempts="3">
          <Free/>
        </RetryUntilSuccessful>
        <RetryUntilSuccessful num_attempts="-1">
          <Parallel>
            <L37/>
            <Sleep msec="150"/>
          </Parallel>
        </RetryUntilSuccessful>
      </ParallelAll>
      <Free/>
      <ParallelAll>
        <RetryUntilSuccessful num_attempts="-1">
          <L41/>
        </RetryUntilSuccessful>
        <RetryUntilSuccessful num_attempts="3">
          <Delay delay_msec="120">
            <L43/>
          </Delay>
        </RetryUntilSuccessful>
        <RetryUntilSuccessful num_attempts="-1">
          <Timeout msec="200">
            <L44/>
          </Timeout>
        </RetryUntilSuccessful>
      </ParallelAll>
    </ParallelAll>
  </BehaviorTree>
</root>
