#!/usr/bin/env bats
load helpers

# verdict EXPECTED FIELDS [OPTION...]: of one comparison of cycles, 100 to 100 unless FIELDS say otherwise.
verdict() {
	local status=0
	case $1 in regression | missing | inconclusive) status=1 ;; esac
	jq -nc "{test: \"t\", metric: \"cycles\", baseline: 100, candidate: 100, match: \"both\"} + {$2}" >in
	exits "$status" benchgate --allow-nothing-compared "${@:3}" in
	gives 'if .excused then "excused" else .verdict end' "\"$1\""
}

@test "a reason names the change and the limit, and stderr has one line" {
	verdict regression 'candidate: 107'
	gives .reason '"cycles +7.00%, limit 5%"'
	same "$(cat err)" 'benchgate: FAIL: 1 regression'
}

@test "sizes: worse, better, and exactly at the limit" {
	verdict pass 'candidate: 107' --max-regression 7
	verdict regression 'metric: "time_ms", candidate: 103' --max-regression time_us=2
	verdict pass 'baseline: 0.3, candidate: 0.315'
	verdict regression 'candidate: 105.0001'
	verdict improved 'candidate: 90'
	verdict pass 'candidate: 95'
	verdict regression 'baseline: 0, candidate: 1'
	verdict pass 'baseline: 0, candidate: 0'
	verdict inconclusive 'baseline: -100, candidate: -90'
}

@test "100 to 50 operations a second is a regression" {
	verdict regression 'metric: "ops_per_sec", candidate: 50'
	verdict improved 'metric: "ops_per_sec", baseline: 0'
}

@test "either way, and no known way" {
	verdict regression 'metric: "macs", candidate: 90'
	verdict regression 'metric: "score", better: "higher", candidate: 200' --better score=equal
	verdict inconclusive 'metric: "count", candidate: 200'
	has out 'pass --better count='
}

@test "failures come first, each excused by one switch" {
	for fields in 'candidate_status: "failed", candidate: null' 'candidate_status: "timeout", candidate: null'; do
		verdict regression "$fields"
		verdict excused "$fields" --allow-failed
	done
	for fields in 'baseline_status: "PASS", candidate_status: "UNKNOWN"' 'failed_candidate: 1'; do
		verdict regression "$fields"
		verdict pass "$fields" --allow-failed
		verdict regression "$fields, candidate: 110" --allow-failed
	done
	verdict regression 'match: "candidate_only", baseline: null, candidate_status: "FAIL"'
	verdict pass 'baseline_status: "UNKNOWN", candidate_status: "UNKNOWN"'
	verdict inconclusive 'failed_baseline: 2'
}

@test "a status that is not understood passes only if the baseline has it too" {
	verdict regression 'baseline_status: "done", candidate_status: "OOM"'
	gives .reason '"status OOM (not known to be good), was done"'
	verdict regression 'candidate_status: "FAIL."'
	verdict regression 'baseline_status: 0, candidate_status: 137'
	verdict regression 'baseline_status: false, candidate_status: false'
	verdict pass 'baseline_status: 200, candidate_status: 200'
	verdict regression 'candidate_status: "UNKNOWN"'
	echo '{"metric":"cycles","baseline":1,"ratio":1,"candidate_status":"OOM"}' | geomean | exits 1 benchgate
	for case in 'done 0' 'OOM 1'; do
		printf '{"arm":"%s","status":"%s","cycles":1}\n' a 'done' b 'done' b "${case% *}" | abtest | exits "${case#* }" benchgate
	done
}

@test "missing tests and missing metrics, each excused by its own switch" {
	verdict missing 'match: "baseline_only", candidate: null' --allow-missing-metrics
	verdict excused 'match: "baseline_only", candidate: null' --allow-missing-tests
	verdict excused 'baseline_status: "PASS", candidate_status: "MISSING_LOG", candidate: null' --allow-missing-tests
	verdict missing 'baseline_status: "PASS", candidate_status: "MISSING_LOG", candidate: null' --allow-failed
	verdict missing 'candidate: null' --allow-missing-tests
	verdict excused 'candidate: null' --allow-missing-metrics
	verdict new 'match: "candidate_only", baseline: null'
}

@test "no name in common is exit 1, whatever is excused" {
	echo '{"name":"a","cycles":1}' >old
	echo '{"name":"b","cycles":1}' | joincorr old >in
	exits 1 benchgate in
	exits 1 benchgate --allow-missing-tests in
	has err 'nothing was compared'
}

@test "p_adj outranks p" {
	verdict regression 'candidate: 110, p: 0.01'
	verdict inconclusive 'candidate: 110, p: 0.01, p_adj: 0.2'
	verdict excused 'candidate: 110, p: 0.2' --allow-inconclusive
	verdict pass 'candidate: 80, p: 0.2'
	verdict inconclusive 'candidate: 110, p_adj: 0.03, reject: false'
	verdict regression 'candidate: 110, p_adj: 0.03, reject: false' --alpha 0.05
}

