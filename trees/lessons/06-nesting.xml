<root BTCPP_format="4">
  <BehaviorTree ID="TimeoutOutside">
    <Timeout msec="1000">
      <RetryUntilSuccessful name="Retry" num_attempts="3">
        <Dock/>
      </RetryUntilSuccessful>
    </Timeout>
  </BehaviorTree>
</root>
