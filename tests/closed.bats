#!/usr/bin/env bats
# Inputs that must not pass the gate, and rules that must not be misread.
load helpers

# joined OLD NEW: the comparisons of two records' fields, in the file compared.
joined() {
	echo "{\"name\":\"a\",$1}" >old
	echo "{\"name\":\"a\",$2}" | joincorr old >compared
}

@test "a time that is negative or falls to 0 is no measurement, whatever is excused" {
	for value in -1 0; do
		joined '"time_ms":850' "\"time_ms\":$value"
		exits 1 benchgate --allow-missing-metrics --allow-missing-tests --allow-inconclusive compared
		gives '[.verdict, .reason]' "[\"regression\",\"time_ms of $value is no measurement\"]"
		exits 1 benchgate --allow-failed compared
		gives '[.verdict, .excused]' '["missing",true]'
		geomean --skip-invalid compared | exits 1 benchgate --allow-missing-tests --allow-nothing-compared
		{ samples a time_ms 8 9 8 9 && samples b time_ms 8 9 8 "$value"; } | abtest | exits 1 benchgate
		gives '[.invalid_candidate, .n_candidate]' '[1,3]'
	done
	joined '"time_ms":-5' '"time_ms":1'
	exits 1 benchgate compared
	gives .verdict '"inconclusive"'
	joined '"time_us":5,"sys_us":3' '"time_us":5,"sys_us":0'
	exits 0 benchgate compared
	gives .verdict '"pass" "improved"'
}

@test "one quantity in two units in one record is two metrics" {
	joined '"latency_ms":5,"latency_s":1' '"latency_s":9,"latency_ms":5'
	exits 1 benchgate compared
	gives '[.metric, .verdict]' '["latency_ms","pass"] ["latency_s","regression"]'
	echo '{"name":"a","latency_s":9,"latency_ms":5}' | abtest old - | exits 1 benchgate
	gives .ratio '1 9'
}

@test "a file's own word on direction beats the name, and --better beats both" {
	joined '"score":100,"wobble":1,"directions":{"score":"lower","wobble":"lower"}' '"score":120,"wobble":2'
	exits 1 benchgate compared
	gives '[.metric, .better, .verdict]' '["score","lower","regression"] ["wobble","lower","regression"]'
	exits 0 benchgate --better score=higher --better wobble=higher compared
	echo '{"name":"a","score":120,"wobble":1}' | abtest old - | exits 1 benchgate
	joined '"score":100,"directions":{"score":"lower"}' '"score":50,"directions":{"score":"higher"}'
	exits 1 benchgate compared
	echo '{"name":"a","score":1,"directions":{"score":"down"}}' | refuses 'must give each metric lower' joincorr old
}

@test "--strict refuses a number that nothing explains" {
	lines '{"name":"a","time_us":1,"wobble":null,"commit":7,"case":"size=4","size":4}' '{"name":"b","time_us":1,"wobble":2,"commit":7,"case":"size=4","size":4}' >old
	jq -c '.cycles = 5' old >new
	for tool in joincorr abtest; do
		exits 0 "$tool" old new
		has out 'only the candidate has cycles'
		refuses 'what "wobble" is' "$tool" --strict old new
		exits 0 "$tool" --strict --better wobble=lower old old
	done
	exits 0 joincorr --strict --keep wobble old old
}

@test "a failing control, a noisy comparison and a rise from 0 stay red through geomean" {
	{ samples a time_us 5 && samples b time_us 5 5 && yes '{"arm":"a","status":"failed"}' | head -9 || true; } | abtest | geomean | exits 1 benchgate
	gives '[.failed_baseline, .verdict]' '[9,"inconclusive"]'
	{ samples a time_us 70 90 100 110 130 && samples b time_us 71 91 101 111 131; } | abtest >noisy
	geomean noisy | exits 1 benchgate --prove
	gives .hidden_pct "$(jq .ci_high_pct noisy)"
	{ samples a time_us 70 130 && samples b time_us 71 131; } | abtest | geomean | exits 1 benchgate --prove
	lines '{"name":"a","max_error":0}' '{"name":"b","max_error":1}' >old
	sed 's/:0/:5/' old | joincorr old | geomean | exits 1 benchgate --allow-missing-tests --allow-missing-metrics
	gives .verdict '"regression"'
}

