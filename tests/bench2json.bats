#!/usr/bin/env bats
load helpers

@test "CSV: snake case, units as suffixes, and types by column" {
	exits 0 bench2json <"$DATA/imports/table.csv"
	same "$(head -n 1 out)" '{"name":"Größe, big","build_id":"007","time_ms":1500.25,"peak_memory_kb":2048,"rate_ops_per_sec":12.5,"warm":true,"verbatim":["build_id"],"source":"stdin","case":"warm=true"}'
	gives '[.build_id, .peak_memory_kb, .rate_ops_per_sec]' '["007",2048,12.5] ["12",null,3000] ["13",64,null]'
}

@test "CSV as people save it" {
	csv=$DATA/imports/table.csv
	bench2json <"$csv" >clean
	semicolons='s/,/;/g; s/; big/, big/; s/\./,/g'
	for edit in "$semicolons" "$semicolons; 1s/^/sep=;\n/" 's/,/\t/g; s/\t big/, big/' '1s/^/\xef\xbb\xbf/; s/$/\r/' \
		'1s/^/Results of the night\n\n/; 2s/$/\n,,,,,\n/' '1s/^/Results,,,,,\n/' '1s/.*/\U&/; 1s/,/ , /g' \
		's/1500.25/"1,500.25"/' '1s/(KB)/（KB）/' "\$s/\$/\nAll times are medians/" 's/$/,/' '1h; 2G'; do
		sed "$edit" "$csv" | bench2json -q | cmp - clean || fail "$edit"
	done
	for encoding in UTF-16 UTF-16BE LATIN1; do iconv -f UTF-8 -t $encoding "$csv" | bench2json -q --encoding $encoding | cmp - clean; done
}

@test "CSV: what is in doubt is refused with its place" {
	lines 'name;time_us' 'a;1,234' >doubt.csv
	refuses "doubt.csv:2: '1,234' may have a decimal mark or a thousands separator" bench2json doubt.csv
	exits 0 bench2json --decimal comma doubt.csv
	gives .time_us 1.234
	lines name,time_us a,1 b,1,5 c,2 | refuses 'stdin:3: the row has 3 cells and the header 2' bench2json
	lines name,time_us a,1 b,1.2.3 | refuses "stdin:3: \"time_us\" must be a number, got '1.2.3'" bench2json
}

@test "Go: samples, packages and any units, in UTF-16 too" {
	exits 0 bench2json <"$DATA/imports/go.txt"
	gives '[.package, .time_us, .mb_per_sec, .alloc_bytes, .allocs_per_op, .widgets]' \
		'["example/p",0.0446,336.59,16,2,null] ["example/p",0.0473,317.29,16,2,null] ["example/q",2,null,null,null,3]'
	iconv -t UTF-16 "$DATA/imports/go.txt" | bench2json | cmp - out
}

@test "Go: failures are records, and a broken line is an error" {
	lines 'BenchmarkA 1 2 ns/op' '--- FAIL: BenchmarkB' 'panic: oops' | exits 0 bench2json
	gives '[.name, .status]' '["BenchmarkA",null] ["BenchmarkB","failed"] ["panic","failed"]'
	lines 'BenchmarkA 1 2 ns/op' 'BenchmarkA 1 25' | refuses 'stdin:2: expected a value and its unit' bench2json
}

@test "Google Benchmark: units by row, NaN, aggregates, failures" {
	exits 0 bench2json "$DATA/imports/gbench.json"
	gives '[.name, .status, .time_us, .cpu_time_us]' '["a","ok",1500,null] ["b","ok",0.25,0.24] ["c","failed",null,null] ["d","skipped",null,null]'
	has out '"items_per_second":0.1,'
}

@test "hyperfine: a failed run has no time" {
	exits 0 bench2json "$DATA/imports/hyperfine.json"
	gives '[.name, .status, .time_us, .parameters.n]' '["old","ok",100000,"1"] ["old","ok",200000,"1"] ["new","ok",300000,null] ["new","failed",null,null]'
}

@test "pytest-benchmark: samples if it has them all, else the mean" {
	exits 0 bench2json "$DATA/imports/pytest.json"
	gives '[.name, .time_us]' '["x.py::test_a",1000] ["x.py::test_a",3000] ["y.py::test_a",500000]'
	sed 's/0.003]/"more"]/; s/"rounds": 2/"rounds": 50/' "$DATA/imports/pytest.json" | exits 0 bench2json
	gives .time_us '2000 500000'
}

@test "pyperf: values with their process" {
	exits 0 bench2json "$DATA/imports/pyperf.json"
	gives '[.name, .process, .time_us]' '["shared",1,1000] ["shared",1,2000] ["shared",2,4000]'
	echo '{"version":5,"benchmarks":[{"common_metadata":{"name":"a"},"runs":[{"samples":[0.5],"metadata":{"mem_max_rss":4096}}]}]}' |
		exits 0 bench2json
	gives '[.name, .time_us, .peak_memory_bytes]' '["a",500000,4096]'
	sed s/second/furlong/ "$DATA/imports/pyperf.json" | refuses "unknown unit 'furlong'" bench2json
}

