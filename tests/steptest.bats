#!/usr/bin/env bats
load helpers

# series NAME VALUE...: one record a commit, c0 and on. A value may be followed by more fields.
series() {
	local name=$1 commit=0 value
	shift
	for value; do
		[ "$value" = - ] || echo "{\"name\":\"$name\",\"commit\":\"c$commit\",\"${METRIC:-time_us}\":$value}"
		commit=$((commit + 1))
	done
}

# noisy NAME POINTS LEVEL: LEVEL is jq of the point's number, and gets up to 2% of noise.
noisy() {
	jq -nc --arg name "$1" "range($2) | {name: \$name, commit: \"c\\(.)\",
		time_us: (($3) * (0.98 + 0.04 * ((. + 1) * (. + 7) * 12.9898 | sin * 43758.5453 | . - floor)))}"
}

# gate STATUS [OPTION...]: of the records on stdin.
gate() {
	local status=$1
	shift
	steptest --recent 5 "$@" 2>warnings | exits "$status" benchgate
}

@test "a step has its levels, its commit and the one before" {
	noisy a 60 'if . < 40 then 100 else 120 end' | exits 0 steptest
	gives '[.name, .metric, .better, .shape, .index, .previous_commit, .commit, .n_baseline, .n_candidate]' \
		'["a","time_us","lower","step",40,"c39","c40",40,20]'
	holds '.[0] | (.baseline | near(100; 0.01)) and (.candidate | near(120; 0.01)) and (.ci_high_pct - .ci_low_pct | near(2; 0.5))'
}

@test "spikes and a coarse timer are no steps; a reverted regression is two" {
	{
		noisy spike 60 'if . == 30 or . == 59 then 300 else 100 end'
		series blip 5 5 5 5 5 9 5 5 5 5 5
		series coarse 5 5 6 5 5 5 4 5 5 6 6 5 5 5 4 5 5 5 5 6
		noisy reverted 60 'if . >= 30 and . < 35 then 120 else 100 end'
	} | exits 0 steptest
	gives '[.name, .index]' '["reverted",30] ["reverted",35]'
}

@test "without noise any change shows at once, unless it is under --min-change" {
	series a 100000 100000 100000 100001 >in
	exits 0 steptest in
	gives '[.index, .baseline, .candidate]' '[3,100000,100001]'
	exits 0 steptest --min-change 1 in
	same "$(cat out)" ''
	series a 10 10 10 10 12 11 11 11 0.5 0.5 | exits 0 steptest
	gives '[.index, .candidate]' '[4,12] [5,11] [8,0.5]'
}

@test "a ramp is told from stairs, and from a step on it" {
	{
		noisy ramp 120 '100 + ([([. - 40, 0] | max), 40] | min)'
		noisy stairs 120 '100 + 15 * (. / 30 | floor)'
		noisy both 120 '100 + . / 2 + if . >= 116 then 40 else 0 end'
	} | exits 0 steptest
	gives '[.name, .shape]' '["ramp","ramp"] ["stairs","step"] ["stairs","step"] ["stairs","step"] ["both","ramp"] ["both","step"]'
	holds '.[0] | (.index | near(41; 0.1)) and (.end_index | near(80; 0.05)) and (.change_pct | near(40; 0.05))'
}

@test "the gate fails on a lasting regression, until it has left the window" {
	noisy a 30 100 | gate 0
	noisy a 30 'if . < 28 then 100 else 200 end' | gate 1
	gives '[.verdict, .commit]' '["regression","c28"]'
	noisy a 8 'if . < 6 then 100 else 200 end' | gate 1
	series a 1 1 1 1 2 2 2 2 2 | gate 1
	series a 1 1 1 1 2 2 2 2 2 2 | gate 0
	series a 1 1 1 1 2 2 1 | gate 0
}

