#!/usr/bin/env bats
# A guess never ends in PASS: what could change a verdict fails the gate, and the rest is in the report.
# shellcheck disable=SC2016 # for another shell
load helpers

# judged STATUS COMPARER [OPTION...]: old against new, through the gate.
judged() {
	$2 old new | exits "$1" benchgate "${@:3}"
}

@test "a number that nothing explains is compared if it differs, and fails until it is explained" {
	printf '{"name":"%s","time_ms":10,"accuracy":%s,"cores":8}\n' a 0.95 b 0.5 >old
	sed s/0.95/0.76/ old >new
	for compare in joincorr abtest; do
		judged 1 $compare
		gives 'select(.metric != "time_ms") | [.name, .metric, .better, .verdict]' \
			'["a","accuracy",null,"inconclusive"] ["b","accuracy",null,"pass"]'
		has out 'pass --better accuracy=lower|higher, or --ignore accuracy'
		judged 1 $compare --allow-inconclusive
		judged 0 $compare --better accuracy=lower
		judged 0 $compare --ignore 'acc*'
		judged 0 "$compare --ignore ACCURACY"
		judged 0 "$compare -m time_ms"
		$compare old new | geomean | exits 1 benchgate
	done
	sed s/0.95/null/ old >new
	for compare in joincorr abtest; do judged 1 $compare; done
	sed s/0.95/0.94/ old >new
	for compare in joincorr abtest; do judged 0 $compare; done
}

@test "it survives a rollup, and a failure survives --ignore" {
	printf '{"name":"n","layer":"%s","cycles":10,"spills":%s}\n' a 1 b 2 | rollup >old
	printf '{"name":"n","layer":"%s","cycles":10,"spills":%s}\n' a 1 b 9 | rollup >new
	judged 1 joincorr
	printf '{"name":"%s","cycles":1,"fps":1}\n' a b >old
	lines '{"name":"a","cycles":1,"fps":1}' '{"name":"b","status":"failed"}' >new
	judged 1 'joincorr -m cycles,fps' --ignore 'cycles,fps' --allow-nothing-compared
}

@test "every metric of a harness is judged, and user and system time count only in their sum" {
	echo '{"time_us":1,"alloc_bytes":64,"cpu_us":10,"user_us":10,"system_us":0}' >old
	echo '{"time_us":1,"alloc_bytes":4096,"cpu_us":10,"user_us":6,"system_us":4}' >new
	for compare in joincorr abtest; do
		judged 1 $compare
		gives '[.metric, .verdict]' '["time_us","pass"] ["alloc_bytes","regression"] ["cpu_us","pass"]'
	done
	exits 0 abtest --all-metrics old new
	holds 'length == 5'
}

@test "--until goes on while another metric seems too bad, and no longer" {
	lines '#!/bin/sh' 'echo >>calls' 'echo "{\"time_us\":100,\"memory_kb\":$(($1 + $(wc -l <calls) % 3 * 8))}"' >work
	chmod +x work
	study() { devbench -q --until 5 --self-timed -s 1 -w 0 --seed 1 "$@" >study && abtest study | holm; }
	study "echo '{\"time_us\":100,\"memory_kb\":100}'" './work 102' | exits 1 benchgate
	gives '[.metric, .verdict, .rounds > 6]' '["time_us","pass",true] ["memory_kb","regression",true]'
	study "echo '{\"time_us\":100,\"memory_kb\":100}'" './work 92' | exits 0 benchgate
	gives .rounds '6 6'
}

@test "sides with other setups are inconclusive, through an aggregate too, but another host is none" {
	for field in cpu arch counter benchmark_version; do
		echo "{\"name\":\"a\",\"time_us\":1,\"$field\":\"x\"}" >old
		sed 's/"x"/"y"/' old >new
		for compare in joincorr abtest; do
			judged 1 $compare --allow-inconclusive
			gives .verdict '"inconclusive"'
			judged 0 $compare --allow-different-setup
			$compare old new | geomean | exits 1 benchgate
			has out "$field differs: x against y"
		done
		for side in old new; do rollup $side >$side.sum; done
		joincorr old.sum new.sum | exits 1 benchgate
	done
	echo '{"name":"a","time_us":1,"host":"x"}' >old
	sed 's/"x"/"y"/' old >new
	judged 0 joincorr
}

@test "a rule or a name that matches nothing is exit 2" {
	echo '{"name":"parse","metric":"time_us","baseline":100,"candidate":104}' >in
	for rules in 'rules: [{name: [parse, prase], max_regression: 9}]' 'ignore: prase'; do
		echo "$rules" >rules.yaml
		refuses 'named "prase"' benchgate --rules rules.yaml in
		exits 0 benchgate --rules rules.yaml --allow-unused-rules in
	done
	refuses 'of the metric "memory_kb"' benchgate --max-value memory_kb=1 in
}

