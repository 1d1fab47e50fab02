<?xml version="1.0" encoding="UTF-8"?>
<!-- Pick a part from a bin and place it on a tray. pick.bts says how the robot's actions turn out. -->
<root BTCPP_format="4" main_tree_to_execute="PickAndPlace">
  <BehaviorTree ID="PickAndPlace">
    <Sequence>
      <Script name="Undock" code="battery := 0.82"/>
      <!-- The two guards are checked again on every tick, and halt the work if one fails. -->
      <ReactiveSequence>
        <ScriptCondition name="BatteryOk" code="battery > 0.2"/>
        <Inverter name="InTime">
          <HasTimeoutElapsed timeout_sec="12"/>
        </Inverter>
        <Sequence name="Work">
          <LocatePart pose="{part}"/>
          <RetryUntilSuccessful name="Retry" num_attempts="3">
            <Sequence name="Attempt">
              <!-- An air blast clears the suction cup, but the valve needs a rest between blasts. -->
              <ForceSuccess>
                <Cooldown cooldown_sec="5">
                  <BlowOff/>
                </Cooldown>
              </ForceSuccess>
              <Timeout msec="1500">
                <Grasp pose="{part}"/>
              </Timeout>
            </Sequence>
          </RetryUntilSuccessful>
          <Carry to="tray"/>
          <!-- Let the part stop swinging before it is let go. -->
          <Delay delay_msec="800">
            <Release/>
          </Delay>
        </Sequence>
      </ReactiveSequence>
    </Sequence>
  </BehaviorTree>
</root>
