<root BTCPP_format="4">
  <BehaviorTree ID="Warn">
    <Cooldown cooldown_sec="2">
      <Honk/>
    </Cooldown>
  </BehaviorTree>
</root>
