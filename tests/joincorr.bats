#!/usr/bin/env bats
load helpers

@test "a comparison has the documented form" {
	echo '{"test":"mlp","cycles":1000}' >old
	echo '{"test":"mlp","cycles":1070}' | exits 0 joincorr old
	same "$(cat out)" '{"test":"mlp","metric":"cycles","better":"lower","baseline":1000,"candidate":1070,"ratio":1.07,"change_pct":7.000000000000001,"match":"both"}'
}

@test "the join is full outer, in the baseline's order" {
	lines '{"name":"a","fps":1}' '{"name":"b","fps":2}' >old
	lines '{"name":"c","fps":3}' '{"name":"b","fps":4}' | exits 0 joincorr old
	gives '[.name, .match, .ratio]' '["a","baseline_only",null] ["b","both",2] ["c","candidate_only",null]'
}

@test "1000 us against 2 ms is +100%" {
	echo '{"name":"a","time_us":1000}' >old
	echo '{"name":"a","time_ms":2}' | exits 0 joincorr old
	gives '[.metric, .candidate, .change_pct]' '["time_us",2000,100]'
}

@test "one name in two packages is two comparisons" {
	lines '{"name":"X","package":"p","time_us":1}' '{"name":"X","package":"q","time_us":2}' >old
	exits 0 joincorr old old
	gives '[.package, .baseline]' '["p",1] ["q",2]'
}

@test "a repeated key is an error with both lines, unless --dup says what to do" {
	lines '{"name":"X","cycles":4}' '' '{"name":"X","cycles":1}' '{"name":"X","cycles":10}' >old
	echo '{"name":"X","cycles":1}' >new
	refuses 'old:3: the key (name=X) is also on line 1' joincorr old new
	for choice in first=4 last=10 min=1 mean=5 median=4; do
		exits 0 joincorr --dup "${choice%=*}" old new
		gives .baseline "${choice#*=}"
		has err '2 repeated keys'
	done
}

@test "--dup mean does not hide a failure among the repeats" {
	echo '{"name":"X","cycles":1}' >old
	lines '{"name":"X","status":"failed","reason":"boom"}' '{"name":"X","status":"ok","cycles":1}' | exits 0 joincorr --dup mean old
	gives '[.candidate, .candidate_status, .candidate_reason]' '[1,"failed","boom"]'
}

@test '8, 8.0 and "8" are one key, but "1.10" and "1.1" are two' {
	lines '{"name":"\u0061","batch":8,"fps":1}' '{"name":"b","batch":"8","fps":1}' '{"name":"1.10","batch":1,"fps":1}' >old
	lines '{"name":"a","batch":8.0,"fps":1}' '{"name":"b","batch":8e0,"fps":1}' '{"name":"1.1","batch":1,"fps":1}' | exits 0 joincorr old
	gives '[.batch, .match]' '[8,"both"] ["8","both"] [1,"baseline_only"] [1,"candidate_only"]'
}

@test "a field that one side lacks leaves the key, with a word" {
	echo '{"model":"m","section":"s","score":1}' >old
	echo '{"model":"m","score":2}' | exits 0 joincorr old
	has out 'only the baseline has \"section\"'
	gives '[.section, .ratio]' '["s",2]'
	echo '{"test":"m","score":2}' | refuses 'no identity field in common' joincorr old
}

@test "zero baselines" {
	lines '{"name":"a","max_error":0}' '{"name":"b","max_error":0}' >old
	lines '{"name":"a","max_error":0}' '{"name":"b","max_error":1}' | exits 0 joincorr old
	gives '[.ratio, .change_pct, .note]' '[1,0,null] [null,null,"the baseline is 0, so there is no ratio"]'
}

