#!/usr/bin/env bats
# The formats of benchmark harnesses. Expected values are those that the files show, in our units.
load helpers

FORMATS=$DATA/formats

# reads FORMAT FILE: it is recognised as that format, and line ends, a BOM and gzip change nothing.
reads() {
	exits 0 bench2json -v <"$FORMATS/$1/$2"
	has err "reading as $1"
	sed '1s/^/\xef\xbb\xbf/; s/\r*$/\r/' "$FORMATS/$1/$2" | gzip >saved.gz
	bench2json -q saved.gz | sed 's/"source":"saved.gz"/"source":"stdin"/' | cmp - out
}

# gate STATUS OLD NEW
gate() {
	bench2json -q "$2" "$3" | abtest -q --baseline "$2" | exits "$1" benchgate
}

@test "Go: what a benchmark prints does not lose its result, and a Unit line gives a direction" {
	reads go noisy.txt
	gives '[.name, .time_us, .store]' '["BenchmarkQuiet-2",0.1405,null] ["BenchmarkLoud-2",11.02,null] ["BenchmarkGlued-2",1.576,null]'
	holds '.[0] | .hits_per_op == 3 and .directions.hits_per_op == "higher"'
	printf 'BenchmarkA-2 \t42 rows loaded\ndone123456789\t 5 ns/op\n' | exits 0 bench2json
	gives '[.iterations, .time_us]' '[123456789,0.005]'
	lines 'Unit errors/s better=higher' 'BenchmarkA 1 50 errors/s' >old
	sed 's/50/5/' old >new
	gate 1 old new
	gate 0 new old
}

@test "Go: a crash, a failed build and a cut-off run are failures" {
	reads go crashes.txt
	gives '[.package, .name, .status]' '["example/b","(run)","failed"] ["example/c","BenchmarkA-2",null] ["example/c","BenchmarkLate-2","failed"] ["example/c","BenchmarkPanic-2","failed"] ["example/d","BenchmarkKill-2","failed"]'
	lines 'BenchmarkA-2 100 '{1001..1006}' ns/op' >old
	gate 0 old ./old
	for end in 'BenchmarkA-2 \tpanic: boom\n' 'FAIL\tex/b [build failed]\n' 'BenchmarkA-2 \t' 'FAIL\n'; do
		printf '%b' "$end" | cat old - >new
		gate 1 old new
	done
	printf 'BenchmarkA-2 100 1000 ns/o' | refuses 'is it cut off?' bench2json
}

@test "Go: a configuration line is a field, and renames nothing" {
	lines 'cpu: same' 'goos: linux' 'BenchmarkA 1 1 ns/op' 'goos: darwin' 'BenchmarkA 1 3 ns/op' 'BenchmarkB 1 3 ns/op' PASS | exits 0 bench2json
	gives '[.name, .goos, .case]' '["BenchmarkA","linux",null] ["BenchmarkA","darwin",null] ["BenchmarkB","darwin",null]'
	lines 'note: before' 'start-time: 10:00' 'BenchmarkA 1 1 ns/op' | exits 0 bench2json
	gives '[.note, .input_note, .verbatim]' '["before","before",["start_time"]]'
}

@test "go test -json: pieces are joined by package, and a package must end" {
	reads go-json events.json
	gives '[.package, .name, .time_us]' '["example/a","BenchmarkA-2",1.2] ["example/b","BenchmarkA-2",7]'
	# shellcheck disable=SC2016 # the last line, for sed
	for edit in '$d' '$s/pass/fail/' '$aFAIL\texample/c [build failed]'; do
		sed "$edit" "$FORMATS/go-json/events.json" | exits 0 bench2json
		gives .status 'null null "failed"'
	done
	head -c -9 "$FORMATS/go-json/events.json" | refuses 'stdin:8: invalid JSON' bench2json
}

