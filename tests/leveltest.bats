#!/usr/bin/env bats
load helpers

export GIT_CONFIG_GLOBAL=/dev/null GIT_CEILING_DIRECTORIES=$BATS_RUN_TMPDIR
export GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=a@example.org

# runs SEED COMMITS BENCHMARKS [VALUE]: VALUE is Python of the commit c, the benchmark b and the run's speed s.
# It gets 1% of noise, and the speed has 10%.
runs() {
	"$PYTHON" -c 'import json, random, sys
draw = random.Random(sys.argv[1])
for c in range(int(sys.argv[2])):
    s = draw.gauss(1, 0.1)
    for b in range(int(sys.argv[3])):
        commit = {"commit": f"c{c}"} if int(sys.argv[2]) > 1 else {}
        print(json.dumps({"name": f"b{b}", **commit, "time_us": eval(sys.argv[4]) * draw.gauss(1, 0.01)}))' "$1" "$2" "$3" "${4:-100}"
}

# again BENCHMARKS VALUE: three runs, in the files 1, 2 and 3.
again() {
	for run in 1 2 3; do runs "new $run" 1 "$@" >$run; done
}

# gate STATUS FAILING ARG...: FAILING has the name and verdict of each row that fails.
gate() {
	local status=$1 failing=$2
	shift 2
	leveltest "$@" | exits "$status" benchgate
	same "$(jq -r 'select(.fails) | "\(.name) \(.verdict)"' out | paste -sd,)" "$failing"
}

exact() {
	echo "{\"name\":\"${2:-a}\",\"cycles\":$1}"
}

@test "a suspect is inconclusive until a rerun clears it or three agree" {
	runs 1 40 10 >history
	again 10 '120 if b == 3 else 100'
	gate 1 'b3 inconclusive' history 1
	gate 1 'b3 inconclusive' history 1 2
	gate 1 'b3 regression' history 1 2 3
	holds 'map(select(.name == "b3"))[0] | (.change_pct | near(20; 0.15)) and .ci_low_pct > 10 and .could_miss_pct < 6'
	same "$(leveltest --suspects history 1 | grep b3)" '{"name":"b3"}'
	same "$(leveltest --suspects history 1 2 3)" ''
	grep b3 2 >only2 && grep b3 3 >only3
	gate 1 'b3 regression' history only3 1 only2
	runs clear 1 10 >cleared
	gate 0 '' history 1 cleared
	gate 0 '' history cleared 1 2
	refuses 'given twice' leveltest history 1 1 1
	refuses 'no records' leveltest history 1 /dev/null
}

@test "each series has its own noise, and one without any is decided at once" {
	runs 1 40 8 '100 * (draw.gauss(1, 0.1) if b == 0 else 1)' >history
	again 8 '108 if b < 2 else 100'
	gate 1 'b1 regression' history 1 2 3
	holds 'map(select(.name == "b0"))[0] | .within_noise and .could_miss_pct > 20'
	leveltest history 1 2 3 | exits 1 benchgate --prove
	holds 'map(select(.name == "b0"))[0].verdict == "inconclusive"'
	for commit in 1 2 3 4; do exact 1000 | benchlog --commit $commit counts/; done
	exact 1001 | leveltest counts | exits 1 benchgate --max-regression 0
	gives '[.verdict, .baseline, .could_miss_pct]' '["regression",1000,0]'
	exact 1000 >same && exact 2000 >other
	gate 1 'a regression' counts other same
}

@test "the level follows steps, and a change that is already in the history is not the run's" {
	for last in 30 37 38 39; do
		runs 1 40 5 "150 if c >= $last and b == 0 else 100" >history
		again 5 '150 if b == 0 else 100'
		gate 0 '' history 1 2 3
	done
	runs 1 40 5 '70 if c >= 37 and b == 0 else 100' >history
	again 5 100
	gate 1 'b0 regression' history 1 2 3
	runs 1 40 5 '300 if c == 39 and b == 0 else 100' >history
	again 5 '120 if b == 0 else 100'
	gate 1 'b0 regression' history 1 2 3
}

