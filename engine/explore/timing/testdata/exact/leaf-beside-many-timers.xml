<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Parallel>
      <RetryUntilSuccessful num_attempts="3">
        <Free/>
      </RetryUntilSuccessful>
      <Parallel>
        <ReactiveFallback>
          <Free/>
          <Timeout msec="430">
            <Free/>
          </Timeout>
        </ReactiveFallback>
        <Parallel>
          <KeepRunningUntilFailure>
            <Sleep msec="150"/>
          </KeepRunningUntilFailure>
          <ReactiveFallback>
            <Timeout msec="430">
              <Free/>
            </Timeout>
            <Delay delay_msec="100">
              <L51/>
            </Delay>
          </ReactiveFallback>
        </Parallel>
      </Parallel>
      <L52/>
    </Parallel>
  </BehaviorTree>
</root>