@test "one newest point is a spike, unless it is far worse than any spike" {
	noisy a 30 'if . < 29 then 100 else 108 end' | gate 0
	has out 'it counts if it lasts'
	holds '.[0] | .verdict == "pass" and .candidate > 103'
	noisy a 30 'if . < 29 then 100 else 120 end' | gate 1
	noisy a 30 'if . < 29 then 100 else 10 end' | gate 0
	noisy a 30 'if . % 10 < 9 then 100 else 1000 end' | gate 0
	noisy a 31 'if . == 29 then 1000 else 100 end' | gate 0
	noisy a 30 'if . < 29 then 100 else 1000 end' >in
	gate 1 in
	holds '.[0] | .verdict == "inconclusive" and (.unchanged | not) and (.hidden_pct | near(900; 0.05))'
	steptest --recent 5 in | exits 0 benchgate --allow-inconclusive
	echo 'accept: [{commit: c29}]' >known
	gate 0 --known known in
	METRIC=score series a 50 51 49 52 48 50.5 49.5 51.5 5 | gate 1
	METRIC=cycles series a 9001 9003 9002 9000 9003 9001 9002 9000 9900 | gate 1
	noisy a 30 'if . < 26 then 100 elif . < 29 then 120 else 1000 end' | steptest --recent 5 |
		exits 1 benchgate --allow-inconclusive
}

@test "newest points that are all far off are a step, even if they disagree" {
	for ending in 200,1000 1000,300 200,400,800 1000,300,600,200,2000; do
		noisy a $((60 + $(jq -n "[$ending] | length"))) "if . < 60 then 100 else [$ending][. - 60] end" | gate 1
		gives '[.verdict, .commit]' '["regression","c60"]'
	done
}

@test "a slow ramp for the worse adds up, and one for the better hides nothing" {
	noisy a 80 '100 + ([. - 40, 0] | max) / 2' | gate 1
	holds '.[0] | .shape == "ramp" and (.change_pct | near(19.5; 0.1))'
	noisy a 80 '200 - . + if . >= 77 then 30 else 0 end' | gate 1
}

@test "a history that its arms cut into single points is pointed out" {
	series a '1,"arm":"a.json"' '1,"arm":"b.json"' | exits 0 steptest -q
	has err 'each arm has its own series'
}

@test "the gate fails on what failed, fell to zero or vanished in the newest run" {
	noisy steady 13 100 >others
	for ending in 'null,"status":"failed"' '100,"status":"timeout"' '100,"status":"UNKNOWN"' 0 -1 null -; do
		{ cat others && noisy a 12 100 && series a - - - - - - - - - - - - "$ending"; } | gate 1
		gives 'select(.fails) | .name' '"a"'
	done
	METRIC=score series a 50 51 49 52 48 50.5 49.5 51.5 0 | gate 1
	{ series a 1 1 1 1 && series never - - - 'null,"status":"failed","reason":"no board"'; } | gate 1
	has out 'no board'
}

@test "old failures, gaps, newcomers and benchmarks that left long ago pass" {
	{
		series gaps 1 1 - 'null,"status":"failed"' 0 1 null 1 1 1
		series gone 1 1 1 1
		series young - - - - - - - 10 30 20
	} | gate 0
	gives '[.name, .verdict, .points]' '["gaps","pass",6] ["young","new",3]'
	has warnings 'left out 1 series'
}

@test "runs of one commit are one point, and the last logged says whether it failed" {
	for run in 'a 1' 'b 1' 'c 1' 'd 1' 'a 3' 'a 2.5'; do
		echo "{\"time_us\":${run#* }}" | benchlog --commit "${run% *}" history
	done
	exits 0 steptest --points history
	gives '[.commit, .value, .samples]' '["a",2.5,3] ["b",1,1] ["c",1,1] ["d",1,1]'
	echo '{"status":"failed"}' | benchlog --commit d history
	gate 1 history
	echo '{"time_us":1}' | benchlog --commit e history
	echo '{"status":"failed"}' | benchlog --commit e history
	tac history | gate 1
	echo '{"time_us":1}' | benchlog --commit e history
	tac history | gate 0
}

@test "points are ordered by date or by -x, not by line" {
	lines '{"date":"2026-01-04","build":1,"cycles":2}' '{"date":"2026-01-01","build":10,"cycles":1}' \
		'{"date":"2026-01-03","build":9,"cycles":1}' '{"date":"2026-01-02T23:00:00-05:00","build":3,"cycles":1}' >in
	exits 0 steptest in
	gives '[.index, .date, .change_pct]' '[3,"2026-01-04",100]'
	exits 0 steptest -x build in
	gives '[.index, .build, .change_pct]' '[1,3,-50]'
	echo '{"commit":"a","cycles":1}' >>in
	refuses 'in:5: the record has no "date"' steptest in
}