@test "Google Benchmark: aggregates alone are a measurement" {
	reads gbench aggregates.json
	gives '[.name, .time_us, .cpu_time_us, .time_us_median, .time_us_sd, .date]' '["Rep",0.2,0.19,0.198,0.004,"2026-03-01T10:00:00"]'
}

@test "Google Benchmark: CSV under the machine's description" {
	reads gbench-csv run.csv
	gives '[.name, .status, .time_us, .bytes_per_second, .reason]' '["BM_Sort<int, long>/8","ok",1500,2000000000,null] ["BM_Open","failed",null,null,"no device"] ["BM_Gpu","skipped",null,null,"no gpu"]'
	head -c -1 "$FORMATS/gbench-csv/run.csv" | bench2json | cmp - out
}

@test "Google Benchmark: the console, with counters, aggregates and a crash" {
	reads gbench-console run.txt
	gives '[.name, .time_us]' '["BM_Sort<int, long>/8",1.28] ["BenchmarkLoad",2500] ["BM_rolling_mean",30] ["BM_Rep",0.0135] ["BM_Open",null] ["BM_Columns",4000000]'
	holds '(.[0] | .bytes_per_second == 2147483648 and .moves == 12500 and .items_per_second == 63e6 and .label == "warm, x=1") and .[5].moves == 2048'
	lines 'Segmentation fault (core dumped)' | cat "$FORMATS/gbench-console/run.txt" - >crashed
	gate 1 "$FORMATS/gbench-console/run.txt" crashed
	lines 'BM_A 0.000 ms 0.000 ms 77464' | exits 0 bench2json -q
	holds 'any(.[].cautions[]?; contains("printed as 0"))'
}

@test "hyperfine: a parameter that the command does not show, memory, and the CSV" {
	reads hyperfine hook.json
	gives '[.case, .status, .time_us, .peak_memory_bytes]' '["size=small","ok",10000,4096] ["size=small","ok",20000,8192] ["size=large","ok",1000000,null] ["size=large","failed",null,null] [null,null,500000,null]'
	reads hyperfine-csv run.csv
	gives '[.name, .case, .time_us, .time_us_sd, .mean, .system]' '["./work","size=small",1200000,10000,1.2,0.1] ["./work","size=large",2500000,500000,2.5,0.1]'
}

@test "JMH: JSON has a sample for each iteration, and the mode decides the metric" {
	reads jmh run.json
	gives '[.mode, .case, .process, .time_us, .alloc_bytes]' '["avgt","size=10",0,0.1,64] ["avgt","size=10",0,0.105,64] ["avgt","size=10",1,0.115,64] ["avgt","size=10",1,0.12,72] ["thrpt",null,null,null,null] ["sample",null,0,2000,null]'
	holds '.[4] | .ops_per_sec == 2500 and .ops_per_sec_error == 250'
	holds 'all(has("score") | not)'
}

@test "JMH: CSV with decimal commas, where a higher time is worse" {
	reads jmh-csv run.csv
	gives '[.name, .case, .time_us, .time_us_error, .alloc_bytes, .ops_per_sec]' '["p.B.parse","arraySize=10",0.1205,0.0015,64,null] ["p.B.fill",null,null,null,null,2500]'
	cp out old
	sed 's/120,5/150,5/' "$FORMATS/jmh-csv/run.csv" | bench2json | joincorr old | exits 1 benchgate
	sed 's/120,5/90,5/' "$FORMATS/jmh-csv/run.csv" | bench2json | joincorr old | exits 0 benchgate
	lines 'Benchmark,Mode,Samples,Score,Unit,Param: a,Param: b' 'B.f,avgt,5,"2,500000",us/op,0.5,0.25' | exits 0 bench2json
	gives '[.time_us, .score, .case]' '[2.5,2.5,"a=0.5 b=0.25"]'
	head -c -12 "$FORMATS/jmh-csv/run.csv" | refuses 'stdin:4: the last row is cut off' bench2json
}

