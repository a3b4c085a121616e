#!/usr/bin/env bats
# What users of hyperfine expect of devbench, and what a pass says of stalls.
load helpers

QUICK=(--samples 1 --warmup 0)

@test "a command that fails on its first run stops the study, with what it printed" {
	lines 'echo ran >>runs; seq 30; echo "no --token=hush here" >&2; exit 3' >broken
	refuses "'sh broken' exited with status 3 on its first run" devbench --cleanup 'touch cleaned' 'sh broken'
	same "$(cat runs) $(grep -c '^devbench: | ' err)" 'ran 10'
	has err '| 30'
	has err '| no --token=***'
	[ -e cleaned ]
	no_temporary_files
	echo earlier >log
	refuses '| 30' devbench --self-timed --log log 'sh broken'
	lacks err earlier
	exits 1 devbench --keep-going -r 2 "${QUICK[@]}" 'sh broken'
	gives .status '"failed" "failed"'
}

@test "a later failure is a sample, and so is one under a background" {
	exits 1 devbench -r 1 -s 2 -w 0 'mkdir once'
	gives .status '"ok" "failed"'
	exits 1 devbench -r 1 "${QUICK[@]}" --background 'sleep 300' 'test {arm} = control'
	holds 'map([.arm, .status]) | sort == [["background", "failed"], ["control", "ok"]]'
}

@test "--ignore-failure times an answer of no, but not a crash, and arms must answer alike" {
	exits 0 devbench --ignore-failure -r 2 "${QUICK[@]}" false
	holds 'length == 2 and all(.status == "ok" and .time_us > 0)'
	# shellcheck disable=SC2016 # for sh
	refuses 'killed by signal 9' devbench -i --shell 'kill -9 $$'
	refuses 'status 127' devbench -i --shell no-such-program
	devbench -i -r 2 "${QUICK[@]}" true false | abtest | exits 1 benchgate --max-regression 100000
	has out 'exit status 0 against exit status 1'
}

@test "--input is read from its start by every run" {
	lines a b >in1
	lines c >in2
	exits 0 devbench -r 1 -s 2 --input 'in{n}' --param n=1,2 --log log cat
	same "$(paste -sd '' log)" abababccc
	exits 0 devbench -r 1 "${QUICK[@]}" --shell --input in1 'wc -l >counted'
	same "$(cat counted)" 2
	refuses 'save it in one' devbench --input <(echo a) cat
	refuses "cannot read 'none'" devbench --input none cat
	exits 0 devbench -r 1 --input in1 --resume study cat
	echo c >>in1
	refuses "has changed" devbench -r 1 --input in1 --resume study cat
}

@test "--param takes ranges, and a scan of one command shows ratios" {
	exits 0 devbench --dry-run -r 1 --param 'n=1..3,0.3..-0.1..-0.2,a..b,../x' 'echo {n}'
	gives .case '"n=1" "n=2" "n=3" "n=0.3" "n=0.1" "n=-0.1" "n=a..b" "n=../x"'
	exits 0 devbench --dry-run -r 1 --param n=09..10 'echo {n}'
	gives .case '"n=09" "n=10"'
	for range in 3..1 1..2..0 1..1e9; do refuses 'a range is' devbench --param "n=$range" 'echo {n}'; done
	devbench -r 1 "${QUICK[@]}" --self-timed --param n=2..6..4 'echo {n}' | exits 0 json2txt
	grep -q '^n=6 .* 3.00×' out
}

@test "--max-time alone ends a study after a whole round, and --resume can give it more" {
	exits 0 devbench -r 3 "${QUICK[@]}" --max-time 1ms --resume study 'sleep 0.01' true
	gives .round '1 1' study
	exits 0 abtest study
	exits 0 devbench -r 3 "${QUICK[@]}" --max-time 1h --resume study 'sleep 0.01' true
	gives .round '1 1 2 2 3 3' study
	refuses 'other commands or settings' devbench -r 3 "${QUICK[@]}" --resume study 'sleep 0.01' true
}

