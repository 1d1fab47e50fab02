<root BTCPP_format="4">
  <BehaviorTree ID="SideBySide">
    <Parallel failure_count="2" success_count="1">
      <Timeout msec="1000">
        <Search/>
      </Timeout>
      <Delay delay_msec="1000">
        <Announce/>
      </Delay>
    </Parallel>
  </BehaviorTree>
</root>