@test "names give direction, and only known metrics are compared unasked" {
	echo '{"name":"a","ops_per_sec_ms":1,"macs":1,"sec_per_image":1,"size_kb":1,"target_fps":1,"count":1}' >old
	exits 0 joincorr old old
	gives '[.metric, .better]' '["ops_per_sec_ms","higher"] ["macs","equal"] ["sec_per_image","lower"] ["size_kb","lower"]'
	exits 0 joincorr -m target_fps=macs -m count --better count=higher old old
	gives '[.metric, .better]' '["target_fps","higher"] ["count","higher"]'
	echo '{"name":"a","count":1}' >old
	refuses 'no field is a known metric' joincorr old old
}

@test "a skipped simulation is both, with its reason" {
	echo '{"model":"m","score":1}' >old
	echo '{"model":"m","status":"skipped","reason":"no workload"}' | exits 0 joincorr -m score old
	gives '[.match, .candidate, .candidate_status, .candidate_reason]' '["both",null,"skipped","no workload"]'
}

@test "a new test that failed before it measured anything still gets a record" {
	echo '{"test":"a","cycles":1}' >old
	lines '{"test":"a","cycles":1}' '{"test":"b","status":"FAIL"}' | joincorr old | exits 1 benchgate
	gives .verdict '"pass" "regression"'
}

@test "--on and --keep" {
	echo '{"id":7,"name":"x","note":"old","host":"a","cycles":1}' >old
	echo '{"id":7,"name":"y","host":"b","cycles":1}' | exits 0 joincorr --on id --keep host,candidate_host,note old
	gives '[.id, .name, .host, .candidate_host, .input_note, .match]' '[7,null,"a","b","old","both"]'
}

@test "a comparison says that it mixes cycle sources" {
	echo '{"test":"a","cycles":1,"cycles_source":"cluster"}' >old
	echo '{"test":"a","cycles":1,"cycles_source":"total"}' | exits 0 joincorr old
	has out 'cycles_source differs: cluster against total'
}

@test "--stats" {
	lines '{"name":"a","score":1}' '{"name":"b","score":2}' '{"name":"c","score":4}' '{"name":"d","score":9}' >old
	lines '{"name":"a","score":2}' '{"name":"b","score":8}' '{"name":"c","score":4}' | exits 0 joincorr --stats old
	gives '[.n, .baseline_only, .candidate_only, .geomean]' '[3,1,0,2]'
	holds '.[0] | (.mape_pct | near(400 / 3)) and (.pearson | near(0.5)) and (.spearman | near(0.5)) and (.kendall | near(1 / 3))'
}

@test "a frozen GAP9 metrics file is a baseline as it is" {
	gvsoc2json "$EXAMPLES/gap9/sample/tests/outputs" | exits 0 joincorr -m cycles "$EXAMPLES/gap9/sample/baseline.json"
	gives '[.baseline, .candidate]' '[412380,408900] [2871450,2630118] [9340211,9433610]'
}

@test "two stdins are refused" {
	refuses 'only one side' joincorr -
}

@test "repeats do not hide an unknown status behind the baseline's own" {
	echo '{"name":"a","status":"done","cycles":1}' >baseline
	for order in 'done OOM' 'OOM done'; do
		printf '{"name":"a","status":"%s","cycles":1}\n' "${order% *}" "${order#* }" | exits 0 joincorr --dup mean baseline
		gives .candidate_status '"mixed"'
	done
}

@test "--dup best takes the best run of a cost and of a rate" {
	printf '{"name":"a","time_us":%s,"fps":%s}\n' 5 100 9 50 >old
	exits 0 joincorr --dup best old old
	gives .baseline '5 100'
	exits 0 joincorr --dup max old old
	gives .baseline '9 100'
	refuses 'nothing says whether' joincorr --dup best --better fps=equal old old
}

@test "repeats do not hide a null, an impossible value or a failing baseline" {
	echo '{"name":"a","time_us":5}' >one
	for value in null 0 -1; do
		{ cat one && sed "s/5/$value/" one; } | joincorr --dup max one | exits 1 benchgate
	done
	{ cat one && echo '{"name":"a","status":"failed"}'; } | joincorr --dup mean - one | exits 1 benchgate
	cat one one | joincorr --dup mean one | exits 0 benchgate
}

