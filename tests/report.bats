#!/usr/bin/env bats
# What every writer says alike, since they lay out one report.
load helpers

export COLUMNS=200

# all_say TEXT ARGUMENT...
all_say() {
	for writer in json2md json2txt json2html; do
		exits 0 $writer "${@:2}"
		has out "$1"
	done
}

@test "a gate counts a benchmark once, whatever its metrics" {
	jq -nc '("parse", "lex", "sort") as $name | ("time_us", "cycles") as $metric
		| {$name, $metric, baseline: 100, candidate: (if $name == "parse" then 120 else 100 end)}' | exits 1 benchgate
	mv out judged
	all_say '1 of 3 benchmarks: parse' judged
	all_say 'Comparisons: 2 regressions, 4 unchanged' judged
}

@test "of many failures the worst five are named" {
	jq -nc 'range(8) | {name: "b\(.)", metric: "cycles", baseline: 100, candidate: (110 + .)}' | exits 1 benchgate
	mv out judged
	all_say '8 of 8 benchmarks: b7, b6, b5, b4, b3 and 3 more' judged
}

@test "a correlation gives each simulator's error, which its geomean of 1 would hide" {
	printf '{"model":"%s","score":12}\n' a b c d e >hardware
	printf '{"model":"%s","arm":"rough","score":%s}\n' a 48 b 4 c 36 d 3.2 >simulated
	echo '{"model":"e","arm":"rough","score":12,"status":"failed"}' >>simulated
	printf '{"model":"%s","arm":"exact","score":12}\n' a b c d e >>simulated
	joincorr -q -m score hardware simulated >pairs
	# The fourth root of 4 * 3 * 3 * 3.75 is 3.409, and the mean of 300, 66.7, 200 and 73.3 is 160.
	all_say 'Simulated against measured (rough, score): error factor 3.41×, MAPE 160%, over 4 rows. Furthest off: a, at 4.00×. 1 failed: e' \
		--sides measured,simulated pairs
	all_say '(exact, score): error factor 1.00×, MAPE 0%, over 5 rows' pairs
	lacks out 'not judged'
	joincorr -q --stats -m score hardware simulated >stats
	for writer in json2txt json2md json2html; do
		exits 0 $writer stats
		has out 'error factor 3.41×, MAPE 160%, over 4 rows. 1 failed'
	done
}

@test "a note and a caution are shown on a row that passed" {
	echo '{"name":"a","metric":"cycles","baseline":100,"candidate":100,"note":"one outlier","cautions":["two hosts"]}' | benchgate -q >judged
	all_say 'one outlier' judged
	all_say 'wo hosts' judged
}

@test "the columns have the same titles, and sides that are paths lose what they share" {
	printf '{"name":"%s","arm":"/ci/42/new/out.json","baseline_arm":"/ci/42/old/out.json","metric":"cycles","baseline":100,"candidate":120,"ci_low_pct":15,"ci_high_pct":25,"p":0.001,"p_adj":0.002}\n' a b |
		exits 1 benchgate
	mv out judged
	all_say 'new against old, metric cycles' judged
	titles='Name,Change,Baseline,Candidate,95% interval,Corrected p'
	same "$("$PYTHON" "$TESTS/page.py" out | jq -r '.tables[0][0] | join(",")')" "$titles"
	same "$(json2md judged | grep '^| Name' | sed -E 's/^\| | +\|$//g; s/[ |]*\|[ |]*/,/g')" "$titles"
	same "$(json2txt judged | grep ^Name | sed -E 's/better 0 worse//; s/  +/,/g')" "$titles"
	json2junit judged | grep -qF 'name="cycles, arm /ci/42/new/out.json"'
}

@test "rows that only their key_fields tell apart are named by them, and are no samples of one test" {
	lines name,size,trial,time_ms a,10,1,1 a,10,2,1 a,1000,1,90 a,1000,2,90 | bench2json -q >old
	jq -c 'if .size == 10 then .time_ms = 2 else . end' old >new
	abtest old new | exits 1 benchgate && mv out judged
	exits 1 json2md -e judged
	has out '1 of 2 benchmarks: a, size=10.'
	exits 0 json2txt old
	grep -Eq '^a +1000 +90 ms' out
}
