# What the tools wrote, in the study's terms.

def has_failures: .failed_candidate > 0 or .failed_baseline > 0;
def failed: .failed_candidate > 0;
def ran: .candidate_status != "skipped";
def count(condition): map(select(condition)) | length;
def workload: {section, name, case};
def configuration: workload + {arm, level};

# A change as a cost: a rate that falls by 30% costs 30%.
def as_cost($better): if . != null and $better == "higher" then 0 - . else . end;
def cost: .better as $better | .change_pct | as_cost($better);
# The 99th percentile is the slow end only of a cost, not of a rate.
def has_tail: .better == "lower" and .p99_change_pct != null;
def excess_drift: .better as $better | if .candidate and .baseline then .candidate - .baseline | as_cost($better) else null end;

# Of a configuration that benchgate --prove has judged.
def under_limit: .compared and (.fails | not);
def over_limit: .verdict == "regression";

# A workload that one side did not measure leaves a gap in the mean.
def with_gap($allow_skipped):
	if (.baseline and .candidate) or has_failures or (.candidate_status == "skipped" and .baseline == null and $allow_skipped != "")
	then . else .missing_tests = 1 end;

# Of a block's first sample.
def inventory:
	configuration + {status, block, blocks, seed, host, system, cpus, load, background_cpu_pct, background_peak_memory_kb}
	+ {multi_device: (.section == "multi" or (.parameters.devices | tonumber? // 1) > 1)};

# abtest's comparison of a sustained run knows the control and the failures, and trendtest the drifts.
def with_drifts($trends):
	. as $run | ($trends | map(select(workload == ($run | workload)))) as $series
	| ($series | map(select(.arm == $run.baseline_arm))[0]) as $control
	| ($series | map(select(configuration == ($run | configuration)))[0]) as $own
	| configuration + {metric: "drift_pct", better, baseline: $control.drift_pct, candidate: $own.drift_pct}
	+ {failed_baseline, failed_candidate, candidate_status, candidate_reason, n_candidate, p99_change_pct}
	+ ($own | {trend, spread_grows, spread_ratio}) + {control_spread_grows: $control.spread_grows};
