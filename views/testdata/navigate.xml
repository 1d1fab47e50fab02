<root BTCPP_format="4" main_tree_to_execute="Navigate">
  <BehaviorTree ID="Navigate">
    <RecoveryNode number_of_retries="2" name="TryThenRecover">
      <PipelineSequence name="PlanAndDrive">
        <RateController hz="2">
          <ComputePathToPose goal="{goal}" path="{route}" error_code_id="{plan_error}"/>
        </RateController>
        <FollowPath path="{route}" error_code_id="{drive_error}"/>
      </PipelineSequence>
      <ReactiveFallback name="UnlessNewGoal">
        <GoalUpdated/>
        <RoundRobin name="Recoveries">
          <BackUp backup_dist="0.2" backup_speed="0.1"/>
          <Wait wait_duration="3"/>
        </RoundRobin>
      </ReactiveFallback>
    </RecoveryNode>
  </BehaviorTree>
</root>
