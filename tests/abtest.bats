#!/usr/bin/env bats
load helpers

# rounds ARM VALUE...: one sample in each round.
rounds() {
	local arm=$1
	shift
	samples "$arm" time_us "$@" | jq -c '.round = input_line_number'
}

@test "ties are handled exactly" {
	{ samples a time_us 9 9 9 9 8 && samples b time_us 5 5 5 5 5; } | exits 0 abtest
	holds '.[0] | (.p | near(2 / 252)) and .method == "mann-whitney" and .baseline == 9 and .candidate == 5'
	{ samples a time_us 10 10 10 11 && samples b time_us 11 12 12 12; } | exits 0 abtest
	holds '.[0].p | near(4 / 70)'
}

@test "the same constant on both sides has a null p" {
	{ samples a time_us 7 7 7 7 7 && samples b time_us 7 7 7 7 7; } | exits 0 abtest
	gives '[.change_pct, .p, .method, .cohens_d]' '[0,null,"exact",null]'
}

@test "three against three cannot reach 0.05, and the gate says inconclusive" {
	{ samples a time_us 1 2 3 && samples b time_us 4 5 6; } | abtest | exits 1 benchgate
	gives '[.p, .verdict, .rounds_needed]' '[0.1,"inconclusive",4]'
	has out '0.05 is out of reach'
}

@test "one sample has a null sd" {
	{ samples a time_us 1 && samples b time_us 4 5; } | exits 0 abtest
	gives '[.sd_baseline, .n_baseline, .n_candidate]' '[null,1,2]'
}

@test "an arm with no usable sample gives nulls and a note, and never passes" {
	{ samples a time_us 1 2 && echo '{"arm":"b","status":"timeout","reason":"slow"}'; } | abtest | exits 1 benchgate
	gives '[.candidate, .p, .failed_candidate, .note, .reason]' '[null,null,1,"no usable sample in the candidate","1 failed in the candidate: slow"]'
	lines '{"arm":"a","status":"failed"}' '{"arm":"b","status":"failed"}' | exits 1 abtest
}

@test "exact cycles are judged by size" {
	{ samples a cycles 50 50 50 && samples b cycles 55 55 55; } | abtest | exits 1 benchgate --prove
	gives '[.metric, .change_pct, .p, .verdict]' '["cycles",10,null,"regression"]'
}

@test "rounds are paired, so that drift cancels" {
	{ rounds a 100 200 400 800 1600 3200 && rounds b 110 221 439 880 1761 3519; } | exits 0 abtest
	gives '[.method, .p, .rounds]' '["sign-flip",0.03125,6]'
	# scipy.stats.ttest_1samp(log(b / a), 0).confidence_interval()
	holds '.[0] | (.ci_low_pct | near(9.788352648296316; 1e-9)) and (.ci_high_pct | near(10.305544913186543; 1e-9)) and .p_mwu > 0.5'
}

@test "five rounds are too few, and it says how many would do" {
	{ rounds a 100 100 100 100 100 && rounds b 150 151 149 150 152; } | exits 0 abtest
	gives '[.p, .rounds_needed]' '[0.0625,6]'
	has out 'out of reach: with 5 rounds'
}

@test "a block counts as its mean or its median, and unpaired rounds are named" {
	{ rounds a 10 10 && rounds b 10 && rounds b 10 && rounds b 40; } >in
	exits 0 abtest in
	gives .candidate 20
	has out 'left out 1 round that only one arm has'
	exits 0 abtest --block median in
	gives .candidate 10
}

@test "baselines before and after are averaged, and their difference is the drift" {
	lines '{"arm":"a","round":1,"position":"before","time_us":100}' '{"arm":"b","round":1,"time_us":210}' \
		'{"arm":"a","round":1,"position":"after","time_us":110}' | exits 0 abtest
	gives '[.ratio, .baseline_drift_pct, .p]' '[2,10,1]'
}

@test "the control is the one named, else the one marked, else control, else the first" {
	{ samples x time_us 1 && samples y time_us 2 && samples z time_us 4; } >in
	exits 0 abtest in
	gives '[.arm, .baseline_arm, .ratio]' '["y","x",2] ["z","x",4]'
	sed 's/"y"/"control"/' in | exits 0 abtest
	gives .ratio '0.5 2'
	sed 's/"z"/&,"control":true/' in >marked
	exits 0 abtest marked
	gives .ratio '0.25 0.5'
	exits 0 abtest --baseline x marked
	gives .ratio '2 4'
	refuses "no arm is named 'w'; the arms are: x, y, z" abtest -b w in
	samples x time_us 1 2 | refuses 'only one arm' abtest
}

@test "each level is set against the control, round by round on request" {
	{ rounds off 10 20 && rounds on 11 22 | jq -c '.level = "1s"' && rounds on 20 60 | jq -c '.level = "1ms"'; } | exits 0 abtest --per-round
	gives '[.arm, .level, .round, .ratio]' '["on","1s",1,1.1] ["on","1s",2,1.1] ["on","1ms",1,2] ["on","1ms",2,3]'
}

@test "an arm that a test lacks is missing" {
	lines '{"name":"p","arm":"a","cycles":1}' '{"name":"p","arm":"b","cycles":1}' '{"name":"q","arm":"a","cycles":1}' | abtest | exits 1 benchgate
	gives '[.name, .arm, .verdict]' '["p","b","pass"] ["q","b","missing"]'
}

