# The figures that benchgate holds to the budgets of limits.yaml, and how to look up its verdicts.

include "inputs";

def cost_budgets: "negligible", "small", "moderate", "bearable";

# A measurement of the input's configuration, or of its group of them.
def figure($what; $value; budgets):
	{name: budgets, case: ([$what, configuration] | tojson), figure_pct: $value} + if failed then {status: "failed"} else {} end;

def shown_cost: if .reject != false then cost else null end;
def possible_cost:
	.better as $better
	| if has_failures then null elif .method == "exact" then cost else .hidden_pct | as_cost($better) end;

def configuration_figures:
	figure("shown"; shown_cost; cost_budgets), figure("possible"; possible_cost; cost_budgets),
	(select(has_tail) | .failed_candidate = 0 | figure("p99"; .p99_change_pct; "calm_tail"));

# Of the judged configurations, for the study, each mode and each part.
def shares:
	def of_group($group): length as $all
		| $group + {over_pct: (100 * count(over_limit) / $all), not_over_pct: (100 * count(over_limit | not) / $all),
			under_pct: (100 * count(under_limit) / $all)};
	def each(group): group_by(group)[] | of_group(.[0] | group);
	map(select(ran)) | each({}), each({arm}), each({section}), each({section, arm});

def figures:
	(.results[] | configuration_figures),
	(.means[] | figure("mean"; cost; "negligible", "small")),
	(.results | shares | figure("over"; .over_pct; "no_majority"),
		figure("not over"; .not_over_pct; "not_nearly_all"), figure("under"; .under_pct; "not_nearly_all")),
	(.drifts[] | figure("drift"; if has_failures then null else excess_drift end; "steady"));

# Gives each record the verdicts on its figures, as .held[WHAT][BUDGET].
def with_verdicts($verdicts):
	($verdicts | map(.case |= fromjson) | group_by(.case[1])
		| map({key: (.[0].case[1] | tojson), value: (reduce .[] as $one ({}; .[$one.case[0]][$one.name] = $one))}) | from_entries) as $held
	| map(.held = $held[configuration | tojson]);

def keeps($what; $budget): .held[$what][$budget].verdict == "pass";
def breaks($what; $budget): .held[$what][$budget].verdict == "regression";
