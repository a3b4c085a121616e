#!/usr/bin/env bats
# bench2json on simulators, profilers, inference benchmarks and the exports of services.
load helpers
load imports

@test "tt-metal: the slowest device counts, but the mean of a collective" {
	exits 0 bench2json "$F/tt-ops/ops.csv"
	gives '[.layer, .op, .time_us]' '[0,"Matmul",4.5] [1,"AllGatherAsync",5] [2,"Matmul",2.75]'
	holds '.[0] | .signpost == "block" and .parameters.devices == 2'
	worse "$F/tt-ops/ops.csv" 's/,4500,/,5400,/'
}

@test "tt-metal: replays of a trace are samples, and an op without a time is no gain" {
	lines 'OP CODE,OP TYPE,DEVICE ID,DEVICE KERNEL DURATION [ns],METAL TRACE ID,METAL TRACE REPLAY SESSION ID,HOST DURATION [ns]' \
		Add,tt_dnn_device,0,9000,,,1 Add,tt_dnn_device,0,{1000,2000},0,1,1 Add,tt_dnn_device,0,{1100,2100},0,2,1 \
		Sort,python_fallback,,,,,7000 | exits 0 bench2json
	gives '[.layer, .sample, .time_us // .host_time_us]' '[0,null,9] [1,"1",1] [2,"1",2] [1,"2",1.1] [2,"2",2.1] [3,null,7]'
	worse "$F/tt-ops/ops.csv" 's/,4500,/,,/'
}

@test "a program's CSV may be saved again, but not cut off" {
	sed 's/;//g' "$F/tt-ops/ops.csv" | bench2json >clean
	{ echo 'Profile of Monday' && sed 's/;//g; s/,/;/g; s/$/\r/' "$F/tt-ops/ops.csv"; } | bench2json | cmp - clean
	sed '$s/50,1.*//' "$F/tt-ops/ops.csv" | head -c -1 | refuses 'cut off' bench2json
	sed 's/,4500,/,fast,/' "$F/tt-ops/ops.csv" | refuses ":4: expected a number, got 'fast'" bench2json
	head -c -5 "$F/llama-csv/runs.csv" | refuses 'within a quoted cell' bench2json
}

