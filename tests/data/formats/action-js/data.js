window.BENCHMARK_DATA = {
  "lastUpdate": 1767312000000,
  "entries": {
    "Go": [
      {"commit": "aaa111", "date": 1767225600000, "tool": "go",
       "benches": [{"name": "BenchmarkSum", "value": 2500, "unit": "ns/op\t  72 B/op\t  2 allocs/op"}]},
      {"commit": {"id": "bbb222", "author": {"email": "author@example.com"}}, "date": 1767312000000, "tool": "go",
       "benches": [{"name": "BenchmarkSum", "value": 3, "unit": "us/op", "range": "± 10%"}]}],
    "Java": [
      {"commit": {"id": "bbb222"}, "date": 1767312000000, "tool": "jmh",
       "benches": [{"name": "parse", "value": 4, "unit": "ops/ms"}]}],
    "Own": [
      {"commit": {"id": "bbb222"}, "date": 1767312000000, "tool": "customSmallerIsBetter",
       "benches": [{"name": "circuit", "value": "800", "unit": "gates"}]}]
  }
}