@test "JMH: the table in a log, which must be there" {
	reads jmh-text run.txt
	gives '[.name, .case, .time_us, .ops_per_sec, .alloc_bytes]' '["B.fill","size=10",null,2500,null] ["B.parse","kind=two words size=10",0.1205,null,64] ["B.start","kind=avgt size=20",1234500,null,null]'
	head -n 3 "$FORMATS/jmh-text/run.txt" | exits 0 bench2json
	gives .status '"failed"'
	sed '3s/.*/<failure>/' "$FORMATS/jmh-text/run.txt" | exits 0 bench2json
	holds '.[0] | .name == "p.B.parse" and .status == "failed"'
	head -c -5 "$FORMATS/jmh-text/run.txt" | refuses "the file ends in 'm'" bench2json
	sed '$p' "$FORMATS/jmh-text/run.txt" | exits 0 bench2json
	holds '.[-1].case == "kind=avgt size=20 occurrence=2"'
	lines 'Benchmark  Mode  Cnt  Score  Error  Units' 'B.tiny  avgt  5  ≈ 10⁻⁶  ms/op' | exits 0 bench2json -q
	gives .time_us null
	holds '.[0] | .status == "failed" and (.reason | contains("only an order of magnitude"))'
}

@test "cargo bench: libtest, with one name in two targets" {
	reads cargo-bench libtest.txt
	gives '[.name, .case, .time_us, .bytes_per_sec]' '["fill",null,5.933,346000000] ["scan",null,59112.3825,null] ["fill",null,0.07,null]'
	gives .target '"first" "first" "second"'
	head -n 5 "$FORMATS/cargo-bench/libtest.txt" | exits 0 bench2json
	gives .status 'null "failed"'
	sed 's/bench: .* 70 .*/FAILED/' "$FORMATS/cargo-bench/libtest.txt" | exits 0 bench2json
	gives .status 'null null "failed"'
	sed 's/ /\xc2\xa0/g; s/^/2026-03-01T10:00:00.0000000Z /' "$FORMATS/cargo-bench/libtest.txt" | exits 0 bench2json
	gives .time_us '5.933 59112.3825 0.07'
	lines 'test a ... bench: 5,933' | refuses 'is the file cut off?' bench2json
}

@test "cargo bench: criterion's estimates, and not their changes" {
	reads cargo-bench criterion.txt
	gives '[.name, .time_us, .elements_per_sec]' '["copy 1 KiB",1,null] ["a name that is too long for its line/64",0.000325,2500]'
	holds '.[0] | (.bytes_per_sec | near(976.56 * 1048576)) and .time_us_error == 0.01'
	for end in 'Benchmarking next: Warming up for 3.0000 s' "thread 'main' panicked at a.rs:1:1:" 'error: bench failed'; do
		lines "$end" | cat "$FORMATS/cargo-bench/criterion.txt" - >new
		gate 1 "$FORMATS/cargo-bench/criterion.txt" new
	done
}

@test "cargo bench: iai and gungraun give the new count, as text and as JSON" {
	reads cargo-bench iai.txt
	gives '[.name, .instructions, .estimated_cycles, .dhat_total_bytes]' '["sort_small",375,1488,null] ["app::sorting::sort large",1734,2464,29499]'
	reads gungraun-json run.txt
	gives '[.name, .instructions, .estimated_cycles, .dhat_total_bytes, .dr]' '["app::sorting::sort large",1734,2464,29499,null]'
	printf 'a\n  Instructions: 375\n  Estimated Cycles: 14' | refuses 'is it cut off?' bench2json
	cat "$FORMATS"/cargo-bench/{libtest,criterion,iai}.txt | exits 0 bench2json
	holds 'length == 7'
	cat "$FORMATS"/cargo-bench/iai.txt "$FORMATS"/go/noisy.txt | exits 0 bench2json
	holds '.[-1] | .status == "failed" and (.reason | contains("output that --format go reads"))'
}

