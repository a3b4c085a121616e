#!/usr/bin/env bats
load helpers

# Each test writes CSV, and holds the Markdown of the same cells to the same result.
as_markdown() {
	sed 's/,/|/g; s/.*/|&|/; 1{p; s/[^|][^|]*/-/g;}' "$1"
}

# both_give FILTER EXPECTED LINE...
both_give() {
	lines "${@:3}" >table.csv
	as_markdown table.csv >table.md
	exits 0 bench2json table.csv
	gives "$1" "$2"
	exits 0 bench2json table.md
	gives "$1" "$2"
	exits 0 md2metrics table.md
	gives "$1" "$2"
}

# gate STATUS HEADER OLD NEW
gate() {
	lines "$2" "$3" >old.csv
	lines "$2" "$4" >new.csv
	as_markdown old.csv >old.md
	as_markdown new.csv >new.md
	for kind in csv md; do
		bench2json "old.$kind" >baseline
		bench2json "new.$kind" | joincorr baseline | exits "$1" benchgate
	done
}

@test "a rate that falls and a harm or cost that rises fail the gate beside an unchanged time" {
	for header in 'Throughput (ops/ms)' mb_s QPS; do
		gate 1 "Benchmark,Time (ms),$header" a,7,1000 a,7,500
		gate 0 "Benchmark,Time (ms),$header" a,7,500 a,7,1000
	done
	for header in Failures/s 'Memory (GB)' 'Latency (ms/token)' 'Device cycles'; do
		gate 1 "Benchmark,Time (ms),$header" a,7,1 a,7,5
	done
	gate 1 'Name,Time (ms),PeakMemory' a,7,1 a,7,5
}

@test "units in cells are compared, and spread is not" {
	gate 1 'Method,Mean,Allocated' 'Get,8 ns,64 B' 'Get,8 ns,2 KB'
	gate 1 'Name,Time' a,59s a,1m05s
	gate 1 'Name,Speed' 'a,9 MB/s' 'a,10 Mb/s'
	gate 0 'Method,Mean,Error,StdDev,Max' 'Get,8 ns,1 ns,1 ns,9 ns' 'Get,7 ns,2 ns,3 ns,15 ns'
	gate 1 'metric,value,unit' 'copy,1,GB/s' 'copy,600,MB/s'
	gate 1 'Name,Score,Unit' 'a,1,ms/op' 'a,2,ms/op'
}

@test "scales, units and spellings of numbers" {
	both_give '[.fps, .images_per_sec]' '[4700,2500]' 'Name,FPS (k),Images/sec (x1000)' a,4.7,2.5
	both_give '[.params, .params_bytes, .heap_bytes]' '[7000000000,null,64]' 'Name,Params (B),Heap (B)' a,7,64
	both_give '[.cycles, .time_ms, .memory_mb, .hit_pct]' '[1234567,12.5,2048,95]' \
		'Name,Cycles,Time (ms),Memory (MB),Hit' 'a,1 234 567,12.5 ms,2 GB,95%'
	both_give '[.mean_s, .mean_s_sd]' '[1.5,0.25]' 'Name,Mean [s]' 'a,1.5 ± 0.25'
	both_give '[.name, .time_ms, .size_kb]' '["a",3,4]' 'Name,Time,Size (KB)' ,ms,KB a,3,4
}

@test "parameters make the case, and versions, dates and results do not" {
	both_give .case '"n=1" "n=10"' Name,Version,N,Date,Time,Swaps sum,v1,1,2026-01-01,2,5 sum,v1,10,2026-01-02,9,7
	both_give .case '"size_kb=4" "size_kb=64"' 'Name,Size (KB),Time (ms)' copy,4,1 copy,64,9
	both_give .case 'null null' Name,Trial,Swaps,time_ms a,1,5,2 a,2,6,3
}

@test "repeats are samples, and rows of different names are never pooled" {
	for side in 1 2; do
		echo algorithm,trial,time_ms >"$side.csv"
		for trial in 1 2 3 4 5 6; do
			lines "heap,$trial,90$trial" "radix,$trial,${side}0$trial" >>"$side.csv"
		done
		as_markdown "$side.csv" >"$side.md"
	done
	for kind in csv md; do
		bench2json "1.$kind" "2.$kind" | abtest | exits 1 benchgate
		gives '[.name, .verdict]' '["heap","pass"] ["radix","regression"]'
	done
}

