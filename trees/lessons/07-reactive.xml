<root BTCPP_format="4">
  <BehaviorTree ID="Guarded">
    <ReactiveSequence>
      <ScriptCondition name="BatteryOk" code="battery > 20"/>
      <Sequence>
        <IsPathClear/>
        <Timeout msec="5000">
          <Drive/>
        </Timeout>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="IsPathClear"/>
  </TreeNodesModel>
</root>
