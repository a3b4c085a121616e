# The study's questions, as rules over what the tools have computed.
# perfpipe-telemetry(7) gives each rule in words.

def ran: .candidate_status != "skipped";
def failed: .failed_candidate > 0;
def within_limit: .change_pct != null and (.verdict == "pass" or .verdict == "improved");
def share(condition): 100 * (map(select(condition)) | length) / length;
def pct: "\(. * 10 | round / 10)%";

def seconds:
	capture("^(?<count>[0-9.]+) *(?<unit>.*)$")
	| (.count | tonumber) * {ns: 1e-9, us: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600}[.unit];

def mmio_hypothesis:
	map(select(ran and .arm == "mmio-only")) as $light | map(select(ran and .arm == "full")) as $full
	| {
		mmio_only_under_5_pct: ($light != [] and ($light | all(within_limit))),
		full_costs_10_pct_or_fails: ($full | any(failed or (.change_pct >= 10 and .reject)))
	}
	| .answer = (
		if $light == [] or $full == [] then "not measured"
		elif .mmio_only_under_5_pct and .full_costs_10_pct_or_fails then "yes"
		elif $light | any(.verdict == "regression") then "no: mmio-only costs over 5% or fails"
		elif $full | all(.ci_high_pct != null and .ci_high_pct < 10) then "no: full mode costs under 10%"
		else "inconclusive" end);

def impact:
	(map(select(failed)) | length) as $failures | map(.change_pct // empty)
	| if . == [] then {tests: 0, failures: $failures, answer: (if $failures > 0 then "concerning" else "not measured" end)}
	else {tests: length, failures: $failures, mean_pct: (add / length), above_5_share_pct: share(. > 5), max_pct: max}
		| .answer = (
			if .mean_pct > 5 or .above_5_share_pct > 50 or .max_pct > 20 or .failures > 0 then "concerning"
			elif .mean_pct < 2 and .above_5_share_pct < 10 and .max_pct <= 10 then "acceptable"
			else "moderate" end)
	end;

def polling:
	map(select(.tau != null) | {section, name, arm, tau, p_adj, monotonic: (.tau < -0.3 and .p_adj < 0.01)})
	| {tests: ., answer: (
		if . == [] then "not measured"
		elif any(.monotonic) then "yes, in \(map(select(.monotonic)) | length) of \(length) series"
			+ " (\(map(select(.monotonic) | .arm) | unique | join(", ")))"
		else "not shown in any of \(length) series" end)};

# Each workload's first arm is its control.
def drift:
	[group_by(.name)[] | .[0] as $control | .[1:][] | {
		name, arm, level, drift_pct, control_drift_pct: $control.drift_pct, trend, spread_grows,
		excess_drift_pct: (if .drift_pct and $control.drift_pct then .drift_pct - $control.drift_pct else null end)
	}]
	| {runs: ., answer: (
		if . == [] then "not measured"
		elif any(.excess_drift_pct == null) then "unknown: a run has no good samples"
		elif all(.excess_drift_pct < 5) then "no: at most \(map(.excess_drift_pct) | max | pct) more drift than the control"
		else (if any(.excess_drift_pct >= 5 and .trend == "rising") then "yes" else "perhaps, with no steady trend" end)
			+ ": up to \(map(.excess_drift_pct) | max | pct) more drift than the control" end)};

# From the comparisons judged against 2%. Of two modes that are as fast, full tells more.
def recommendation:
	map(select(ran)) | group_by(.arm, .level) | map(select(all(within_limit)) | {mode: .[0].arm, interval: .[0].level})
	| (sort_by((.interval // "0s" | seconds), .mode != "full")[0] // {mode: null, interval: null})
	| .answer = (if .mode then "\(.mode) at \(.interval)" else "no setting is shown to cost under 2%" end);

def contention:
	map(select(.p99_change_pct > 10 and .change_pct < 5 and (.change_pct > 0 and .reject | not))
		| {section, name, arm, level, change_pct, p99_change_pct})
	| {flagged: ., answer: (if . == [] then "none" else "\(length) to look at" end)};

def ci_gate:
	map(select(.ratio != null or failed))
	| {passed: (. != [] and all(within_limit)), modes: map({mode: .arm, change_pct, verdict, reason})}
	| .answer = (if .modes == [] then "not measured" else "\(if .passed then "PASS" else "FAIL" end) ("
		+ (.modes | map("\(.mode) \(.change_pct | if . then pct else "failed" end)") | join(", ")) + ")" end);

def impact_by_mode: map(select(ran)) | impact + {by_mode: (group_by(.arm) | map({mode: .[0].arm} + impact))};

def study($phase; $setups; $judged; $cheap; $trends; $sustained; $modes): {
	test_config: {phase: $phase, parts: ($setups | map({part: .section, blocks, seed, host, system, cpus, load}))},
	results: $judged,
	sustained: $sustained,
	analysis: {
		mmio_hypothesis: ($judged | mmio_hypothesis), impact: ($judged | impact_by_mode),
		polling: ($trends | polling), drift: ($sustained | drift), recommendation: ($cheap | recommendation),
		contention: ($judged | contention), ci_gate: ($modes | ci_gate)
	}
};

def part($name):
	(.results | map(select(.section == $name))) as $results
	| {test_config: ({phase: .test_config.phase} + first((.test_config.parts[] | select(.part == $name)), {}))}
	+ if $name == "sustained" then {results: .sustained, analysis: .analysis.drift}
	elif $name == "mmio" then {results: $results, analysis: ($results | mmio_hypothesis)}
	else {results: $results, analysis: {
		impact: ($results | impact_by_mode),
		polling: (.analysis.polling.tests | map(select(.section == $name)) | polling)
	}} end;

def answers: .analysis | (
	["Is --mmio-only the cure?", .mmio_hypothesis.answer],
	["How large is the impact?", ([.impact.answer, (.impact.by_mode[] | "\(.mode): \(.answer)")] | join("; "))],
	["Does faster polling cost more?", .polling.answer],
	["Does it get worse over time?", .drift.answer],
	["Which setting is recommended?", .recommendation.answer],
	["Is there occasional contention?", .contention.answer],
	["Is the mean cost under 1%?", .ci_gate.answer]
) | {Question: .[0], Answer: .[1]};
