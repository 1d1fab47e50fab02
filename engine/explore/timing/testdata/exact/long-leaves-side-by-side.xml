<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Parallel>
      <Delay delay_msec="250">
        <L1/>
      </Delay>
      <Parallel>
        <ParallelAll>
          <ParallelAll max_failures="2">
            <Sleep msec="500"/>
            <L8/>
          </ParallelAll>
          <Parallel>
            <L10/>
            <L11/>
          </Parallel>
        </ParallelAll>
        <ParallelAll max_failures="2">
          <L13/>
          <Condition ID="L14"/>
          <ParallelAll max_failures="2">
            <L16/>
            <L17/>
          </ParallelAll>
        </ParallelAll>
      </Parallel>
      <AlwaysSuccess/>
    </Parallel>
  </BehaviorTree>
</root>
