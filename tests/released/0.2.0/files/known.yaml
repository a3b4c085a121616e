accept:
  - {name: parse, metric: time_us, commit: c5, reason: checks}
rename:
  - {from: sort, to: sort_ints}
removed:
  - {name: legacy_*}
