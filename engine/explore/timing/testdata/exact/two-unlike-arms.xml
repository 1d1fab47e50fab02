<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ParallelAll>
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
          <Timeout msec="1750">
            <Grasp/>
          </Timeout>
          <Delay delay_msec="150">
            <Look/>
          </Delay>
        </Sequence>
      </RetryUntilSuccessful>
    </ParallelAll>
  </BehaviorTree>
</root>
