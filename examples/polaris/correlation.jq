# The records and files of polaris-correlate, in the shapes that Polaris's own script writes.

# A URL, or a text that --arch-set assigns, may be a secret.
def shown: sub("://.*"; "://..."; "s") | sub("^(?<name>(--[^=]*=)?(?!--)[^=]*)=(?![-+.0-9e]+(,[^=]*=[-+.0-9e]+)*$).*"; "\(.name)=..."; "s");

def command_line: map(shown | if test("^[\\w.,:/=@%+-]+$") then . else @sh end) | join(" ");

def provenance($tag; $commit; $command):
	map(select(.ratio))[0]
	| {polaris_commit: (if $commit == "" then "unknown" else $commit end), snapshot: $tag, command: $command,
	   simulated_precision: .candidate_precision, snapshot_precision: .precision};

def in_order: sort_by(.ratio == null, .model, .hardware, .batch)[];

def why_not: if .ratio then null else .candidate_reason // .note // "no measurement" end;

def with_target:
	.to_target = (if .candidate and (.target_score // 0) > 0 then .candidate / .target_score else null end)
	| .why_not = why_not
	# Such a score is the inverse of what the table says.
	| .score_metric |= (if . == "sec_per_image" then "images_per_sec" else . end);

def manual_row: {
	archname: .candidate_archname, devname, wl: .model, bs: .batch, system: .hardware,
	reference_perf: .baseline, reference_metric: .score_metric,
	actual_perf: .candidate, actual_metric: .candidate_score_metric,
	ratio, score_to_ref: (.ratio * 100)
};

def python_float: if . != null and . == floor then "\(.).0" else . end;

# Data-Precision is the snapshot's, as in the original. The report has the one that was simulated.
def code_row: {
	Workload: (.model | gsub("[()]"; "") | gsub(" "; "_")), Arch: .candidate_archname,
	Batch: .batch, Device: .devname, "Data-Precision": .precision,
	"Si-Score": (.baseline | python_float), "Si-Target-Score": (.target_score | python_float),
	"HLM-Score": .candidate, "HLM-Ideal-Score": .ideal_score,
	"Ratio-HLM-to-Si": .ratio, "Ratio-HLM-to-SiTarget": .to_target
} + ($ARGS.named.override | if . == "" then {} else {"Override-Precision": .} end);

# $measured and $target each have the geomean of all rows, then one for each device.
def by_device($measured; $target):
	[$measured, $target] | transpose[]
	| {Device: (.[0].devname // "all"), Rows: .[0].n, "To measured": .[0].geomean,
	   "Rows with a target": .[1].n, "To target": .[1].geomean};

def geomeans($rows; $measured; $target): {
	geometric_mean: {ratio_score_to_ref: $measured[0].geomean, count: $measured[0].n, workloads: ($rows | map(.model))},
	geomean_ratio_hlm_to_sitarget: $target[0].geomean,
	num_valid_ratios: $target[0].n,
	total_comparisons: ($rows | length),
	by_device: ([by_device($measured; $target)][1:]
		| map({(.Device): {count: .Rows, to_measured: ."To measured", to_target: ."To target"}}) | add)
};

def reasons($all):
	$all | map(select(.ratio == null) | why_not) | group_by(.)[] | {Rows: length, Why: .[0]};

def cautions($all): [$all[].cautions[]?] | unique[] | "\n**Caution**: `\(gsub("[`\\n]"; " "))`";

def opening($all; $rows): "**\($rows | length) of \($all | length) rows correlated.**";

# A run in the history is its overall agreement, which has no model, and then a record for each row.
def logged_fields:
	{name, model, hardware, batch, n, error_factor, geomean} + (if .model then {} else {mape_pct} end)
	| del(.[] | nulls);

# The rows of the last accepted run, each with its least error since --accept was last given.
def accepted_level:
	reduce (inputs | select(.accepted)) as $record ({run: [], least: {}};
		([$record | .model, .hardware, .batch] | tojson) as $row
		| if $record.model then . elif $record.new_baseline == false then .run = [] else {run: [], least: {}} end
		| .least[$row] = ([.least[$row], $record.error_factor | values] | min)
		| .run += [$record + {error_factor: .least[$row]}])
	| .run[] | logged_fields;

# Coverage, of the whole and of each row that had any; accuracy, of each row that both runs cover.
# The overall error is not judged, since it moves whenever the rows do.
def gated: select(.baseline and (.metric == "n" or (.model and .candidate)));
