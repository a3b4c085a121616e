#!/usr/bin/env bats
# devbench --until, and the gate's agreement with it. The workloads print times that the test chooses.
# shellcheck disable=SC2016 # the workloads are shell scripts
load helpers

ONE=(--self-timed --samples 1 --warmup 0)

# cycle NAME VALUE...: a program that prints the next of the values at each call.
cycle() {
	local name=$1
	shift
	lines '#!/bin/sh' "read -r calls <$name.calls" "echo \$((calls + 1)) >$name.calls" "set -- $*" 'shift $((calls % $#))' 'echo "$1"' >"$name"
	echo 0 >"$name.calls"
	chmod +x "$name"
}

# gate STATUS [OPTION...]: with and without holm, which must agree.
gate() {
	abtest study | holm | exits "$1" benchgate "${@:2}"
	jq .verdict out >corrected
	abtest study | exits "$1" benchgate "${@:2}"
	jq .verdict out | cmp - corrected
}

@test "each arm runs until its own comparison is decided, and the gate agrees" {
	cycle quiet 1001 999
	cycle noisy 1070 940 1000
	cycle slow 1290 1310
	devbench --until 5 "${ONE[@]}" 'echo 1000' ./quiet ./noisy ./slow >study
	gate 1
	holds 'map([.arm, .verdict, .method]) | sort == [["./noisy", "pass", "sequential"], ["./quiet", "pass", "sequential"], ["./slow", "regression", "sequential"]]'
	holds 'sort_by(.arm) | .[0].rounds > 10 and .[1].rounds == 6 and .[2].rounds == 6 and .[0].ci_high_pct <= 5 and .[2].ci_low_pct > 5'
	holds '(map(select(.control)) | length) == (map(select(.arm == "./noisy")) | length) and .[-1].blocks == length' study
	lacks out 'only one arm'
}

@test "the interval and p are those of the ratio of two t densities" {
	cycle noisy 1070 940 1000 1100 1020
	devbench --until 0 --rounds 10 "${ONE[@]}" 'echo 1000' ./noisy | exits 0 abtest
	"$PYTHON" - <<'END'
import json, math, statistics
got = json.load(open("out"))
logs = [math.log(value / 1000) for value in (1070, 940, 1000, 1100, 1020) * 2]
def evidence(change_pct):
    t = (statistics.mean(logs) - math.log1p(change_pct / 100)) / statistics.stdev(logs) * math.sqrt(10)
    density = lambda x: (1 + x * x / 9) ** -5
    return density(t / math.sqrt(11)) / math.sqrt(11) / density(t)
assert math.isclose(evidence(got["ci_low_pct"]), 20) and math.isclose(evidence(got["ci_high_pct"]), 20), got
assert math.isclose(got["p"], min(1, 1 / evidence(0))), got
END
}

@test "the limit is the gate's too, unless the gate is given one" {
	cycle slow 1079 1081
	devbench --until 10 "${ONE[@]}" 'echo 1000' ./slow >study
	gate 0
	gives .limit_pct 10
	gate 1 --max-regression 5
	devbench --until 2% "${ONE[@]}" 'echo 1000' 'echo 1030' >study
	gate 1
}

@test "what is undecided at the end is inconclusive, on either side of the limit, with what it would take" {
	for values in '1000 1080' '1020 1100'; do
		# shellcheck disable=SC2086 # two values
		cycle near $values
		exits 0 devbench --until 5 --rounds 12 "${ONE[@]}" 'echo 1000' ./near
		has err '1 of 1 comparison was still undecided'
		mv out study
		gate 1
		holds '.[0] | .verdict == "inconclusive" and .rounds == 12 and .rounds_needed > 50 and .seconds_needed > 0 and (.reason | test("more rounds"))'
		gate 0 --allow-inconclusive
	done
	needed=$(jq .rounds_needed out)
	cycle near 1020 1100
	devbench --until 5 "${ONE[@]}" 'echo 1000' ./near | exits 0 abtest
	holds ".[0].rounds | near($needed; 0.1)"
}

@test "a geomean keeps what was undecided, and the study's limit" {
	cycle near 900 1100
	devbench --until 5 --rounds 8 "${ONE[@]}" 'echo 1000' ./near | abtest | geomean | exits 1 benchgate
	gives .verdict '"inconclusive"'
	devbench --until 2 "${ONE[@]}" 'echo 1000' 'echo 1030' | abtest | geomean | exits 1 benchgate
	gives .verdict '"regression"'
}

