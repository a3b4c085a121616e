# One record for each case that both sides have, from the judged times (the input) and memory,
# which come in the same order.

def python: if . == null then null elif . then "True" else "False" end;
def file_name: split("/")[-1];

def cases($memory):
	foreach inputs as $time (-1; . + 1; $memory[.] as $space | $time | select(.match == "both")
		| (.verdict == "regression") as $slower | ($space.verdict == "regression") as $larger
		| . + {
			verdict: (if $slower or $larger then "regression" else "pass" end),
			baseline_module, baseline_peak_memory_kb, candidate_peak_memory_kb,
			baseline_run_backward: (.baseline_run_backward | python),
			candidate_run_backward: (.candidate_run_backward | python),
			baseline_source: (.baseline_source | file_name), candidate_source: (.candidate_source | file_name),
			execution_time_change_pct: .change_pct, memory_change_pct: $space.change_pct,
			execution_time_regression: ($slower | python), memory_regression: ($larger | python),
			has_regression: ($slower or $larger | python),
			dtype: (.name | split("dtypetorch.") | (.[1] // "unstated") | split("_")[0]),
			direction: (if .baseline_run_backward then "backward" else "forward" end)
		});