@test "a program's CSV keeps its own columns, which join with a baseline that has only those" {
	echo '{"op_code":"Add","device_kernel_duration_ns":9000}' >old
	lines 'OP CODE,OP TYPE,DEVICE KERNEL DURATION [ns]' Add,tt_dnn_device,10800 | bench2json >new
	joincorr --on op_code old new | exits 1 benchgate
	gives '[.metric, .ratio]' '["device_kernel_duration_ns",1.2]'
	exits 0 joincorr --strict new ./new
	gives .metric '"time_us"'
	exits 0 bench2json "$F/llama-csv/runs.csv"
	holds 'all(.avg_ts == .tokens_per_sec)'
	exits 0 bench2json "$F"/polaris-ops-csv/*
	holds 'all(.opname == .layer and .cycles * .op_rpt_count == .total_cycles)'
}

@test "Polaris: an op counts as often as it repeats, in JSON and CSV alike" {
	for file in "$F"/polaris-ops{,-csv}/*; do
		exits 0 bench2json "$file"
		gives '[.layer, .op, .time_us, .total_cycles, .notes]' \
			'["embed","Gather",250,125000,null] ["t0.norm","LayerNormalization",0,0,"fused"] ["t0.proj","MatMul",6000,3000000,null]'
		holds 'all([.name, .hardware, .batch] == ["net/small", "n150", 8])'
		worse "$file" 's/(msecs": |,)0\.5/\10.6/'
	done
	mkdir STATS
	cp "$F"/polaris-ops{,-csv}/* STATS
	sed 's/500.0,/900.0,/' "$F"/polaris-ops/* >STATS/n150-f900-net-opstats.json
	exits 0 bench2json STATS
	holds 'length == 6 and all(.case == null) and (map(.settings) | unique) == ["freq_MHz=500", "freq_MHz=900"]'
}

@test "gem5: dumps, cores, and time from ticks" {
	exits 0 bench2json "$F/gem5/stats.txt"
	gives '[.run, .layer, .time_us, .cycles, .instructions, .ipc]' \
		'[1,null,0.4,800,200,0.25] [2,null,3,6000,9000,null] [2,"system.cpu0",null,2000,null,1.5] [2,"system.cpu1",null,6000,null,1]'
	worse "$F/gem5/stats.txt" 's/ 400000/ 480000/'
	head -n -2 "$F/gem5/stats.txt" | exits 0 bench2json
	gives '[.status, .cycles]' '[null,800] ["failed",null]'
}

@test "in a folder, the path tells apart what the files do not name" {
	mkdir -p runs/{mcf,gcc} runs/A/bert/run_{1,2} runs/B
	cp "$F/gem5/stats.txt" runs/mcf
	cp "$F/gem5/stats.txt" runs/gcc
	cp "$F"/mlperf/* runs/A/bert/run_1
	cp "$F"/mlperf/* runs/A/bert/run_2
	cp "$F"/mlperf/* runs/B
	exits 0 bench2json runs
	holds 'map(.case) | unique == ["path=A/bert", "path=B", "path=gcc/stats.txt", "path=mcf/stats.txt"]'
}

@test "GPGPU-Sim: each launch and never the running totals" {
	exits 0 bench2json "$F/gpgpusim/run.log"
	gives '[.layer, .op, .time_us, .cycles, .ipc]' \
		'["_ZN4blas5saxpyIfEEvPT_","saxpy",2,1000,8] ["_ZN4blas5saxpyIfEEvPT_ #2","saxpy",4,2000,4]'
	worse "$F/gpgpusim/run.log" 's/sim_cycle = 2000/sim_cycle = 2400/'
	worse "$F/gpgpusim/run.log" '/exit detected/d'
	worse "$F/gpgpusim/run.log" '3i GPGPU-Sim uArch: ERROR ** deadlock detected: last writeback'
}

@test "a PyTorch annotation on the GPU goes with the step that launched its kernels" {
	jq -n 'def event($cat; $name; $pid; $ts; $dur): {ph: "X", $cat, $name, $pid, tid: 1, $ts, $dur};
		{traceEvents: [(1, 2) as $step | (180 + 30 * $step) as $ran |
			event("user_annotation"; "ProfilerStep#\($step)"; 1; 100 * $step; 100), event("gpu_user_annotation"; "mine"; 0; $ran; 30),
			(event("cuda_runtime"; "launch"; 1; 100 * $step + 20; 5), event("kernel"; "k"; 0; $ran; 30) | .args.correlation = $step)]}' |
		exits 0 bench2json
	gives 'select(.layer == "mine") | [.sample, .time_us]' '[1,30] [2,30]'
}

@test "Nsight Compute: launches are samples, whatever unit each chose" {
	exits 0 bench2json "$F/ncu/details.csv"
	gives '[.op, .case, .time_us, .cycles, .dram_read_bytes]' \
		'["saxpy","grid=40x2x1 block=256x1x1",999.5,13485,2500] ["saxpy","grid=40x2x1 block=256x1x1",1250,16000,900]'
	sed -E 's/([0-9]),([0-9]{3})"/\1.\2"/; s/\.([0-9]{2})"/,\1"/' "$F/ncu/details.csv" | bench2json >german
	gives '[.time_us, .cycles]' '[999.5,13485] [1250,16000]' german
	sed '/Duration/d; s|"%","19.50"|"Gbyte/s","19.50"|' "$F/ncu/details.csv" | exits 0 bench2json
	holds '.[0].memory_throughput_bytes_per_sec == 19.5e9'
	holds 'any(.[].cautions[]?; contains("no duration was collected"))'
	exits 0 bench2json "$F/ncu/raw.csv"
	gives '[.case, .time_us, .cycles]' '["grid=1 block=1024",2.72,5774] ["grid=8 block=1024",4.5,9000]'
	worse "$F/ncu/raw.csv" 's/2,720/3,264/'
	worse "$F/ncu/raw.csv" '1i ==ERROR== The application returned an error code (11).'
}

@test "PyTorch traces: a step is a sample, and a kernel belongs to the step that launched it" {
	gzip <"$F/torch-trace/trace.json" >trace.json.gz
	exits 0 bench2json trace.json.gz
	gives 'select(.section != "cuda_runtime") | [.op, .sample, .time_us, .calls]' \
		'["ProfilerStep",1,100,1] ["ProfilerStep",2,110,1] ["aten::sum",1,20.3,3] ["reduce",1,30,1] ["reduce",2,40,1]'
	sed 's/ProfilerStep#/step /' "$F/torch-trace/trace.json" >whole.json
	exits 0 bench2json whole.json
	gives 'select(.section == "kernel") | [.sample, .time_us]' '[null,70]'
	worse whole.json 's/"dur": 30/"dur": 44/'
}

@test "perf stat: blocks, units, and counts that were not made" {
	exits 0 bench2json "$F/perf-stat/stat.txt"
	gives '[.name, .time_us, .task_clock_us, .cycles, .counter]' \
		'["./sort 100",1262500,1250500,4000000000,"perf:u"] ["./scan",1234000,12500,900,"perf"]'
	holds '.[0] | .branch_misses == 1024 and .system_us == 50000 and (has("branches") | not) and .date == "2026-12-04T09:05:00"'
	holds '.[1] | .time_us_error == 12000 and .rounds == 5'
	worse "$F/perf-stat/stat.txt" 's/1.2625/1.5150/'
}

@test "perf stat in other locales" {
	bench2json <"$F/perf-stat/stat.txt" >clean
	for group in . ' ' $'\xe2\x80\xaf' ''; do
		sed -E "s/,/G/g; s/([0-9])\\./\\1,/g; s/G/$group/g" "$F/perf-stat/stat.txt" | bench2json | cmp - clean
	done
	sed 's/4,000,000,000/4,00,00,00,000/' "$F/perf-stat/stat.txt" | bench2json | cmp - clean
	echo '2,50,msec,task-clock,2500000,100,00,0,149,CPUs utilized' | refuses 'LC_ALL=C' bench2json
}

@test "perf stat: intervals and CPUs add up, and a table of runs is samples" {
	lines '#           time CPU    counts unit events' '  0.100 CPU0    1,000   cycles' '  0.100 CPU1    20   cycles' \
		'  0.200 CPU0    <not counted>   cycles' '  0.200 CPU1    3   cycles' | exits 0 bench2json
	gives .cycles 1023
	lines " Performance counter stats for 'true' (2 runs):" '  5   cycles' '# Table of individual measurements:' \
		'0.002 (-0.001) ###' '0.004 (+0.001) ####' '# Final result:' '0.003 +- 0.001 seconds time elapsed' | exits 0 bench2json
	gives '[.time_us, .cycles]' '[2000,5] [4000,null]'
	exits 0 bench2json "$F/perf-json/stat.json"
	gives '[.cycles, .task_clock_us]' '[30,1500]'
	worse "$F/perf-json/stat.json" 's/"19\./"25./'
}

@test "perf stat -x: appended runs are samples, and a table of one's own is not taken for it" {
	{ cat "$F/perf-csv/stat.csv" && tail -n +3 "$F/perf-csv/stat.csv" | sed 's/^9000/9100/'; } | exits 0 bench2json
	gives '[.task_clock_us, .cycles, .cpu_event_0x3c_umask_0]' '[2500,9000,70] [2500,9100,70]'
	worse "$F/perf-csv/stat.csv" 's/^9000/10800/'
	lines id,note,model,cycles,time_ms 1,,resnet,123,45.67 | exits 0 bench2json
	gives .model '"resnet"'
}

@test "perf stat: a command that a signal ended has failed, and so have counts that are cut off" {
	for file in "$F"/perf-{stat,csv,json}/*; do
		grep -v '^# started' "$file" | cat <(echo './sort: Segmentation fault') - | exits 0 bench2json
		holds '.[0] | .status == "failed" and .reason == "./sort: Segmentation fault" and .cycles == null'
	done
	head -n 7 "$F/perf-stat/stat.txt" | exits 0 bench2json
	gives .status '"failed"'
}

@test "GNU time: both clocks, and a signal behind an exit status of 0" {
	exits 0 bench2json "$F/gnu-time/time.txt"
	gives '[.name, .time_us, .user_us, .peak_memory_kb]' '["sh -c echo a: b",62070000,1250000,2016] ["sh -c echo a: b",3601000000,1250000,2016]'
	head -n 11 "$F/gnu-time/time.txt" >one.txt
	worse one.txt 's/1:02.07/1:14.48/'
	worse one.txt '1a Command terminated by signal 11'
	worse one.txt 's/status: 0/status: 3/'
	worse one.txt '/Exit status/d'
}

@test "llama-bench: its outputs agree, and a setting that is not the default is the case" {
	for file in "$F"/llama-{csv,markdown}/*; do
		exits 0 bench2json "$file"
		gives '[.test, .case, .tokens_per_sec]' '["pp512",null,1000] ["pp512","flash_attn=1",1200] ["tg128 @ d4096","flash_attn=1",50]'
		holds 'all(.model == "tiny 1B Q4_0" and .commit == "12e4567" and .tokens_per_sec_sd == 1.5)'
		worse "$file" 's/1200\./960./'
	done
	jq -s . "$F/llama-json/runs.jsonl" >runs.json
	for file in "$F/llama-json/runs.jsonl" runs.json; do
		exits 0 bench2json "$file"
		gives 'select(.case == "flash_attn=1" and .test == "pp512") | [.test, .tokens_per_sec]' '["pp512",1199] ["pp512",1201]'
	done
}

@test "llama-bench: a run that gave nothing fails, and files of other settings are not pooled" {
	head -n 3 "$F/llama-markdown/runs.md" | exits 0 bench2json
	gives .status '"failed"'
	head -n 4 "$F/llama-markdown/runs.md" | head -c -14 | refuses 'cut off' bench2json
	mkdir runs
	sed -n 1p "$F/llama-json/runs.jsonl" >runs/off.jsonl
	sed -n 2p "$F/llama-json/runs.jsonl" >runs/on.jsonl
	exits 0 bench2json -q runs
	gives .case 'null null "flash_attn=1" "flash_attn=1"'
	{ head -n 4 "$F/llama-markdown/runs.md" && sed -n '2,4p' "$F/llama-markdown/runs.md" | cut -d'|' -f1-5,7-; } | exits 0 bench2json
	gives '[.case, .settings]' '[null,"backends=CUDA flash_attn=0"] [null,"backends=CUDA"]'
}

@test "vLLM: rates, latencies, and requests that did not complete" {
	for file in "$F"/vllm{,-text}/*; do
		exits 0 bench2json "$file"
		gives '[.request_throughput, .output_throughput, .mean_ttft_ms, .p99_ttft_ms]' '[2,400,60.5,170]'
		worse "$file" 's/400\./320./'
		worse "$file" 's/ 50\.0/ 60.0/'
	done
	exits 0 bench2json "$F/vllm/result.json"
	gives '[.model, .case, .date, .mean_ttft_ms_sd]' '["org/tiny","backend=openai request_rate=inf num_prompts=200","2026-05-11T23:02:43",9]'
	worse "$F/vllm/result.json" 's/"completed": 200/"completed": 199/'
	worse "$F/vllm-text/run.log" '/^Failed/s/0/1/'
	sed '/^Failed/d; /^Successful/s/200/150/' "$F/vllm-text/run.log" >fewer.log
	bench2json "$F/vllm-text/run.log" >base
	bench2json fewer.log | joincorr base | exits 1 benchgate
	exits 0 bench2json "$F/vllm-text/run.log" fewer.log
	has err 'no benchmark in common'
	sed 's/rate: inf/rate: 4/' "$F/vllm-text/run.log" | cat "$F/vllm-text/run.log" - | exits 0 bench2json
	gives .case '"max_concurrency=8 num_prompts=200" "request_rate=4 max_concurrency=8 num_prompts=200"'
	sed 'p; s/1600/800000/' "$F/vllm/result.json" | exits 0 bench2json
	gives '.settings | split(" ")[0]' '"input_len=8" "input_len=4000"'
	head -n -1 "$F/vllm-text/run.log" | refuses 'cut off' bench2json
}

@test "MLPerf: the results and not the settings; an invalid run fails" {
	file=$F/mlperf/mlperf_log_summary.txt
	exits 0 bench2json "$file"
	gives '[.name, .p90_latency_ns, .estimated_p90_latency_ns, .p99_9_latency_ns, .p50_ttft_ns, .queries_per_sec]' '["SingleStream",9000,9100,12000,2000,125.5]'
	lacks out 450000000
	sed '/^Scenario/a Samples per query : 500' "$file" >stream.txt
	worse stream.txt 's/query : 500/query : 400/'
	for change in 's/: 9000/: 10800/' 's/VALID/INVALID/' 's/^No errors encountered/2 ERRORS encountered/' '17,99d'; do
		worse "$file" "$change"
	done
}

@test "github-action-benchmark: the whole history, without its people" {
	exits 0 bench2json "$F/action-js/data.js"
	gives '[.section, .commit, .date[:10], .time_us // .ops_per_sec // .gates]' \
		'["Go","aaa111","2026-01-01",2.5] ["Go","bbb222","2026-01-02",3] ["Java","bbb222","2026-01-02",4000] ["Own","bbb222","2026-01-02",800]'
	holds '.[0].bytes_per_op == 72 and (.[1].time_us_error | near(0.3))'
	lacks out example.com
	worse "$F/action-js/data.js" 's/"value": 4,/"value": 3.2,/'
	worse "$F/action-js/data.js" 's/"800"/"960"/'
}

@test "github-action-benchmark: two histories are compared by their newest runs" {
	history() {
		printf 'window.BENCHMARK_DATA = '
		jq -n '{entries: {S: [$ARGS.positional[] | {commit: {id: .}, tool: "go", benches: [{name: "A", value: tonumber, unit: "ns/op"}]}]}}' --args "$@"
	}
	history {1000..1020} >old.js
	history {1000..1020} 1224 >new.js
	exits 0 bench2json old.js new.js
	has err 'new.js: took the newest run of each suite, and left out 21 older'
	abtest out >compared
	exits 1 benchgate compared
	gives '[.baseline, .candidate]' '[1.02,1.224]'
}

@test "github-action-benchmark: a unit that contradicts its suite, and one that says nothing" {
	sed 's|"gates"|"ops/s"|' "$F/action-js/data.js" >mixed.js
	exits 0 bench2json mixed.js
	holds 'any(.[].cautions[]?; contains("customSmallerIsBetter contradicts the unit of ops_per_sec"))'
	worse mixed.js 's/"800"/"400"/'
	exits 0 bench2json "$F/action-json/custom.json"
	gives '[.name, .ops_per_sec, .time_us]' '["encode",3000,null] ["decode",null,1500]'
	worse "$F/action-json/custom.json" 's/3000/2400/'
	sed 's|ops/sec|widgets|' "$F/action-json/custom.json" | exits 0 bench2json
	holds '.[0] | .widgets == 3000 and .directions == null and .verbatim == null'
}

@test "Bencher: built-in measures have units" {
	exits 0 bench2json "$F/bencher/results.json"
	holds '.[0] | .latency_us == 3 and .latency_us_min == 2.5'
	holds '.[1] | .file_size_bytes == 2048 and (has("file_size_bytes_min") | not)'
	worse "$F/bencher/results.json" 's/3000/3600/'
	worse "$F/bencher/results.json" 's/: 40}/: 32}/'
	echo '{"sort": [{"parameters": {"n": 8}, "measures": {"build-time": {"value": 2}}}]}' | exits 0 bench2json
	gives '[.case, .build_time_us]' '["n=8",2000000]'
}

# published FOLDER FILTER EXPECTED SED-SCRIPT: what its first record says, and the gate on it.
published() {
	local files=("$CORPUS/formats/$1"/*)
	exits 0 bench2json "${files[0]}"
	same "$1 $(jq -cs "$2" out)" "$1 $3"
	worse "${files[0]}" "$4"
}

@test "published files of simulators and profilers" {
	needs_corpus
	published tt-ops '[length, .[0].op, .[0].time_us]' '[21,"Transpose",3.821]' 's/,4478,3821,/,4478,4585,/'
	published polaris-ops '[length, .[8].total_cycles]' "[33,$((154475 * 24))]" 's/"msecs": 0.329132/"msecs": 0.395/'
	published gem5 '.[] | [.time_us, .cycles, .ipc]' '[0.3955,791,0.126422]' 's/395500/474600/'
	published gpgpusim '.[] | [.op, .cycles, .ipc]' '["vecAdd",1282,8.2028]' 's/sim_cycle = 1282/sim_cycle = 1538/'
	published ncu-details '.[] | [.time_us, .cycles, .dram_read_bytes]' '[6.75,13485,2330000]' '/"Duration"/s/6.75/8.10/'
	published ncu-raw '.[0] | [.op, .time_us, .cycles]' '["vecAdd",2.72,5774]' 's/"2,([0-9]{3}\.00)"/"3,\1"/g'
	published torch-trace '.[] | select(.section == "kernel") | .time_us' 0.02 's/"dur": 0.020/"dur": 0.024/'
	published perf-text '[length, .[2].instructions, .[2].time_us]' '[3,40803747059,8557783.54]' 's/8.557783540/10.26934/'
	published time-v '.[] | [.time_us, .peak_memory_kb]' '[0,2016]' 's/0:00.00/0:00.20/'
}

@test "published files of inference benchmarks and services" {
	needs_corpus
	published llama-csv 'map(.tokens_per_sec)' '[1381.545535,95.043417]' 's/95.043417/76.03/'
	published llama-jsonl '[length, .[0].tokens_per_sec, .[9].test]' '[10,1472.01,"tg128 @ d65536"]' 's/1472\.01/1177.61/g'
	published llama-md 'map(.tokens_per_sec)' '[1932.32,206.08]' 's/206.08/164.86/'
	published vllm '.[].output_throughput' 345.88659683736 's/345\.88/276.70/'
	published mlperf '.[] | [.samples_per_sec, .tokens_per_sec, .p99_tpot_ns]' '[29.41,8840.42,39507635]' 's/8840.42/7072.34/'
	published gab-datajs '.[0].commit[:7]' '"852828f"' 's/689404\./551523./'
	published gab-custom '[length, .[0].ops_per_sec]' '[8,3921]' 's/3921/3137/'
	published bmf 'map(.latency_us)' '[3.247,3.443,3.361]' 's/3247/3896/'
}

@test "vLLM: runs of different servers are not pooled" {
	mkdir -p runs/tp{1,2}
	cp "$F/vllm/result.json" runs/tp1/tiny-20260511-230243.json
	sed 's/230243/235959/' "$F/vllm/result.json" >runs/tp2/tiny-20260511-235959.json
	cp "$F/vllm/result.json" runs/tp2/tiny-20260511-230243.json
	exits 0 bench2json runs
	gives '.case | split(" ")[-1]' '"path=tp1/tiny-.json" "path=tp2/tiny-.json" "path=tp2/tiny-.json"'
	jq -c '.tensor_parallel_size = (1, 2)' "$F/vllm/result.json" | exits 0 bench2json
	gives '.options | split(" ")[-1]' '"tensor_parallel_size=1" "tensor_parallel_size=2"'
	jq -c '., .' "$F/vllm/result.json" | exits 0 bench2json
	gives '.cautions | length' '0 1'
	log=$F/vllm-text/run.log
	{ lines '## One GPU' && cat "$log" && lines '## Two GPUs' && cat "$log" "$log"; } | exits 0 bench2json
	gives '.case | split(" ")[-1]' '"num_prompts=200" "occurrence=2" "occurrence=3"'
}

@test "vLLM and llama-bench: a setting that differs between two runs is reported" {
	jq '.total_output_tokens = 2000' "$F/vllm/result.json" >short.json
	bench2json "$F/vllm/result.json" short.json | exits 0 abtest
	holds 'all(.setup_differs | endswith("output_len=10"))'
	for threads in 2 16; do
		lines '| model | backend | threads | test | t/s |' '|-|-|-|-|-|' "| a\\|b | CPU | $threads | tg8 | 5.00 ± 0.10 |" >$threads.md
	done
	bench2json 2.md 16.md | exits 0 abtest
	holds '.[0] | .model == "a|b" and (.setup_differs | endswith("n_threads=16"))'
}

@test "gem5: synthetic traffic is judged by its latency" {
	lines '---------- Begin Simulation Statistics ----------' 'simTicks 1000' 'simFreq 1000000000000' \
		'system.ruby.network.average_packet_latency 25.5 (Tick)' '---------- End Simulation Statistics ----------' >stats.txt
	worse stats.txt 's/25\.5/30.6/'
	sed /latency/d stats.txt | exits 0 bench2json -q
	holds 'any(.[].cautions[]?; contains("no core ran"))'
}

@test "Bencher: each named value of a measure is a metric" {
	echo '{"get":[{"measures":{"latency":{"p99":900}}}]}' >only.json
	exits 0 bench2json only.json
	gives '[.name, .latency_p99_us]' '["get",0.9]'
	echo '{"get":[{"measures":{"latency":{"value":100,"p99":900}}}]}' >both.json
	worse both.json 's/900/9000/'
}

@test "perf: the sums under --no-csv-summary are not added to the intervals" {
	lines '0.100000000,1.00,msec,task-clock,1000000,100.00,,' '0.100000000,30,,page-faults,1000000,100.00,,' \
		'0.200000000,1.00,msec,task-clock,1000000,100.00,,' '0.200000000,40,,page-faults,1000000,100.00,,' \
		'2.00,msec,task-clock,2000000,100.00,,' '70,,page-faults,2000000,100.00,,' | exits 0 bench2json
	gives '[.task_clock_us, .page_faults]' '[2000,70]'
}

@test "llama-bench: a bar within a cell is text" {
	lines '| model | backend | ot | test | t/s |' '| --- | --- | --- | ---: | ---: |' \
		'| m | CUDA | ffn_(up|down)_exps=CPU | pp512 | 100.00 ± 1.00 |' | exits 0 bench2json
	gives '[.tokens_per_sec, .options]' '[100,"ot=ffn_(up|down)_exps=CPU"]'
}

@test "vLLM: fewer prompts than were asked for are no failure, if it says that none failed" {
	echo '{"model_id":"m","num_prompts":1000,"completed":80,"failed":0,"request_throughput":8}' >run.json
	exits 0 bench2json run.json
	gives '[.status, .request_throughput]' '[null,8]'
	jq -c 'del(.failed)' run.json | exits 0 bench2json
	gives .reason '"only 80 of 1000 requests completed"'
}
