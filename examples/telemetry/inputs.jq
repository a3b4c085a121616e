# What the tools wrote, rearranged for benchgate to judge and for the questions to read.

def has_failures: .failed_candidate > 0 or .failed_baseline > 0;
def workload: {section, name, case};
def configuration: workload + {arm, level};

# A workload that one side did not measure leaves a gap in the mean.
def with_gap($fail_on_skipped):
	if (.baseline and .candidate) or has_failures or (.candidate_status == "skipped" and .baseline == null and $fail_on_skipped == "")
	then . else .missing_tests = 1 end;

# Of a block's first sample.
def inventory:
	configuration + {status, block, blocks, seed, host, system, cpus, load, background_cpu_pct, background_peak_memory_kb}
	+ {multi_device: (.section == "multi" or (.parameters.devices | tonumber? // 1) > 1)};

# The 99th percentile is the slow end only of a cost, not of a rate.
def tail_comparison:
	select(.better == "lower" and .p99_change_pct != null)
	| configuration + {metric, better, baseline: .p99_baseline, candidate: .p99_candidate};

# Of abtest's comparison of a sustained run, which knows the control and the failures.
def drift_comparison($trends):
	. as $run | ($trends | map(select(workload == ($run | workload)))) as $series
	| ($series | map(select(.arm == $run.baseline_arm))[0]) as $control
	| ($series | map(select(configuration == ($run | configuration)))[0]) as $own
	| configuration + {metric: "drift_pct", better, baseline: $control.drift_pct, candidate: $own.drift_pct}
	+ {failed_baseline, failed_candidate, candidate_status, candidate_reason, n_candidate, p99_change_pct}
	+ ($own | {trend, spread_grows, spread_ratio}) + {control_spread_grows: $control.spread_grows};
