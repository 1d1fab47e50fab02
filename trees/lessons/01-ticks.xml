<root BTCPP_format="4">
  <BehaviorTree ID="EnterRoom">
    <Sequence>
      <Fallback>
        <IsDoorOpen/>
        <OpenDoor/>
      </Fallback>
      <DriveIn/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="IsDoorOpen"/>
  </TreeNodesModel>
</root>