@test "criterion: a sample is a total over its iterations, and a folder is read for its newest run" {
	reads cargo-criterion messages.json
	gives '[.name, .time_us, .bytes_per_sec]' '["copy/1024",1,1024000000] ["copy/1024",2,512000000]'
	mkdir -p c/copy/1024/{new,base,change}
	echo '{"full_id":"copy/1024","throughput":{"Elements":4}}' | tee c/copy/1024/base/benchmark.json >c/copy/1024/new/benchmark.json
	echo '{"iters":[10,20],"times":[10000,40000]}' >c/copy/1024/new/sample.json
	echo '{"slope":null,"mean":{"point_estimate":8000}}' | tee c/copy/1024/change/estimates.json >c/copy/1024/base/estimates.json
	exits 0 bench2json c
	gives '[.name, .time_us, .elements_per_sec]' '["copy/1024",1,4000000] ["copy/1024",2,2000000]'
	exits 0 bench2json c/copy/1024/base
	gives .time_us 8
	mv c/copy/1024/{new,main}
	refuses 'there are 2 saved baselines' bench2json c
}

@test "BenchmarkDotNet: JSON, with jobs and a failure" {
	reads benchmarkdotnet report.json
	gives '[.name, .time_us, .alloc_bytes, .status]' '["App.Hash.Md5",1.5,80,null] ["App.Hash.Md5",1.7,80,null] ["App.Hash.Md5",1.4,null,null] ["Hash.Sha",null,null,"failed"]'
	holds '.[0].case == "N=10 Job=.NET 8.0(Runtime=.NET 8.0)" and .[2].case == "N=10 Job=(Runtime=.NET 9.0)"'
}

@test "BenchmarkDotNet: CSV and Markdown, with units in the cells" {
	reads benchmarkdotnet-csv report.csv
	gives '[.name, .case, .time_us, .time_us_sd, .alloc_bytes, .status]' '["Md5 of a file","N=10",1631.5,3,1536,null] ["Md5 of a file","N=1000",12,0.4,0,null] ["Sha","N=10",null,null,null,"failed"]'
	reads benchmarkdotnet-md report.md
	gives '[.name, .case, .time_us, .alloc_bytes, .status]' '["Md5 <T>","N=10",398.2325,2048,null] ["Sha","N=10",0.0725,0,null] ["Sha","N=1000",null,null,"failed"]'
	mkdir results
	cp "$FORMATS/benchmarkdotnet-md/report.md" results/App.A-report-github.md
	cp "$FORMATS/benchmarkdotnet-md/report.md" results/App.B-report-github.md
	exits 0 bench2json results
	holds '[.[] | select(.name == "Md5 <T>") | [.case, .class]] == [["N=10", "App.A"], ["N=10", "App.B"]]'
	{ for heading in Linux Windows; do lines "## $heading" '' && tail -n +5 "$FORMATS/benchmarkdotnet-md/report.md"; done; } | exits 0 bench2json
	holds '.[0].case == "N=10" and .[3].case == "N=10 occurrence=2"'
	head -c -30 "$FORMATS/benchmarkdotnet-md/report.md" | refuses 'stdin:10: the row does not have' bench2json
}

@test "Catch2: XML" {
	reads catch2-xml report.xml
	gives '[.test, .section, .name, .case, .time_us, .status]' '["sorting","outer / inner","a < b",null,1250,null] ["sorting",null,"generated",null,0.03,null] ["sorting",null,"generated","occurrence=2",0.3,null] ["sorting",null,"throws",null,null,"failed"] ["checks",null,"(run)",null,null,"failed"]'
	head -n 9 "$FORMATS/catch2-xml/report.xml" | refuses 'is the file cut off?' bench2json
}

