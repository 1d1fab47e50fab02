<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Parallel>
      <Delay delay_msec="100">
        <RetryUntilSuccessful num_attempts="3">
          <Delay delay_msec="120">
            <Timeout msec="250">
              <L1/>
            </Timeout>
          </Delay>
        </RetryUntilSuccessful>
      </Delay>
      <ReactiveSequence>
        <AsyncFallback>
          <ReactiveSequence>
            <Free/>
            <Delay delay_msec="120">
              <L8/>
            </Delay>
            <RetryUntilSuccessful num_attempts="2">
              <L17/>
            </RetryUntilSuccessful>
          </ReactiveSequence>
          <IfThenElse>
            <Timeout msec="430">
              <L21/>
            </Timeout>
            <Parallel>
              <Parallel success_count="1" failure_count="2">
                <Free/>
                <Free/>
              </Parallel>
              <Free/>
              <AlwaysFailure/>
            </Parallel>
            <Delay delay_msec="120">
              <TryCatch>
                <L31/>
                <Inverter>
                  <AlwaysFailure/>
                </Inverter>
                <Sleep msec="150"/>
              </TryCatch>
            </Delay>
          </IfThenElse>
        </AsyncFallback>
        <Free/>
        <Parallel success_count="1">
          <Delay delay_msec="100">
            <AsyncSequence>
              <L35/>
              <L36/>
              <L37/>
            </AsyncSequence>
          </Delay>
          <Timeout msec="600">
            <Fallback>
              <Condition ID="L38"/>
              <L39/>
            </Fallback>
          </Timeout>
        </Parallel>
      </ReactiveSequence>
    </Parallel>
  </BehaviorTree>
</root>
