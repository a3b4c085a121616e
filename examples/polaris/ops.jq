# Per-op records, grouped for polaris-explain.

def refuse: "polaris-explain: \(.)\n" | halt_error(2);

# From the text of the table of names: each name in lower case, to its group.
def op_table($file):
	reduce ([sub("^\ufeff"; "") | splits("\r\n?|\n") | sub("#.*"; "")] | to_entries[] | select(.value | test("\\S"))
		| [.key + 1, .value]) as [$line, $text] ({};
		($text | capture("^\\s*(?<group>[^:]*[^:\\s])\\s*:(?<names>.*)")
			// ("\($file):\($line): expected GROUP: NAME..., got '\($text)'" | refuse)) as $row
		| reduce ($row.group, ($row.names | scan("[^\\s,]+")) | ascii_downcase) as $name (.;
			if (.[$name] // $row.group) == $row.group then .[$name] = $row.group
			else "\($file):\($line): '\($name)' is already under \(.[$name])" | refuse end));

def after_signpost($text):
	if $text == "" then .[]
	elif any(.signpost == $text) then .[] | select(.signpost == $text)
	else "no op follows the signpost '\($text)'; there are: \(map(.signpost | values) | unique | join(", "))" | refuse end;

def on_host: has("host_time_us");

# What leaves time out of the profile's total, or may make it more than one run of the network.
def cautions:
	(map(select(on_host).layer) | unique | select(length > 0)
		| "Ops that ran on the host are left out: \(length)."),
	(map(select(on_host | not)) | select(any(.sample) and any(.sample == null))
		| "The profile has ops outside a trace as well as replays of one, and both are counted."
		+ " If the former are a warm-up, leave them out with --signpost.");

def grouped($table): {op: ($table[.op | ascii_downcase] // .op), time_us, count: (.parameters.op_rpt_count // 1)};

# An op that one side lacks takes no time there: all of its time is gap.
def with_absent($sums):
	INDEX(.op) as $own | $sums | map(.op) | unique[]
	| {op: ., time_us: (if $own[.] then $own[.].time_us else 0 end), count: ($own[.].count // 0)};

def totals:
	def total(f): if any(f == null) then null else map(f) | add end;
	{"Measured (us)": total(.baseline), "Simulated (us)": total(.candidate)}
	| .Ratio = (if all(.[]; . != null and . > 0) then ."Simulated (us)" / ."Measured (us)" else null end);

def took_time: select(.baseline != 0 or .candidate != 0);

def no_partner:
	if .candidate_count == 0 then {Op: .op, "Only in": "the profile", Ops: .baseline_count, "Time (us)": .baseline}
	elif .baseline_count == 0 then {Op: .op, "Only in": "Polaris", Ops: .candidate_count, "Time (us)": .candidate}
	else empty end;
