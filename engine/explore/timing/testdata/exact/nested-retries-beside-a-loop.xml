<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Parallel success_count="1" failure_count="2">
      <KeepRunningUntilFailure>
        <ParallelAll max_failures="2">
          <Free/>
          <L18/>
        </ParallelAll>
      </KeepRunningUntilFailure>
      <ParallelAll max_failures="2">
        <RetryUntilSuccessful num_attempts="3">
          <RetryUntilSuccessful num_attempts="3">
            <TryCatch>
              <L19/>
              <L20/>
              <Sleep msec="200"/>
            </TryCatch>
          </RetryUntilSuccessful>
        </RetryUntilSuccessful>
        <ReactiveFallback>
          <L21/>
          <IfThenElse>
            <Sleep msec="30"/>
            <TryCatch>
              <L22/>
              <L23/>
            </TryCatch>
          </IfThenElse>
        </ReactiveFallback>
      </ParallelAll>
    </Parallel>
  </BehaviorTree>
</root>
