<root BTCPP_format="4">
  <BehaviorTree ID="Fetch">
    <RecoveryNode name="Mission" number_of_retries="6">
      <PipelineSequence name="Navigate">
        <RateController hz="1">
          <ComputePathToPose goal="{goal}" path="{path}"/>
        </RateController>
        <FollowPath path="{path}" error_code_id="{code}"/>
      </PipelineSequence>
      <Sequence name="Recover">
        <WouldAControllerRecoveryHelp name="WouldItHelp" error_code="{code}"/>
        <RoundRobin wrap_around="true">
          <Spin/>
          <BackUp/>
        </RoundRobin>
      </Sequence>
    </RecoveryNode>
  </BehaviorTree>
</root>
