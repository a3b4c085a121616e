#!/usr/bin/env bats
load helpers

layers() {
	printf '{"test":"net","layer":"%s","op":"%s","cycles":%s}\n' l1 conv "$1" l2 add "$2" l3 conv "$3"
}

@test "layers add up to their test, or by op" {
	layers 10 5 30 | exits 0 rollup
	same "$(cat out)" '{"test":"net","cycles":45,"n":3,"n_parts":3}'
	for case in sum=40 mean=20 median=20 min=10 max=30; do
		layers 10 5 30 | exits 0 rollup --by op --op "${case%=*}"
		gives '[.op, .cycles, .n]' "[\"conv\",${case#*=},2] [\"add\",5,1]"
	done
}

@test "units are converted, arms stay apart, and shared context is kept" {
	lines '{"arm":"a","time_us":500,"commit":"c1","host":"x"}' '{"arm":"a","time_ms":1,"commit":"c1","host":"y"}' \
		'{"arm":"b","time_us":7,"wobble":1}' | exits 0 rollup --by commit
	gives '[.arm, .time_us, .commit, .host]' '["a",1500,"c1",null] ["b",7,null,null]'
	gives .wobble 'null 1'
}

@test "a whole is not added to its own layers" {
	{ echo '{"test":"net","cycles":50}' && layers 10 5 30; } | exits 0 rollup
	gives '[.cycles, .n]' '[50,1]'
}

@test "describe" {
	samples a time_us 1 2 3 4 100 null | exits 0 rollup --op describe
	# numpy: std(ddof=1) and percentile(99)
	holds '.[0] | [.metric, .n, .excluded, .mean, .min, .median, .max] == ["time_us", 5, 1, 22, 1, 3, 100]
		and (.sd | near(43.617656975128774)) and (.p99 | near(96.16))'
}

@test "a total that lost, blanked, zeroed or failed a part is no improvement" {
	layers 10 5 30 | rollup >before
	for change in 'select(.op != "add")' '.cycles = null' '.cycles = 0' '.cycles = -1' 'del(.cycles)' '.status = "FAIL"' '.status = "skipped"'; do
		layers 10 5 30 | jq -c "if .op == \"add\" then $change else . end" | rollup | joincorr before | exits 1 benchgate
	done
	layers 10 4 20 | rollup | joincorr before | exits 0 benchgate
}

@test "comparisons become the comparison of their sums" {
	layers 10 5 30 >old
	layers 20 5 30 | joincorr old | exits 0 rollup --by op
	gives '[.op, .metric, .baseline, .candidate, .change_pct]' '["conv","cycles",40,50,25] ["add","cycles",5,5,0]'
	layers 10 null 30 | joincorr old | rollup | exits 1 benchgate --allow-missing-tests
	joincorr old old | refuses 'only --op sum or mean' rollup --op max
}

@test "a direction that was given travels with the result" {
	echo '{"name":"a","wobble":1}' | rollup --better wobble=lower >before
	echo '{"name":"a","wobble":2}' | rollup --better wobble=lower | joincorr before | exits 1 benchgate
	echo '{"name":"a","wobble":2}' | refuses 'no field is a known metric' rollup
}

@test "a ratio is not summed over parts" {
	printf '{"name":"m","layer":"%s","time_us":1,"ratio":2}\n' a b | exits 0 rollup
	gives '[.time_us, .ratio, (.cautions[0] | test("ratio is left out"))]' '[2,null,true]'
}
