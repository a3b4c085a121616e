max_regression: 10
ignore: ["*mlp"]
rules:
  - {name: "*transformer", metric: cycles, max_regression: 0.5}
  - {metric: macs, max_drift: 0}
  - {metric: max_error, max_absolute: 0.05}