@test "a word under a metric is that row's failure" {
	both_give '[.time_ms, .status, .reason]' '[null,"failed","Time (ms): OOM"] [4,null,null]' 'Name,Time (ms)' a,OOM b,4
	gate 1 'Name,Time (ms)' a,4 a,timeout
}

@test "the real header is found under titles" {
	for title in 'Nightly, second try' '# machine a, idle' 'Date,2026-12-01'; do
		lines "$title" name,time_ms a,1 b,2 | exits 0 bench2json
		gives '[.name, .time_ms]' '["a",1] ["b",2]'
	done
	lines Date,2026-12-01, Host,big, name,size,time_ms a,1,2 b,2,3 | exits 0 bench2json
	gives .time_ms '2 3'
	lines name,time_ms memory,OOM b,2 | exits 0 bench2json
	gives .name '"memory" "b"'
}

@test "what is in doubt, or no table, is refused" {
	printf 'name\tcycles\na\t1.234\nb\t999\n' | refuses 'may have a decimal mark or a thousands separator' bench2json
	lines '|Name|Notes|' '|-|-|' '|a|fine|' | refuses 'no table in this page has a measurement' bench2json
	seq 600000 | sed G >long.md
	refuses 'more lines than the limit' md2metrics long.md
}

@test "HTML: a span ends with its group of rows, and hidden text is not read" {
	echo '<table><tr><th>Model<th>fps<tbody><tr><td rowspan=0>a<td>1<tr><td>2<tbody><tr><td rowspan=9>b<td>3
		<tbody><tr><td>c<td>4<span hidden>9</span></table>' | exits 0 md2metrics
	gives '[.model, .fps]' '["a",1] ["a",2] ["b",3] ["c",4]'
}

@test "a parameter is in the case even if it splits no rows, so a smaller run is no improvement" {
	gate 1 'Name,Matrix size,time_ms' a,1000,9 a,10,1
	gate 1 'Name,Precision,Input size (MB),time_ms' a,fp32,1,9 a,int8,1,1
	gate 0 'Name,Version,Compressed size,Size (KB),time_ms' a,v1,70,8,9 a,v2,60,7,9
	lines name,n,time_ms,case a,4,1,n=4 | exits 0 bench2json
	gives .case '"n=4"'
	lines name,n,time_ms a,1000,9 b,1000,9 >old.csv
	lines name,n,time_ms a,1000,9 b,1000,9 b,10,1 >new.csv
	bench2json old.csv new.csv | abtest | exits 0 benchgate
	gives '[.case, .verdict]' '["n=1000","pass"] ["n=1000","pass"] ["n=10","new"]'
}

@test "a check that fails, fails the gate unless the baseline has it too" {
	for check in Verified,PASS,FAIL ok,true,false Correct,1,0 Passed,10/10,3/10 \
		runStatus,ok,failed:SIGSEGV crashed,False,True completed,yes,no Notes,fine,segfault Result,ok,timeout exit_code,0,139 Error,,segfault; do
		IFS=, read -r header good bad <<<"$check"
		gate 1 "Name,time_ms,$header" "a,9,$good" "a,1,$bad"
		gate 0 "Name,time_ms,$header" "a,9,$bad" "a,9,$bad"
	done
	both_give .status 'null null' Name,time_ms,Correct,Error a,1,0,0.5 b,1,17,0.25
	lines name,trial,time_ms,ok a,{1,2,3,4,5,6},9,yes >old.csv
	sed '$s/yes/no/' old.csv >new.csv
	bench2json old.csv new.csv | abtest | exits 1 benchgate
}

@test "a table's own word gives the direction" {
	gate 1 'Name,time_ms,Score (lower is better)' a,1,5 a,1,9
	gate 1 'Name,time_ms,WER ↓' a,1,5 a,1,9
	gate 0 'Name,Mbps ↓' a,5 a,9
	gate 1 'Name,Rate (MS/s)' a,9 a,5
	gate 1 'Name,Speed' 'a,9 MS/s' 'a,5 MS/s'
	lines '# Lower is better' '|Name|Score|' '|-|-|' '|a|1|' | exits 0 md2metrics
	gives .directions.score '"lower"'
}