@test "an absolute limit is not held against a mean of ratios" {
	echo 'rules: [{metric: time_ms, max_absolute: 5}]' >rules.yaml
	joined '"time_ms":100' '"time_ms":200'
	geomean compared | exits 1 benchgate --rules rules.yaml
}

@test "a candidate whose samples are mostly null, skipped or infinite does not pass" {
	for lost in '"time_us":null' '"time_us":Infinity' '"status":"skipped"' '"cycles":3'; do
		{ samples a time_us 5 5 5 5 && samples b time_us 5 && for _ in 1 2 3; do echo "{\"arm\":\"b\",$lost}"; done; } >in
		abtest in | exits 1 benchgate
		gives '[.verdict, .missing_values]' '["missing",3]'
		abtest in | geomean | exits 1 benchgate --allow-missing-tests
		abtest in | exits 0 benchgate --allow-missing-metrics
		gives .unchanged false
	done
	{ samples a time_us 5 null null && samples b time_us 5 null null; } | abtest | exits 1 benchgate
}

@test "holm says when no test could be significant, and an interval past the limit is not excused" {
	for test in $(seq 30); do
		for value in 100 101 102 103 104 105; do
			printf '{"name":"t%s","arm":"%s","time_us":%s}\n' "$test" a "$value" "$test" b $((test == 7 ? value * 2 : value))
		done
	done | abtest >compared
	exits 0 holm -q compared
	has err 'no test could have been significant'
	mv out corrected
	exits 1 benchgate --allow-inconclusive corrected
	gives 'select(.fails) | .name' '"t7"'
	head -7 compared | exits 0 holm
	lacks err 'no test'
}

@test "a new test that hangs or has no log fails, and so does one whose baseline was cut off" {
	echo '{"test":"a","status":"PASS","cycles":1}' >old
	for status in UNKNOWN MISSING_LOG; do
		{ cat old && echo "{\"test\":\"b\",\"status\":\"$status\",\"cycles\":null}"; } | joincorr old | exits 1 benchgate
		gives .fails 'false true'
	done
	{ cat old && echo '{"test":"b","status":"UNKNOWN","cycles":null}'; } >partial
	{ cat old && echo '{"test":"b","status":"PASS","cycles":300}'; } >new
	joincorr partial new | exits 1 benchgate
	abtest partial new | exits 1 benchgate
	joincorr partial partial | exits 1 benchgate
}

@test "an empty file among several, and a record of nulls, are exit 2" {
	joined '"cycles":1' '"cycles":1'
	: >empty
	echo '{"metric":null,"baseline":null,"candidate":null,"ratio":null,"p":null}' >nulls
	for tool in benchgate geomean rollup; do
		refuses 'empty: no records' "$tool" compared empty
		refuses 'nulls:1: the record has nothing but nulls' "$tool" compared nulls
	done
	refuses 'empty: no records' holm empty nulls
	for tool in joincorr abtest; do
		{ cat old && echo '{"name":null,"cycles":null}'; } | refuses 'nothing but nulls' "$tool" old -
	done
}

@test "a record that merely has tests and a summary is a record" {
	joined '"cycles":1,"tests":[],"summary":"x"' '"cycles":2,"tests":[],"summary":"x"'
	gives .ratio 2 compared
	echo '{"tests":[],"summary":"x"}' | exits 0 json2csv
	has out summary
}

@test "a rule with a floor needs both limits passed, in any unit" {
	echo 'rules: [{metric: time_ms, max_regression: 5, max_absolute: 5}]' >rules.yaml
	printf '{"name":"%s","metric":"time_us","baseline":%s,"candidate":%s}\n' small 2000 3000 large 1000000 1010000 both 50000 60000 |
		exits 1 benchgate --rules rules.yaml
	gives '[.verdict, .limit_pct, .limit_absolute]' '["pass",5,5000] ["pass",5,5000] ["regression",5,5000]'
}