@test "a runner's speed is taken out, and a move of the whole suite is one finding" {
	runs 1 60 20 '100 * s' >history
	again 20 112
	gate 0 '' history 1 2 3
	again 20 '90 * (1.15 if b == 5 else 1)'
	gate 1 'b5 regression' history 1 2 3
	again 20 160
	gate 1 '(all) inconclusive' history 1
	same "$(leveltest --suspects history 1 | wc -l)" 20
	gate 1 '(all) regression' history 1 2 3
	gate 0 '' --reference b0 history 1 2 3
	runs 1 60 20 >history
	again 20 '60 if b < 14 else 100'
	gate 0 '' history 1 2 3
	again 20 '109 if b == 0 else 104'
	gate 1 'b0 regression' history 1 2 3
}

@test "what failed in any run or is missing fails, and a broken run is one finding" {
	runs 1 20 6 >history
	again 6 100
	echo '{"name":"b2","status":"failed"}' >broken
	gate 1 'b2 regression' history 1 broken 2
	grep -v b4 1 >less
	gate 1 'b4 missing' history less
	echo 'removed: [{name: b4}]' >known
	gate 0 '' --known known history less
	head -n 1 1 >one
	gate 1 '(all) missing' history one
	leveltest history one | exits 0 benchgate --allow-missing-tests
	jq -c '.status = "failed"' 1 >failed
	gate 1 '(all) regression' history failed
}

@test "a short history is judged on what it has" {
	for commits in 2 3 5; do
		runs 1 $commits 5 >history
		again 5 '130 if b == 1 else 100'
		gate 1 'b1 regression' history 1 2 3
	done
	grep c0 history >one
	gate 1 'b1 regression' one 1 2 3
	gate 1 '' /dev/null 1
	refuses 'no commit or date' leveltest 2 1
}

@test "reruns count for less where logged ones have repeated each other" {
	noisy='100 * draw.gauss(1, 0.04)'
	for run in 1 2; do runs "$run" 60 20 "$noisy" | jq -c ".logged = \"$run\""; done >independent
	for run in 1 2; do runs 1 60 20 "$noisy" | jq -c ".logged = \"$run\""; done >repeating
	again 20 '112 if b == 0 else 100'
	gate 1 'b0 regression' independent 1 2 3
	gate 0 '' repeating 1 2 3
}

@test "a run is held against its own host, and a processor that was never seen is inconclusive" {
	for commit in 1 2 3 4; do
		for host in 100 300; do exact $host | jq -c ".host = \"h$host\" | .cpu = \"$((commit % 2))\""; done |
			benchlog --commit $commit history
	done
	exact 200 | jq -c '.host = "h100" | .cpu = "1"' >run
	gate 1 'a regression' history run
	sed -i s/h100/h300/ run
	gate 0 '' history run
	sed -i 's/"1"/"new"/' run
	gate 1 'a inconclusive' history run
}

@test "in a repository a run is held against its ancestors, and any of its commits may accept it" {
	git init -q -b main work && cd work
	for cycles in 100 100 100 100 200 200 200; do
		git commit -q --allow-empty -m x
		for log in ../file ../folder/; do exact $cycles | benchlog $log; done
	done
	exact 200 >run
	for log in ../file ../folder; do
		git switch -q main
		gate 0 '' $log run
		gate 1 'a regression' --at HEAD~3 $log run
		git switch -q --detach HEAD~2
		jq -c ".commit = \"$(git rev-parse HEAD)\"" run >own
		gate 1 'a regression' $log own
		git switch -q --detach HEAD~ && git commit -q --allow-empty -m topic
		gate 1 'a regression' $log run
		json2txt out | grep -A1 '^accept:' >known
		git commit -q --allow-empty -m 'accept it'
		gate 0 '' --known known $log run
	done
}

@test "an accepted step is bounded, and outlives a merge or a squash" {
	for merge in --no-ff --squash; do
		git init -q -b main "./$merge" && cd "./$merge"
		night() { git commit -q --allow-empty -m night && exact "$1" | benchlog log; }
		for _ in 1 2 3 4; do night 100; done
		git switch -qc topic && git commit -q --allow-empty -m slower
		exact 110 >run
		gate 1 'a regression' log run
		json2txt out | grep -A1 '^accept:' >known
		git add known && git commit -qm accept && git switch -q main
		night 100
		git merge -q "$merge" --no-commit topic && git commit -qm merge && git branch -qD topic
		gate 0 '' --known known log run
		exact 220 >worse
		gate 1 'a regression' --known known log worse
		gives '[.baseline, .change_pct] | map(round)' '[110,100]'
		cp log worse-log && exact 220 | benchlog worse-log
		steptest --recent 5 --known known worse-log | exits 1 benchgate
		gives '.change_pct | round' 100
		night 110
		steptest --recent 5 --known known log | exits 0 benchgate
		exact 120 >run
		git commit -q --allow-empty -m later
		gate 1 'a regression' --known known log run
		git commit -q --allow-empty -m later && git clone -q --depth 1 "file://$PWD" shallow
		(cd shallow && refuses 'too shallow' leveltest ../log ../run)
		cd ..
	done
}