@test "--prove asks the interval" {
	verdict pass 'candidate: 102, p: 0.3, ci_low_pct: -3, ci_high_pct: 7'
	verdict inconclusive 'candidate: 102, p: 0.3, ci_low_pct: -3, ci_high_pct: 7' --prove
	verdict pass 'candidate: 102, p: 0.3, ci_low_pct: -9, ci_high_pct: 4' --prove
	verdict inconclusive 'metric: "fps", p: 0.3, ci_low_pct: -9, ci_high_pct: 4' --prove
	verdict inconclusive 'p: 0.5' --prove
	verdict pass 'p: null' --prove
}

@test "limits by metric, and a misspelt one" {
	verdict regression 'candidate: 103' --max-regression cycles=2 --max-regression 50%
	refuses 'of the metric "cycels"; mend it' benchgate --max-regression cycels=2 in
	refuses 'PCT 0 or more' benchgate --max-regression -1 in
}

@test "a rules file" {
	cat >rules.yaml <<-'END'
		max_regression: 10
		rules:
		  - {metric: cycles, max_regression: 8}
		  - {name: [hot*, "x[1]"], metric: cycles, max_regression: 3%}
		  - {metric: max_error, max_absolute: 0.05}
		  - {metric: macs, max_drift: 0}
		ignore: flaky_*
	END
	verdict pass 'candidate: 107' --rules rules.yaml --allow-unused-rules
	refuses 'rules.yaml:7: this rule matches no comparison' benchgate --rules rules.yaml in
	verdict pass 'metric: "fps", candidate: 91' --rules rules.yaml --allow-unused-rules
	verdict regression 'test: "hotspot", candidate: 104' --rules rules.yaml --allow-unused-rules --max-regression cycles=20
	verdict regression 'test: "x[1]", candidate: 104' --rules rules.yaml --allow-unused-rules
	verdict pass 'metric: "max_error", baseline: 0.15, candidate: 0.2' --rules rules.yaml --allow-unused-rules
	verdict regression 'metric: "max_error", baseline: 0, candidate: 0.06' --rules rules.yaml --allow-unused-rules
	gives .reason '"max_error +0.06, limit 0.05"'
	verdict regression 'metric: "macs", baseline: 1e13, candidate: 9999999999999' --rules rules.yaml --allow-unused-rules
	verdict excused 'test: "flaky_1", candidate_status: "FAIL"' --rules rules.yaml --allow-unused-rules
}

@test "a faulty rules file is refused with its line" {
	printf 'rules:\n  - metric: cycles\n    limit: 3\n' >rules.yaml
	refuses 'rules.yaml:3: unknown key "limit"' benchgate --rules rules.yaml
	printf 'max_regression: 3\nmax_regression: 30\n' >rules.yaml
	refuses 'rules.yaml:2: the key "max_regression" is here twice' benchgate --rules rules.yaml
	echo 'max_regression: 2,5' >rules.yaml
	refuses "must be a number, 0 or more, got '2,5'" benchgate --rules rules.yaml
	printf 'rules:\n\t- x\n' >rules.yaml
	refuses 'the line has a tab' benchgate --rules rules.yaml
}

@test "measurements are not comparisons" {
	refuses 'this is no comparison' benchgate "$DATA/measured.ndjson"
}

@test "a new test whose values are all null is missing, alone and in an aggregate" {
	echo '{"name":"a","time_ms":10}' >old
	lines '{"name":"a","time_ms":10}' '{"name":"b","time_ms":"N/A"}' >broken
	lines '{"name":"a","time_ms":10}' '{"name":"b","time_ms":null,"cycles":5}' '{"name":"c","time_ms":null,"status":"skipped"}' >sound
	for compare in joincorr abtest; do
		$compare old broken >compared
		exits 1 benchgate compared
		gives '[.verdict, .reason]' '["pass","time_ms 0.00%, limit 5%"] ["missing","no time_ms in the candidate"]'
		geomean compared | exits 1 benchgate
		exits 0 benchgate --allow-missing-metrics compared
		$compare old sound | exits 0 benchgate
		$compare broken broken | exits 0 benchgate
	done
}

@test "a rules file that says nothing does not fall back to the default" {
	echo '{"name":"a","metric":"cycles","baseline":100,"candidate":103}' >in
	for text in '' '# max_regression: 1' '{}' 'rules:' '{rules: [], ignore: []}'; do
		echo "$text" >rules.yaml
		refuses 'rules.yaml: no rules in this file' benchgate --max-regression 4 --rules rules.yaml in
	done
	lines 'ignore: [b]' 'max_regression:' >rules.yaml
	refuses 'rules.yaml:2: "max_regression" has no value' benchgate --rules rules.yaml in
	lines 'rules:' '  - name:' '    max_regression: 50' >rules.yaml
	refuses 'rules.yaml:2: "name" has no value' benchgate --rules rules.yaml in
	lines 'max_regression: 1' 'ignore:' 'rules:' >rules.yaml
	exits 1 benchgate --rules rules.yaml in
}
