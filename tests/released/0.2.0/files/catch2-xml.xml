<?xml version="1.0" encoding="UTF-8"?>
<Catch2TestRun name="app">
  <TestCase name="sorting">
    <Section name="outer"><Section name="inner">
      <BenchmarkResults name="a &lt; b" samples="100" estimatedDuration="1.3e+07">
        <mean value="1.25e+06" lowerBound="1.2e+06" upperBound="1.3e+06"/>
        <standardDeviation value="5000"/>
      </BenchmarkResults>
    </Section></Section>
    <BenchmarkResults name="generated" samples="100"><mean value="30"/></BenchmarkResults>
    <BenchmarkResults name="generated" samples="100"><mean value="300"/></BenchmarkResults>
    <BenchmarkResults name="throws"><failed message="boom"/></BenchmarkResults>
    <OverallResult success="true"/>
  </TestCase>
  <TestCase name="checks"><OverallResult success="false"/></TestCase>
</Catch2TestRun>
