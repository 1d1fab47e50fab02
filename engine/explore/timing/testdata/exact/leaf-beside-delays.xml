<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Parallel>
      <Repeat num_cycles="2">
        <Delay delay_msec="120">
          <Free/>
        </Delay>
      </Repeat>
      <Parallel>
        <IfThenElse>
          <Free/>
          <Sleep msec="150"/>
        </IfThenElse>
        <ParallelAll>
          <RetryUntilSuccessful num_attempts="-1">
            <Free/>
          </RetryUntilSuccessful>
          <Sequence>
            <Inverter>
              <TryCatch>
                <L46/>
                <L47/>
                <AsyncFallback>
                  <L48/>
                  <L49/>
                </AsyncFallback>
              </TryCatch>
            </Inverter>
            <Sleep msec="200"/>
          </Sequence>
        </ParallelAll>
      </Parallel>
    </Parallel>
  </BehaviorTree>
</root>
