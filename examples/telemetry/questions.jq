# Puts benchgate's verdicts into words. perfpipe-telemetry(7) gives each rule.

include "inputs";
include "budgets";

def within($budget): keeps("possible"; $budget);
def past($budget): breaks("shown"; $budget);
def pct: "\(. * 10 | round / 10 + 0)%";
def counted($noun): "\(.) \($noun)\(if . == 1 then "" else "s" end)";
def modes: map(.arm) | unique | join(", ");
def setting: .arm + (if .level then " at \(.level)" else "" end);
def costliest: max_by([failed, cost]) // empty;

def evidence: [.[] | configuration + {baseline, change_pct, ci_low_pct, ci_high_pct, p99_change_pct, n_candidate, reason}];

# What no answer that is drawn from these comparisons covers.
def gaps: [
	(map(select(ran | not) | workload) | unique | length | select(. > 0) | "\(counted("workload")) skipped"),
	(count(.failed_baseline > 0) | select(. > 0) | "the control failed in \(counted("comparison"))")
];

def mmio_hypothesis($multi_device):
	gaps as $gaps | map(select(ran and .arm == "mmio-only")) as $light | map(select(ran and .arm == "full")) as $full
	| {
		mmio_only_under_5_pct: ($light != [] and ($light | all(under_limit))),
		full_costs_10_pct_or_fails: ($full | any(past("moderate")))
	}
	| (if .mmio_only_under_5_pct and .full_costs_10_pct_or_fails then "yes"
		elif $full | all(within("moderate")) then "no: full mode costs under 10%"
		else "inconclusive" end) as $finding
	| .answer = (
		if $light == [] or $full == [] then "not measured"
		elif $light | any(over_limit) then "no: mmio-only costs over 5% or fails"
		elif $multi_device then $finding
		else "not answered without a multi-device workload (on one device: \($finding))" end)
	| .lacks = $gaps + (if $multi_device then [] else ["multi-device results"] end)
	| .evidence = ([$light, $full | costliest] | evidence);

# The mean is judged by its size alone, so it counts as over a limit only if some configuration is.
def impact($mean; $shares):
	def mean_past($budget): ($mean | breaks("mean"; $budget)) and any(past($budget));
	map(select(ran)) | map(select(cost != null)) as $measured
	| {tests: ($measured | length), failures: count(failed)}
	+ if $measured == [] then {answer: (if any(failed) then "concerning" else "not measured" end)} else {
		mean_pct: ($mean | cost),
		above_5_share_pct: $shares.over_pct,
		max_pct: ($measured | map(cost) | max),
		answer: (
			if any(past("bearable")) or mean_past("small") or ($shares | breaks("over"; "no_majority")) then "concerning"
			elif ($mean | keeps("mean"; "negligible")) and all(within("moderate")) and ($shares | breaks("under"; "not_nearly_all"))
			then "acceptable"
			elif any(past("moderate")) or mean_past("negligible") or ($shares | keeps("not over"; "not_nearly_all")) then "moderate"
			else "inconclusive" end)
	} end;

# $section is null for the whole study.
def impact_by_mode($study; $section):
	def of_group($arm): map(select([.section, .arm] == [$section, $arm]))[0];
	def impact_of($arm): impact($study.means | of_group($arm); $study.shares | of_group($arm));
	impact_of(null) + {
		by_mode: (map(select(ran)) | group_by(.arm) | map(.[0].arm as $mode | {$mode} + impact_of($mode))),
		lacks: gaps,
		evidence: ([map(select(ran)) | costliest] | evidence)
	};

def with_failed_runs($drifts):
	[$drifts[] | select(failed) | .arm] as $failed
	| if $failed == [] then . else .answer = "concerning" end
	| (.by_mode[] | select(.mode | IN($failed[])) | .answer) = "concerning";

