# A sustained run may drift this many points more than its control does.
rules:
  - {metric: drift_pct, max_absolute: 5}
