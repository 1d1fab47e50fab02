<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Repeat num_cycles="2">
      <Parallel success_count="1" failure_count="2">
        <TryCatch>
          <Free/>
          <Fallback>
            <AsyncSequence>
              <L15/>
              <IfThenElse>
                <AsyncSequence>
                  <L16/>
                  <L17/>
                  <L18/>
                </AsyncSequence>
                <AlwaysSuccess/>
              </IfThenElse>
              <Free/>
            </AsyncSequence>
            <Delay delay_msec="120">
              <L27/>
            </Delay>
          </Fallback>
        </TryCatch>
        <AsyncSequence>
          <Fallback>
            <L40/>
            <Delay delay_msec="120">
              <L42/>
            </Delay>
          </Fallback>
          <ParallelAll>
            <RetryUntilSuccessful num_attempts="2">
              <AsyncSequence>
                <L53/>
                <L54/>
              </AsyncSequence>
            </RetryUntilSuccessful>
            <L55/>
          </ParallelAll>
        </AsyncSequence>
      </Parallel>
    </Repeat>
  </BehaviorTree>
</root>
