<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Parallel success_count="1" failure_count="2">
      <AsyncFallback>
        <Free/>
        <AsyncSequence>
          <L13/>
          <Sleep msec="150"/>
        </AsyncSequence>
      </AsyncFallback>
      <RetryUntilSuccessful num_attempts="3">
        <AsyncFallback>
          <Parallel success_count="1" failure_count="2">
            <TryCatch>
              <L15/>
              <L16/>
              <AlwaysSuccess/>
            </TryCatch>
            <L18/>
          </Parallel>
          <TryCatch>
            <Timeout msec="250">
              <AsyncFallback>
                <Timeout msec="250">
                  <L19/>
                </Timeout>
                <AsyncFallback>
                  <L20/>
                  <Timeout msec="0">
                    <L21/>
                  </Timeout>
                  <Timeout msec="200">
                    <L22/>
                  </Timeout>
                </AsyncFallback>
              </AsyncFallback>
            </Timeout>
            <L23/>
          </TryCatch>
        </AsyncFallback>
      </RetryUntilSuccessful>
      <L24/>
    </Parallel>
  </BehaviorTree>
</root>
