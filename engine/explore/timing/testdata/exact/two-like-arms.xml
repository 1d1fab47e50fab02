<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Parallel>
      <RetryUntilSuccessful num_attempts="3">
        <Sequence>
          <Timeout msec="2500">
            <Grasp/>
          </Timeout>
          <Delay delay_msec="250">
            <Look/>
          </Delay>
        </Sequence>
      </RetryUntilSuccessful>
      <RetryUntilSuccessful num_attempts="3">
        <Sequence>
          <Timeout msec="2500">
            <Grasp/>
          </Timeout>
          <Delay delay_msec="250">
            <Look/>
          </Delay>
        </Sequence>
      </RetryUntilSuccessful>
    </Parallel>
  </BehaviorTree>
</root>
