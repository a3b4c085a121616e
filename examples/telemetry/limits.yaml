# The limits that are in points, rather than a percentage of a baseline.
rules:
  # How much further a sustained run may drift than its control.
  - {metric: drift_pct, max_absolute: 5}
  # Shares of the configurations, each from a baseline of 0.
  - {metric: over_5_pct, max_absolute: 50}
  - {metric: not_over_5_pct, max_absolute: 90}
  - {metric: under_5_pct, max_absolute: 90}
