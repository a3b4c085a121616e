# The budgets behind the study's answers. perfpipe-telemetry(7) says how each is used.
# budgets.jq says which figure is held to which.
rules:
  # A configuration's cost, or the mean of several.
  - {name: negligible, metric: figure_pct, max_value: 2}
  - {name: small, metric: figure_pct, max_value: 5}
  - {name: moderate, metric: figure_pct, max_value: 10}
  - {name: bearable, metric: figure_pct, max_value: 20}
  # Shares of the configurations.
  - {name: no_majority, metric: figure_pct, max_value: 50}
  - {name: not_nearly_all, metric: figure_pct, max_value: 90}
  # How far the p99 may rise, and how much further a sustained run may drift than its control.
  - {name: calm_tail, metric: figure_pct, max_value: 10}
  - {name: steady, metric: figure_pct, max_value: 5}
