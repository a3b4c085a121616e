# The rows of the reports' tables, from the analysis.

def questions: .analysis | (
	["Is --mmio-only the cure?", .mmio_hypothesis],
	["How large is the impact?", (.impact | .answer = ([.answer, (.by_mode[] | "\(.mode): \(.answer)")] | join("; ")))],
	["Which workload is the most sensitive?", .sensitivity],
	["Does faster polling cost more?", .polling],
	["Does it get worse over time?", .drift],
	["Which setting is recommended?", .recommendation],
	["Is there occasional contention?", .contention],
	["Is the mean cost under 1%?", .ci_gate]
);

def answers:
	(questions | {Question: .[0], Answer: .[1].answer, "Not covered": (.[1].lacks | join("; "))}),
	(.analysis.recommendation | select(.deploy) | {Question: "What is to be deployed?", Answer: .deploy, "Not covered": (.lacks | join("; "))});

def evidence: questions | {question: .[0]} + (.[1].evidence // [])[];
def configurations: .results[] | select(.candidate_status != "skipped") | {p_adj: null} + .;
def server_use: .server_use[] | {Mode: .mode, Interval: .interval, "CPU (%)": .cpu_pct, "Peak memory (KB)": .peak_memory_kb};
def sustained_runs: .drifts[];
def skipped: [.results[], .drifts[] | select(.candidate_status == "skipped") | {Workload: .name, Why: .candidate_reason}] | unique[];
