#!/usr/bin/env bats
# shellcheck disable=SC2016 # the workloads are shell scripts
load helpers

QUICK=(--samples 1 --warmup 0)
UP='touch up; trap "rm up; exit" TERM; sleep 300 & wait'

@test "each round runs every arm once, in an order that the seed fixes" {
	exits 0 devbench --seed 5 -s 2 true 'echo "a b"' true
	holds 'length == 120 and all(.status == "ok" and .time_us > 0 and .cpu_us == .user_us + .system_us and .blocks == 60 and .seed == 5 and .cpus > 0 and .load >= 0)'
	holds 'all(.control == (.arm == "true")) and (group_by(.round) | all(map(.arm) | unique == ["echo \"a b\"", "true", "true #3"]))'
	holds 'group_by(.round) | map(.[0].arm) | unique | length == 3'
	devbench --seed 5 -s 2 true 'echo "a b"' true | jq .arm | cmp - <(jq .arm out)
}

@test "no shell is involved unless asked for" {
	exits 0 devbench -r 1 "${QUICK[@]}" 'touch \$x "a; b"'
	ls '$x' 'a; b'
	refuses "'>' needs a shell" devbench 'echo > file'
	exits 0 devbench -r 1 "${QUICK[@]}" --shell 'echo > file'
	ls file
	refuses "cannot run 'no-such-program'" devbench no-such-program
}

@test "a workload 1% slower on every call, as both arms, shows no difference" {
	lines '#!/bin/sh' 'echo >>calls' 'awk "END { print 1000 * 1.01 ^ NR }" calls' >slowing
	chmod +x slowing
	devbench --seed 1 "${QUICK[@]}" --self-timed ./slowing ./slowing | abtest | exits 0 benchgate --prove
	holds '.[0] | .p > 0.05 and (.change_pct | fabs) < 1'
}

@test "sleep 5 under a limit of 0.1 s is a timeout, not a sample" {
	exits 1 devbench -r 1 -s 2 --timeout 0.1s 'sleep 5'
	gives '[.status, .time_us]' '["timeout",null] ["timeout",null]'
}

@test "a timeout ends the command's children too" {
	exits 1 devbench -r 1 "${QUICK[@]}" -t 1s --shell 'sleep 300 & echo $! >pids; setsid sleep 300 & echo $! >>pids; wait'
	all_gone pids
}

@test "peak memory is each child's own" {
	exits 0 devbench --order bracketed "${QUICK[@]}" "$PYTHON -c 'x = b\"x\" * 200_000_000'" true
	holds '.[0].peak_memory_kb > 190000 and .[1].arm == "true" and .[1].peak_memory_kb < 50000'
	gives .position '"before" null "after"'
}

@test "a study with no good sample fails, and so does its gate" {
	exits 1 devbench -k -r 2 -s 1 false false
	gives .reason '"exited with status 1" "exited with status 1" "exited with status 1" "exited with status 1"'
	cp out study
	exits 1 sh -c 'abtest study | holm | benchgate'
}

@test "the steps of a block come in order" {
	exits 0 devbench --order bracketed -s 1 --shell --log steps --reset 'echo reset' --setup 'echo setup' --cleanup 'echo cleanup' \
		--background "$UP" --ready 'test -e up' --ready-interval 10ms --ready-tries 6000 --health 'echo health' 'test -e up && echo with || echo without'
	control='reset setup without without cleanup'
	same "$(paste -sd' ' steps)" "$control reset setup with with health cleanup $control"
	gives .arm '"control" "background" "control"'
}

@test "a ready check that passes before the start is refused, and that server is left alone" {
	sleep 300 3>&- &
	exits 2 devbench --background 'touch started' --ready "kill -0 $!" --shell true
	ends_by TERM $!
	has err 'a stale server may be running'
	[ ! -e started ]
}

@test "a background that dies, is never ready or is unhealthy fails its block, which may be retried" {
	exits 1 devbench -r 1 "${QUICK[@]}" --background false --ready false --ready-interval 10ms --ready-tries 6000 true
	gives 'select(.control | not) | [.status, .reason, .time_us]' '["failed","the background command exited with status 1",null]'
	exits 1 devbench -r 1 "${QUICK[@]}" --background 'sleep 300' --ready false --ready-interval 1ms --ready-tries 3 true
	has out 'not ready after 3 tries'
	exits 0 devbench -r 1 "${QUICK[@]}" --shell --retries 1 --background 'sleep 300' --health 'test -e once || { touch once; false; }' true
	gives 'select(.control | not) | [.status, .attempt]' '["ok",2]'
	exits 1 devbench -r 1 "${QUICK[@]}" --setup 'sleep 300' --hook-timeout 50ms true
	has out 'the setup command timed out'
}