@test "a baseline with no arms meets each arm of the candidate" {
	printf '{"model":"%s","score":%s}\n' m 10 n 20 >old
	printf '{"model":"%s","arm":"%s","score":%s}\n' m x 20 n x 10 m y 10 >new
	exits 0 joincorr old new
	gives '[.model, .arm, .ratio, .match]' '["m","x",2,"both"] ["m","y",1,"both"] ["n","x",0.5,"both"] ["n","y",null,"baseline_only"]'
	exits 0 joincorr --stats old new
	gives '[.arm, .n, .baseline_only, .geomean, .error_factor]' '["x",2,0,1,2] ["y",1,1,1,1]'
	printf '{"model":"%s","arm":"%s","score":%s}\n' m x 20 n y 10 | exits 0 joincorr old
	gives .match '"both" "both"'
}

@test "error_factor gates a simulator that has become far too slow, and one that lost a row" {
	printf '{"model":"%s","score":100}\n' m n >hardware
	printf '{"model":"%s","score":%s}\n' m 212 n 50 | joincorr --stats hardware >before
	printf '{"model":"%s","score":%s}\n' m 1 n 50 | joincorr --stats hardware | joincorr before | exits 1 benchgate
	gives '[.metric, .verdict]' '["error_factor","regression"] ["mape_pct","improved"]'
	echo '{"model":"n","score":50}' | joincorr --stats hardware | joincorr before | exits 1 benchgate
	gives .verdict '"missing" "missing"'
	printf '{"model":"%s","score":%s}\n' m 400 n 50 | exits 0 joincorr --stats --by model hardware
	gives '[.model, .error_factor]' '["m",4] ["n",2]'
}

@test "--explain gives each row's share of the deltas" {
	printf '{"layer":"%s","cycles":%s}\n' a 100 b 100 c 100 gone 7 >old
	printf '{"layer":"%s","cycles":%s}\n' a 130 b 90 c 100 | exits 0 joincorr --explain old
	gives '[.delta, .share_pct]' '[30,75] [-10,25] [0,0] [null,null]'
}

@test "fields are found in a wide record as in a narrow one" {
	jq -nc '[range(200) | {"m\(.)_us": 1}] | add + {" Name": "a", STATUS: "ok"}' >old
	jq -c '.m199_us = 2 | .STATUS = "PASS"' old | exits 0 joincorr old
	holds 'length == 200 and (.[199] | [.name, .ratio, .candidate_status] == ["a", 2, "PASS"])'
}

@test "a baseline with no identity meets the candidate's one row" {
	echo '{"cycles":10}' >old
	echo '{"name":"a","cycles":12}' | exits 0 joincorr old
	gives '[.name, .ratio]' '["a",1.2]'
	printf '{"name":"%s","cycles":12}\n' a b | refuses 'is also on line 1' joincorr old
}

@test "a table that has not been imported is sent to bench2json" {
	lines Name,Cycles a,1 >old.csv
	refuses 'bench2json makes records' joincorr old.csv old.csv
}

@test "two columns of one table are compared, and neither is said to be left out" {
	echo '{"name":"a","measured_cycles":10,"predicted_cycles":12}' >table
	exits 0 joincorr --strict -m measured_cycles=predicted_cycles table table
	gives .ratio 1.2
}

