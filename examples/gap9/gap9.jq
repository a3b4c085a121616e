# The shapes of the GAP9 scripts' files.

def thresholds:
	$ARGS.named | with_entries(.key as $flag | .value |=
		if $flag == "hotspot_tests" then split(",")
		elif $flag | test("^(allow|ignore)_") then . != ""
		elif test("^[0-9]*[.]?[0-9]+([eE][-+]?[0-9]+)?$") then tonumber
		else error("--\($flag | gsub("_"; "-")) must be a number") end);

def rules: {rules: [
	(select(.hotspot_tests != []) | {name: .hotspot_tests, metric: "cycles", max_regression: .hotspot_cycle_regression_pct}),
	{metric: "cycles", max_regression: .max_cycle_regression_pct},
	{metric: "macs", max_drift: .max_macs_drift_pct},
	{metric: "macs_per_cycle", max_regression: .max_macs_per_cycle_drop_pct},
	{metric: "max_error", max_absolute: .max_error_increase_abs}
]};

# Every run is numbered, so that a log that gains a second run still meets its baseline.
def measurement: {test, run: (.run // 1), status, cycles, macs, macs_per_cycle, max_error, cycles_source};

def fails: (.verdict == "regression" or .verdict == "missing") and (.excused | not);
def negated: if . == null then null else 0 - . end;

# From one test's judged comparisons.
def side($name):
	if .[0].match == "both" or .[0].match == "\($name)_only"
	then {status: .[0]["\($name)_status"]} + (map({(.metric): .[$name]}) | add)
	else null end;

def result($hotspots):
	(map({(.metric): .}) | add) as $by
	| {test: .[0].test} + (if .[0].run > 1 then {run: .[0].run} else {} end) + {
		regression: any(fails),
		reasons: (map(select(fails) | .reason) | unique),
		warnings: ([
			(.[] | select(.excused) | .reason + " (excused)"),
			(.[] | select(fails | not) | .reason | select(contains("(excused)")) | split("; ")[0]),
			(.[].note // empty | select(startswith("cycles_source"))),
			(select(.[0].match == "candidate_only") | "not in the baseline")
		] | unique),
		baseline: side("baseline"),
		candidate: side("candidate"),
		deltas: {
			cycle_regression_pct: $by.cycles.change_pct,
			macs_drift_pct: $by.macs.change_pct,
			macs_per_cycle_drop_pct: ($by.macs_per_cycle.change_pct | negated),
			max_error_delta: ($by.max_error | if .baseline and .candidate then .candidate - .baseline else null end),
			is_hotspot: (.[0].test | IN($hotspots[]))
		}
	};

def comparison($baseline; $candidate; $thresholds; $overall; $passed):
	(group_by(.test, .run) | map(result($thresholds.hotspot_tests))) as $results
	| {
		generated_at: (now | todate), baseline_path: $baseline, candidate_path: $candidate, thresholds: $thresholds,
		summary: {
			total_tests: ($results | length),
			tests_with_regressions: ($results | map(select(.regression)) | length),
			geomean_macs_per_cycle_ratio: $overall.ratio,
			geomean_macs_per_cycle_drop_pct: ($overall.change_pct | negated),
			geomean_regression: ($overall.verdict == "regression"),
			gate_passed: $passed
		},
		results: $results
	};