# The trend is over the interval, so a cost that falls along it grows with the frequency.
def polling($results):
	(if $results[0].better == "higher" then "rising" else "falling" end) as $costlier
	| map(select(.tau != null) | {section, name, arm, tau, p_adj, monotonic: (.trend == $costlier and .reject)})
	| map(select(.monotonic)) as $found
	| {
		tests: .,
		answer: (
			if . == [] then "not measured"
			elif $found != [] then "yes, in \($found | length) of \(length) series (\($found | modes))"
			else "not shown in any of \(length) series" end),
		lacks: (if . == [] then ["a mode with several intervals"] else $results | gaps end),
		evidence: ([$found[] as $series | $results | map(select([.section, .name, .arm] == ($series | [.section, .name, .arm])))
			| costliest] | evidence)
	};

def worsens: .past_budget and (failed | not);
def spreads: .spread_grows and (.control_spread_grows | not);
def steady_trend: .trend == (if .better == "higher" then "falling" else "rising" end);

def drift:
	map(select(ran)) | map(select(worsens)) as $worse | {
		runs: map({
			name, arm, level, drift_pct: .candidate, control_drift_pct: .baseline, trend, spread_grows,
			excess_drift_pct: excess_drift, spread_ratio, samples: .n_candidate, failed: .failed_candidate, verdict
		}),
		answer: ([
			($worse | select(. != []) | (if any(steady_trend) then "yes" else "perhaps, with no steady trend" end)
				+ ": up to \(map(excess_drift) | max | pct) more drift than the control (\(modes))"),
			(map(select(failed)) | select(. != []) | "the sustained run failed (\(modes))"),
			(map(select(spreads)) | select(. != []) | "the spread grows (\(modes))")
		] as $findings
		| if . == [] then "not measured"
		elif $findings != [] then $findings | join("; ")
		elif any(.fails or (.compared | not)) then "unknown: a run has too few good samples"
		else "no: at most \(map(excess_drift) | max | pct) more drift than the control" end),
		lacks: (if . == [] then ["a sustained run"] else gaps end)
	};