@test "a --better that matches nothing is named even under -q, and is exit 2 under --strict" {
	joined '"cycles":100' '"cycles":101'
	exits 0 benchgate -q --better cycels=lower compared
	has err '"cycels"'
	refuses 'matched nothing' benchgate --strict --better cycels=lower compared
	exits 0 abtest -q --better cycels=lower old old
	has err '"cycels"'
	refuses 'matched nothing' abtest --strict --better cycels=lower old old
}

@test "two rules files both count, and a name with a no-break space matches" {
	printf 'rules: [{name: "a\302\240b", max_regression: 1}]\n' >one.yaml
	echo 'rules: [{name: c, max_regression: 1}]' >two.yaml
	printf '{"name":"%b","metric":"cycles","baseline":100,"candidate":102}\n' 'a\302\240b' c d |
		exits 1 benchgate --strict --rules one.yaml --rules two.yaml
	gives .fails 'true true false'
}

@test "unchanged is said only where the whole interval is within the limit" {
	printf '{"metric":"cycles","baseline":100,"candidate":101,%s}\n' '"p":null' '"p":0.4,"ci_low_pct":-2,"ci_high_pct":4' \
		'"p":0.4,"ci_low_pct":-9,"ci_high_pct":4' '"p":0.4,"ci_low_pct":-2,"ci_high_pct":30' '"p":0.4' '"candidate_status":"skipped"' |
		exits 0 benchgate --allow-missing-metrics
	gives '[.unchanged, .hidden_pct]' '[true,null] [true,4] [false,4] [false,30] [false,null] [false,null]'
}

@test "another score_metric or another processor is noted in the comparison" {
	joined '"score":1,"score_metric":"fps","cycles":1' '"score":1,"score_metric":"images_per_sec","cycles":1'
	gives .setup_differs '"score_metric differs: fps against images_per_sec" null' compared
	echo '{"name":"a","time_us":1,"cpu":"Xeon"}' >old
	for tool in joincorr abtest; do
		sed s/Xeon/EPYC/ old | exits 0 "$tool" old -
		holds '.[0].note | contains("cpu differs: Xeon against EPYC")'
	done
}

@test "a record with no status can show a failure in another field" {
	echo '{"name":"a","time_us":5}' >old
	for sign in '"success":false' '"Passed":"False"' '"exit_code":139' '"error":"out of memory"' '"result":"FAIL"' '"timed_out":true'; do
		echo "{\"name\":\"a\",\"time_us\":5,$sign}" >new
		joincorr old new | exits 1 benchgate
		abtest old new | exits 1 benchgate
		rollup new | joincorr old | exits 1 benchgate
	done
	gives .reason '"status failed: timed_out is true"'
	for sign in '"success":true' '"exit_code":0' '"error":null' '"error":""' '"error":"None"' '"error":"±3%"' '"error":0.5' \
		'"result":false' '"exit_code":1,"status":"ok"'; do
		joined '"time_us":5' "\"time_us\":5,$sign"
		exits 0 benchgate compared
	done
}

@test "numbers inside an object or an array are named as not compared" {
	echo '{"name":"a","time_us":5,"more":{"fps":9},"runs":[1,2],"tags":["v\"1"]}' >old
	for tool in joincorr abtest; do
		exits 0 "$tool" old old
		has out 'left out: more, runs,'
		refuses 'left out: more, runs;' "$tool" --strict old old
	done
}

@test "rounds with no partner are named, and never take most of a candidate's samples away" {
	rounds() { jq -nc "range($2; $3) | {arm: \"$1\", round: ., time_us: (if . < 10 then 100 + . else 900 + . end)}"; }
	{ rounds old 0 10 && rounds new 6 20; } | abtest | exits 1 benchgate
	gives '[.verdict, .method]' '["regression","mann-whitney"]'
	{ rounds old 0 10 && rounds new 0 2; } | exits 0 abtest
	has out 'rounds that only one arm has'
}

@test "a control that is called new, and was chosen only for coming first, is doubted" {
	{ samples runs/new.json time_us 8 9 && samples runs/old.json time_us 4 5; } >both
	exits 0 abtest -q both
	has out "'runs/new.json' is the control"
	exits 0 abtest --baseline runs/new.json both
	lacks out 'is the control'
	tac both | exits 0 abtest
	lacks out 'is the control'
	tac both | jq -c '.control = false' | exits 0 abtest
	has out "'runs/old.json' is the control"
}

