# shellcheck shell=sh disable=SC2154 # the variables come from the script
# The console summary and the reports of pytorch-compare, from its files in $work.

summarise() {
	table 'Summary by mode' "$work/summary" \
		--columns 'mode=Mode,common=Common cases,skipped=Skipped (on one side only),regressed=Regressions' \
		--columns 'slower=In time,larger=In memory,time_change_pct=Worst time,memory_change_pct=Worst memory'
	[ ! -s "$work/other_failures" ] || table 'Other failures' "$work/other_failures"
}

unique_cases() {
	table 'Unique Cases' "$work/unique" --columns name=Case
}

analyse() {
	for field in operator dtype direction; do
		geomean -q --skip-invalid --by "mode,$field" "$work/ratios" >"$work/by_$field"
	done
}

# breakdown TITLE FIELD COLUMN
breakdown() {
	table "Analysis: $1" "$work/by_$2" --sort -regressions,-geomean \
		--columns "mode=Mode,$2=$3,n=Cases,regressions=Regressions,change_pct=Geomean time,max=Worst ratio"
}

report() {
	printf '# PyTorch operator benchmarks\n\n## Summary\n\n**%s common cases regressed** by more than %s%% in time or memory.\n' \
		"$(jq -rs '"\(map(.regressed) | add) of \(map(.common) | add)"' "$work/summary")" "$threshold"
	summarise
	for mode in $modes; do
		table "Top five: $mode" "$work/$mode.regressed" --sort -execution_time_change_pct --limit 5 \
			--columns 'name=Case,baseline=Baseline (us),candidate=New (us),execution_time_change_pct=Time,memory_change_pct=Memory'
	done
	unique_cases
	breakdown 'by operator' operator Operator
	breakdown 'by dtype' dtype Dtype
	breakdown 'forward against backward' direction Direction
	shape advice -s "$work/by_operator" >"$work/advice"
	table Recommendations "$work/advice"
	cat <<-END

		## Method

		Cases are matched by name within a mode. Of a repeated name the first row is counted, and a later
		one that regresses is listed as a failure. A case regresses when its time or peak memory grows by
		more than $threshold%, grows from zero, or is lost. Each case has one measurement a side, so there
		is no p-value, and a single regression may be noise.
	END
}

# json2html names each section after its file.
page() {
	set --
	for mode in $modes; do
		cat "$work/$mode.time" "$work/$mode.memory" >"$work/${mode}_mode"
		[ ! -s "$work/${mode}_mode" ] || set -- "$@" "$work/${mode}_mode"
	done
	for field in operator dtype direction; do
		shape "{mode, $field, cases: .n, regressions, change_pct}" "$work/by_$field" >"$work/geomean_time_by_$field"
		set -- "$@" "$work/geomean_time_by_$field"
	done
	json2html --title 'PyTorch operator benchmarks' "$@"
}