@test "a background that dies during the samples fails them" {
	exits 1 devbench -r 1 "${QUICK[@]}" --shell --background 'echo $$ >pid; exec sleep 300' --ready 'test -s pid' --ready-interval 10ms --ready-tries 6000 \
		--cleanup 'rm -f pid' 'if [ -s pid ]; then kill $(cat pid); while ps -o stat= $(cat pid) | grep -qv Z; do :; done; fi'
	gives 'select(.control | not) | .reason' '"the background command was killed by signal 15 (Terminated)"'
}

@test "a self-timed workload is told how many samples, and may give several metrics" {
	exits 0 devbench -r 1 -s 2 -w 3 --self-timed --metric kernel_ns --shell 'echo opening device; seq $DEVBENCH_SAMPLES'
	gives '[.sample, .kernel_ns, .time_us]' '[1,4,null] [2,5,null]'
	exits 0 devbench -r 1 "${QUICK[@]}" --self-timed "jq -nc '{time_us: {samples}, energy: 2, round: 9}'"
	gives '[.time_us, .energy, .round, .input_round]' '[1,2,1,9]'
}

@test "a self-timed workload that stops short, crashes or hangs has failed samples" {
	exits 1 devbench -r 1 -s 2 -w 0 --self-timed 'echo 5'
	gives .status '"ok" "failed"'
	exits 1 devbench -k -r 1 -s 2 -w 0 --self-timed --shell 'seq 2; exit 1'
	gives .status '"failed" "failed"'
	exits 1 devbench -r 1 -s 2 -w 0 -t 100ms --self-timed 'sleep 300'
	gives .status '"timeout" "timeout"'
}

@test "auto warm-up goes on until ten runs are steady, or warns at its cap" {
	exits 0 devbench -r 1 -s 1 -w auto --self-timed --shell 'printf "900\n500\n"; yes 100 | head -n 49'
	gives '[.warmups, .time_us]' '[12,100]'
	exits 0 devbench -r 1 -s 1 -w auto --warmup-max 15 --self-timed 'seq 16'
	gives '[.warmups, .time_us]' '[15,16]'
	has err 'not steady after 15 warm-up runs'
}

@test "sustained runs, by count and by time" {
	exits 0 devbench --sustain 300 true
	holds 'length == 300 and all(.round == 1 and .timestamp > 1e9) and (map(.elapsed) | . == sort)'
	exits 0 devbench --sustain 200ms --self-timed --shell 'while echo 1; do sleep 0.01; done'
	holds '.[-1].elapsed >= 0.2 and (.[:-1] | all(.elapsed <= 0.2)) and .[0].block_samples == length'
}

@test "levels, and a warning for blocks shorter than the interval" {
	exits 0 devbench -r 1 "${QUICK[@]}" --background 'sleep {level}' --levels 1h,2h true
	holds 'map(.level) | sort == [null, "1h", "2h"]'
	has err 'shorter than the interval 1h'
}

@test "a plan: phases, parameters, levels, variables, and what is skipped" {
	exits 0 devbench --plan "$DATA/plan.yaml" --set 'program=echo 9'
	holds 'map([.section, .name, .status, .time_us]) | unique == [["matrix", "sized size=10 kind=größe", "ok", 10],
		["matrix", "sized size=20 kind=größe", "skipped", null], ["small", "fixed", "ok", 9]]'
	holds 'length == 12 and (map([.arm, .level]) | unique == [["busy", "30"], ["busy", "60"], ["idle", null]]) and .[-1].parameters.size == 20'
	abtest out >compared
	exits 0 benchgate compared
}

@test "--dry-run lists the blocks and their waits" {
	exits 0 devbench --plan "$DATA/plan.yaml" --phase matrix --with extra --rounds 3 --settle 5s --workload-cooldown 30s --dry-run
	holds 'length == 24 and (map(.wait_s) | add) == 3 * 4 * 5 + 2 * 30'
	has err '24 blocks: 2m00s of waits'
}