@test "the line that accepts a suite's move accepts no benchmark that went further" {
	runs 1 30 8 >history
	again 8 '300 if b == 0 else 120'
	sed -i 's/^{/{"commit":"new",/' 1 2 3
	gate 1 '(all) regression,b0 regression' history 1 2 3
	json2txt out | grep -A2 '^accept:' >known
	gate 0 '' --known known history 1 2 3
	sed -i /b0/d known
	gate 1 'b0 regression' --known known history 1 2 3
}

@test "a spike that its rerun refuted is no level, and reruns keep their reference" {
	runs 1 20 4 | jq -c '.date = (.commit[1:] | tonumber * 86400 | todate)' | benchlog -q history
	for time in 200 100; do runs "$time" 1 4 "$time if b == 0 else 100" | benchlog -q --commit c20 history; done
	again 4 '150 if b == 0 else 100'
	gate 1 'b0 regression' history 1 2 3
	same "$(leveltest --suspects --reference b3 history 1 | jq -r .name | paste -sd,)" b0,b3
}

@test "of a folder, only the runs that are needed are read" {
	runs 1 210 2 | jq -c '.date = (.commit[1:] | tonumber * 86400 | todate)' >file
	benchlog -q folder/ file
	echo broken >"$(find folder -name '*_c3_*')"
	again 2 '130 if b else 100'
	leveltest folder 1 | jq -c 'del(.points)' >from-folder
	leveltest file 1 | jq -c 'del(.points)' | cmp - from-folder
	exits 0 steptest --recent 10 folder
	exits 0 benchlog --at c100 folder
	refuses _c3_ steptest folder
}

@test "ci-check reruns only while there are suspects, tells the command which, and logs" {
	runs 1 30 5 >history
	again 5 '120 if b == 3 else 100'
	cat >bench <<-'EOF'
		echo >>calls
		if [ -n "${PERFPIPE_SUSPECT_NAMES:-}" ]; then grep -Fwf "$PERFPIPE_SUSPECT_NAMES" "$(wc -l <calls)"; else cat 1; fi
	EOF
	exits 1 "$EXAMPLES/ci/check" --history history --command 'sh bench'
	cmp out perf_results/report.md
	gives 'select(.fails) | [.name, .verdict, .n_candidate]' '["b3","regression",3]' perf_results/judged.ndjson
	[ "$(wc -l <perf_results/runs.ndjson)" -lt 15 ]
	rm calls
	exits 0 "$EXAMPLES/ci/check" --history history --command 'sh bench' --max-regression 30
	same "$(wc -l <calls)" 1
	refuses 'the command failed' "$EXAMPLES/ci/check" --history history --command 'cat 1; false'
	[ ! -e perf_results/report.md ]
	refuses 'no such file or folder' "$EXAMPLES/ci/check" --history new/ --command 'cat 1'
	exits 1 "$EXAMPLES/ci/check" --history new/ --command 'grep b0 1' --log --commit a
	for _ in first second; do
		exits 1 "$EXAMPLES/ci/check" --history new/ --command 'grep b3 1 | sed s/b3/b0/' --log --commit b
	done
	same "$(json2csv --lf -c commit new | paste -sd' ')" 'commit a b b b b b b'
}

@test "a study of one command is not held against itself" {
	study() { devbench -r 1 -s 1 -w 0 --self-timed --arm "$1" "echo $2"; }
	for commit in a b c d e; do study only 100 | benchlog --commit $commit history/; done
	study only 300 >run
	leveltest history run | exits 1 benchgate
	holds '.[0].change_pct == 200'
	benchlog --commit f history run
	steptest --recent 10 history | exits 1 benchgate
}
