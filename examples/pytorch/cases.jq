# The shapes of pytorch-compare's files. Verdicts are benchgate's: nothing here holds a number against a limit.

def failed_run($mode; $name; $why): {name: $name, mode: $mode, status: "failed", reason: $why};

def python: if . == null then null elif . then "True" else "False" end;
def file_name: split("/")[-1];
def count(condition): map(select(condition)) | length;

# From a judged time and the same case's judged memory, if it has one.
def case_of($memory):
	(.fails or $memory.fails) as $regressed
	| . + {
		regressed: $regressed, larger: $memory.fails,
		baseline_peak_memory_kb, candidate_peak_memory_kb,
		baseline_run_backward: (.baseline_run_backward | python), candidate_run_backward: (.candidate_run_backward | python),
		baseline_source: (.baseline_source | file_name), candidate_source: (.candidate_source | file_name),
		execution_time_change_pct: .change_pct, memory_change_pct: $memory.change_pct,
		execution_time_regression: (.fails | python), memory_regression: ($memory.fails == true | python),
		has_regression: ($regressed | python)
	};

# What fails the gate, and is no plain change in the CSV files.
def other_failure:
	select(.fails and (.match != "both" or (.candidate // 0) <= 0)) | {Mode: .mode, Case: .name, Reason: .reason};

# Of the judged later rows, those that fail where the first row did not.
def later_failures($first):
	([$first[] | select(.fails) | {"\(.metric) \(.name)": true}] | add // {}) as $known
	| map(select(.fails and ($known["\(.metric) \(.name)"] | not))) | unique_by([.name, .metric])[]
	| {Mode: .mode, Case: "\(.name) (a later row)", Reason: .reason};

def summary($mode; $skipped):
	map(select(.regressed)) as $regressed | {
		mode: $mode, common: length, skipped: $skipped,
		regressed: ($regressed | length), slower: ($regressed | count(.fails)), larger: ($regressed | count(.larger)),
		time_change_pct: ($regressed | map(.execution_time_change_pct) | max),
		memory_change_pct: ($regressed | map(.memory_change_pct) | max)
	};

# For geomean, which counts the verdicts: that of the time, unless only the memory fails.
def ratio_of($memory): {mode, metric, ratio, verdict: (if .fails or ($memory.fails | not) then . else $memory end).verdict,
	operator: .baseline_module, dtype: (.name | split("dtypetorch.") | (.[1] // "unstated") | split("_")[0]),
	direction: (if .baseline_run_backward == "True" then "backward" else "forward" end)};

# From one mode's judged times. Each line starts with the name of the file that it is for.
def files($mode; $memories):
	([$memories[] | {(.name): .}] | add // {}) as $memory
	| map(select(.match == "both") | case_of($memory[.name])) as $cases
	| ($cases[] | tojson as $case
		| "\($mode) \($case)", (select(.regressed) | "\($mode).regressed \($case)"), "ratios \(ratio_of($memory[.name]))"),
	  (count(.match != "both" and .candidate_status == null) as $skipped | $cases | "summary \(summary($mode; $skipped))"),
	  (.[], ($memories[] | select(.match == "both")) | "other_failures \(other_failure)");

def unique_cases:
	map(.name) | unique
	| map(sub("_dtypetorch[.]?[A-Za-z0-9_]*"; "") | sub("_bwd[A-Za-z0-9_]*_BACKWARD"; "")
		| sub("_trans_a[A-Za-z0-9_]*_trans_b[A-Za-z0-9_]*"; ""))
	| unique[] | {name: .};

def advice:
	map(select(.regressions > 0)) | sort_by(-.regressions, -(.geomean // 0))[:3][]
	| {Operator: .operator, Mode: .mode,
	   Action: "rerun its regressed cases (\(.regressions) of \(.n + .excluded)), and profile those that stay"};
