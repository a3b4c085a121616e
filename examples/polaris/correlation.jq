# The shapes of the files that Polaris's correlation script writes.

def correlated:
	map(select(.ratio != null)) | sort_by(.model, .hardware, .batch)[]
	| .to_target = (if (.target_score // 0) > 0 then .candidate / .target_score else null end);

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
};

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
	$all | map(select(.ratio == null) | .candidate_reason // .note) | group_by(.)[] | {Rows: length, Why: .[0]};

def opening($tag; $all; $rows):
	"# Polaris against hardware: \($tag | @html)\n\n**\($rows | length) of \($all | length) rows correlated.**"
	+ " Simulated in \($rows[0].candidate_precision // "an unstated precision");"
	+ " the snapshot says \($rows[0].precision // "nothing of precision").";
