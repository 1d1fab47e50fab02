<!-- A report that is sent at most every 2 s, however often the tree is ticked. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Report">
    <Sequence>
      <TickEvery seconds="2">
        <SendReport/>
      </TickEvery>
      <Work/>
    </Sequence>
  </BehaviorTree>
</root>
