<root BTCPP_format="4">
  <BehaviorTree ID="TimeoutInside">
    <RetryUntilSuccessful name="Retry" num_attempts="3">
      <Timeout msec="1000">
        <Dock/>
      </Timeout>
    </RetryUntilSuccessful>
  </BehaviorTree>
</root>
