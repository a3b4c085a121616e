#!/usr/bin/env bats
# bench2json on load testers. The files are what wrk 4.1, sysbench 1.0, fio 3.33 and k6 1.2 wrote.
load helpers
load imports

@test "wrk: the rate, the latencies and the errors are judged, whatever the server's address" {
	exits 0 bench2json "$F/wrk/latency.txt"
	gives '[.name, .case, .requests_per_sec, .latency_us, .latency_p99_us, .errors_pct]' '["/","threads=1 connections=2",305.26,6880,29390,0]'
	worse "$F/wrk/latency.txt" 's/305.26/244.00/'
	worse "$F/wrk/latency.txt" 's/29.39ms/1.02m/'
	worse "$F/wrk/latency.txt" 's/^Requests/  Non-2xx or 3xx responses: 30\n&/'
	worse "$F/wrk/latency.txt" 's/^Requests/  Socket errors: connect 0, read 0, write 0, timeout 2\n&/'
	sed 's/127.0.0.1:8000/me:hush@localhost:9000/' "$F/wrk/latency.txt" >other.txt
	gate "$F/wrk/latency.txt" other.txt 0
	exits 0 bench2json other.txt
	lacks out hush
}

@test "wrk: a run that is cut off, or in which every request was refused, has failed" {
	head -c -30 "$F/wrk/latency.txt" | exits 0 bench2json
	gives .status '"failed"'
	sed 's/^Requests/  Non-2xx or 3xx responses: 308\n&/' "$F/wrk/latency.txt" | exits 0 bench2json
	gives .reason '"no request succeeded"'
}

@test "sysbench: each test of a log has its rate and latency, in finer steps than it prints" {
	cat "$F"/sysbench/{cpu,fileio}.txt | exits 0 bench2json
	gives '[.name, .case]' '["cpu","threads=1 primes=10000"] ["fileio","threads=1 block=16KiB operation=random r/w"]'
	holds '(.[0].events_per_sec | near(768 / 1.0103)) and (.[1].latency_us | near(1011340 / 8873)) and .[0].latency_p95_us == 9390'
	worse "$F/sysbench/cpu.txt" 's/ 768$/ 614/'
	worse "$F/sysbench/cpu.txt" 's/9\.39/11.27/'
	worse "$F/sysbench/cpu.txt" 's/^Threads started!/FATAL: it broke/'
	worse "$F/sysbench/cpu.txt" '/^Latency/Q'
	sed 's/percentile: *0.01/percentile: 0.02/' "$F/sysbench/fileio.txt" >step.txt
	gate "$F/sysbench/fileio.txt" step.txt 0
	bench2json "$F/sysbench/cpu.txt" >base
	sed 's/9\.39/0.39/' "$F/sysbench/cpu.txt" | bench2json | joincorr base | exits 0 benchgate
}

@test "sysbench 0.4 states its rate" {
	lines 'sysbench 0.4.12:  multi-threaded system evaluation benchmark' 'Number of threads: 1' '  250.00 Requests/sec executed' \
		'    total time:      10.0010s' '         avg:        0.0040s' '         approx.  95 percentile:  5.50ms' >old.txt
	exits 0 bench2json old.txt
	gives '[.events_per_sec, .latency_us, .latency_p95_us]' '[250,4000,5500]'
	worse old.txt 's/250/200/'
}

@test "fio: a result for each direction that was used, after any notice" {
	{ echo 'fio: a notice' && jq . "$F/fio/randrw.json"; } >noticed.json
	exits 0 bench2json noticed.json
	gives '[.case, .iops, .latency_p99_us]' '["rw=randrw io=read",6960.077897,2736.128] ["rw=randrw io=write",7000,17.024]'
	worse noticed.json 's/"iops": 7000/"iops": 5600/'
	worse noticed.json 's/"error": 0/"error": 5/'
	sed 's/"rw":"randrw"/"filename":"a",&/' "$F/fio/randrw.json" | exits 0 bench2json
	gives .iops '6960.077897 7000'
	jq '.jobs[0].sync.lat_ns = {mean: 2000000, percentile: {"99.900000": 7700000}}' "$F/fio/randrw.json" >synced.json
	worse synced.json 's/7700000/9900000/'
	jq '.jobs += .jobs' "$F/fio/randrw.json" | exits 0 bench2json
	holds 'map(.case) | unique | length == 4'
	echo 'rd: (groupid=0, jobs=1): err= 0: pid=24' | refuses --output-format=json bench2json
}

@test "k6: durations, rates, failures and checks are judged, in both of its summaries" {
	exits 0 bench2json "$F/k6/export.json"
	holds '.[0] | (.http_req_duration_p95_us | near(19760.37315)) and .http_req_failed_pct == 0 and .checks_failed_pct == 0'
	worse "$F/k6/export.json" 's/"p\(95\)":19.76037315/"p(95)":23.7/g'
	worse "$F/k6/export.json" 's/"passes":0,"fails":20/"passes":1,"fails":19/'
	worse "$F/k6/export.json" 's/"checks":\{"passes":20,"fails":0/"checks":{"passes":990,"fails":10/'
	worse "$F/k6/export.json" 's/"metrics":\{/&"dropped_iterations":{"count":9,"rate":1},/'
	worse "$F/k6/handled.json" 's/"avg":5.3989/"avg":6.4989/g'
	worse "$F/k6/handled.json" 's/"ok":true/"ok":false/'
	sed 's/"metrics":{/&"errors":{"passes":0,"fails":0,"value":0},/' "$F/k6/export.json" >idle.json
	worse idle.json 's/"errors":\{"passes":0/"errors":{"passes":9/'
	sed 's/"ok":true/"ok":false/' "$F/k6/handled.json" | exits 0 bench2json
	gives .cautions '["k6'\''s own threshold p(95)<500 of http_req_duration was crossed"]'
}

@test "wrk2: its runs are no samples, its tail is judged, and its title may be cut off" {
	report() {
		lines '  1 threads and 64 connections' '  Thread Stats   Avg      Stdev     Max   +/- Stdev' '    Latency     4.90s     1.37s    7.78s    68.42%' \
			'  Latency Distribution (HdrHistogram - Recorded Latency)' ' 99.900%    7.63s' '100.000%    7.78s' \
			'  900000 requests in 10.00s, 1.00MB read' "Requests/sec: $1" 'Transfer/sec: 1.00MB'
	}
	for rate in 50000 70000 85000; do report $rate; done >sweep.txt
	exits 0 bench2json sweep.txt
	holds '(map(.case) | unique | length == 3) and .[0].latency_p99_9_us == 7630000'
	worse sweep.txt 's/50000/20000/'
	worse sweep.txt 's/7.63s/9.63s/'
	sed 's/^Requests/  Socket errors: connect 0, read 1, write 0, timeout 0\n&/' sweep.txt >stray.txt
	gate sweep.txt stray.txt 0
}
