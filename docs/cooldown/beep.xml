<root BTCPP_format="4">
  <BehaviorTree ID="Beeper">
    <MyCooldown cooldown_sec="2">
      <Beep/>
    </MyCooldown>
  </BehaviorTree>
</root>