@test "a row for each metric, with contenders side by side" {
	gate 1 Metric,Ours,Theirs 'Latency (ms),2,4' 'Latency (ms),3,4'
	gate 0 Metric,Ours,Theirs 'Throughput (req/s),2,4' 'Throughput (req/s),3,4'
}

@test "numbers that are padded, rough or ranked" {
	both_give .time_ms '14.33 2.5 12 3 9100 7' 'Name,Time (ms)' a,14.33±00.26 b,02.5 'c,12 (1.2x)' 'd,3 🏆' 'e,~9 100' 'f,7 (+5%)'
	has err "'~9 100' under 'Time (ms)' is read as exact"
	lines name,time_ms 'a,12 (15)' b,1 | refuses 'must be a number' bench2json
}

@test "a gap under a name stands for that name, so its rows are not pooled with another's" {
	lines Lib,N,time_ms a,1,3 ,2,6 b,1,3 ,2,7 >table.csv
	as_markdown table.csv >table.md
	for kind in csv md; do
		exits 0 bench2json "table.$kind"
		holds 'map([.name, .case]) | unique | length == 4'
	done
}

@test "md2metrics keeps a trial in the name, as stored baselines have it" {
	lines '|Algo|Trial|Time (ms)|' '|-|-|-|' '|a|1|5|' '|a|2|6|' | exits 0 md2metrics
	gives .name '"algo=a trial=1" "algo=a trial=2"'
	lines '|Name|Trial|Time (ms)|' '|-|-|-|' '|a|1|5|' '|a|2|6|' | exits 0 md2metrics
	gives .run '1 2'
}

@test "columns that are lined up with spaces are not passed over in silence" {
	lines 'name  time_ms' 'a     1' >table.csv
	exits 0 bench2json table.csv
	has err 'read as one column'
}

@test "a value that is restated under its metric's name is not reported as uncompared" {
	lines name,metric,value,unit a,latency,1.2,ms a,throughput,100,req/s | bench2json >run
	exits 0 joincorr --strict run run
	gives .metric '"latency_us" "throughput_requests_per_sec"'
	lines name,time_ms,value,unit a,1,7,points | bench2json >run
	refuses 'not compared: points' joincorr --strict run run
}

@test "text under Runtime or Memory describes the row, but a time that cannot be read is no text" {
	gate 0 Name,Runtime,Memory,time_ms a,node,DDR4,5 a,node,DDR4,5
	gate 1 Name,Runtime,Memory,time_ms a,node,DDR4,5 a,node,DDR4,9
	echo '{"name":"a","runtime":"12 ms","time_ms":1}' >run
	refuses 'not compared: runtime' joincorr --strict run run
	lines '{"name":"a","memory":null,"time_ms":1}' '{"name":"b","memory":"DRAM","time_ms":1}' >run
	exits 0 joincorr --strict run run
	lines '{"name":"a","memory":null,"time_ms":1}' '{"name":"b","memory":4,"time_ms":1}' >run
	sed 's/:4/:8/' run | joincorr run | exits 1 benchgate
	echo '{"name":"a","runtime":12,"time_ms":1}' >run
	echo '{"name":"a","runtime":"OOM","time_ms":1}' | refuses 'must be a number' joincorr run
}

@test "a truth value under the name of a harm is a setting" {
	gate 0 Name,Fault,time_ms a,False,5 a,False,5
}

@test "clocks, bounds, sums and remarks are read, and each kind is reported once" {
	both_give .time_us '83000000 3723500000' Name,Time a,1:23 b,1:02:03.5
	has err "'1:23' under 'Time' is read as minutes and seconds"
	both_give .time_h_mm_us 4980000000 'Name,Time (h:mm)' a,1:23
	both_give '[.time, .time_us]' '["14:30:05",null]' Time,Name,latency_ms 14:30:05,a,1
	both_give .time_ms '1 2 38.5 3 7' 'Name,Time (ms)' 'a,<1' 'b,< 2 ms' 'c,36 + 2.5' 'd,3 (333 Hz)' e,007
	has err "'<1' under 'Time (ms)' is read as that bound (2 such cells)"
	lines name,time_ms 'a,>60' b,1 | refuses 'must be a number' bench2json
}