@test "samples that differ in a field of the user's are not pooled" {
	for round in 1 2 3 4 5 6; do
		for size in 100 150 200; do
			echo "{\"name\":\"x\",\"input\":\"i$size\",\"build\":\"old\",\"id\":\"o$round$size\",\"time_us\":$size.$round}"
		done
	done >old
	sed 's/:200\./:2000./; s/"old"/"new"/; s/"id":"o/"id":"n/' old >new
	judged 1 abtest
	gives '[.input, .n_candidate, .verdict]' '["i100",6,"pass"] ["i150",6,"pass"] ["i200",6,"regression"]'
	has out 'each sample has its own \"id\"'
	judged 0 'abtest --on name'
	sed -i 's/"i\([0-9]*\)"/\1/' old new
	refuses 'samples of one test differ in "input"' abtest old new
	judged 1 'abtest --on name,input'
}

@test "rows with other parameters are other tests, and an older baseline is named as such" {
	printf '{"name":"%s","case":"threads=1","threads":1,"time_ms":9}\n' a b >old
	sed 's/1/8/g' old >new
	for compare in joincorr abtest; do judged 1 $compare; done
	jq -c 'del(.case)' old >older
	for compare in joincorr abtest; do refuses 'bench2json older >' $compare older old; done
	exits 0 joincorr --on name older old
	sed -n 's/"a"/"c"/p' new | cat older - >new.grown
	joincorr older new.grown | exits 0 benchgate
}

@test "a control that only the order of files chose cannot make a gain" {
	for i in 1 2 3 4 5 6; do echo "BenchmarkX 1000 10$i ns/op"; done >b.txt
	sed 's/ 10\(.\) / 20\1 /' b.txt | tee c.txt >a.txt
	bench2json -q a.txt b.txt | abtest | refuses 'abtest --baseline' benchgate
	bench2json -q a.txt b.txt | abtest | geomean | exits 2 benchgate
	bench2json -q a.txt b.txt | abtest --baseline a.txt | exits 0 benchgate
	bench2json -q c.txt b.txt | abtest | exits 0 benchgate
	bench2json -q b.txt c.txt | abtest | exits 1 benchgate
	bench2json -q a.txt c.txt | abtest | exits 0 benchgate
}

@test "cautions reach every report, through every stage" {
	echo '{"name":"a","op":"x","time_us":1,"cautions":["read <with> care"]}' | tee old | rollup >new
	for stages in 'joincorr old old' 'abtest old old | holm' 'joincorr new new | geomean' 'joincorr old old | rollup'; do
		eval "$stages" | benchgate -q >judged
		gives .cautions '["read <with> care"]' judged
		for writer in json2md json2txt json2html json2junit; do
			$writer judged | grep -qiE 'read .*with.* care' || fail "$stages: $writer"
		done
	done
}

@test "a budget holds a value, with a baseline or without" {
	lines '{"name":"a","time_us":5000,"accuracy":0.9}' '{"name":"b","time_us":900,"accuracy":0.8}' >new
	exits 0 benchgate --max-value time_ms=5 --min-value accuracy=0.8 new
	exits 1 benchgate --max-value time_ms=4 --min-value accuracy=0.85 new
	gives 'select(.fails) | .reason' '"time_us 5000, budget at most 4000" "accuracy 0.8, budget at least 0.85"'
	lines 'rules:' '  - {name: a, metric: time_ms, max_value: 6}' '  - {metric: time_us, max_value: 1000}' >rules.yaml
	exits 0 benchgate --rules rules.yaml new
	cp new old
	judged 1 joincorr --max-value time_ms=4
	judged 0 joincorr --rules rules.yaml
	sed -i s/900/990/ new
	judged 1 joincorr --rules rules.yaml
	for broken in '"status":"failed"' '"time_us":null' '"cycles":1' '"time_us":-1'; do
		echo "{\"name\":\"c\",$broken}" | cat new - | exits 1 benchgate --max-value time_ms=5
	done
	refuses 'set a budget' benchgate new
}

@test "a value that is negative on both sides names the way to set it aside" {
	echo '{"name":"a","time_s":1,"memory_gb":-0.11}' | tee old >new
	judged 1 joincorr
	gives 'select(.fails) | [.verdict, (.reason | test("--ignore memory_gb"))]' '["inconclusive",true]'
	judged 0 joincorr --ignore memory_gb
}

@test "rates are not summed over parts" {
	printf '{"name":"n","layer":"%s","fps":100,"time_us":10000}\n' a b >old
	exits 0 rollup old
	gives '[.time_us, .fps, .cautions]' '[20000,null,["fps is left out, since it does not add up over parts"]]'
	refuses 'choose another --op' rollup -m fps old
	sed '1s/:100,/:50,/; 2s/:100,/:200,/' old >new
	joincorr old new | rollup | exits 1 benchgate
}

@test "a sweep over a setting is joined setting by setting" {
	row() { printf '{"name":"a","settings":"threads=%s","time_us":%s}\n' "$@"; }
	{ row 1 80; row 8 10; } > old
	{ row 8 20; row 1 80; } > new
	joincorr old new | jq -c '[.settings, .ratio]' > got
	diff got - <<-E
		["threads=1",1]
		["threads=8",2]
	E
}