@test "a shell's start-up is not timed" {
	echo 'sleep 2' >slow-start
	BASH_ENV=slow-start exits 0 devbench -r 1 "${QUICK[@]}" --shell 'echo started &>said'
	holds '.[0].time_us < 2e6 and .[0].elapsed >= 2'
	same "$(cat said)" started
}

@test "an interrupt on a terminal shows what was measured" {
	# shellcheck disable=SC2016 # for sh
	lines 'echo >>runs; [ "$(wc -l <runs)" -lt 5 ] || { kill -INT $PPID; sleep 300; }; echo $1' >work
	on_terminal devbench "${QUICK[@]}" --self-timed --arm a --arm b --resume study 'sh work 2000' 'sh work 3000' >out || true
	has out 'a: mean 2 ms of 2 samples'
	has out "b: mean 3 ms of 2 samples, 1.50× the control's"
}

# study STALL: 20 rounds of 100 us, in the last of which the candidate takes STALL.
study() {
	jq -nc --argjson stall "$1" 'range(20) as $round | ("old", "new") | {arm: ., control: (. == "old"), round: $round,
		time_us: (if . == "new" and $round == 19 then $stall else 100 + $round % 2 end)}'
}

@test "a stall that was seen counts towards the mean" {
	study 241 | exits 0 abtest
	# The ratios' geometric mean is +4.4%, under the limit.
	holds '.[0].change_pct | near(100 * 140 / 2010)'
	cp out compared
	exits 1 benchgate compared
	study 241 | jq -c '. + {until_metric: "time_us", until_pct: 5, until_comparisons: 1}' | abtest | exits 1 benchgate
	holds '.[0] | (.change_pct | near(100 * 140 / 2010)) and .ci_high_pct > .change_pct'
}

@test "a pass says how rare a stall it could have missed" {
	# (1 - 1/7)^20 = 0.046, and (1 - 1/8)^20 = 0.069.
	study 102 | abtest | benchgate | exits 0 json2md
	has out 'A stall rarer than 1 sample in 7 could have been missed'
}

@test "--until takes enough samples of a quick command to meet a stall in 40" {
	devbench --until 1000000 -w 0 true true | exits 0 abtest -m time_us
	holds '.[0] | .n_candidate >= 119 and .stall_one_in >= 40'
}

@test "the values of a parameter take turns, in shuffled order" {
	exits 0 devbench --dry-run -r 8 --seed 1 --param n=a,b 'echo {n}'
	holds 'map(.round) == (map(.round) | sort) and (group_by(.round) | map(.[0].case) | unique | length == 2)'
}

@test "under --shell a pipeline fails if any of its commands does, and the option takes no value" {
	for line in 'no-such-program | cat' 'no-such-program | sed "/ if /d"' 'no-such-program | cat && true' \
		'if true; then true | no-such-program | cat; fi' '(no-such-program | cat)' 'no-such-program | head' \
		'no-such-program | sed "s/a/b/; p" && true'; do
		refuses 'status 127' devbench --shell "$line"
	done
	refuses 'status 127' devbench -i --shell 'no-such-program | grep a'
	exits 0 devbench -r 1 "${QUICK[@]}" --shell 'false | cat; true' 'false | cat || true' 'false | head; true'
	exits 0 devbench -r 1 "${QUICK[@]}" --shell 'yes | head -n 1' 'yes | sed 1q'
	refuses 'status 141' devbench --shell 'yes | sed 1q && true'
	refuses 'takes no value' devbench --shell bash true
}

@test "a writer that its reader ends never makes work go undone in a good sample" {
	for line in 'if yes | grep -q y; then touch done &>/dev/null; fi' 'yes | grep -q y || exit 0; touch done' \
		'yes | head -n 1 && touch done & wait' 'yes | grep -q y; case $? in 0) touch done;; esac'; do
		exits 0 devbench -r 1 "${QUICK[@]}" --shell "$line"
		rm 'done'
		exits 0 devbench -r 1 "${QUICK[@]}" --requires 'yes | grep -q y' --prepare "$line" true
		rm 'done'
	done
}
