# The shapes of the GAP9 scripts' files. Verdicts are benchgate's: nothing here holds a number against a limit.
include "exact";

def records: inputs | read_exact;
def document: [inputs] | joined("\n") | read_exact;
def records($text): $text | split("\n")[] | select(. != "") | read_exact;

# Every run is numbered, so that a log that gains a second run still meets its baseline.
def run_key: [.test, .run // 1] | tojson;
def by_run: group_by(run_key) | map({key: (.[0] | run_key), value: .}) | from_entries;

# ---- gap9-collect

def with_layers:
	(map(select(.layer)) | by_run) as $layers
	| map(select(.layer | not) | . + ($layers[run_key]
		| if . then {layers: map(del(.test, .run, .status, .dialect, .log_path) | with_entries(select(.value != null)))}
		  else {} end));

def with_summary:
	def count($status): .tests | map(select(.status == $status)) | length;
	.summary = {total: (.tests | length), pass: count("PASS"), fail: count("FAIL")}
	| .summary |= (.other = .total - .pass - .fail);

# Each new test takes the place of all the old runs of that name, or else comes last.
def merged($new):
	[(.[] | {old: .}), ($new[] | {new: .})] | to_entries | group_by(.value | (.old // .new).test) | sort_by(.[0].key)
	| map(map(.value) | if any(.new) then .[].new // empty else .[].old end);

def outcome: {test, run: (.run // 1), status, reason: (.notes | select(. != "") // null), cycles};

# ---- gap9-compare

def thresholds:
	$ARGS.named | with_entries(.key as $flag | .value |=
		if $flag == "hotspot_tests" then split(",")
		elif $flag | test("^(allow|ignore)_") then . != ""
		elif test("^[0-9]*[.]?[0-9]+([eE][-+]?[0-9]+)?$") then tonumber
		else error("--\($flag | gsub("_"; "-")) must be a number") end);

def rules($metrics): {rules: [
	(select(.hotspot_tests != []) | {name: .hotspot_tests, metric: "cycles", max_regression: .hotspot_cycle_regression_pct}),
	{metric: "cycles", max_regression: .max_cycle_regression_pct},
	{metric: "macs", max_drift: .max_macs_drift_pct},
	{metric: "macs_per_cycle", max_regression: .max_macs_per_cycle_drop_pct},
	{metric: "max_error", max_absolute: .max_error_increase_abs},
	{metric: "checksum_failures", max_absolute: 0}
] | map(select(.metric | IN($metrics | split(",")[])))};

def measurement: {test, run: (.run // 1), status, cycles, macs, macs_per_cycle, max_error, checksum_failures, cycles_source};

def negated: if . == null then null else 0 - . end;
def gain($before; $after): if $before == null and $after == null then null else ($after // 0 | rounded) - ($before // 0 | rounded) end;

# The layers that changed, by cycles gained. One that came or went counts whole.
def layer_changes($before; $after):
	def dma: if .dma_load == null and .dma_store == null then null else (.dma_load // 0 | rounded) + (.dma_store // 0 | rounded) end;
	[($before[] | {layer, before: .}), ($after[] | {layer, after: .})] | group_by(.layer)
	| map(add | {layer, baseline: .before.cycles, candidate: .after.cycles, cycles_gained: gain(.before.cycles; .after.cycles),
		compute_gained: gain(.before.compute; .after.compute), dma_gained: gain(.before | dma; .after | dma),
		idle_gained: gain(.before.idle; .after.idle)})
	| map(select(.cycles_gained | . != null and . != 0)) | sort_by(-.cycles_gained);

# From one test's judged comparisons.
def side($name):
	if .[0].match == "both" or .[0].match == "\($name)_only"
	then {status: .[0]["\($name)_status"]} + (map({(.metric): .[$name]}) | add)
	else null end;

def warnings($candidate): [
	(.[] | (select(.excused) | .reason + " (excused)"), (.excused_failure // empty | . + " (excused)"), .setup_differs // empty),
	(select(.[0].match == "candidate_only") | "not in the baseline"),
	($candidate.notes | strings | select(. != ""))
] | unique;

def result($hotspots; $baseline; $candidate; $statuses):
	(map({(.metric): .}) | add) as $by
	| (if any(.fails) then . else $statuses end | map(select(.fails))) as $failures
	| {test: .[0].test} + (if .[0].run > 1 then {run: .[0].run} else {} end) + {
		regression: ($failures != []),
		reasons: ($failures | map(.reason) | unique),
		warnings: warnings($candidate),
		baseline: side("baseline"),
		candidate: side("candidate"),
		deltas: {
			cycle_regression_pct: $by.cycles.change_pct,
			macs_drift_pct: $by.macs.change_pct,
			macs_per_cycle_drop_pct: ($by.macs_per_cycle.change_pct | negated),
			max_error_delta: ($by.max_error | if .baseline and .candidate then gain(.baseline; .candidate) else null end),
			is_hotspot: (.[0].test | IN($hotspots[]))
		}
	} + if $baseline.layers and $candidate.layers then {layers: layer_changes($baseline.layers; $candidate.layers)} else {} end;

# The input has the judged comparisons. The other arguments are as gap9-compare names them.
def comparison:
	. as $judged | $ARGS.named as $given
	| ([records($given.baseline)] | by_run) as $baseline | ([records($given.candidate)] | by_run) as $candidate
	| [records($given.statuses)] as $statuses | ($statuses | by_run) as $status_of | $given.overall[0] as $overall
	| (group_by(.test, .run) | map((.[0] | run_key) as $key
		| result($given.thresholds[0].hotspot_tests; $baseline[$key][0]; $candidate[$key][0]; $status_of[$key] // []))) as $results
	| {
		generated_at: (now | todate), baseline_path: $given.baseline_path, candidate_path: $given.candidate_path,
		thresholds: $given.thresholds[0],
		summary: {
			total_tests: ($results | length),
			tests_with_regressions: ($results | map(select(.regression)) | length),
			geomean_macs_per_cycle_ratio: $overall.ratio,
			geomean_macs_per_cycle_drop_pct: ($overall.change_pct | negated),
			geomean_regression: ($overall.fails == true),
			gate_passed: $given.passed
		},
		results: $results,
		comparisons: ($judged + $given.overall + ($statuses | map(select(.fails))))
	};

# ---- gap9-report

def test_name: if .run then "\(.test), run \(.run)" else .test end;

def regression_rows:
	[(.results | map(select(.regression)) | sort_by(.deltas.cycle_regression_pct // infinite | negated)[]
		| {Test: test_name, Reasons: (.reasons | join("; "))}),
	(select(.summary.geomean_regression) | {Test: "(all)",
		Reasons: "the geomean of MACs/cycle fell by more than \(.thresholds.max_geomean_macs_per_cycle_drop_pct)%"})] as $rows
	| if $rows == [] and (.summary.gate_passed | not) then {Test: "(all)", Reasons: "nothing was compared"} else $rows[] end;

def layer_rows($most):
	.results | map(select(.regression and .layers)) | sort_by(.deltas.cycle_regression_pct | negated)[]
	| test_name as $test | gain(.baseline.cycles; .candidate.cycles) as $total
	| .layers | map(select(.cycles_gained > 0))[:$most][]
	| {test: $test, layer, before: .baseline, after: .candidate, cycles_gained,
		share_pct: (if $total > 0 then .cycles_gained / $total * 100 else null end), compute_gained, dma_gained, idle_gained}
	| with_entries(select(.value != null));

def test_rows:
	.results[] | {test: test_name, result: (if .regression then "FAIL" else "ok" end),
		status: .candidate.status, before: .baseline.cycles, after: .candidate.cycles,
		change_pct: .deltas.cycle_regression_pct, efficiency: .candidate.macs_per_cycle, warnings: (.warnings | join("; "))};
