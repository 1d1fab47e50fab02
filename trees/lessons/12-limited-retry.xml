<root BTCPP_format="4">
  <BehaviorTree ID="TimeLimitedRetry">
    <ReactiveSequence>
      <Inverter>
        <HasTimeoutElapsed timeout_sec="120"/>
      </Inverter>
      <RetryUntilSuccessful name="Retry" num_attempts="10">
        <AttemptTask/>
      </RetryUntilSuccessful>
    </ReactiveSequence>
  </BehaviorTree>
</root>