@test "a bare ratio counts in a geomean as it would beside a status" {
	lines '{"metric":"cycles","ratio":1.01,"p":0.5}' '{"metric":"cycles","ratio":1.02,"p":0.5}' '{"metric":"cycles","ratio":0.9,"p":null}' \
		'{"metric":"cycles","ratio":2,"baseline":-1,"candidate":-2}' '{"metric":"cycles","ratio":2,"baseline":-1,"candidate":-2}' \
		'{"metric":"cycles","ratio":1,"better":"lower"}' '{"metric":"cycles","ratio":1,"better":"higher"}' >bare
	exits 0 geomean bare
	gives '[.n, .without_interval, .invalid_candidate, .better]' '[5,2,2,"equal"]'
	jq -c '.candidate_status = "ok"' bare | geomean | diff out -
}

@test "the first rule that fits applies, whatever its name starts with" {
	lines 'rules:' '- {name: "t[1]", max_regression: 1}' '- {name: "*x", max_regression: 2}' '- {name: "t*", max_regression: 3}' \
		'- {name: tx, max_regression: 4}' >rules
	printf '{"name":"%s","metric":"cycles","baseline":1,"candidate":1}\n' 't[1]' t1 tx t u | exits 0 benchgate --strict --rules rules
	gives .limit_pct '1 1 2 3 5'
}

@test "a misspelt --on is named, and --stats has a record for a metric that is always null" {
	lines '{"name":"a","cycles":1,"max_error":null}' '{"name":"b","cycles":1,"max_error":null}' >old
	refuses 'no record has the field "nme"' joincorr --on nme old old
	exits 0 joincorr --stats old old
	gives '[.metric, .n, .excluded]' '["cycles",2,0] ["max_error",0,2]'
}

@test "samples per second agree with any work per second, but not with work for each user" {
	joined '"score":1,"score_metric":"images_per_sec"' '"score":1,"score_metric":"samples_per_sec"'
	lacks compared setup_differs
	joined '"score":1,"score_metric":"tokens_per_sec_per_user"' '"score":1,"score_metric":"samples_per_sec_per_user"'
	lacks compared setup_differs
	joined '"score":1,"score_metric":"tokens_per_sec_per_user"' '"score":1,"score_metric":"samples_per_sec"'
	has compared setup_differs
}

@test "rates that halve, and harms and costs that grow, are regressions however they are spelt" {
	for rate in 'Throughput (ops/ms)' ops_per_s mb_s bandwidth_gb_s; do
		joined "\"$rate\":1000" "\"$rate\":500"
		exits 1 benchgate compared
		gives .verdict '"regression"'
	done
	for cost in Errors/s Stalls/cycle us_per_cycle 'Memory (GB)' total_cycles time_sec; do
		joined "\"time_us\":1,\"$cost\":1" "\"time_us\":1,\"$cost\":5"
		exits 1 benchgate compared
		gives .verdict '"pass" "regression"'
	done
}

@test "a dry run measures nothing, and does not pass" {
	devbench -q --dry-run true false >planned
	exits 1 abtest planned
	mv out compared
	exits 1 benchgate --allow-inconclusive --allow-missing-tests --allow-missing-metrics compared
}

@test "an undecided comparison is inconclusive only while its interval reaches past the limit" {
	echo '{"metric":"cycles","baseline":9,"candidate":9,"ci_low_pct":0,"ci_high_pct":30,"undecided":1,"candidate_reason":"one point"}' >one
	exits 1 benchgate one
	gives '[.verdict, .reason]' '["inconclusive","cycles 0.00%, limit 5%; undecided: one point"]'
	exits 0 benchgate --allow-inconclusive one
	exits 0 benchgate --max-regression 40 one
}

@test "seeded: what is red stays red through holm, geomean and rollup" {
	"$PYTHON" "$TESTS/red.py" stays
}

@test "seeded: no fault planted in valid input passes any pipeline" {
	"$PYTHON" "$TESTS/red.py" planted
}