@test "a faulty plan is refused with its line" {
	for fault in 's/^rounds: 2/rounds: two/=plan.yaml:3: "rounds" must be a whole number' 's/^samples/sample/=plan.yaml:4: unknown key "sample"' \
		's/echo {size}/echo {sise}/={sise} is no variable' 's/echo 7//=--set program=VALUE' 's/30, 60/30, 30/=in the plan twice'; do
		sed "${fault%%=*}" "$DATA/plan.yaml" >plan.yaml
		refuses "${fault#*=}" devbench --dry-run --plan plan.yaml
	done
	refuses "no phase is named 'x'; there are: small, matrix" devbench --plan "$DATA/plan.yaml" --phase x
}

# Hangs in the 8th block until "again" exists.
stalling_study() {
	STUDY=(-r 10 -s 2 -w 0 --shell --background 'echo $$ >>pids; exec sleep 300'
		'echo >>calls; [ -e again ] || [ $(wc -l <calls) -lt 16 ] || { sleep 300 & echo $! >>pids; touch stalled; wait; }')
	devbench "${STUDY[@]}" >study 2>first.err 3>&- &
	eventually test -e stalled
}

@test "a study killed with SIGKILL leaves no process, is refused unfinished, and resumes with each block once" {
	stalling_study
	ends_by KILL $!
	eventually all_gone pids
	tail -n 2 study | head -n 1 | jq -c '.block = 8 | .round = 4' >half-a-block
	cat half-a-block >>study
	printf '{"name":"half a li' >>study
	refuses 'cut off' abtest study
	head -n 15 study | refuses 'the study is unfinished: 7 of 20 blocks' abtest
	exits 0 abtest -m time_us --partial study
	gives '.n_baseline + .n_candidate' 14
	head -n 14 study >before
	touch again
	exits 0 devbench --resume study "${STUDY[@]}"
	head -n 14 study | cmp - before
	holds 'map([.block, .sample]) == [range(1; 21) | [., 1], [., 2]] and (map(.study) | unique | length) == 1' study
	devbench --dry-run --seed "$(jq -s '.[0].seed' study)" "${STUDY[@]}" | jq .arm | cmp - <(jq 'select(.sample == 1) | .arm' study)
	exits 0 abtest study
}

@test "Ctrl-C leaves no process, and a study that --partial takes" {
	stalling_study
	ends_by INT $!
	all_gone pids
	has first.err '7 of 20 blocks are done'
	refuses 'unfinished' joincorr --dup mean study study
	exits 0 abtest --partial study
}

@test "a study that is in the input twice is refused" {
	devbench -r 1 -s 1 true true >study
	cat study study | refuses 'a second time' abtest
}

@test "progress shows on a terminal" {
	exits 0 on_terminal devbench -r 2 "${QUICK[@]}" --settle 150ms --resume study true
	has out '1/2 blocks, '
	has out ' left'
}

@test "a self-timed value under a status that is not good is a failure" {
	lines '{"status":"loading"}' '{"status":0,"time_us":1}' '{"status":"OOM","time_us":2}' >printed
	exits 1 devbench -r 1 -s 2 -w 0 --self-timed 'cat printed'
	gives '[.status, .time_us, .reason]' '["ok",1,null] ["failed",null,"the workload gave the status OOM"]'
}

@test "a dry run passes no gate" {
	devbench --dry-run true false >blocks
	exits 1 sh -c 'abtest blocks | benchgate'
}

@test "a closed standard output is an error, and the log does not take its place" {
	refuses 'standard output' sh -c 'devbench -r 1 --log log true >&-'
	[ ! -s log ]
}

@test "a command that reads the terminal fails at once" {
	exits 1 on_terminal devbench -k -r 1 "${QUICK[@]}" --timeout 30s --resume study 'head -c 1 /dev/tty'
	gives .status '"failed"' study
}

@test "--arm names the commands, and -n twice points to it" {
	exits 0 devbench -r 1 "${QUICK[@]}" --arm old --arm new true true
	holds 'map([.arm, .control]) | sort == [["new", false], ["old", true]]'
	refuses 'once for each of the 2 commands' devbench --arm old true true
	refuses "--arm has 'a' twice" devbench --arm a --arm a true true
	refuses 'use --arm' devbench -n old -n new true true
}

