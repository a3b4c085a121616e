#!/usr/bin/env bats
# A self-timed workload that reports many benchmarks.
# shellcheck disable=SC2016 # the workloads are shell scripts
load helpers

# reports FILE NAME=TIME...
reports() {
	local file=$1 pair
	shift
	for pair; do echo "{\"name\":\"${pair%=*}\",\"time_us\":${pair#*=}}"; done >"$file"
}

@test "each benchmark of a run has its own comparison, however many samples were asked for" {
	reports old big=1000 small=10
	reports new big=1000 small=40
	for sampling in '' '-s 1 -w 0' '-s 2 -w 0'; do
		# shellcheck disable=SC2086 # several options
		devbench -r 2 $sampling --self-timed 'cat old' 'cat new' | exits 0 abtest
		gives '[.name, .change_pct]' '["big",0] ["small",300]'
	done
}

@test "each benchmark has its own warm-up, and --samples caps each" {
	reports printed a=1 b=10 a=2 b=20 a=3 c=100
	exits 0 devbench -r 1 --self-timed 'cat printed'
	gives '[.name, .time_us, .sample, .block_samples]' '["a",2,1,4] ["b",20,2,4] ["a",3,3,4] ["c",100,4,4]'
	exits 0 devbench -r 1 -s 1 -w 0 --self-timed 'cat printed'
	gives .time_us '1 10 100'
	reports printed a=1
	exits 1 devbench -r 1 -s 2 -w 0 --self-timed 'cat printed'
	gives '[.name, .status]' '["a","ok"] ["a","failed"]'
}

@test "a benchmark that only the candidate has is new, and one that it lacks is missing" {
	reports old both=1 gone=1
	reports new added=1 both=1
	for seed in 1 2 3 4; do
		devbench -r 2 --seed "$seed" --self-timed 'cat old' 'cat new' | abtest | exits 1 benchgate
		holds 'map([.name, .verdict]) | sort == [["added", "new"], ["both", "pass"], ["gone", "missing"]]'
	done
}

@test "a benchmark that one of two candidates lacks is missing there" {
	reports old a=1 b=1
	reports short a=1
	devbench -r 2 --self-timed --arm old --arm same --arm short 'cat old' 'cat old' 'cat short' | abtest | exits 1 benchgate
	gives 'select(.verdict != "pass") | [.name, .arm, .verdict]' '["b","short","missing"]'
}

@test "a harness that dies halfway in one run, and exits 0, fails the gate" {
	reports all a=1 b=1
	exits 1 devbench -r 3 --self-timed --shell --resume study 'cat all' 'echo >>calls; head -n $((1 + $(wc -l <calls) % 2)) all'
	gives 'select(.status != "ok") | [.name, .round, .control]' '["b",2,false]' study
	abtest study | exits 1 benchgate
	lines '{"name":"a","time_us":1}' '{"perfpipe_error":"bench2json: cut off"}' >broken
	exits 1 devbench -r 1 --self-timed 'cat broken'
	gives 'select(.status == "failed") | .reason' '"bench2json: cut off"'
}

@test "a benchmark with no value fails, a broken line is named, and a byte order mark hides nothing" {
	lines $'\xef\xbb\xbf{"name":"a","time_us":1}' '{"name":"b","time_us":NaN}' '{"name":"c","status":"loading"}' '{"name":"d","time_us":' >printed
	exits 1 devbench -q -r 1 --self-timed 'cat printed'
	holds 'map([.name, .status]) | sort == [["a", "ok"], ["b", "failed"]]'
	has err 'not valid JSON'
}

@test "a workload's fields are kept, under another name where devbench has that one" {
	lines '{"time_us":1,"batch":8,"load":0.75,"system":"sim"}' '{"time_us":9,"batch":16,"load":0.5,"system":"sim"}' >printed
	exits 0 devbench -r 1 --self-timed 'cat printed'
	gives '[.batch, .time_us, .input_load, .input_system]' '[8,1,0.75,"sim"] [16,9,0.5,"sim"]'
}

@test "under a name or a parameter of the study's, benchmarks still stay apart" {
	lines '{"name":"a","case":"k=1","time_us":1}' '{"name":"b","case":"k=1","time_us":2}' >printed1
	exits 0 devbench -r 1 -n suite --param n=1 --self-timed 'cat printed{n}'
	gives '[.name, .input_name, .case]' '["suite","a","n=1 input_name=a k=1"] ["suite","b","n=1 input_name=b k=1"]'
}

@test "Go's output goes through bench2json" {
	devbench -r 2 --self-timed --shell --arm old --arm new "bench2json '$DATA/imports/go.txt'" "bench2json '$DATA/imports/go.txt'" | exits 0 abtest
	same "$(jq -r .name out | sort -u)" "$(bench2json "$DATA/imports/go.txt" | jq -r .name | sort -u)"
	holds 'all(.change_pct == 0)'
}

@test "a study of many benchmarks that lacks a line is unfinished, and resumes" {
	reports printed a=1 b=2 c=3
	devbench -r 2 --self-timed 'cat printed' 'cat printed' | head -n 11 >study
	refuses '3 of 4 blocks' abtest study
	exits 0 devbench -r 2 --self-timed --resume study 'cat printed' 'cat printed'
	holds 'map([.block, .name]) == [range(1; 5) | [., "a"], [., "b"], [., "c"]]' study
}

@test "a self-timed pipeline needs no --shell, and a parameter stays one word in it" {
	reports 'a b' x=1
	exits 0 devbench -r 1 --self-timed --param 'file=a b' 'cat {file} | sed s/1/7/'
	gives .time_us 7
	refuses 'see --shell' devbench 'true | true'
	refuses 'quote is not closed' devbench --self-timed "echo '1 | cat"
}

@test "output that is cut off in a record fails, though both arms have it" {
	printf '{"name":"a","time_us":1}\n{"name":"b","time_us":1' >printed
	exits 1 devbench -r 1 --self-timed --resume study 'cat printed' 'cat printed'
	abtest study | exits 1 benchgate
	has out 'ends in the middle of a record'
}

@test "lines of one name that differ in a field of the user's own are not pooled in silence" {
	lines '{"name":"a","n":1,"time_us":5}' '{"name":"a","n":2,"time_us":1000}' >printed
	exits 0 devbench -q -r 1 --self-timed 'cat printed'
	has err '{"n":1} and with {"n":2} are taken for one benchmark'
	lines '{"name":"a","width":1,"iteration":1,"residual":0.5,"time_us":5}' '{"name":"a","width":1,"iteration":2,"residual":0.25,"time_us":6}' >printed
	exits 0 devbench -r 1 --self-timed 'cat printed'
	[ ! -s err ]
}

@test "a study from which a benchmark was filtered out is not sent to --resume" {
	reports printed a=1 b=2
	devbench -r 2 --self-timed 'cat printed' 'cat printed' | grep '"name":"a"' >study
	refuses 'filter the comparisons instead' abtest study
}

@test "a harness that fails in a pipeline, or says so with no status, fails its samples" {
	lines 'echo "BenchmarkA-8 1 5 ns/op"' 'exit 3' >harness
	exits 1 devbench -k -r 1 -s 1 -w 0 --self-timed 'sh harness | bench2json'
	gives '[.status, .reason]' '["failed","exited with status 3"]'
	lines '{"error":"retrying"}' '{"name":"a","time_us":5,"success":false}' '{"name":"b","time_us":5}' >printed
	exits 1 devbench -r 1 -s 1 -w 0 --self-timed 'cat printed'
	gives '[.name, .status, .reason]' '["a","failed","success is false"] ["b","ok",null]'
}
