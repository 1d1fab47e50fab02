<!-- Visit three shelves in turn. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Shelves">
    <ForEachIndex count="3" index="{shelf}">
      <Visit shelf="{shelf}"/>
    </ForEachIndex>
  </BehaviorTree>
</root>