@test "a study whose time ran out is whole and inconclusive, and goes on with more time" {
	exits 0 devbench --until 5 --max-time 0 --resume study "${ONE[@]}" 'echo 1000' 'echo 1000'
	gate 1
	gives '[.verdict, .rounds]' '["inconclusive",1]'
	exits 0 devbench --until 5 --max-time 0 --resume study "${ONE[@]}" 'echo 1000' 'echo 1000'
	gives .block '1 2' study
	exits 0 devbench --until 5 --resume study "${ONE[@]}" 'echo 1000' 'echo 1000'
	gate 0
	refuses 'other commands or settings' devbench --until 6 --resume study "${ONE[@]}" 'echo 1000' 'echo 1000'
}

@test "a study cut off at any block is unfinished, and resumes to the same end" {
	STUDY=(--until 5 --seed 3 "${ONE[@]}" --param 'n=1,2' 'echo {n}000' 'echo {n}001' ./noisy)
	cycle noisy 1070 940 1000
	devbench "${STUDY[@]}" >whole
	for blocks in 1 6 35 36 $(($(wc -l <whole) - 1)); do
		head -n "$blocks" whole >study
		refuses unfinished abtest study
		grep -c '"arm":"./noisy"' study >noisy.calls || true
		exits 0 devbench "${STUDY[@]}" --resume study
		cmp <(jq -c '[.arm, .case, .round, .time_us, .blocks]' whole) <(jq -c '[.arm, .case, .round, .time_us, .blocks]' study)
	done
}

@test "the metric is the one named, in its own direction, and abtest takes it" {
	lines '{"time_us":10,"fps":1000}' >old
	lines '{"time_us":10,"fps":900}' >new
	devbench --until fps=5 "${ONE[@]}" 'cat old' 'cat new' >study
	gate 1
	gives '[.metric, .verdict]' '["time_us","pass"] ["fps","regression"]'
	devbench --until fps=5 "${ONE[@]}" 'cat new' 'cat old' >study
	gate 0
	devbench --until cpu_us=5 --rounds 2 -s 1 true true | exits 0 abtest
	gives 'select(.watched != false) | .metric' '"cpu_us"'
	refuses 'no sample has the metric "cpu"; the first has time_us, user_us' devbench --until cpu=5 -s 1 true true
	refuses 'which way is better' devbench --until 5 --metric widgets "${ONE[@]}" 'echo 1' 'echo 2'
}

@test "a harness runs until all of its benchmarks are decided, and a new one holds nothing up" {
	cycle noisy 1070 940 1000
	lines '{"name":"a","time_us":1000}' '{"name":"b","time_us":1000}' >old
	devbench --until 5 --self-timed --shell 'cat old' 'printf "{\"name\":\"%s\",\"time_us\":%s}\n" a 1000 b $(./noisy) c 1' >study
	gate 0
	holds 'map([.name, .verdict]) | sort == [["a", "pass"], ["b", "pass"], ["c", "new"]]'
}

@test "a failure ends its comparison, and is red" {
	exits 1 devbench -k --until 5 "${ONE[@]}" 'echo 1' false
	mv out study
	gives .round '1 1' study
	gate 1
}

@test "options that make no sense with --until are refused" {
	refuses 'two arms' devbench --until 5 true
	refuses 'takes a percentage' devbench --until soon true true
	refuses 'one metric and one limit' devbench --until 5 --until cpu_us=5 true true
	refuses 'shuffled rounds' devbench --until 5 --order bracketed true true
}

@test "a benchmark that lacks the study's metric is watched in its own" {
	lines '{"name":"a","time_us":1000}' '{"name":"b","fps":1000}' >old
	for until in 10 time_us=10; do
		cycle noisy 1100 800 1000
		devbench --until "$until" --self-timed 'cat old' 'printf "{\"name\":\"%s\",\"%s\":%s}\n" a time_us 1000 b fps $(./noisy);' >study
		gate 0
		gives '[.metric, .method, .limit_pct, .rounds > 10]' '["time_us","sequential",10,true] ["fps","sequential",10,true]'
	done
}

@test "a study whose rounds ran out goes on with more" {
	devbench --until 5 --rounds 2 --resume study "${ONE[@]}" 'echo 1000' 'echo 1000'
	gate 1
	devbench --until 5 --rounds 9 --resume study "${ONE[@]}" 'echo 1000' 'echo 1000'
	gate 0
	gives .rounds 6
}