@test "Catch2: the console's mean, and not its estimate" {
	reads catch2-console run.txt
	gives '[.name, .time_us, .time_us_sd, .status]' '["a name that is so long that it has to wrap, 1 2 ns",27.5,0.25,null] ["loud",1500000,10000,null] ["throws",null,null,"failed"] ["plain",0.0275,null,null] ["dies",null,null,"failed"]'
	holds '.[0].test == "sorting" and .[0].section == "outer / inner" and .[3].test == "quick" and .[3].section == null'
	head -n 14 "$FORMATS/catch2-console/run.txt" | exits 0 bench2json
	gives .status '"failed"'
}

@test "asv: combinations of parameters, where null failed and NaN was skipped" {
	reads asv result.json
	gives '[.case, .time_us, .status]' '["param1=10 param2=NaN",500000,null] ["param1=10 param2=b",null,"failed"] ["param1=20 param2=NaN",null,"skipped"] ["param1=20 param2=b",2000,null] [null,null,null] [null,1000,null] [null,3000,null] [null,null,null]'
	holds '.[4].peak_memory_bytes == 4096 and .[7].value == 7 and all(.commit == "01c095b2" and .date == "2023-11-14T22:13:20Z")'
	mkdir -p results/box
	cp "$FORMATS/asv/result.json" results/box
	echo '{"s.track_depth":{"unit":"ms"},"version":2}' >results/benchmarks.json
	echo '{"machine":"box","version":1}' >results/box/machine.json
	exits 0 bench2json results
	holds '.[7].time_us == 7000'
}

@test "benchmark.js: a repeated name is another test" {
	reads benchmarkjs run.txt
	gives '[.name, .case, .ops_per_sec, .status]' '["2 x 2 matrix",null,13592,null] ["2 x 2 matrix",null,81.61,null] ["broken",null,null,"failed"]'
	holds '.[0].ops_per_sec_error == 67.96 and .[1].group == "Large input"'
	suites() { printf '%s.js\nemit x %s ops/sec ±0.46%% (100 runs sampled)\n' "$@" | bench2json; }
	suites small 1,000 big 500 >old
	suites tiny 2,000 small 600 big 500 | exits 0 joincorr old
	gives '[.group, .ratio]' '["small.js",0.6] ["big.js",1] ["tiny.js",null]'
}

@test "vitest: milliseconds" {
	reads vitest run.json
	gives '[.name, .time_us, .time_us_sd, .status]' '["native",50,10,null] ["sampled",1000,null,null] ["sampled",3000,null,null] ["throws",null,null,"failed"]'
	holds 'all(.section == "a.bench.ts > sort")'
}