@test "a cell that cannot be read fails its row, unless the baseline has the same text" {
	page() { lines '|Name|Time (ms)|fps|' '|-|-|-|' "|a|$1|3|" '|b|5|3|' | bench2json -q; }
	page '4-14' >range
	page '4-99' >wider
	page 4 >number
	joincorr range range | exits 0 benchgate
	joincorr range wider | exits 1 benchgate
	joincorr number range | exits 1 benchgate
	joincorr range number | exits 1 benchgate
}

@test "a check that failed outranks a status of ok" {
	gate 1 Name,Status,time_ms,Verified a,ok,9,yes a,ok,1,no
	both_give '[.status, .input_status]' '["verified=no","ok"]' Name,Status,time_ms,Verified a,ok,1,no
}

@test "the corner cell or the rows may say what was measured" {
	both_give .ours_ops_per_sec 12000 'ops/ms,Ours,Theirs' 'parse,12,15'
	gate 1 'Time (ms),Ours,Theirs' parse,12,15 parse,19,15
	gate 0 'Time (ms),Ours,Theirs' parse,12,15 parse,9,15
	gate 1 'MB/s,1 thread,4 threads' parse,121,415 parse,121,300
	gate 1 Name,ops/s 'a,400K+' 'a,300K+'
	gate 1 ' ,Ours,Theirs' 'Throughput (req/s),12,15' 'Throughput (req/s),9,15'
	lines 'Op,4 KB,1 MB' read,120,900 | bench2json >run
	refuses 'no field is a known metric' joincorr run run
}

# captioned TEXT...: the metrics, with their directions, of a table under these paragraphs.
captioned() {
	printf '%s\n\n' "$@" >page.md
	lines '|Task|Ours|Accuracy|Speedup|' '|-|-|-|-|' '|a|12.5|0.9|2|' '' '# Next' \
		'|Name|time_ms|' '|-|-|' '|z|1|' >>page.md
	bench2json -q page.md >run
	joincorr -q run run | jq -rs 'map(select(.name == "a" and .baseline) | "\(.metric) \(.better)") | join(", ")'
}

@test "a caption gives bare numbers their unit and direction" {
	same "$(captioned 'All times are in **milliseconds**, on a laptop with 8 GB of memory.')" 'ours_us lower'
	same "$(jq .ours_us run | head -n 1)" 12500
	same "$(captioned '## Requests per second' '### Laptop')" 'ours_requests_per_sec higher'
	same "$(captioned 'Points, so higher numbers are better:')" 'ours higher'
	same "$(captioned '## Build times')" 'ours lower'
	lines 'All in ms:' '' '|Task|p99|Calls|fps|' '|-|-|-|-|' '|a|1.5|313|9|' | exits 0 bench2json
	gives '[.p99_us, .calls_us]' '[1500,null]'
	lines 'Latency (us)' task,ours,theirs,others a,1.5,2,3 | exits 0 bench2json
	gives .ours_us 1.5
	has err "by the words 'us', lower is better for ours, theirs, others"
}

@test "a caption that is vague, far away or about something else gives nothing" {
	for text in 'It installs in seconds, and then runs on any machine that you have.' \
		'Built w/o threads' 'We reach 900 req/s' '## A low latency queue' \
		'Times in ms and speeds in MB/s' 'Speedup over the time in ms' \
		'Time saved (ms)' 'Allocation rate (MB/s)' 'Throughput (MB)' 'Timeouts are in seconds.'; do
		same "$(captioned "$text")" ''
	done
	same "$(captioned '# Latency' '## Laptop')" ''
	same "$(captioned '# Results' 'Times in ms.' '## Accuracy')" ''
	same "$(captioned 'Improved throughput' 'Here are some numbers.')" ''
}

@test "tables under one heading are not samples of each other" {
	page() { lines '|Name|time_ms|' '|-|-|' "|a|$1|" '' 'On another machine:' '' '|Name|time_ms|' '|-|-|' "|a|$2|"; }
	page 100 1 >old.md
	page 100 2 >new.md
	lines Big name,time_ms a,100 Small name,time_ms a,1 >old.csv
	sed '$s/1/2/' old.csv >new.csv
	for kind in md csv; do
		bench2json "old.$kind" "new.$kind" | abtest | exits 1 benchgate
		gives '[.case, .change_pct]' '[null,0] ["occurrence=2",100]'
	done
}