@test "units are converted, a record's directions hold, and a number that moves needs one" {
	{ series a 1500 1500 1500 && METRIC=time_ms series a - - - 1.5 3; } | exits 0 steptest
	gives '[.metric, .index, .candidate]' '["time_us",4,3000]'
	series a 1 1 1 1 | jq -c '.widgets = 4 - (.commit[1:] | tonumber / 3 | floor)' >in
	gate 1 in
	gate 0 --ignore widgets in
	refuses widgets steptest --strict in
	gate 1 --better widgets=higher in
	jq -c '.directions = {widgets: "higher"}' in | gate 1
	METRIC=score series a '1,"score_metric":"fps"'{,,} '9,"score_metric":"tokens_per_sec"' | exits 0 steptest
	has out '"setup_differs":"score_metric differs'
	refuses 'no record has the field "nope"' steptest -y nope in
}

@test "a branch continues the main one, and --branch joins them" {
	{ series a '1,"branch":"main"'{,,,} - 1 && series a - - - - '2,"branch":"topic"'; } >in
	gate 1 in
	gives '[.branch, .verdict, .points]' '["main","pass",5] ["topic","regression",6]'
	has warnings '2 branches'
	grep -v c5 in | gate 1 --branch main,topic
	gate 1 --branch main,topic in
	gives .commit '"c4"'
	refuses 'the branches are: main, topic' steptest --branch master in
}

@test "--known accepts a step but no other, follows renames, and lets a benchmark go" {
	{ series old 1 1 1 1 && series new - - - - 1 2 2 && series dropped 1 1 1 1 1 1; } >in
	gate 1 in
	lines 'rename: [{from: old, to: new}]' 'removed: [{name: drop*}]' >known
	gate 1 --known known in
	gives '[.name, .change_pct]' '["new",100]'
	echo 'accept: [{name: new, metric: time_ms, commit: c5, reason: safer}, {commit: c1}]' >>known
	gate 0 --known known in
	has warnings 'known:3: warning: no step was found'
	series new - - - - - - - 3 | cat in - | gate 1 --known known
	gives '[.change_pct, .commit, .accepted]' '[50,"c7",1]'
	echo 'rename: [{from: {name: old}, to: {name: new}}]' >known
	exits 0 steptest --points --known known in
	holds 'map(select(.name == "new")) | length == 7'
	echo 'accept: [{name: new}]' >known
	refuses 'known:1: an accepted step needs' steptest --known known in
}

@test "--points gives each value with its level, and shows failed runs" {
	series a 1 1 1 'null,"status":"failed"' 2 | exits 0 steptest --points
	gives '[.index, .value, .fitted, .shape // .status]' '[0,1,1,null] [1,1,1,null] [2,1,1,null] [null,null,null,"failed"] [3,2,2,"step"]'
}

@test "extreme values and values about zero are followed" {
	for level in 1e-300 1e300; do
		noisy a 40 "if . < 20 then $level else 2 * $level end" | exits 0 steptest
		gives .index 20
	done
	noisy a 40 'if . < 20 then 100 else 120 end' | jq -c '{commit, offset: (.time_us - 100)}' | exits 0 steptest -y offset
	gives .index 20
}

@test "error rates, on a few simulated series" {
	"$PYTHON" "$TESTS/calibrate/steps.py" 20
}

@test "Tenstorrent's published scores: two regressions are dated" {
	needs_corpus
	exits 0 steptest "$CORPUS/history/tt-metal.ndjson"
	jq -r '"\(.model) \(.hardware) \(.date) \(.change_pct * 10 | round / 10)"' out >steps
	has steps 'Stable Diffusion 1.4 (512x512) n150 2025-04-15 -29.9'
	has steps 'Qwen 2.5 7B (TP=2) n300 (Wormhole) 2025-08-07 -25.2'
}

