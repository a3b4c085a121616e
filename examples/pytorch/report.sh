# shellcheck shell=sh disable=SC2154 # $work comes from common.sh
# The console summary and the Markdown report of pytorch-compare, from its files in $work.

# largest FIELD FILE: as JSON, null if there is none.
largest() {
	json2csv -q --lf --columns "$1" --sort "-$1" --limit 1 "$2" | sed -n '2{s/""/null/;p;}' | grep . || echo null
}

summarise() {
	for mode in $1; do
		printf '{"mode":"%s","common":%s,"skipped":%s,"regressed":%s,"slower":%s,"larger":%s,"time_change_pct":%s,"memory_change_pct":%s}\n' \
			"$mode" "$(lines -c . "$work/$mode")" "$(lines -c "\"mode\":\"$mode\".*\"match\":\"[a-z]*_only\"" "$work/time")" \
			"$(lines -c . "$work/$mode.regressed")" \
			"$(lines -c '"execution_time_regression":"True"' "$work/$mode.regressed")" \
			"$(lines -c '"memory_regression":"True"' "$work/$mode.regressed")" \
			"$(largest execution_time_change_pct "$work/$mode.regressed")" "$(largest memory_change_pct "$work/$mode.regressed")"
	done >"$work/summary"
	table 'Summary by mode' "$work/summary" \
		--columns 'mode=Mode,common=Common cases,skipped=Skipped (on one side only),regressed=Regressions' \
		--columns 'slower=In time,larger=In memory,time_change_pct=Worst time,memory_change_pct=Worst memory' >"$work/summary.md"
	word='[[:alnum:]_]*'
	cat "$work"/*.regressed | sed -E 's/^(\{"name":"([^"\\]|\\.)*").*/\1}/' |
		sed -E "s/_dtypetorch\\.?$word//; s/_bwd${word}_BACKWARD//; s/_trans_a${word}_trans_b$word//" |
		sort -u >"$work/unique"
	table 'Unique Cases' "$work/unique" --sort name --columns name=Case >"$work/unique.md"
	cat "$work/summary.md" "$work/unique.md"
}

breakdown() {
	geomean --skip-invalid --by "mode,$2" "$work/cases" >"$work/by_$2"
	table "Analysis: $1" "$work/by_$2" --sort -regressions,-geomean \
		--columns "mode=Mode,$2=$3,n=Cases,regressions=Regressions,change_pct=Geomean time,max=Worst ratio"
}

report() {
	printf '# PyTorch operator benchmarks\n\n## Summary\n\n**%s of %s common cases regressed** by more than %s%% in time or memory.\n' \
		"$(cat "$work"/*.regressed | lines -c .)" "$(lines -c . "$work/cases")" "$2"
	cat "$work/summary.md"
	for mode in $1; do
		table "Top five: $mode" "$work/$mode.regressed" --sort -execution_time_change_pct --limit 5 \
			--columns 'name=Case,baseline=Baseline (us),candidate=New (us),execution_time_change_pct=Time,memory_change_pct=Memory'
	done
	cat "$work/unique.md"
	breakdown 'by operator' baseline_module Operator
	breakdown 'by dtype' dtype Dtype
	breakdown 'forward against backward' direction Direction
	jq -cs 'map(select(.regressions > 0)) | sort_by(-.regressions, -.geomean)[:3][]
		| {Operator: .baseline_module, Mode: .mode, Action: "rerun its regressed cases (\(.regressions) of \(.n + .excluded)), and profile those that stay"}' \
		"$work/by_baseline_module" >"$work/advice"
	table Recommendations "$work/advice"
	cat <<-END

		## Method

		Cases are matched by name within a mode; of a repeated name, the first counts. A case regresses when
		its time or peak memory grows by more than $2%, or grows from zero. Each case has one measurement
		a side, so there is no p-value, and a single regression may be noise.
	END
}