@test "what was measured is no part of a name" {
	gate 0 'Server,Requests,Latency (ms)' a,519825,5 a,520113,5
	both_give .name '"a"' 'Name,Requests,Latency (ms)' a,519825,5
}

@test "parameters are told by round values, wherever they stand" {
	both_give .case '"frame_sz=1024" "frame_sz=1024" "frame_sz=4096" "frame_sz=4096"' \
		Name,fps,frame_sz a,9,1024 a,8,1024 a,3,4096 a,2,4096
	both_give .case '"group=32" "group=128"' Name,Bytes,Group,time_ms a,39804,32,1 a,43424,128,2
	lines 'Loop,Latency (ms)' '10 ms,9' '2 ms,70' | exits 0 bench2json
	gives .case '"loop=10 ms" "loop=2 ms"'
}

@test "a first row of data is no header" {
	lines c,sum,27.36 c,sort,4.52 | exits 0 bench2json
	gives .column_3 '27.36 4.52'
	has err 'there is no header'
	lines threads,1,2,4 sum,27.36,14.1,7.9 | exits 0 bench2json
	gives '.["4"]' 7.9
	lines lib,2021,2019 a,27.36,14.1 | exits 0 bench2json
	gives '.["2019"]' 14.1
}

@test "a table inside a quoted cell does not change the separator" {
	lines name,answer,time_ms 'a,"' '|x|y|' '|1|2|' '|3|4|' '",5' | exits 0 bench2json -f csv
	gives .time_ms 5
}

@test "a table of commits is a history" {
	lines run_timestamp,git_commit,version,name,time_ms 2026-07-20T14:02:11Z,320e084,1.0,a,1 \
		2026-07-21T09:00:00Z,77aa001,1.1,a,2 | exits 0 bench2json
	gives '[.commit, .date[:10], .case]' '["320e084","2026-07-20",null] ["77aa001","2026-07-21",null]'
}

@test "a baseline whose names hold measurements, or whose rows are numbered, still joins" {
	cat >stored <<-'END'
		{"name":"server=a latency=17us","server":"a","latency":"17us","req_per_sec":90,"source":"p.md","line":3}
		{"name":"copy","kind":"big","time_ms":9,"source":"p.md","line":7,"run":1}
		{"name":"copy","kind":"small","time_ms":1,"source":"p.md","line":8,"run":2}
		{"name":"fill","kind":"big","time_ms":2,"source":"p.md","line":9,"run":1}
		{"name":"fill","kind":"big","time_ms":3,"source":"p.md","line":10,"run":2}
	END
	lines '|Server|Latency|Req/sec|' '|-|-|-|' '|a|19us|45|' '' '|Name|Kind|Time (ms)|' '|-|-|-|' \
		'|copy|small|1|' '|copy|big|9|' '|fill|big|2|' '|fill|big|3|' | md2metrics | exits 0 joincorr stored
	holds 'all(.match == "both") and (map(.ratio | values) == [0.5, 1, 1, 1, 1])'
}

@test "an amount in a header is a condition, not the unit" {
	for header in 'Latency (1000 QPS)' 'Frame time (60 fps)' 'Time at 1k rps' 'Inverse throughput'; do
		gate 1 "Name,$header" a,10 a,13
		gate 0 "Name,$header" a,13 a,10
	done
	for header in 'Requests (30 s)' 'Score (100 ms)' 'Read 4 KB' 'Ops in 100 ms' 'Throughput at 10 ms latency'; do
		gate 1 "Name,$header" a,300 a,200
	done
	gate 0 'Name,Read 4 KB' 'a,200 MB/s' 'a,300 MB/s'
}

@test "a cell's own scale is not multiplied onto the header's" {
	for header in 'Throughput (Mops/s)' 'Speed (GB/s)' 'Memory (MB)' GFLOPS; do
		lines "Name,$header" a,900K b,1 >table.csv
		bench2json table.csv >run || true
		exits 2 joincorr run run
	done
	both_give '[.time_ms, .ops_per_sec]' '[1200,1200000000]' 'Name,Time (ms),ops/s' a,1.2k,1.2B
}

