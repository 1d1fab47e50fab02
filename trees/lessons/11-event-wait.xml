<root BTCPP_format="4">
  <BehaviorTree ID="EventWait">
    <Switch2 name="Version" variable="{version}" case_1="first" case_2="fixed">
      <Fallback name="First">
        <Sequence>
          <Inverter>
            <HasTimeoutElapsed timeout_sec="30"/>
          </Inverter>
          <IsEventDetected/>
          <HandleEvent name="Handle1"/>
        </Sequence>
        <TimeoutFallback name="GiveUp1"/>
      </Fallback>
      <Fallback name="Fixed">
        <Sequence>
          <Timeout msec="30000">
            <Inverter>
              <KeepRunningUntilFailure name="WhileNoEvent">
                <Inverter>
                  <IsEventDetected/>
                </Inverter>
              </KeepRunningUntilFailure>
            </Inverter>
          </Timeout>
          <HandleEvent name="Handle2"/>
        </Sequence>
        <TimeoutFallback name="GiveUp2"/>
      </Fallback>
      <AlwaysFailure/>
    </Switch2>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="IsEventDetected"/>
  </TreeNodesModel>
</root>
