<!-- A dock that is tried again until the time or the retries run out. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Docking">
    <RetryWithin timeout_sec="5" max_retries="2">
      <Dock/>
    </RetryWithin>
  </BehaviorTree>
</root>