@test "labelled round-trip times: F1 is at least 0.62" {
	needs_corpus
	jq -r '"{\"name\":\"\(.id)\",\"time_ms\":" + (.values[] | tostring) + "}"' "$CORPUS/history/rtt-labelled.ndjson" | exits 0 steptest
	jq -c '{name: .id, truth: .truth[]}' "$CORPUS/history/rtt-labelled.ndjson" >>out
	# shellcheck disable=SC2016 # for jq
	holds '(group_by(.name) | map([.[].truth | values] as $labels | [.[].index | values] as $found
		| [($labels | map(select(. - $found[] | fabs <= 2)) | unique), ($found | map(select(. - $labels[] | fabs <= 2)) | unique)]
		| map(length) | min) | add) * 2 / length >= 0.62'
}

@test "a new benchmark that is null, or that fails with no status, fails the gate" {
	series a 1 1 1 1 1 1 1 >in
	series b - - - - - - null | cat in - | gate 1
	gives 'select(.name == "b") | [.verdict, .match, .missing_values]' '["missing","candidate_only",1]'
	series b - - - - - - '5,"success":false' | cat in - | gate 1
	gives 'select(.name == "b") | [.candidate_status, .candidate_reason]' '["failed","success is false"]'
	series b null null null null null null null | cat in - | gate 0
}

@test "a known date is a day or a moment in ISO 8601, and nothing else" {
	jq -nc 'range(20) | {name: "a", date: (1772323200 + . * 86400 | todate), cycles: (if . < 15 then 100 else 200 end)}' >nights
	accept() {
		lines accept: "  - date: $1" >known.yaml
		steptest --recent 10 --known known.yaml nights | benchgate
	}
	for date in 2026-03-16 2026-03-16T00:00Z '2026-03-15 19:00:00 -0500'; do exits 0 accept "$date"; done
	for date in 2026-03-15 2026-03-16T00:01Z; do exits 1 accept $date; done
	for date in 16/03/2026 2026-3-16 2026-02-30 2026-03; do
		refuses 'known.yaml:2: "date" must be in ISO 8601' accept $date
		has err "got '$date'"
	done
}

@test "runs of the newest commit are evidence, and the candidate is what they measured" {
	noisy a 30 100 | jq -c '.date = "2026-01-01"' | benchlog -q log
	for verdict in inconclusive inconclusive regression; do
		echo '{"name":"a","time_us":150}' | benchlog --commit slow --date 2026-01-02 log
		gate 1 log
		gives '[.verdict, .candidate, .commit]' "[\"$verdict\",150,\"slow\"]"
	done
	series a 5 5 5 5 '5,"logged":"1"' >exact
	for run in 5,2 5,3 9,4; do echo "{\"name\":\"a\",\"commit\":\"c4\",\"time_us\":${run%,*},\"logged\":\"${run#*,}\"}"; done >>exact
	gate 1 exact
}

@test "a short or young series fails when it is far off" {
	series a 100 101 99 100.5 99.5 300 301 | gate 1
	series a 100 101 99 100.5 99.5 102 101 | steptest -q --recent 5 | exits 0 benchgate --allow-nothing-compared
	series a 100 101 300 302 301 299 303 300 298 301 | steptest --recent 10 | exits 1 benchgate
	gives .commit '"c2"'
}

@test "a gain that is undone fails, and so do small steps that add up since the last accepted one" {
	series a 10 10 10 10 10 10 5 5 5 10 10 | gate 1
	gives '[.verdict, .baseline, .commit]' '["regression",5,"c9"]'
	noisy a 60 'if . > 50 and . < 57 then 50 else 100 end' | steptest --recent 10 | exits 1 benchgate
	series a 100{,,,,,,} 104{,,,,,,} 108{,,} >in
	gate 1 in
	gives '[.creep_pct, .creep_since]' '[8,"c6"]'
	has out '+8.00% in small steps since c6'
	steptest --recent 5 in | exits 0 benchgate --max-regression 9
	echo 'accept: [{commit: c7}]' >known
	gate 0 --known known in
	series a 100{,,,,,,} 150{,,,,,,} 151{,,} | gate 0
}