@test "two files: arms are set aside, units converted, and rounds not paired" {
	rounds a 1000 2000 3000 >old
	rounds b 4 5 6 | sed s/time_us/time_ms/ >new
	exits 0 abtest old new
	gives '[.metric, .baseline, .candidate, .method, .arm]' '["time_us",2000,5000,"mann-whitney",null]'
	refuses 'need one file' abtest --per-round old new
}

@test "samples with no value are counted" {
	{ samples a time_us 1 2 3 && samples b time_us 1 2 null Infinity && echo '{"arm":"b"}'; } | exits 0 abtest
	gives .n_candidate 2
	has out 'left out 3 samples with no value'
}

@test "samples from one process count as one" {
	for process in 1 2 3; do
		{ samples a time_us "1$process" "1$process.5" && samples b time_us "2$process" "2$process.5"; } | jq -c ".process = $process"
	done | exits 0 abtest
	gives '[.p, .n_baseline]' '[0.1,6]'
}

@test "--arm names the field" {
	bench2json "$DATA/imports/hyperfine.json" >in
	refuses 'name the arms' abtest in
	exits 0 abtest --arm name in
	gives '[.arm, .baseline, .candidate, .failed_candidate]' '["new",150000,300000,1]'
}

@test "autocorrelated samples get a note" {
	mapfile -t ramp < <(seq 100 140)
	{ samples a time_us "${ramp[@]}" && samples b time_us "${ramp[@]}"; } | exits 0 abtest
	has out 'autocorrelated'
}

@test "the description of each arm" {
	{ samples a time_us 1 2 3 4 100 && samples b time_us 2 4 6; } | exits 0 abtest
	gives '[.mean_baseline, .median_baseline, .outliers_baseline, .sd_candidate, .cv_pct_candidate, .shapiro_p_candidate]' '[22,3,1,2,50,1]'
	holds '.[0] | (.p99_baseline | near(96.16)) and (.p99_change_pct | near((5.96 / 96.16 - 1) * 100))'
}

@test "the baseline's metrics are compared, even if the candidate has gained a time" {
	samples a cycles 10 10 >old
	samples b cycles 20 20 | jq -c '.time_us = 1' | exits 0 abtest old -
	gives '[.metric, .ratio]' '["cycles",2]'
	has out 'only the candidate has time_us'
}

@test "what is never negative has no interval below -100%" {
	{ rounds a 1 0 0 0 0 0 && rounds b 0 3 0 0 0 0; } | sed s/time_us/alloc_bytes/ | exits 0 abtest
	gives .ci_low_pct -100
}

@test "tests that each have an arm of their own give one comparison each" {
	seq 300 | awk '{ printf "{\"name\":\"t%d\",\"arm\":\"control\",\"cycles\":1}\n{\"name\":\"t%d\",\"arm\":\"a%d\",\"cycles\":1}\n", $1, $1, $1 }' | exits 0 abtest
	holds 'length == 300 and all(.match == "both")'
}

@test "past a thousand rounds p is the normal approximation" {
	seq 1200 | awk '{ printf "{\"arm\":\"a\",\"round\":%d,\"cycles\":100}\n{\"arm\":\"b\",\"round\":%d,\"cycles\":%d}\n", $1, $1, $1 <= 640 ? 200 : 50 }' | exits 0 abtest
	# 2 * scipy.stats.norm.sf(80 / sqrt(1200))
	holds '.[0] | .method == "sign-flip-normal" and (.p | near(0.020921335337794; 1e-9))'
}

# table_rows ARM NAME,RUN,TIME,QPS...
table_rows() {
	lines 'Name,Run,Time (us),QPS' "${@:2}" >"$1.CSV"
	bench2json --arm "$1" "$1.CSV"
}

@test "runs stay apart if they have names, or are a simulator's" {
	table_rows old a,cold,50,1 a,warm,10,1 >named
	printf '{"test":"a","run":%s,"time_us":%s}\n' 1 50 2 10 >simulated
	for file in named simulated; do
		exits 0 abtest -m time_us $file $file
		holds 'length == 2 and all(.run)'
	done
}

@test "every metric of a table is compared" {
	table_rows before a,1,10,60 >old
	table_rows new a,1,10,30 | exits 0 abtest old -
	gives '[.metric, .ratio]' '["time_us",1] ["qps",0.5]'
	lines '| Name | Time (us) | QPS |' '|-|-|-|' '| a | 10 | 30 |' >page.md
	bench2json page.md >page
	exits 0 abtest page page
	gives .metric '"time_us" "qps"'
}

@test "a new test that failed is reported under a metric that the others have" {
	lines '{"name":"a","cycles":1}' >old
	lines '{"name":"a","cycles":1}' '{"name":"b","status":"failed"}' | exits 0 abtest old -
	gives .metric '"cycles" "cycles"'
}

@test "a history is no candidate, though a baseline may span commits" {
	printf '{"commit":"%s","cycles":%s}\n' a 10 b 11 c 10 d 11 >old
	echo '{"commit":"e","cycles":50}' >newest
	cat old newest | refuses "holds the baseline's commit d" abtest old -
	exits 0 abtest -q old newest
	same "$(cat err)" ''
	sed 's/"e"/"f"/' newest | cat newest - | exits 0 abtest -q old -
	has out 'several commits'
}