@test "environments that one commit ran in are series of their own, and authors are not" {
	for i in 1 2 3 4 5 6 7 8 9 10 11 12; do
		for env in a b c; do
			us=100; [[ $env = c && $i -gt 8 ]] && us=200
			printf '{"name":"x","env":"%s","author":"p%d","commit":"c%d","time_us":%d}\n' $env $((i % 2)) $i $us
		done
	done > history
	[ "$(steptest history | jq -r '[.env, .commit, .author] | @tsv')" = $'c\tc9\t' ]
	jq -c 'select(.env == "c") | del(.commit)' history > plain
	[ "$(steptest plain | wc -l)" = 1 ]
}

@test "sides whose cases have other parameters name the migration, which makes them meet" {
	lines '{"name":"fill","time_us":1,"case":"occurrence='{1,2}'","source":"log"}' >old
	lines '{"name":"fill","time_us":1}' >new
	exits 0 joincorr old new
	holds 'all(.cautions[0] | contains("bench2json OLD"))'
	bench2json old | exits 0 joincorr - new
	gives '[.ratio, .cautions]' '[1,null] [null,null]'
	{ jq -c '.commit = "a"' old && jq -c '.commit = "b"' new; } | exits 0 steptest --recent 3
	has err 'bench2json OLD'
}

@test "numbers in rows of a page that make no table fail the run" {
	lines '|name|time_ms|' '|-|-|' '|a|1|' '' '|b|2|' >page.md
	exits 0 bench2json page.md
	holds '.[0].cautions[0] | contains("page.md:5: these rows are not read")'
	gives 'select(.status == "failed") | .name' '"(run)"'
	exits 0 bench2json --format markdown page.md
	gives .name '"a"'
	sed 's/2/two/' page.md | exits 0 bench2json
	gives .name '"a"'
}

@test "a number with the name of a comparison's field is compared like any other" {
	echo 'BenchmarkPack-4 100 50 ns/op 0.5 ratio' | bench2json >old
	echo 'BenchmarkPack-4 100 50 ns/op 0.6 ratio' | bench2json >new
	for compare in joincorr abtest; do
		judged 1 $compare
		gives 'select(.fails) | .metric' '"ratio"'
	done
}

@test "a table beside a harness's output is judged with it" {
	page() { lines '|Step|Memory|' '|-|-|' "|a|$1 MiB|" '' 'BenchmarkPack-4 100 50 ns/op' | bench2json "${@:2}"; }
	page 26 >old
	page 26 | joincorr old | exits 0 benchgate
	page 32 | joincorr old | exits 1 benchgate
	lines '|Name|Stmts|Miss|' '|-|-|-|' '|a|100|5|' '' 'BenchmarkPack-4 100 50 ns/op' | exits 0 bench2json
	gives '.cautions[] | test("--format markdown")' true
	page 26 --format go >out
	gives .name '"BenchmarkPack-4"'
}

@test "a test that failed on both sides names the option that excuses it" {
	lines '{"name":"a","time_us":5,"status":"failed"}' '{"name":"b","time_us":5}' | tee old >new
	judged 1 joincorr
	has out 'the baseline failed too, and --allow-failed'
	judged 0 joincorr --allow-failed
}

@test "errors in a few samples are not lost in the median" {
	printf '{"name":"a","time_ms":10,"errors":%s}\n' 0 0 0 0 0 0 0 0 >old
	printf '{"name":"a","time_ms":10,"errors":%s}\n' 0 2 0 0 1 0 1 0 >new
	judged 1 abtest
	gives 'select(.fails) | [.metric, .baseline, .candidate]' '["errors",0,0.5]'
	cp new old
	judged 0 abtest
	for field in '"timed_out":1' '"success":"0"'; do
		echo "{\"name\":\"a\",\"time_ms\":1,$field}" >new
		judged 1 abtest
		has out '1 failed in the candidate'
	done
}

@test "a test that has only unknown numbers is missed when it goes" {
	lines '{"name":"a","time_us":5}' '{"name":"b","foo":100}' | tee new >old
	lines '{"name":"c","foo":50}' >>old
	for comparer in joincorr abtest; do
		judged 1 $comparer
		gives 'select(.fails) | [.name, .verdict]' '["c","missing"]'
	done
	head -n 1 old >new
	judged 1 joincorr
	judged 1 abtest
}

@test "commits that are listed newest first go by their timestamp" {
	for n in $(seq 12 -1 1); do
		echo "{\"name\":\"a\",\"commit\":\"c$n\",\"timestamp\":$((1700000000 + n)),\"time_us\":$((n > 9 ? 150 : 100))}"
	done >history
	steptest --recent 5 history | exits 1 benchgate
	gives '[.baseline, .candidate]' '[100,150]'
}

@test "a load that was read as a result is named by both comparers" {
	sweep() { lines name,req_per_min,time_ms a,100,5 a,1000,6 a,5000,9 "a,20000,$1" | bench2json; }
	sweep 400 >old
	sweep 480 >new
	refuses 'if "req_per_min" is a parameter, pass --on name,req_per_min' joincorr old new
	refuses '--on name,req_per_min' abtest old new
	joincorr --on name,req_per_min old new | exits 1 benchgate
	exits 0 abtest old old
}