@test "PyTorch: the dashboard JSON, and a folder where the CSV outranks it" {
	exits 0 bench2json "$DATA/imports/dashboard.json"
	gives '[.name, .mode, .time_us, .peak_memory_kb]' '["mm_M8_BACKWARD","compile",12.5,64] ["mm_M8","eager",4,null]'
	mkdir results
	cp "$DATA/imports/dashboard.json" results/operator_microbenchmark_mm_compile.json
	lines 'Benchmarking Framework,Benchmarking Module Name,Case Name,tag,run_backward,Execution Time' 'PyTorch,mm,"mm_(1,2)",long,TRUE,12.53' \
		>results/operator_microbenchmark_mm_compile.csv
	exits 0 bench2json results
	gives '[.name, .mode, .module, .tag, .run_backward, .time_us]' '["mm_(1,2)","compile","mm","long",true,12.53]'
}

@test "Polaris: summaries, and snapshots with repeated rows" {
	exits 0 bench2json "$DATA/imports/summary.json"
	gives '[.name, .hardware, .batch, .score]' '["bert/b8","n150",8,196.5]'
	exits 0 bench2json "$DATA/imports/snapshot.yaml"
	gives '[.hardware, .devname, .run, .score, .target_score]' '["Box (Wormhole)","box",1,98,320] ["Box (Wormhole)","box",2,87,null]'
}

@test "several paths are arms" {
	cp "$DATA/imports/go.txt" old.txt
	cp old.txt 'new one.txt'
	bench2json old.txt 'new one.txt' | exits 0 abtest
	holds 'length == 4 and all(.[]; [.baseline_arm, .arm, .ratio] == ["old.txt", "new one.txt", 1])'
}

@test "a file that cannot be placed is an error that lists the formats" {
	lines 'Dear reader, hello.' 'This is prose, not data.' >letter.txt
	refuses 'letter.txt: not in a format that can be read (--help lists them); it starts with' bench2json letter.txt
	echo '{"hello":1}' | refuses 'not in a format' bench2json
	echo '{"hello":1}' | refuses 'expected an array under "results"' bench2json -f hyperfine
	refuses 'no results in this folder' bench2json .
}

@test "measurements are arms where the paths are rivals, and not where they are parts of one run" {
	lines name,time_ms a,100 b,5 >old.csv
	lines name,time_ms a,120 c,5 >new.csv
	lines name,time_ms d,1 >other.csv
	bench2json old.csv new.csv | abtest | exits 1 benchgate --allow-missing-tests
	exits 0 bench2json old.csv other.csv
	gives .arm 'null null null'
	exits 0 bench2json old.csv new.csv other.csv
	holds 'all(.arm == null)'
	exits 0 bench2json --arm nightly other.csv
	gives .arm '"nightly"'
	lines 'error: could not compile app' >died.txt
	exits 0 bench2json other.csv died.txt
	gives .arm '"other.csv" "died.txt"'
	cp "$DATA/imports/snapshot.yaml" .
	exits 0 bench2json snapshot.yaml ./snapshot.yaml
	gives '[.arm, .run]' '["snapshot.yaml",1] ["snapshot.yaml",2] ["./snapshot.yaml",1] ["./snapshot.yaml",2]'
}

@test "a folder is read in natural order" {
	mkdir builds
	for n in 1 10 2; do lines "BenchmarkA 1 $n ns/op" >"builds/build-$n.txt"; done
	exits 0 bench2json builds
	gives .time_us '0.001 0.002 0.01'
}

@test "gzip that is cut off, and a file past its format's limit, are refused" {
	gzip <"$DATA/imports/go.txt" | head -c -12 >cut.gz
	refuses 'cannot unpack cut.gz' bench2json cut.gz
	head -c 65M /dev/zero | tr '\0' x | refuses 'larger than the limit of 64 MB for mlperf' bench2json -f mlperf
}

@test "a field of the file whose name is taken is kept under another" {
	lines 'Benchmark,Mode,Samples,Score,Unit,Date,Case' 'a,avgt,5,1,ns/op,Monday,upper' | exits 0 bench2json
	gives '[.date, .input_date, .case, .input_case]' '[null,"Monday",null,"upper"]'
}

@test "the manual names every format" {
	bench2json --list-options | grep -o 'xlsx|[a-z0-9|-]*' | tr '|' '\n' >names
	has names csv
	sed -n 's/^\.It Cm //p' "$ROOT/man/bench2json.1" | tr -s ', ' '\n' | sort | diff - <(sort names)
}
