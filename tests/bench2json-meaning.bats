#!/usr/bin/env bats
# What the importers promise the comparers: steady identities, setups, and doubts in the stream.
load helpers

F=$DATA/formats

# asv_file COMMIT ENV VERSION
asv_file() {
	jq -n --arg commit "$1" --arg env "$2" --arg version "$3" '{version: 2, commit_hash: $commit, env_name: $env,
		params: {machine: "box", cpu: "Zen", arch: "x86_64"}, result_columns: ["result", "params", "version"],
		results: {"b.time_x": [[0.001], [], $version]}}'
}

perf_block() {
	lines " Performance counter stats for './app':" "$@" '0.5 seconds time elapsed'
}

@test "a file's records are the same alone and beside another configuration" {
	mkdir runs
	asv_file aa py37 v1 >runs/asv-1.json
	asv_file bb py39 v1 >runs/asv-2.json
	for n in 1 2; do
		lines "goos: os$n" "flags: -O$n" 'BenchmarkA 1 1 ns/op' PASS >runs/go-$n.txt
		jq ".[].threads = $n | .[].jdkVersion = \"$n\"" "$F/jmh/run.json" >runs/jmh-$n.json
		sed -n ${n}p "$F/llama-json/runs.jsonl" >runs/llama-$n.jsonl
		cp "$F/benchmarkdotnet-md/report.md" runs/C$n-report-github.md
	done
	bench2json runs | sort >together
	for file in runs/*; do bench2json "$file"; done | sort | cmp - together
	gives 'select(.host) | [.case, .env]' '[null,"py37"] [null,"py39"]' together
}

@test "hyperfine: a parameter is the case unless the command shows it, and commands are never pooled" {
	sweep() { jq -n '{results: [$ARGS.positional[] | {command: "work 10", times: [1], parameters: {n: .}}]}' --args "$@"; }
	sweep 7 | exits 0 bench2json
	gives .case '"n=7"'
	sweep 7 10 1 | exits 0 bench2json
	gives .case '"n=7" null "occurrence=2"'
}

@test "BenchmarkDotNet: a job is the case unless it is the default" {
	for job in Default ShortRun Job-ABCDEF; do
		lines Method,Job,Runtime,WarmupCount,Mean "F,$job,.NET 8.0,3,5 ns" | bench2json
	done >out
	gives .case 'null "Job=ShortRun Runtime=.NET 8.0" "Runtime=.NET 8.0"'
	holds '.[2].verbatim | index("job") and index("mean")'
}

@test "cargo bench: a name that repeats is a sample only within a known target" {
	result='test a ... bench: 5 ns/iter (+/- 1)'
	lines "Running deps/one-12" "$result" "Running deps/one-12" "$result" | exits 0 bench2json
	gives .case 'null null'
	lines "$result" "$result" | exits 0 bench2json
	gives '[.case, (.cautions | length)]' '[null,0] ["occurrence=2",1]'
}

@test "setups are stated without what differs from run to run" {
	asv_file aa py39 v7 | exits 0 bench2json
	gives '[.cpu, .arch, .benchmark_version]' '["Zen","x86_64","v7"]'
	echo '{"context": {"host_name": "a", "num_cpus": 4, "mhz_per_cpu": 2311, "caches": [{"type": "Unified", "size": 4194304}]},
		"benchmarks": [{"name": "BM_a", "real_time": 1, "cpu_time": 1}]}' | exits 0 bench2json
	lines 'Run on (4 X 3000 MHz CPU s)' '  L3 Unified 4096 KiB (x1)' 'BM_a 1 ns 1 ns 10' | bench2json >>out
	gives .cpu '"4 CPUs, 4096 KiB cache" "4 CPUs, 4096 KiB cache"'
	for name in 'AMD EPYC 7763 2.45GHz' 'Intel Xeon CPU 2.80GHz (Max: 3.39GHz)'; do
		jq --arg name "$name" '.HostEnvironmentInfo.ProcessorName = $name' "$F/benchmarkdotnet/report.json" | bench2json
	done >out
	holds 'map(.cpu) | unique == ["AMD EPYC 7763", "Intel Xeon CPU 2.80GHz"]'
}

@test "a metric that restates another is kept, and counts once" {
	lines 'BenchmarkA 9 5 ns/op 3 MB/s 8 B/op 2 widgets' 'BenchmarkB 9 3 MB/s' | exits 0 bench2json
	gives '[.mb_per_sec, .verbatim]' '[3,["mb_per_sec"]] [3,null]'
	lines 'BM_a 1 ns 1 ns 10 items_per_second=5/s moves=3 run 17' | exits 0 bench2json
	gives .verbatim '["items_per_second","label"]'
	exits 0 bench2json "$F/gnu-time/time.txt"
	holds 'all(.cpu_us == .user_us + .system_us and .verbatim == ["user_us", "system_us"])'
	exits 0 gvsoc2json "$DATA/logs/autotiler.log"
	holds 'all(.verbatim == ["macs_per_cycle"])'
}

@test "GPGPU-Sim: a run that stopped at its limit is judged by ipc too" {
	exits 0 bench2json "$F/gpgpusim/run.log"
	holds 'all(.verbatim | index("ipc"))'
	lines 'GPGPU-Sim: ** break due to reaching the maximum cycles **' | cat "$F/gpgpusim/run.log" - | exits 0 bench2json
	holds 'all((.verbatim | index("ipc") | not) and (.cautions | length) == 1)'
}

@test "Go: a log with a header must end, and an excerpt need not" {
	lines 'BenchmarkX-8 1000 '{100..107}' ns/op' >excerpt
	bench2json excerpt >old
	holds 'all(.status == null)' old
	lines 'goos: linux' | cat - excerpt | bench2json | abtest old - | exits 1 benchgate
	has out 'was the run killed?'
	lines 'goos: linux' | cat - excerpt <(echo PASS) | bench2json | abtest old - | exits 0 benchgate
}

@test "a second tool's output fails the gate, until --format chooses" {
	lines 'lex   time:   [1.10 ms 1.12 ms 1.14 ms]' 'Name (time in ms)   Min   Max' 'test_load   12.0   13.2' >log
	bench2json log >old
	bench2json log | joincorr old | exits 1 benchgate
	has out '--format cargo-bench leaves that out'
	exits 0 bench2json --format cargo-bench log
	gives .name '"lex"'
	lines 'BenchmarkA 1 1 ns/op' '  │ sec/op │ sec/op  vs base  │' | exits 0 bench2json
	gives .status null
}

@test "a table of numbers beside a harness's own is read too, and one of words is not" {
	for file in "$F/benchmarkdotnet-md/report.md" "$F/llama-markdown/runs.md"; do
		lines '' '| Step | Took |' '|-|-|' '| load | 5 ms |' | cat "$file" - | exits 0 bench2json
		gives 'select(.name == "load") | .took_us' 5000
		lines '' '| Step | Tool |' '|-|-|' '| load | make |' | cat "$file" - | exits 0 bench2json
		holds 'all(.name != "(run)" and .name != "load")'
	done
}

@test "hyperfine 1: CPU time is judged unless it is tiny" {
	run_with() {
		echo "{\"results\":[{\"command\":\"a\",\"mean\":1,\"user\":$1,\"system\":0.01,\"times\":[1,1.01,0.99]}]}" | bench2json
	}
	run_with 0.99 | tee old >out
	gives .cpu_us '1000000 null null'
	run_with 1.19 | abtest old - | exits 1 benchgate
	run_with 0.01 >old
	run_with 0.02 | abtest old - | exits 0 benchgate
}

@test "a simulator's misses are judged" {
	dump() {
		lines '---------- Begin Simulation Statistics ----------' 'simSeconds 1' "system.l2.overallMisses::total $1" \
			'---------- End Simulation Statistics ----------' | bench2json
	}
	dump 100 >old
	dump 120 | joincorr old | exits 1 benchgate
	dump 80 | joincorr old | exits 0 benchgate
	for misses in 10 25; do
		lines 'kernel_name = f' "kernel_launch_uid = $misses" 'gpu_sim_cycle = 5' 'gpu_sim_insn = 9' "L2_total_cache_misses = $misses"
	done | exits 0 bench2json
	gives '[.l2_misses, (.verbatim | index("l2_misses"))]' '[10,null] [15,null]'
}

@test "hyperfine: a peak that only repeats an earlier command's is left out" {
	jq -n '{results: [[1000, 1010], [1010, 1020], [5000, 5000]] | to_entries
		| map({command: "c\(.key)", times: [1, 1], memory_usage_byte: .value})}' | exits 0 bench2json
	gives '[.peak_memory_bytes, (.cautions | length)]' '[1000,0] [1010,0] [null,1] [null,1] [5000,0] [5000,0]'
}

@test "llama-bench: a build outside git has no commit" {
	jq -c '.build_commit = "unknown"' "$F/llama-json/runs.jsonl" | exits 0 bench2json
	holds 'all(has("commit") | not)'
}

@test "perf: more cycles are worse on either kind of core, and a sliver of the time is not judged" {
	perf_block '1,000 cpu_core/cycles/ (99.69%)' '70 cpu_atom/cycles/ # 0.1 GHz (0.31%)' | bench2json >old
	gives '[.cpu_atom_cycles_running_pct, .verbatim, (.cautions | length)]' \
		'[0.31,["cpu_core_cycles_running_pct","cpu_atom_cycles_running_pct","cpu_atom_cycles","cycles"],2]' old
	perf_block '2,000 cpu_core/cycles/' | bench2json | joincorr -m cpu_core_cycles old | exits 1 benchgate
	gives .verdict '"regression"'
}

@test "GNU time: with -q, a crash shows only in what the command printed" {
	lines "terminate called after throwing an instance of 'int'" | cat - "$F/gnu-time/time.txt" | exits 0 bench2json
	gives .status '"failed" "ok"'
}

@test "criterion: both throughputs are read, and b is a bit" {
	for label in 'thrpt: ' ''; do
		lines 'a  time:   [1 ms 2 ms 3 ms]' '   thrpt:  [1 Kelem/s 2 Kelem/s 3 Kelem/s]' "   ${label}[1 KiB/s 2 KiB/s 3 KiB/s]" | exits 0 bench2json
		gives '[.elements_per_sec, .bytes_per_sec, .verbatim]' '[2000,2048,["elements_per_sec","bytes_per_sec"]]'
	done
	lines 'a  time:   [1 ms 2 ms 3 ms]' '   thrpt:  [792  b/s 800  b/s 1.008 Kb/s]' | exits 0 bench2json
	gives '[.bytes_per_sec, .bits_per_sec, .bits_per_sec_error]' '[null,800,108]'
}

@test "gvsoc2json: a log that cannot be judged says why in its record" {
	echo hello >odd.log
	exits 0 gvsoc2json odd.log
	gives .cautions '["no known dialect"]'
}

@test "secrets stay out of commands, parameters and settings" {
	lines command,mean,stddev,median,user,system,parameter_t 'get --token hunter22,1,0,1,0,0,hunter22' >a.csv
	echo '{"results": [{"command": "get", "times": [1], "parameters": {"password": "hunter22"}}]}' >b.json
	jq '.[].jvmArgs = ["-Ddb.password=hunter22"]' "$F/jmh/run.json" >c.json
	jq '.api_key = "hunter22"' "$F/vllm/result.json" >d.json
	lines 'db: postgres://me:hunter22@box/x' 'BenchmarkA 1 1 ns/op' >e.txt
	for file in a.csv b.json c.json d.json e.txt; do
		exits 0 bench2json $file
		has out '***'
		lacks out hunter22
	done
}

@test "an earlier release's records get today's identity, once" {
	while IFS='|' read -r fields expected; do
		echo "{\"source\":\"run.out\",$fields}" | exits 0 bench2json
		gives '[.case, .env // .options // .input_note // .jdk_version // .file // .class]' "$expected"
		bench2json out | jq -cS . | cmp - <(jq -cS . out)
	done <<-'END'
		"name":"b.time_x","host":"m","commit":"a","case":"param1=a b env=py39"|["param1=a b","py39"]
		"name":"BenchmarkA","iterations":1,"note":"x","goos":"linux","case":"goos=linux note=x"|[null,"x"]
		"name":"./work","parameters":{"n":"7"}|["n=7",null]
		"name":"work 7","parameters":{"n":"7"},"case":"occurrence=2"|["occurrence=2",null]
		"name":"f","mode":"avgt","settings":"threads=8","case":"n=1 threads=8 jdkVersion=17"|["n=1","17"]
		"name":"F","method":"F","job":"Short","runtime":"R","verbatim":[],"case":"N=1"|["N=1 Job=Short Runtime=R",null]
		"name":"F","case":"N=1 Job=DefaultJob Class=App.A occurrence=1"|["N=1","App.A"]
		"model":"m","test":"tg8","tokens_per_sec":1,"settings":"n_threads=8 flash_attn=1","case":"n_threads=8 poll=0"|["flash_attn=1","poll=0"]
		"model":"m","request_throughput":1,"settings":"input_len=8","case":"num_prompts=2 tp=2 input_len=8"|["num_prompts=2","tp=2"]
		"name":"gem5","case":"path=mcf.out"|[null,"mcf.out"]
		"name":"gem5","case":"path=mcf/run.out"|["path=mcf/run.out",null]
		"name":"mine","threads":8,"case":"threads=8 occurrence=1"|["threads=8 occurrence=1",null]
	END
}
