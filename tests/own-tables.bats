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
	gate 0 'Name,Time/element' 'a,5 us' 'a,900 ns'
	gate 1 'Name,Speed' 'a,9 MB/s' 'a,10 Mb/s'
	gate 0 'Method,Mean,Error,StdDev,Max' 'Get,8 ns,1 ns,1 ns,9 ns' 'Get,7 ns,2 ns,3 ns,15 ns'
	gate 1 'metric,value,unit' 'copy,1,GB/s' 'copy,600,MB/s'
	gate 1 'Name,Score,Unit' 'a,1,ms/op' 'a,2,ms/op'
}

@test "scales, units and spellings of numbers" {
	both_give '[.fps, .images_per_sec]' '[4700,2500]' 'Name,FPS (k),Images/sec (x1000)' a,4.7,2.5
	both_give '[.params, .heap_bytes]' '[7000000000,64]' 'Name,Params (B),Heap (B)' a,7,64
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
	lines name,time_ms 'a,12 - 15' b,1 | refuses 'must be a number' bench2json
}

@test "a gap under a name stands for that name, so its rows are not pooled with another's" {
	lines Lib,N,time_ms a,1,3 ,2,6 b,1,3 ,2,7 >table.csv
	as_markdown table.csv >table.md
	for kind in csv md; do
		exits 0 bench2json "table.$kind"
		holds 'map([.name, .case]) | unique | length == 4'
	done
}

@test "a value that is restated under its metric's name is not reported as uncompared" {
	lines name,metric,value,unit a,latency,1.2,ms a,throughput,100,req/s | bench2json >run
	exits 0 joincorr --strict run run
	gives .metric '"latency_us" "throughput_requests_per_sec"'
	lines name,time_ms,value,unit a,1,7,points | bench2json >run
	refuses 'nothing says what "points" is' joincorr --strict run run
}