@test "--stats: the figures of papers, with crashes and zeros counted against the simulator" {
	printf '{"name":"%s","cycles":%s}\n' a 100 b 200 c 400 d 50 e 0 >hardware
	printf '{"name":"%s","cycles":%s}\n' a 110 b 150 c 440 d 100 e 30 >unfounded
	exits 0 joincorr --stats hardware unfounded
	# scipy.stats.pearsonr of all five rows; 180 / 750; and t.ppf(0.975, 3) on the sizes of the log ratios
	holds '.[0] | .within_10_pct == 50 and .worst_factor == null and .broken_rows == ["name=e"] and (.aggregate_error_pct | near(24)) and
		(.pearson_raw | near(0.968628; 1e-4)) and .error_factor_low == 1 and (.error_factor_high | near(5.146380; 1e-5))'
	mv out from-zero
	sed 's/:30}/:0}/' unfounded >good
	joincorr --stats hardware good >before
	sign_off() { benchgate --max-value mape_pct=50 --max-value worst_factor=2 "$@"; }
	exits 0 sign_off before
	sed 's/100}/0}/' good | exits 0 joincorr --stats hardware
	gives '[.n, .invalid_candidate, .error_factor, .worst_factor, (.mape_pct | round)]' '[4,1,null,null,36]'
	mv out zero
	sed '/"d"/s/}/,"status":"crashed"}/' good | exits 0 joincorr --stats hardware
	gives '[.n, .failed_candidate, .baseline_only, .within_10_pct]' '[3,1,1,50]'
	mv out crashed
	for broken in zero from-zero crashed; do
		exits 1 sign_off --allow-missing-tests --allow-missing-metrics $broken
		joincorr -m mape_pct before $broken | exits 1 benchgate --allow-missing-tests
	done
	for same in crashed zero; do joincorr $same $same | exits 0 benchgate; done
	sed '/"b"/s/}/,"status":"crashed"}/' good | joincorr --stats hardware | joincorr crashed | exits 1 benchgate --max-regression 99
	sed 's/100}/0}/; s/150}/20}/' good | joincorr --stats hardware | joincorr -m nonzero_error_factor zero | exits 1 benchgate
	joincorr -m error_factor,mape_pct zero zero | exits 1 benchgate
	grep -v '"d"' good | joincorr --stats hardware >absent
	exits 1 sign_off absent
	exits 0 sign_off --allow-missing-tests absent
	json2md out | grep -F "2 excused"
	exits 1 sign_off --allow-missing-tests --max-value mape=99 absent
	sign_off before | json2md | grep -F "2 within budget"
}

@test "--stats names each simulator, whether it is a column or a field" {
	printf '{"name":"%s","hw_cycles":100,"a_cycles":110,"b_cycles":%s}\n' x 200 y 50 >table
	exits 0 joincorr --stats -m hw_cycles=a_cycles -m hw_cycles=b_cycles table table
	gives '[.simulator, .worst_factor]' '["a_cycles",1.1] ["b_cycles",2]'
	mv out stats
	joincorr stats stats | exits 0 benchgate
	joincorr -m hw_cycles=a_cycles -m hw_cycles=b_cycles table table | exits 0 json2md
	has out '(b_cycles, hw_cycles): error factor 2.00×'
	echo '{"name":"x","cycles":100}' >hardware
	printf '{"name":"x","simulator":"%s","cycles":%s}\n' a 150 b 25 | exits 0 joincorr --stats hardware
	gives '[.simulator, .error_factor]' '["a",1.5] ["b",4]'
}

@test "--choose says whether a simulator picks the design that the hardware does, and at what loss" {
	lines model,hardware,cores,real_ms,good_ms,flat_ms m,small,4,30,9,1 m,big,8,20,8,1 n,small,4,10,1,1 n,big,8,11,2,1 \
		lone,big,8,1,1,1 | bench2json >table
	exits 0 joincorr --stats --choose hardware -m real_ms=good_ms -m real_ms=flat_ms table table
	gives '[.choices, .right_choices, (.regret_pct | round)]' '[2,2,0] [2,0,30]'
	gives '.wrong_choices[] | [.workload, .chosen, .best, (.regret_pct | round)]' '["model=m","small","big",50] ["model=n","big","small",10]'
	json2md out | grep -E '^\| model=m +\| +50% \| small +\| big'
	printf '{"model":"m","batch":%s,"score":%s}\n' 1 80 2 100 >hardware
	lines '{"model":"m","batch":1,"score":1}' '{"model":"m","batch":2,"status":"failed"}' | exits 0 joincorr --stats --choose batch hardware
	gives '[.right_choices, (.regret_pct | round)]' '[0,20]'
	refuses 'no workload has two values' joincorr --stats --choose model hardware hardware
}
