<root BTCPP_format="4">
  <BehaviorTree ID="Mistakes">
    <Switch4 name="Version" variable="{version}" case_1="1" case_2="2" case_3="3" case_4="4">
      <Gate1 open="{open}"><Pour name="Pour1"/></Gate1>
      <Gate2 open="{open}"><Pour name="Pour2"/></Gate2>
      <Gate3 open="{open}"><Pour name="Pour3"/></Gate3>
      <Gate4 open="{open}"><Pour name="Pour4"/></Gate4>
      <AlwaysFailure/>
    </Switch4>
  </BehaviorTree>
</root>