# A mode that fails anywhere, or gets worse over time, is ruled out at every interval. Of two modes
# that are as fast, full tells more.
def recommendation($study; $multi_device; $contended):
	([(.[] | select(failed)), ($study.drifts[] | select(.fails or spreads)) | .arm] | unique) as $ruled_out
	| gaps as $gaps | any(ran) as $measured | ([.[] | select(ran) | .section] - ["mmio"] | unique) as $parts
	| map(select(ran)) | group_by(.arm, .level) | map(select(all(within("negligible")) and (.[0].arm | IN($ruled_out[]) | not)))
	| (min_by(.[0] | [(.level as $level | $study.intervals | index([$level | tostring])), .arm != "full"]) // []) as $rows | $rows[0] as $best
	| ([
		(select($multi_device | not) | "multi-device results"),
		(select($best) | ($parts - ($rows | map(.section)))[] | "the \(.) part at this setting"),
		(select($study.drifts | any(.compared and ($best == null or .arm == $best.arm)) | not) | "a sustained run")
	] + $gaps) as $lacks
	| [
		(select($multi_device | not) | "for one device only"),
		(select($contended | any([.arm, .level] == [$best.arm, $best.level])) | "though its p99 rises")
	] as $caveats
	| {
		mode: $best.arm, interval: $best.level, ruled_out: $ruled_out,
		deploy: ($study.servers | map(select([.arm, .level] == [$best.arm, $best.level])) | last | .background),
		answer: ((if $best then [$best | setting] + $caveats | join(", ")
			elif $measured then "no setting is shown to cost under 2%" else "not measured" end)
			+ (if $ruled_out == [] then "" else "; ruled out by a failure or a sustained run: \($ruled_out | join(", "))" end)),
		lacks: $lacks,
		evidence: ([$rows | costliest] | evidence)
	};

def contention:
	map(select(has_tail)) as $tails | map(select(breaks("p99"; "calm_tail") and (over_limit | not))) as $flagged
	| {
		flagged: ($flagged | map({section, name, arm, level, change_pct, p99_change_pct})),
		answer: (
			if $tails == [] then "not measured"
			elif $flagged == [] then "none"
			else "\($flagged | length) to look at: " + ($flagged | max_by(.p99_change_pct)
				| "p99 up \(.p99_change_pct | pct) with the mean at \(.change_pct | pct) (\(.name), \(setting))") end),
		lacks: (if $tails == [] and any(.better == "higher") then ["a metric for which lower is better"] else gaps end),
		evidence: ($flagged | evidence)
	};

def sensitivity:
	gaps as $gaps | map(select(ran and (failed or cost != null))) | [map(select(past("negligible"))) | costliest] as [$worst]
	| {
		workload: $worst.name, section: $worst.section, cost_pct: ($worst | cost),
		answer: (
			if . == [] then "not measured"
			elif $worst == null then "none is shown to cost over 2%"
			else $worst | "\(.name): \(if failed then "fails" else "costs \(cost | pct)" end) under \(setting)" end),
		lacks: $gaps,
		evidence: ([$worst // costliest] | evidence)
	};

def ci_gate($status; $results):
	map(select(.compared or .fails))
	| {
		passed: ($status == 0),
		modes: map({mode: .arm, change_pct, ci_low_pct, ci_high_pct, verdict, reason}),
		answer: (if . == [] then "not measured" else "\(if $status == 0 then "PASS" else "FAIL" end) (" + (map(
			"\(.arm) \(if failed then "failed" elif has_failures then "has a failed control"
				elif .verdict == "missing" then "has workloads that were not measured" else cost // 0 | pct end)")
			| join(", ")) + ")" end),
		lacks: (($results | gaps) + map(select($status == 0 and .hidden_pct and (.unchanged | not))
			| .better as $better | .arm as $mode | .hidden_pct | as_cost($better) | select(. > 0) | "\($mode) may cost up to \(pct)")),
		evidence: (map(.name = "all") | evidence)
	};

def server_use:
	map(select(.background_cpu_pct != null)) | group_by(.arm, .level)
	| map({mode: .[0].arm, interval: .[0].level, cpu_pct: (map(.background_cpu_pct) | add / length),
		peak_memory_kb: (map(.background_peak_memory_kb) | max)});

def test_config: {phase, parts: [.samples[] | select(.block == 1) | {part: .section, blocks, seed, host, system, cpus, load}]};
def saw_multi_device: .samples | any(.multi_device and .status == "ok");

# Two windows can differ by chance, so only a trend makes a drift a finding.
def with_drift_verdict:
	del(.held) + {past_budget: breaks("drift"; "steady")} + (.held.drift.steady | {verdict, reason, fails, compared})
	| if worsens and (steady_trend | not) then .verdict = "inconclusive" | .reason += ", with no steady trend" else . end;

def judged:
	.verdicts as $verdicts | .shares = [.results | shares] | (.results, .means, .shares) |= with_verdicts($verdicts)
	| .drifts |= (with_verdicts($verdicts) | map(with_drift_verdict));

def study:
	judged | . as $study | saw_multi_device as $multi_device | .results as $results
	| ($results | contention) as $contention
	| {
		test_config: test_config,
		results: ($results | map(del(.held))),
		sustained: .trends,
		drifts,
		server_use: (.samples | server_use),
		analysis: {
			mmio_hypothesis: ($results | mmio_hypothesis($multi_device)),
			impact: ($results | impact_by_mode($study; null) | with_failed_runs($study.drifts)),
			polling: (.polling | polling($results)),
			drift: (.drifts | drift),
			recommendation: ($results | recommendation($study; $multi_device; $contention.flagged)),
			contention: $contention,
			ci_gate: (.mode_verdicts | ci_gate($study.gate_status; $results)),
			sensitivity: ($results | sensitivity)
		}
	};

# The same questions, of one part alone.
def part($name):
	def of_part: map(select(.section == $name));
	judged | . as $study | .samples |= of_part | saw_multi_device as $multi_device | (.results | of_part) as $results
	| {test_config: (test_config | {phase} + .parts[0]), results: ($results | map(del(.held)))}
	+ if $name == "sustained" then {results: .trends, analysis: (.drifts | drift)}
	elif $name == "mmio" then {analysis: ($results | mmio_hypothesis($multi_device))}
	else {analysis: {impact: ($results | impact_by_mode($study; $name)), polling: (.polling | of_part | polling($results))}} end;
