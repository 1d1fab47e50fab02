<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ParallelAll>
      <Timeout msec="60000">
        <Free/>
      </Timeout>
      <AsyncSequence>
        <ReactiveFallback>
          <Repeat num_cycles="2">
            <L19/>
          </Repeat>
          <L20/>
        </ReactiveFallback>
        <KeepRunningUntilFailure>
          <RetryUntilSuccessful num_attempts="2">
            <L21/>
          </RetryUntilSuccessful>
        </KeepRunningUntilFailure>
      </AsyncSequence>
    </ParallelAll>
  </BehaviorTree>
</root>
