<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Parallel success_count="1">
      <ReactiveFallback>
        <IfThenElse>
          <Free/>
          <L2/>
        </IfThenElse>
        <L8/>
      </ReactiveFallback>
      <RetryUntilSuccessful num_attempts="-1">
        <L19/>
      </RetryUntilSuccessful>
    </Parallel>
  </BehaviorTree>
</root>