@test "a step that has gone again passes, and so does a suite that only turns noisy" {
	noisy a 50 'if . >= 42 and . < 48 then 112 else 100 end' | steptest --recent 10 | exits 0 benchgate
	"$PYTHON" -c 'import json, random
draw = random.Random(1)
for night in range(70):
    for name in range(10):
        print(json.dumps({"name": str(name), "commit": f"c{night}", "time_us": draw.gauss(100, 5 if night >= 40 else 0.1)}))' >in
	red=0
	for night in {42..70}; do
		head -n $((night * 10)) in | steptest --recent 10 | benchgate -q >/dev/null || red=$((red + 1))
	done
	[ "$red" -le 1 ]
}

# on HOSTS...: gives the records on stdin these hosts, in turn.
on() {
	jq -cs '$ARGS.positional as $hosts | to_entries[] | .value.host = $hosts[.key % ($hosts | length)] | .value' --args "$@"
}

@test "hosts that recur have their own series; fresh runners and a successor do not" {
	{ series a 1 1 1 1 1 1 2 2 | on small && series a 5{,,,,,,,} | on middle && series a 9{,,,,,,,} | on large; } >in
	gate 1 in
	gives '[.host, .verdict]' '["small","regression"] ["middle","pass"] ["large","pass"]'
	lacks out cautions
	grep -v 'c7.*large' in | gate 1
	gives 'select(.host == "large") | .verdict' '"missing"'
	series a 1 9 1 9 1 9 1 9 1 9 1 | on even odd | gate 0
	series a 1 1 1 1 1 1 2 2 | on r{1..8} | gate 1
	series a 1 1 1 1 2 2 2 2 | on old{,,,} new{,,,} | gate 1
}

@test "a machine's speed is taken out by a reference or a control, and else is one finding" {
	{ noisy a 40 'if . < 36 then 100 else 60 end' && noisy b 40 'if . < 36 then 200 else 100 end' &&
		noisy fixed 40 'if . < 36 then 300 else 150 end'; } >in
	gate 0 in
	gives '[.name, .verdict]' '["(all)","pass"] ["a","pass"] ["b","pass"] ["fixed","pass"]'
	has out 'may be the machine'
	gate 1 --reference 'fix*' in
	holds 'map(select(.fails)) | length == 1 and .[0].name == "a" and (.[0].change_pct | near(20; 0.01))'
	refuses 'matches no benchmark' steptest --reference none in
	jq -c '.arm = .name | .name = "x" | .control = (.arm == "fixed")' in | gate 1
	gives 'select(.fails) | .arm' '"a"'
	jq -c '.time_us = 1e6 / .time_us' in | gate 1
	gives 'select(.fails) | .name' '"(all)"'
	{ cat in && echo '{"name":"new","commit":"c40","time_us":1}'; } | gate 1
	gives 'select(.fails) | [.name, .missing_tests]' '["(all)",3]'
}

@test "in a repository the order is ancestry, also in a shallow clone and in a folder" {
	export GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=a@example.org
	git init -q full && cd full
	for day in 10,1 11,1 12,1 13,1 14,1 11,2; do
		GIT_COMMITTER_DATE="2026-01-${day%,*}T13:00:00Z" git commit -q --allow-empty -m x
		for log in ../file ../folder/; do echo "{\"name\":\"a\",\"cycles\":${day#*,}}" | benchlog $log; done
	done
	gate 1 ../file
	gate 1 ../folder
	steptest -q -x date --recent 5 ../file | jq -e '.newest == 1'
	git clone -q --depth 1 "file://$PWD" ../shallow && cd ../shallow
	gate 1 ../file
}

@test "the report names the commits, newest first, and its lines accept them" {
	{ series 'old \"one\"' 1 1 1 1 3 3 3 && series b 1 1 1 1 1 1 2 && series c 1 1 1 1 1 1 2 &&
		for name in d e f g; do series $name 1{,,,,,,}; done; } >in
	gate 1 in
	json2md out >report
	same "$(grep -E '^(New at|Since)' report)" 'New at c6 (the newest): 2 benchmarks: b, c.
Since c4 (2 commits ago): 1 benchmark: old "one".'
	json2txt out | grep -A3 '^accept:' >known
	sed -n 's/^    //p' report | cmp - known
	gate 0 --known known in
}