@test "--param makes a case of each combination" {
	devbench -r 1 "${QUICK[@]}" --self-timed --param n=1,20 --param zeros=0,00 'echo {n}' 'echo {n}{zeros}' >study
	gives 'select(.control and .time_us == 20) | .parameters' '{"n":20,"zeros":0} {"n":20,"zeros":"00"}' study
	exits 0 abtest study
	gives '[.case, .baseline, .candidate]' '["n=1 zeros=0",1,10] ["n=1 zeros=00",1,100] ["n=20 zeros=0",20,200] ["n=20 zeros=00",20,2000]'
	refuses 'no command has {size}' devbench --param size=1,2 'echo {sise}'
	refuses "has '1' twice" devbench --param n=1,1 'echo {n}'
	refuses 'NAME=VALUE' devbench --param n 'echo {n}'
}

@test "--prepare runs before each run, and its failure is the sample's" {
	exits 0 devbench --order bracketed -s 1 --log steps --prepare 'echo p' --prepare 'echo q' 'echo a' 'echo b'
	same "$(paste -sd' ' steps)" 'p a p a q b q b p a p a'
	exits 1 devbench -r 1 -s 1 --prepare false true
	gives '[.time_us, .reason]' '[null,"the prepare command exited with status 1"]'
}

@test "the kernel's counter follows a command into its children" {
	devbench -r 1 "${QUICK[@]}" --count page-faults true >/dev/null || skip 'perf_event_open is not allowed here'
	# 4 MB are 1,000 pages of 4 kB, or 64 of the largest that a kernel starts with.
	exits 0 devbench --order bracketed "${QUICK[@]}" --count page-faults --shell true \
		"$PYTHON -c 'x = [bytearray(b\"x\") * 100000 for _ in range(40)]'; true"
	holds 'all(.counter == "perf_event" and .time_us > 0) and .[1].page_faults > .[0].page_faults + 4e6 / '"$(getconf PAGESIZE)"
	holds '.[2].page_faults < 2 * .[0].page_faults'
}

@test "instructions are counted, by the kernel or by Valgrind" {
	command -v valgrind >/dev/null || skip 'Valgrind is not installed'
	head -c 100000 /dev/zero >input
	exits 0 devbench -r 1 "${QUICK[@]}" --count instructions --param 'files=input' 'sum {files}' 'sum {files} {files} {files}'
	# BSD's checksum rotates and adds for each byte, which takes between 2 and 50 instructions.
	holds 'sort_by(.control) | (.[0].instructions - .[1].instructions) / 200000 | . > 2 and . < 50'
	holds 'all((.counter == "valgrind") == (.time_us == null))'
	no_temporary_files
}

@test "samples say what the background and its children used" {
	lines 'import time' 'x = b"x" * 50_000_000' 'open("up", "w")' 'import os' 'while not os.path.exists("go"): time.sleep(0.01)' \
		'start = time.process_time()' 'while time.process_time() < start + 0.05: pass' 'open("spun", "w")' 'time.sleep(300)' >monitor.py
	exits 0 devbench -r 1 "${QUICK[@]}" --shell --background "$PYTHON monitor.py; true" --ready 'test -e up' --ready-interval 10ms --ready-tries 6000 \
		--cleanup 'rm -f up' 'if [ -e up ]; then touch go; until [ -e spun ]; do sleep 0.01; done; fi'
	holds 'sort_by(.control) | .[1].background_cpu_us == null and (.[0] | .background_cpu_us >= 50000 and .background_peak_memory_kb > 48000
		and .background_cpu_pct > 0 and .background_cpu_pct <= 100 * .background_cpu_us / .time_us + 0.01)'
}

@test "every arm may wait for a period, which is a short level unless it is given" {
	exits 0 devbench -r 1 --dry-run --background 'sleep {level}' --levels 300ms,1s,1h true
	holds 'map([.level, .wait_s, (.longest_wait_s * 1000 | round)]) | sort == [[null, 0, 1000], ["1h", 0, 1000], ["1s", 0, 1000], ["300ms", 0, 900]]'
	exits 0 devbench -r 1 --dry-run --background 'sleep {level}' --levels 1s --period 0 true
	gives .longest_wait_s '0 0'
}
