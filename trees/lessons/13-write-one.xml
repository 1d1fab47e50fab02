<root BTCPP_format="4">
  <BehaviorTree ID="Mistakes">
    <Switch4 name="Version" variable="{version}" case_1="1" case_2="2" case_3="3" case_4="4">
      <Gate1 open="{open}"><Pour/></Gate1>
      <Gate2 open="{open}"><Pour/></Gate2>
      <Gate3 open="{open}"><Pour/></Gate3>
      <Gate4 open="{open}"><Pour/></Gate4>
      <AlwaysFailure/>
    </Switch4>
  </BehaviorTree>
</root>