@test "text under Runtime or Memory describes the row, but a time that cannot be read is no text" {
	gate 0 Name,Runtime,Memory,time_ms a,node,DDR4,5 a,node,DDR4,5
	gate 1 Name,Runtime,Memory,time_ms a,node,DDR4,5 a,node,DDR4,9
	echo '{"name":"a","runtime":"12 ms","time_ms":1}' >run
	refuses 'which is text' joincorr run run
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

@test "clocks, bounds and remarks are read, with a caution in the record" {
	both_give .time_us '83000000 3723500000' Name,Time a,1:23 b,1:02:03.5
	has err "'1:23' under 'Time' is read as minutes and seconds"
	both_give .time_ms '1 2 3 7' 'Name,Time (ms)' 'a,<1' 'b,< 2 ms' 'd,3 (333 Hz)' e,007
	holds '.[0].cautions[0] | endswith("is read as that bound")'
	holds '.[3].cautions == null'
	gate 1 Name,fps,Latency 'a,1,12 ms avg' 'a,1,48 ms avg'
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
	lines 'Op,4 KB,1 MB' read,120,900 | exits 0 bench2json
	has err 'nothing says which way is better'
}

# captioned TEXT...: the metrics, with their directions, of a table under these paragraphs.
captioned() {
	printf '%s\n\n' "$@" >page.md
	lines '|Task|Ours|Accuracy|Ratio|' '|-|-|-|-|' '|a|12.5|0.9|2|' '' '# Next' \
		'|Name|time_ms|' '|-|-|' '|z|1|' >>page.md
	bench2json -q page.md >run
	joincorr -q run run | jq -rs 'map(select(.name == "a" and .baseline and .better) | "\(.metric) \(.better)") | join(", ")'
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
	holds '.[0].cautions[0] | contains("from the caption")'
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
		gives .change_pct '0 100'
	done
	gives .section '"Big" "Small"'
	exits 0 bench2json old.md
	gives .case 'null "occurrence=2"'
}

@test "what was measured is no part of a name" {
	gate 0 'Server,Requests,Latency (ms)' a,519825,5 a,520113,5
	both_give .name '"a"' 'Name,Requests,Latency (ms)' a,519825,5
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

@test "a thousands comma without quotes is refused, even before an empty cell" {
	lines name,time_ms,notes a,1,200, b,5, | refuses 'put quotes around a number with commas' bench2json
	lines name,n,time_ms a,1,200, b,5,7, | exits 0 bench2json
}

@test "rows with other keys are other tests, even where one value stands in every row" {
	gate 1 name,Threads,time_ms sort,1,100 sort,8,99
	gate 1 name,compiler,time_ms sort,gcc,100 sort,tcc,99
	gate 1 'Model,Threads,Time (ms),Release' m,1,80,v1 m,8,20,v1
	gate 0 'Model,Threads,Time (ms),Release' m,1,80,v1 m,1,20,v2
	gate 0 When,Machine,time_ms 'Sat Feb 9 11:33:00 2019,a,5' 'Sun Feb 10 11:33:00 2019,a,5'
	gate 0 'Database,time_ms,Winner,Speedup' 'a,5,x,much' 'a,5,y,some'
}

@test "a number that no rule places fails the gate when it moves, until it is given a role" {
	gate 1 name,time_ms,accuracy a,10,0.95 a,10,0.76
	gate 1 name,time_ms,Baseline a,10,5 a,10,9
	gate 1 name,time_ms,accuracy a,10,0.76 a,10,0.95
	for role in higher ignore; do
		bench2json --column "ACC*=$role" old.csv >baseline
		bench2json --column "ACC*=$role" new.csv | joincorr baseline | exits 0 benchgate
	done
}

@test "rows that only a doubtful column tells apart are not pooled" {
	lines name,size,time_ms a,10,1 a,1000,90 >table.csv
	head -n 2 table.csv | bench2json >old
	bench2json table.csv | exits 0 joincorr old
	gives '[.size, .ratio, .key_fields, .case]' '[10,1,["size"],null] [1000,null,["size"],null]'
	holds '.[0].cautions[0] | contains("size=unknown")'
	exits 0 bench2json --column size=key table.csv
	gives .case '"size=10" "size=1000"'
	bench2json out | cmp - out
	exits 0 bench2json --column size=unknown table.csv
	gives .case 'null null'
	lines name,version,time_ms a,1.0,1 a,2.0,9 | refuses "'version=key'" bench2json
}

@test "a spread needs its metric beside it" {
	gate 1 name,insert_ms,range_query_ms a,10,10 a,10,100
	gate 1 name,time_s,ci_time_s a,10,10 a,10,100
	gate 1 name,fps,clock_deviation_us a,10,10 a,10,100
	gate 0 name,time_ms,stddev_ms,sd_ms a,10,1,1 a,10,2,2
}

@test "percentiles, pairs of them, and memory in any unit" {
	gate 1 'Name,Average Response Time,50%,95%' /a,22,20,50 /a,22,20,60
	gate 0 'Name,Average Response Time,50%,95%' /a,22,20,60 /a,22,20,50
	both_give '[.name, .p50_us, .p99_us]' '["a",700,1400]' 'Lib,p50 / p99' 'a,0.7 / 1.4 ms'
	gate 0 name,ram_gb a,4 a,2
	gate 1 name,ram_gb a,2 a,4
}

@test "a total is left out only if it is the sum of the other rows" {
	both_give .name '"a" "b"' name,time_ms a,1 b,2 Total,3
	both_give '[.name, (.cautions | length)]' '["a",0] ["b",0] ["total",1]' name,time_ms a,1 b,2 total,9
}

@test "a column that names each row's metric restates only the values" {
	lines exp_id,metric_name,workers,value 7,latency_ms,2,5 | exits 0 bench2json
	holds '.[0] | .latency_ms == 5 and (keys | map(select(endswith("latency_ms"))) | length == 1)'
}

@test "benchmark.js's CSV: its count and cycles are neither keys nor metrics" {
	gate 0 name,count,cycles,hz a,100,3,900 a,170,7,905
	gate 1 name,count,cycles,hz a,100,3,900 a,100,3,700
}

@test "Run counts samples, under a field that is no part of the identity" {
	both_give '[.run, .repeat]' '[null,1] [null,2]' name,Run,time_ms a,1,5 a,2,6
	both_give .run '"warm"' name,Run,time_ms a,warm,5
}

@test "times under Run, Commit or Release are not taken for bookkeeping" {
	for header in Run Frame Commit Release Host; do
		gate 1 "name,time_ms,$header" a,5,100 a,5,120
	done
}

@test "titles tell the blocks of a sheet apart, and are no rows" {
	lines shuffled,, ,100,200 heap,0.1,0.2 ,, sorted,, ,100,200 heap,0.3,0.4 >table.csv
	exits 0 bench2json --column '*=lower:ms' table.csv
	gives '[.name, .section, .["100_us"]]' '["heap","shuffled",100] ["heap","sorted",300]'
	lines name,time_ms Read, small,10 Write, small,200 | exits 0 bench2json
	gives '[.section, .time_ms]' '["Read",10] ["Write",200]'
}

@test "aligned text: rules, units in cells, gaps and boxes" {
	lines 'engine    parse     render' '--------------------------' 'old one   50 ms     80 ms' \
		'new                 95 ms' | exits 0 bench2json
	gives '[.name, .parse_us, .render_us]' '["old one",50000,80000] ["new",null,95000]'
	lines '┌──────┬─────────┐' '│ name │ time_ms │' '├──────┼─────────┤' '│ a    │ 5       │' | exits 0 bench2json
	gives '[.name, .time_ms]' '["a",5]'
	lines 'name time_ms' 'a 5' | exits 0 bench2json
	gives .time_ms 5
}

@test "tables in blocks of code are read, with their lines" {
	lines '# Now' '```' '|name|time_ms|' '|-|-|' '|a|1|' '```' '```text' 'name  fps' 'b     2' '```' \
		'```c' 'int  x' 'b    2' '```' | exits 0 bench2json
	gives '[.name, .section, .line]' '["a","Now",5] ["b","Now",9]'
}

@test "JSON: keys and items are rows, nested names join, and arrays of numbers are samples" {
	echo '{"100":[{"name":"sum","lib_us":1}],"1000":[{"name":"sum","lib_us":10}]}' | exits 0 bench2json
	gives '[.name, .case]' '["sum","key=100"] ["sum","key=1000"]'
	echo '{"parse":{"n":3,"latency":{"p50_ms":1}}}' | exits 0 bench2json
	gives '[.name, .latency_p50_ms]' '["parse",1]'
	echo '[{"name":"a","timings":[1.5,1.25]}]' | exits 0 bench2json
	gives '[.name, .timings]' '["a",1.5] ["a",1.25]'
	echo '{"os":"linux","sizes":[1,2],"results":[{"name":"a","time_ms":1}]}' | exits 0 bench2json
	gives '[.name, .os, .case]' '["a","linux",null]'
	printf '{"name":"a","time_ms":1}\n{"name":"b","ti' | refuses 'invalid JSON' bench2json
}

@test "a workbook: later sheets are named, hidden ones left out, and limits hold" {
	"$PYTHON" -c 'if 1:
		import openpyxl, zipfile
		book = openpyxl.Workbook()
		for sheet in book.active, book.create_sheet("Laptop"), book.create_sheet("Scratch"):
			sheet["B2"], sheet["D2"], sheet["B3"], sheet["D3"] = "name", "time_ms", "a", 0.1
		sheet.sheet_state = "hidden"
		book.save("book.xlsx")
		with zipfile.ZipFile("large.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as large:
			large.writestr("xl/workbook.xml", "<w>" + " " * (257 << 20))
		zipfile.ZipFile("other.zip", "w").writestr("notes", "x")'
	exits 0 bench2json <book.xlsx
	gives '[.name, .section, .time_ms]' '["a",null,0.1] ["a","Laptop",0.1]'
	refuses 'more than the limit of 256 MB' bench2json large.xlsx
	refuses 'no .xlsx workbook' bench2json other.zip
	head -c 900 book.xlsx | refuses 'is it cut off' bench2json
}

@test "the schema that is shown gives the same records, and can be corrected" {
	lines '# A' 'Times in ms.' '' '|Task|Ours||Ratio|Time [s]*|' '|-|-|-|-|-|' '|a|1|2|3|4|' '' '# B' 'In MB/s:' '' \
		'|Task|Ours|' '|-|-|' '|a|1|' '' '# C' 'Times in ms.' '' '|Task|Run|Ours|' '|-|-|-|' '|a|1|1|' >page.md
	for page in "$DATA"/{current.md,older.md} page.md; do
		for tool in bench2json md2metrics; do
			$tool --show-schema "$page" >schema.yaml
			"$PYTHON" -c 'import yaml; assert all(c["why"] for c in yaml.safe_load(open("schema.yaml"))["columns"])'
			$tool --schema schema.yaml "$page" | cmp - <($tool "$page")
		done
	done
	sed -i '/header: Run,/s/role: repeat/role: key/' schema.yaml
	exits 0 bench2json --schema schema.yaml page.md
	gives .run 'null null 1'
}

@test "a correction that is wrong, or is for nothing, is refused" {
	lines name,time_ms a,1 >table.csv
	refuses "--column 'tiem*=lower': no table has that header; the headers are: name, time_ms" \
		bench2json --column 'tiem*=lower' table.csv
	refuses 'ROLE is key, repeat' bench2json --column time_ms=less table.csv
	refuses "'furlongs' is not a known unit" bench2json --column time_ms=lower:furlongs table.csv
	lines columns: '- {header: name, role: key}' '- {header: gone, role: key}' >schema.yaml
	refuses "schema.yaml:3: 'gone': no table has that header" bench2json --schema schema.yaml table.csv
	refuses 'read as go, which has no schema' bench2json --show-schema "$DATA/imports/go.txt"
}

@test "only Polaris's tables get its fields" {
	both_give '[.hardware, .devname, .score]' '["A100",null,null]' 'Model,Device,Latency (ms)' m,A100,5
}

@test "perfpipe's own records pass through, and those of a broken stage stay fatal" {
	for file in "$DATA"/formats/*/* "$DATA"/imports/table.csv "$DATA"/{current,older}.md; do
		bench2json -q <"$file" >once 2>/dev/null || continue
		bench2json once | cmp - once || fail "$file"
	done
	lines '{"name":"a","time_us":1}' '{"perfpipe_error":"it broke"}' | refuses 'it broke' bench2json
	printf '{"name":"a","source":"x"}\n{"name":' | refuses 'stdin:2: the input is cut off' bench2json
	refuses 'unfinished' bench2json "$DATA/unfinished.study"
}

@test "records that 0.2.0 made of a table get today's identity, and keep their past" {
	lines '{"name":"a","cc":"gcc","time_ms":1,"source":"stdin","commit":"c1","logged":"2026-01-01T00:00:00Z"}' \
		'{"lib":"x","threads":2,"fps":1,"source":"t.csv","case":"threads=2"}' \
		'{"name":"a","run":2,"time_ms":1,"source":"t.csv"}' \
		'{"name":"algo=a trial=1","algo":"a","trial":1,"time_ms":1,"section":"S","source":"p.md","line":3}' | exits 0 bench2json
	gives '[.name, .case, .run]' '["a","cc=gcc",null] ["lib=x threads=2",null,null] ["a",null,null] ["a",null,null]'
	holds '.[0] | [.commit, .source, .logged[:4]] == ["c1", "stdin", "2026"]'
	bench2json out | cmp - out
	lines '{"name":"a","size":'{1,2}',"time_ms":1,"source":"t.csv","case":"size=1"}' | exits 0 bench2json
	gives '[.case, .key_fields]' '[null,["size"]] [null,["size"]]'
}

@test "property: one table gives the same records in every format, and a worse column never passes" {
	"$PYTHON" "$TESTS/table_properties.py" worsening
}

@test "property: other rows change no identity" {
	"$PYTHON" "$TESTS/table_properties.py" identity
}

@test "lined-up text has a section for each title, with or without a header" {
	lines '[fold]' '  C     4 ms' '  Go    9 ms   2.25' '  Zig   5 ms   1.25' '[sum]' '  C     2 ms' '  Go    3 ms   1.50' '  Zig   4 ms   2.00' |
		exits 0 bench2json
	gives '[.section, .name, .column_2_us]' \
		'["[fold]","C",4000] ["[fold]","Go",9000] ["[fold]","Zig",5000] ["[sum]","C",2000] ["[sum]","Go",3000] ["[sum]","Zig",4000]'
}

@test "a file's own word for its processor is the setup" {
	echo '{"processor":"Xeon","results":[{"name":"a","time_ms":10}]}' | exits 0 bench2json
	gives .cpu '"Xeon"'
}

@test "keys that spell one fraction in two ways are two tests; a lone spelling matches by value" {
	lines id,time_s 1.1,1 1.10,2 1.2,3 | exits 0 bench2json
	gives .case '"id=1.1" "id=1.10" "id=1.2"'
	lines name,python,time_s a,3.1,1 a,3.10,2 | exits 0 bench2json
	gives '.[.key_fields[0]]' '"3.1" "3.10"'
	lines id,time_s 1.10,1 2,2 2.0,3 | exits 0 bench2json
	gives .case '"id=1.1" "id=2" "id=2"'
}

@test "a later header with one more column starts a table of its own" {
	lines name,a_ms,b_ms x,1,2 name,a_ms,b_ms,c_ms y,3,4,5 >two.csv
	exits 0 bench2json two.csv
	gives '[.name, .b_ms, .c_ms]' '["x",2,null] ["y",4,5]'
}

@test "a result that was taken for a parameter is named where its tests do not meet" {
	gate 1 'name,Model size (KB),time_ms' a,9.5,10 a,11.4,10
	has out "--column 'model_size_kb=lower'"
	bench2json --column model_size_kb=lower old.csv >baseline
	bench2json --column model_size_kb=lower new.csv | joincorr baseline | exits 1 benchgate
	gives 'select(.fails) | [.metric, .verdict]' '["model_size_kb","regression"]'
	lines name,threads,time_ms a,1,10 | bench2json >baseline
	lines name,threads,time_ms a,1,10 a,2,6 | bench2json | exits 0 joincorr baseline
	lacks out cautions
}

@test "the load that was offered, and a size after the results, tell rows apart" {
	both_give .key_fields '["offered_pps"] ["offered_pps"]' engine,offered_pps,done_pps x,100,99 x,200,180
	both_give .key_fields '["frame_sz"] ["frame_sz"]' name,fps,frame_sz x,90,64 x,40,128
	gate 1 name,sw,hw,speedup a,35,3,2 a,35,4,2
	gives 'select(.fails) | .metric' '"hw"'
}

@test "a word that may mean a spread does not hide a total" {
	gate 1 name,moe_total_time_ms,other_time_ms a,10,5 a,12,5
	gate 0 name,parse_ms,StdDev_parse_ms a,10,1 a,10,3
}

@test "a header may lack its corner, and a percentile its p" {
	lines '         old   new' 'sieve    9.5   8' 'fib      2     3' | exits 0 bench2json --column '*=lower'
	gives '[.name, .old, .new]' '["sieve",9.5,8] ["fib",2,3]'
	both_give '[.status, .["99th_pct_us"]]' '[null,756]' 'Name,Average,99th %' 'a,600 us,756 us'
}

@test "a row's metric outranks a word in the header that may mean anything" {
	gate 1 'Metric,Tree (heap),Log' 'Writes (ops/s),100,200' 'Writes (ops/s),80,200'
	gate 0 'Metric,Tree (heap),Log' 'Writes (ops/s),100,200' 'Writes (ops/s),120,200'
}

@test "a short commit and a note with a number in it are context" {
	gate 0 name,commit_short,time_ms a,f8c4fe,5 a,b7935e,5
	both_give '[.note, .status]' '["8.8 MB",null] ["same work",null]' name,time_ms,note 'a,1,8.8 MB' 'b,2,same work'
}

@test "a sample whose ok is 0 has failed" {
	lines latency_s,ok 1,1 2,1 | bench2json >old
	lines latency_s,ok 1,1 1,1 2,0 | bench2json | abtest old - | exits 1 benchgate
	has out '1 failed in the candidate'
}

@test "each number of a cell has a column" {
	both_give '[.time_us, (.cautions | length)]' '[4500000,1] [3000,1] [2000,1]' Name,Time 'a,4.5s (1.36)' 'b,3 ms (12%)' 'c,2 ms (sd 1 ms)'
	lines 'Name;Time' 'a;12,5 (15,2)' 'b;1,5' | exits 0 bench2json
	gives '.status | type' '"string" "null"'
	gate 1 Name,Time 'a,3 ms (peak 100 MB)' 'a,3 ms (peak 120 MB)'
	both_give '[.ours, .ours_number_2, .theirs, .theirs_number_2]' '[33,62,24,null]' Name,Ours,Theirs 'a,33 / 62,24 / -'
	both_give '[.rate_pct, .rate_number_2]' '[77,534] [100,null]' Name,Rate 'a,77% (534)' 'b,100%'
	both_give '[.case, .fps]' '["in_out=128 / 64",9]' 'Name,In out,fps' 'a,128 / 64,9'
	gate 1 'Name,Rate (ops/s)' 'a,900 (12)' 'a,900 (15)'
	gate 1 'Name,Rate (ops/s)' 'a,900 (12)' 'a,900 (9)'
	gate 0 'Name,Rate (ops/s)' 'a,900 (12 ms)' 'a,990 (9 ms)'
	gate 0 Name,Time 'a,12 ms (1.5x)' 'a,9 ms (1.1x)'
	lines '<table><tr><th>Name<th>req/s<tr><td>a<td>7,421<span>85%</span></table>' | exits 0 bench2json
	gives '[.req_per_sec, .req_per_sec_number_2_pct]' '[7421,85]'
}

@test "figures around a table are one more row, unless they only describe the run" {
	log() { lines 'Rows: 50' "Build time : $1 s" '' 'name,time_ms' a,1 b,2 "Speedup: $2x" | bench2json; }
	log 12.5 3 | tee old >out
	gives 'select(.name == "(summary)") | [.rows, .build_time_us, .speedup]' '[null,12500000,3]'
	log 15 3 | joincorr old | exits 1 benchgate
	log 12.5 2 | joincorr old | exits 1 benchgate
	log 10 4 | joincorr old | exits 0 benchgate
	printf 'name,time_ms\na,1\nTime: 5 s' | exits 0 bench2json
	gives .time_us 'null 5000000'
	lines 'Job: 4711' 'Free memory: 9 GB' '# time: 5 s' 'CPU MHz: 2400.1' 'name,time_ms' a,1 'Done in 1.2s.' | exits 0 bench2json
	gives .name '"a"'
	lines 'Delay: 1 ms' 'name,time_ms' a,1 '' 'Delay: 9 ms' 'name,time_ms' a,2 | exits 0 bench2json
	gives 'select(.name == "a") | .section' '"Delay: 1 ms" "Delay: 9 ms"'
}

@test "a row's metric and its cell's unit mean what they would in a header" {
	gate 1 Metric,Value 'Transfer/sec,10 MB' 'Transfer/sec,8 MB'
	gate 1 Metric,Value 'Free memory,3 GB' 'Free memory,2 GB'
	gate 0 Metric,Value 'Accuracy,80%' 'Accuracy,95%'
	gate 0 Metric,Value 'Parse,3 ms' 'Parse,2 ms'
}

@test "a header may be spaced by hand above tabs, have colours, or have its unit first" {
	printf 'size    own t (ms)\n10\t1.5\n20\t2.5\n' | exits 0 bench2json
	gives .own_t_ms '1.5 2.5'
	printf '\033[1mname,time_ms\033[0m\na,1\n' | exits 0 bench2json
	gives '[.name, .time_ms]' '["a",1]'
	gate 0 name,median_s_solve a,2 a,1
	gate 1 name,median_s_solve a,1 a,2
}

@test "columns that are one space apart are read by how they line up" {
	lines 'Results' '          Time (ms) Peak memory (MB) Hit rate' 'sort          12.50              210    0.815' \
		'hash_join    130.25             3300    0.725' | exits 0 bench2json
	gives '[.name, .time_ms, .peak_memory_mb, .hit_rate]' '["sort",12.5,210,0.815] ["hash_join",130.25,3300,0.725]'
	lines '      name        ms      mb' 'quick sort 1212.5125 2100000' ' hash join  130.2500    3300' | exits 0 bench2json
	gives '[.name, .ms, .mb]' '["quick sort",1212.5125,2100000] ["hash join",130.25,3300]'
	lines '     Time (µs) Hit rate' 'sórt     12.50    0.815' 'io        9.75    0.500' | exits 0 bench2json
	gives '[.name, .hit_rate]' '["sórt",0.815] ["io",0.5]'
	lines 'name  Wall ms' 'a     12.5 ms' 'b     10.5 us' | exits 0 bench2json
	gives .wall_ms '12.5 0.0105'
}

@test "a data frame's gaps stay under their headers, and its rows may have a name" {
	lines '      time_ms  memory_mb  qps' 'sort  12.5     210.0' 'io    9.75                7' | exits 0 bench2json
	gives '[.name, .time_ms, .memory_mb, .qps]' '["sort",12.5,210,null] ["io",9.75,null,7]'
	lines '      time_ms  qps' 'name' 'sort     12.5   81' 'io        9.7    7' | exits 0 bench2json
	gives '[.name, .time_ms, .qps]' '["sort",12.5,81] ["io",9.7,7]'
}

@test "a spread that is spelt out is not judged" {
	for spread in 'Std Error' 'Standard deviation' 'σ (ms)' '95% CI (ms)' 'CI low (ms)' 'Margin of error' 'CV (%)'; do
		gate 0 "name,Mean (ms),$spread" a,100,0.5 a,100,0.9
	done
	gate 1 name,boost_ms,std_ms a,100,50 a,100,90
	gate 1 name,ours_ms,cv_ms a,100,50 a,100,90
}

@test "a table that its wide gaps explain is not cut at its single spaces" {
	lines '# Threads   Time (ms)' '1       10.5' '2       5.5' | exits 0 bench2json
	gives '[.threads, .time_ms]' '[1,10.5] [2,5.5]'
	lines 'name  Time ± Std' 'a     1.25 ± 0.5' 'b     2.25 ± 0.5' | exits 0 bench2json
	gives '.name' '"a" "b"'
	gives .case 'null null'
	lines 'name   time_ms hits' 'sort      12.5   81' 'io         9.5    7' '-------' 'Solved well' | exits 0 bench2json
	gives '[.name, .time_ms]' '["sort",12.5] ["io",9.5]'
}

@test "in a table that is turned on its side, a row's label says which way is better" {
	for label in 'Latency (ms)' 'p99 (ms)' 'Startup time' alloc_bytes; do
		gate 1 Case,Ours,Baseline "$label,10,20" "$label,10,24"
		gate 0 Case,Ours,Baseline "$label,10,20" "$label,8,20"
	done
	gate 1 Name,Ours $'parse,5 ms\nRequests/sec,900' $'parse,5 ms\nRequests/sec,700'
	gate 1 Name,Ours $'parse,5 ms\nScore,900' $'parse,5 ms\nScore,700'
	both_give .directions 'null null null' Name,Ours 'sleep 10 ms,3' 'Read (1 MB),4' alloc,5
	lines '## Time (ms)' '|Name|Ours|' '|-|-|' '|parse|2|' '|Reads (req/s)|90|' '|Start (s)|3|' '|Write throughput|4|' |
		exits 0 bench2json
	gives '.ours_us // .ours_requests_per_sec' '2000 90 3000000 4000'
	gate 1 'Name,Time (ms)' 'Reads (req/s),10' 'Reads (req/s),12'
}

@test "a cell's unit outranks a header that has none" {
	gate 1 Name,Time 'a,10 MB/s' 'a,8 MB/s'
	gate 1 Name,Throughput 'a,10 MB' 'a,8 MB'
	gate 1 Name,Errors 'a,10 /s' 'a,12 /s'
}

@test "a log of labelled values is a table" {
	lines '== Sorting ==' 'Date: 2026-01-05 10:00:00' 'Threads: 4' 'Total time : 1.5 s' 'Swaps: 70' \
		'Threads: 8' 'Total time : 900 ms' 'Swaps: 75' | exits 0 bench2json
	gives '[.section, .case, .total_time_us, .swaps]' '["Sorting","threads=4",1500000,70] ["Sorting","threads=8",900000,75]'
	lines 'Run of 2026-01-05' 'quick sort n=100 time=3ms' 'heap: n=100, time=4 ms' | exits 0 bench2json
	gives '[.name, .section, .case, .time_us]' '["quick sort",null,"n=100",3000] ["heap",null,"n=100",4000]'
	lines 'Size: 1 | Time: 0.5s | Rate: 20 ops/s' 'Size: 2 | Time: 1s | Rate: 10 ops/s' >rows
	exits 0 bench2json rows
	gives '[.size, .time_us, .rate_ops_per_sec]' '[1,500000,20] [2,1000000,10]'
	lines 'BenchmarkPack-4 100 50 ns/op' | cat rows - | exits 0 bench2json
	gives '[.time_us, (.cautions[0] | test("labelled times"))]' '[0.05,true]'
	lines 'Min = 1.5 ms, Max = 2.5 ms' 'BenchmarkPack-4 100 50 ns/op' | exits 0 bench2json
	gives '[.time_us, .cautions]' '[0.05,null]'
	printf 'pod\tRESULT files=16 wall_s=1.5\n' | exits 0 bench2json
	gives '[.name, .files, .wall_s]' '["pod\tRESULT",16,1.5]'
	lines '[02:57:41] Images=10 time=3ms' | exits 0 bench2json
	gives '[.name, .images, .time_us]' '[null,10,3000]'
}

@test "a log may have sentences, and stand in a page" {
	lines '## pickle' '```' 'Write took  1.5 seconds' 'replay: 500 rows in 3ms' 'get: 70 ops/s (2 us avg)' '```' | exits 0 bench2json
	gives '[.section, .write_took_us, .replay_500_rows_in_us, .get_ops_per_sec, .case]' '["pickle",1500000,3000,70,null]'
}

@test "a lone star leaves the spreads, and a word among fractions makes no key" {
	lines name,mean,stddev a,1.5,0.1 | exits 0 bench2json --column '*=lower'
	gives .directions '{"mean":"lower"}'
	both_give '[.name, .case]' '["a",null] ["b",null]' name,seq,par a,0.5,0.25 b,slow,0.75
}

@test "a log is not read in part" {
	lines 'Threads: 4' 'Total time: 1.5 s' 'Merged, 30 ms later' | refuses 'not in a format' bench2json
	lines '```' 'Time: 1 s' '```' '- **Rate:** 900 req/s' | refuses 'no table' bench2json
	lines Results 'Total time: 1.5 s' 'Allocations 100' 'Threads: 4' | refuses 'not in a format' bench2json
	lines Results 'Sort: 12 ms (p50 10 ms, p99 20 ms)' 'Scan: 3 ms' 'Join: 4 ms' | refuses 'not in a format' bench2json
	lines '# duration: 30s' name,time_ms sort/n=10,1.5 sort/mode=fast,3 | exits 0 bench2json
	gives .time_ms '1.5 3'
	lines 'Time: 1 s' 'Done' 'Swaps: 7' | exits 0 bench2json
	gives .swaps 'null 7'
	lines 'Total time: 1.5 s' 'name,swaps' a,1 b,2 | exits 0 bench2json
	gives .name '"a" "b" "(summary)"'
	lines 'wall,swaps' 16:42:26,1 16:42:27,2 'Total time: 1.5 s' | exits 0 bench2json
	gives .swaps '1 2 null'
}

@test "what a hand leaves in a table changes no result" {
	lines 'name,time_ms,,' 'a,1,,' ',,,n' | exits 0 bench2json
	gives .name '"a"'
	lines '|name|time_ms|' '|-|-|' '|a|1|' '|name|time_ms|' '|---|---|' '|b|2|' | exits 0 bench2json
	gives '[.name, .time_ms]' '["a",1] ["b",2]'
	both_give '[.bytes_per_sec, .took_us]' '[1850000,3000000]' Name,Bytes/sec,Took 'a,1.85 MB,3 sec.'
	both_give .case '"size=16"' 'Size,CPU serial,CPU context,GPU' 16,1.5,7.5,9.5
}

@test "a later header with the same corner starts a table, and a workbook's numbers need no header" {
	lines Metric,A,B 'Time (ms),1,2' Metric,X,Y,Z 'Time (ms),3,4,5' | exits 0 bench2json
	gives '[.a, .z]' '[1,null] [null,5]'
	"$PYTHON" -c 'import openpyxl; b = openpyxl.Workbook()
for row in ["name", "time_ms"], ["a", 1], ["b", 2], ["c", 3, 7]: b.active.append(row)
b.save("book.xlsx")'
	exits 0 bench2json book.xlsx
	gives .column_3 'null null 7'
}

@test "a log that ends in a failure is no improvement" {
	lines 'Elapsed: 12 s' 'Bloom filter done' | bench2json >old
	for end in 'Segmentation fault (core dumped)' Killed Terminated 'Illegal instruction' 'Verification FAILED' 'CUDA out of memory'; do
		lines 'Elapsed: 5 s' 'Checking' "$end" | bench2json | joincorr old | exits 1 benchgate
	done
	lines 'Elapsed: 5 s' 'Bloom filter done' | bench2json | joincorr old | exits 0 benchgate
}

@test "a log's heading outlasts the remarks under it" {
	lines '## a' 'Running' 'Time: 1 s' '## b' 'Running' 'Time: 2 s' | exits 0 bench2json
	gives .section '"a / Running" "b / Running"'
}

@test "what is free or saved is not worse for its unit, and a clock is no header" {
	gate 1 'Name,fps,Free memory' 'a,1,1500 MB' 'a,1,1200 MB'
	lines 'a,1,0,5:05.35' 'b,1,0,48:55.17' | exits 0 bench2json
	gives .name '"a" "b"'
}
