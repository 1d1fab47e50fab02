<root BTCPP_format="4">
  <BehaviorTree ID="Deliver">
    <Sequence>
      <Undock/>
      <IsPathClear/>
      <Drive/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="IsPathClear"/>
  </TreeNodesModel>
</root>