@test "the corpus: each file gives a value that it shows, passes against itself, and fails when 20% worse" {
	needs_corpus
	while read -r folder factor figures condition; do
		echo "$folder"
		exits 0 bench2json "$CORPUS/formats/$folder"/*
		holds "$condition"
		cp -r --no-preserve=mode "$CORPUS/formats/$folder" copy
		gate 0 "$CORPUS/formats/$folder"/* copy/*
		find copy -type f -exec "$PYTHON" "$TESTS/scale.py" "$factor" "$figures" {} +
		gate 1 "$CORPUS/formats/$folder"/* copy/*
		rm -r copy
	done <<-'END'
		asv 1.2 ":\s\[\[([\d.]+) .[0].time_us | near(329268.1775; 1e-9)
		bdn-csv 1.2 Default,(631.84) .[1] | .time_us == 398.23231 and .alloc_bytes == 8944
		bdn-json 1.2 "OriginalValues":\[([^]]*) .[0].time_us == 1735.706390625
		bdn-md 1.2 \s(631.84) .[1] | .time_us == 398.23231 and .alloc_bytes == 8944
		benchmarkjs 0.8 \sx\s(\d+\.?\d*)\sops .[0] | .name == "Hyperapp" and .ops_per_sec == 13592
		cargo-criterion 1.2 "measured_values":\[([^]]*) map(select(.name == "Convert/String/bool").time_us) | add / length | near(0.01700917871644945; 1e-9)
		catch2-console 1.2 \n\s+(1)\sns map(.time_us) == [0, 0.001]
		catch2-xml 1.2 <mean\svalue="([\d.]+) .[0].time_us == 131.754
		criterion-dir 1.2 "times":\[([^]]*) map(.time_us) | add / length | near(1548.1826347675482; 1e-9)
		criterion-text 1.2 time:\s+\[([^]%]*)\] .[0] | .name == "file" and .time_us == 0.0003239
		gbench-console 1.2 BM_\S+\s+([\d.]+) all(.time_us > 0)
		gungraun-json 1.2 "Float":([\d.]+) .[0].d1_miss_rate == 0.1
		gungraun-text 1.2 Instructions:\s+(\d+) map(.instructions) == [1734, 26214734]
		iai 1.2 Instructions:\s+(\d+) .[0] | .instructions == 375 and .estimated_cycles == 1488
		jmh-csv 0.8 ,90,([\d.]+) .[0].ops_per_sec == 2953256.471106
		jmh-json 1.2 "rawData"([^}]*) .[0].time_us | near(25.411490108254088)
		jmh-text 0.8 (185800.077) .[0].ops_per_sec == 185800.077
		libtest 1.2 bench:\s+(\d+)\sns length == 67 and .[-1].time_us == 55205.101
		vitest 1.2 "mean":\s([\d.]+) .[0].time_us | near(46.54086001489247)
	END
}

@test "a CSV's own columns are kept, and are not compared beside the time" {
	jmh='"Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit"'
	gbench=name,iterations,real_time,cpu_time,time_unit
	lines "$jmh" 'B.f,avgt,1,5,2.5,0.1,us/op' >jmh-old.csv
	lines "$jmh" 'B.f,avgt,1,5,2500,100,ns/op' >jmh-new.csv
	lines "$gbench" 'BM_f,9,2.5,2.5,us' >gbench-old.csv
	lines "$gbench" 'BM_f,9,2500,2500,ns' >gbench-new.csv
	for tool in jmh gbench; do
		bench2json $tool-old.csv >old
		bench2json $tool-new.csv | joincorr --strict old | exits 0 benchgate
		holds 'all(.metric | endswith("time_us"))'
	done
	bench2json jmh-old.csv >old
	bench2json jmh-new.csv | exits 0 joincorr -q -m score old
	gives .ratio 1000
}

@test "a CSV's aggregates are one measurement" {
	lines name,iterations,real_time,cpu_time,time_unit BM_f_{mean,median},3,10,10,ns BM_f_stddev,3,1,1,ns >gbench.csv
	sed '/_mean/s/10/12/' gbench.csv >slower.csv
	gate 0 gbench.csv ./gbench.csv
	holds 'map(.name) | unique == ["BM_f"]'
	gate 1 gbench.csv slower.csv
}

@test "a crash amid a CSV fails the run, and a Markdown table with its columns is anyone's table" {
	lines 'Aborted (core dumped)' 'Segmentation fault' | cat "$FORMATS/hyperfine-csv/run.csv" - | exits 0 bench2json
	gives .status 'null null "failed"'
	lines '| Benchmark | Mode | Samples | Score | Unit |' '|-|-|-|-|-|' '| f | avgt | 5 | 2 | ms |' | exits 0 bench2json -v
	has err 'reading as markdown'
}

@test "Polaris's summary is judged by its score alone" {
	echo '{"summary":[{"wlname":"a","devname":"d","bs":1,"perf_projection":5,"mem_size_GB":2,"tot_cycles":9}]}' | bench2json >old
	exits 0 joincorr --strict old ./old
	gives .metric '"score"'
	exits 0 joincorr -m tot_cycles old ./old
	gives .baseline 9
}

@test "JMH: runs with different thread counts are compared, with a warning" {
	for threads in 1 8; do
		jq ".[].threads = $threads" "$FORMATS/jmh/run.json" >$threads.json
	done
	bench2json -q 1.json 8.json | exits 0 abtest
	holds 'all(.setup_differs == "settings differs: threads=1 against threads=8")'
}

@test "a log with Jenkins's time stamps reads as one without" {
	lines 'goos: linux' 'BenchmarkA-2 	100	1200 ns/op' '' PASS | sed 's/^/[2026-03-01T10:00:00.123Z] /' | exits 0 bench2json
	gives '[.name, .goos, .time_us]' '["BenchmarkA-2","linux",1.2]'
}

@test "output that no format reads is named, with what to save instead" {
	lines 'Name (time in us)   Min   Max' 'test_a   1.0   2.0' >table.txt
	refuses 'run pytest with --benchmark-json' bench2json table.txt
	lines '' 'Dear all' 'it is faster' | refuses "it starts with 'Dear all'" bench2json
	lines 'goos: linux' '  │ sec/op │ sec/op  vs base  │' 'A-2  1.7µ ± 1%  1.4µ ± 1%  -17.20%' | refuses 'save what go test prints' bench2json
	cat "$FORMATS/cargo-bench/libtest.txt" table.txt | exits 0 bench2json
	has out "read as cargo-bench, but pytest-benchmark's table is not read"
}

@test "runs that were pasted under different headings, or in different blocks, are not samples" {
	block() { lines '```' 'Benchmark      Time      CPU   Iterations' '-----------------------------------------' \
		"BM_a          $1 ns    $1 ns         1000" '```'; }
	{ lines '# -O0' '## Laptop' && block 70 && lines '# -O3' '## Laptop' && block 14 && block 15; } >page.md
	exits 0 bench2json page.md
	gives .case '"part=-O0 / Laptop" "part=-O3 / Laptop" "part=-O3 / Laptop #2"'
	lines '# Before' 'BenchmarkA 1 5 ns/op' 'BenchmarkA 1 6 ns/op' 'BenchmarkB 1 5 ns/op' '# After' 'BenchmarkA 1 2 ns/op' >go.md
	exits 0 bench2json go.md
	gives .case '"part=Before" "part=Before" "part=Before" "part=After"'
	lines '```' '$ GPU=0 go test' 'BenchmarkA 1 5 ns/op' '$ GPU=1 go test' 'BenchmarkA 1 2 ns/op' '```' >go.md
	exits 0 bench2json go.md
	gives .case 'null "part=#2"'
	sed -i 's/^\$ /C:\\src>/' go.md
	exits 0 bench2json go.md
	gives .case 'null "part=#2"'
}

@test "Google Benchmark's console states the machine, but not its clock speed" {
	run_on() { lines "Run on ($1 MHz CPU s)" 'Benchmark      Time      CPU   Iterations' '-----------------------------------------' \
		'BM_a          70 ns    70 ns         1000'; }
	{ run_on '8 X 2400' && run_on '8 X 3100' && run_on '16 X 2400'; } | exits 0 bench2json
	gives '[.case, .cpu]' '[null,"8 CPUs"] [null,"8 CPUs"] [null,"16 CPUs"]'
}

@test "github-action-benchmark: Google Benchmark's spreads and fits are no benchmarks" {
	jq -n '{lastUpdate: 1, entries: {s: [{commit: {id: "abcdef1"}, date: 0, tool: "googlecpp", benches:
		([("mean", "stddev", "cv", "RMS") | {name: "BM_f_\(.)", value: 1, unit: "ns/iter"}] + [{name: "BM_f_BigO", unit: "ns/iter"}])}]}}' >data.json
	exits 0 bench2json data.json
	gives .name '"BM_f_mean"'
}

@test "hyperfine 2: runs and rows have the fields and names of version 1" {
	local run='{"time_wall_clock":{"value":0.101,"unit":"second"},"memory_peak_resident":{"value":2048,"unit":"byte"},"exit_code":0}'
	echo '{"schema_version":2,"results":[{"command":"./app","name":"app","measurements":['"$run,${run/:0\}/:1\}}"']}]}' | exits 0 bench2json
	gives '[.name, .status, .time_us, .peak_memory_bytes]' '["app","ok",101000,2048] ["app","failed",null,null]'
	lines command time_wall_clock_{unit,mean,stddev} memory_peak_resident_{unit,mean} | paste -sd, >two.csv
	echo './app,ms,102,1.4,KiB,2' >>two.csv
	exits 0 bench2json two.csv
	gives '[.name, .time_us, .time_us_sd, .peak_memory_bytes]' '["./app",102000,1400,2048]'
}

@test "gungraun's schema 7" {
	echo '{"version":"7","benchmark_exe":"b","module_path":"b::g::f","id":"small","profiles":[{"tool":"Callgrind",
		"data":{"total":{"metrics":{"Ir":{"values":{"new":4321,"old":9}}}}}}]}' | exits 0 bench2json
	gives '[.name, .instructions]' '["b::g::f small",4321]'
}

@test "Vitest 5's report: a result for each task, and a failure for a test or a file that broke" {
	local report=$DATA/formats/vitest/reporter.json
	exits 0 bench2json "$report"
	gives '[.section, .name]' '["lists sort","plain"] ["lists sort","numeric"] ["lists one","rev"]'
	holds '.[0].time_us | near(0.7190980626641494)'
	jq '.testResults[0].assertionResults[1] += {status: "failed", benchmarks: [], failureMessages: ["Error: no\n  at"]}
		| .testResults += [{assertionResults: [], message: "bad syntax"}]' "$report" | exits 0 bench2json
	gives 'select(.status) | [.name, .reason]' '["lists one","Error: no"] ["(run)","bad syntax"]'
}

@test "BenchmarkDotNet's further columns are results, unless they restate the times" {
	lines '| Method | Mean | StdDev | P95 | Ratio | Rank | Gen 0 | Code Size | Size | SizeRatio | Allocated |' \
		'|-|-|-|-|-|-|-|-|-|-|-|' '| Pack | 2.5 us | 0.1 us | 3 us | 1.00 | 1 | 0.5 | 2 KB | 10,950 | 0.86 | - |' |
		exits 0 bench2json
	gives 'del(.name, .source)' '{"time_us":2.5,"time_us_sd":0.1,"alloc_bytes":0,"code_size_bytes":2048,"Size":10950}'
}

@test "benchstat's table of one file, and Haskell's criterion, say what to save instead" {
	lines '        │ old.txt │' '        │ sec/op  │' 'Pack-4    49.44n ± 3%' | refuses 'save what go test prints' bench2json
	lines 'benchmarking fib/10' 'time   1.9 μs   (1.8 μs .. 2.0 μs)' '       1.000 R²   (1.000 R² .. 1.000 R²)' |
		refuses 'run it with --csv' bench2json
}

@test "two programs of Google Benchmark in one log are not samples of each other" {
	run_of() { lines 2026-01-01 "Running ./bin/$1" 'Run on (8 X 3000 MHz CPU s)' 'Benchmark Time CPU Iterations' "BM_dot $2 ns $2 ns 1000"; }
	{ run_of plain 100 && run_of avx 20; } | bench2json >old
	{ run_of plain 120 && run_of avx 20; } | bench2json | joincorr -m time_us old | exits 1 benchgate
	gives '[.options, .verdict]' '["program=./bin/plain","regression"] ["program=./bin/avx","pass"]'
}

@test "BenchmarkDotNet's native memory is judged, from a dash on" {
	report() { lines '| Method | Mean | StdDev | Allocated native memory | Max Latency |' '|-|-|-|-|-|' "| Pack | 2 us | 1 us | $1 | 5 ms |"; }
	report - | bench2json >old
	report '200 B' | bench2json | joincorr old | exits 1 benchgate
	gives '[.metric, .fails]' '["time_us",false] ["allocated_native_memory_bytes",true] ["max_latency_us",false]'
}