@test "two numbers on two lines are not one, and a range with a unit is its middle" {
	lines '|Name|fps|' '|-|-|' '|a|300<br>310|' | exits 0 md2metrics
	gives '.fps | type' '"string"'
	both_give .time_us '7500 2000' Name,Time 'a,~5-10 ms' 'b,2 ms'
}

@test "a time among a column's text is read" {
	lines '|Item|New|' '|-|-|' '|per call|2 ms|' '|sum|1e3 apples|' '|hash|0x1f|' | exits 0 bench2json
	gives 'select(.new_us) | [.name, .new_us]' '["per call",2000]'
}

@test "stored samples with no case meet new ones in one stream" {
	lines '{"name":"a","threads":4,"time_ms":10,"arm":"old"}' >stored
	lines name,threads,time_ms a,4,20 | bench2json --arm new | cat stored - | exits 0 abtest
	gives '[.name, .threads, .ratio]' '["a",4,2]'
}

@test "round iterations and notes tell rows apart, and samples that lie far apart get a warning" {
	lines name,iterations,time_ms a,10,1 a,100,9 | exits 0 bench2json
	gives .case '"iterations=10" "iterations=100"'
	both_give .case '"notes=small" "notes=large"' Name,time_ms,Notes a,10,small a,900,large
	lines name,iteration,time_ms a,1,1 a,2,10 a,3,100 a,4,1000 | tee old.csv >new.csv
	bench2json old.csv new.csv | exits 0 abtest
	has err 'differ severalfold in "time_ms"'
}

@test "a verdict on the results is no part of a name, and metrics may be named in any column" {
	gate 0 'Database,Winner,Advantage,time_ms' 'a,x,13% faster,5' 'a,y,14% faster,5'
	gate 1 'Size,Kind,Ours' '100,Throughput (ops/ms),0.15' '100,Throughput (ops/ms),0.1'
	gate 0 'Name,fps,time_ms' 'a,N/A (unsupported),5' 'a,N/A (unsupported),5'
}

@test "a thousands comma without quotes is refused, even before an empty cell" {
	lines name,time_ms,notes a,1,200, b,5, | refuses 'put quotes around a number with commas' bench2json
	lines name,n,time_ms a,1,200, b,5,7, | exits 0 bench2json
}

@test "a word beside a number does not hide it" {
	gate 1 Name,fps,Latency 'a,1,12 ms avg' 'a,1,48 ms avg'
	gate 1 Name,fps,Memory 'a,1,7.7 GB used' 'a,1,15 GB used'
	gate 1 Name,fps,Time 'a,1,debug: 6 ns' 'a,1,debug: 60 ns'
	both_give .speedup '"4.0x"' Name,fps,Speedup a,1,4.0x
	has err "'Speedup' holds figures that are not plain numbers"
}

@test "titles, ranges and ratios tell rows apart, and dates do not" {
	lines name,time_ms Read, small,10 Write, small,200 | exits 0 bench2json
	gives 'select(.time_ms) | .case' 'null "occurrence=2"'
	lines name,read_ratio,time_ms a,0.5,1 a,0.9,7 | exits 0 bench2json
	gives .case '"read_ratio=0.5" "read_ratio=0.9"'
	lines range,maxMacroDepth,time_ms 0-9,11,1 10-99,12,7 | exits 0 bench2json
	holds 'all(.case | contains("range="))'
	gate 0 When,Machine,time_ms 'Sat Feb 9 11:33:00 2019,a,5' 'Sun Feb 10 11:33:00 2019,a,5'
	lines max_depth,compiler,time_ms 11,gcc,1 12,tcc,7 | exits 0 bench2json
	gives .case '"compiler=gcc" "compiler=tcc"'
	gate 0 Machine,When,time_ms 'a,Sat Feb 9 11:33:00 2019,5' 'a,Sun Feb 10 11:33:00 2019,5'
}

@test "figures that stay text are no part of a name, and a row of prose has not failed" {
	lines '|Lib|p50 / p99|fps|' '|-|-|-|' '|a|0.7 / 1.4 ms|3|' | exits 0 bench2json
	gives .name '"a"'
	has err "'p50 / p99' holds figures"
	lines '| |Ours|Theirs|' '|-|-|-|' '|Parse|3 ms|4 ms|' '|Pros|Small|Well known|' '|Print|hung|4 ms|' | exits 0 bench2json
	gives .status 'null null "failed"'
}
