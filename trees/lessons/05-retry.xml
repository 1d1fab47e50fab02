<root BTCPP_format="4">
  <BehaviorTree ID="Stack">
    <Repeat num_cycles="2">
      <RetryUntilSuccessful name="Retry" num_attempts="2">
        <Grab/>
      </RetryUntilSuccessful>
    </Repeat>
  </BehaviorTree>
</root>
