<root BTCPP_format="4">
  <BehaviorTree ID="TwoWays">
    <ParallelAll name="Both" max_failures="2">
      <Timeout name="InAll" msec="1000">
        <RetryUntilSuccessful name="RetryA" num_attempts="3">
          <DockA/>
        </RetryUntilSuccessful>
      </Timeout>
      <RetryUntilSuccessful name="RetryB" num_attempts="3">
        <Timeout name="EachTry" msec="1000">
          <DockB/>
        </Timeout>
      </RetryUntilSuccessful>
    </ParallelAll>
  </BehaviorTree>
</root>
