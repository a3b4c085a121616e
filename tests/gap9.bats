#!/usr/bin/env bats
load helpers

# Makes candidate.json from the sample baseline with a jq edit, then compares.
compare() {
	local status=$1 edit=$2
	shift 2
	jq "$edit" "$EXAMPLES/gap9/sample/baseline.json" >candidate.json
	exits "$status" "$EXAMPLES/gap9/compare" --baseline "$EXAMPLES/gap9/sample/baseline.json" --candidate candidate.json --out result.json "$@"
	gives .summary.gate_passed "$([ "$status" = 0 ] && echo true || echo false)" result.json
}

@test "collect: the JSON shape, CSV, and --strict" {
	cp -r "$EXAMPLES/gap9/sample/." .
	exits 0 "$EXAMPLES/gap9/collect" --out 'new dir/m.json' --csv-out m.csv --strict
	gives '[keys_unsorted, .summary, .tests[0].macs]' '[["generated_at","outputs_dir","tests","summary"],{"total":3,"pass":3,"fail":0,"other":0},1203200]' 'new dir/m.json'
	has m.csv 'test_1_mlp,PASS,408900,1203200,'
	exits 1 "$EXAMPLES/gap9/collect" --tests test_1_mlp test_9 --strict
	gives .summary '{"total":2,"pass":1,"fail":0,"other":1}'
	refuses 'cannot open' "$EXAMPLES/gap9/collect" --outputs-dir absent --out m.csv
	has m.csv test_1_mlp
	no_temporary_files
}

@test "compare: the result's shape" {
	compare 1 '.tests[0].cycles = 441246.6'
	holds '.[0] | keys_unsorted == ["generated_at", "baseline_path", "candidate_path", "thresholds", "summary", "results", "comparisons"]
		and .thresholds.max_cycle_regression_pct == 5 and .thresholds.max_error_increase_abs == 0.05
		and .summary == {total_tests: 3, tests_with_regressions: 1, geomean_macs_per_cycle_ratio: 1,
			geomean_macs_per_cycle_drop_pct: 0, geomean_regression: false, gate_passed: false}' result.json
	holds '.[0].results[0] | .regression and .reasons == ["cycles +7.00%, limit 5%"] and .warnings == []
		and (.baseline | keys == ["cycles", "macs", "macs_per_cycle", "max_error", "status"])
		and (.deltas | (.cycle_regression_pct | near(7)) and .max_error_delta == 0 and .is_hotspot == false)' result.json
}

@test "compare: each limit" {
	compare 0 '.tests[0].cycles *= 1.04'
	compare 1 '.tests[0].cycles *= 1.04' --hotspot-tests test_1_mlp test_2_resnet8
	compare 0 '.tests[0].cycles *= 1.2' --max-cycle-regression-pct=25
	compare 1 '.tests[0].macs -= 1'
	compare 1 '.tests[0].macs_per_cycle *= 0.94'
	compare 0 '.tests[0].max_error += 0.05'
	compare 1 '.tests[0].max_error += 0.06'
	compare 1 '.tests[].macs_per_cycle *= 0.96'
	gives '.summary | [.tests_with_regressions, .geomean_regression]' '[0,true]' result.json
	refuses 'must be a number' "$EXAMPLES/gap9/compare" --baseline candidate.json --candidate candidate.json --max-macs-drift-pct lots
}

@test "compare: each switch is enough alone, and a new test that fails does not pass" {
	for case in 'del(.tests[0])@--allow-missing-candidate' '.tests[0] |= {test, status: "MISSING_LOG"}@--allow-missing-candidate' \
		'.tests[0].status = "FAIL"@--ignore-baseline-status' '.tests[0].cycles = null@--allow-missing-metrics'; do
		compare 1 "${case%@*}"
		compare 0 "${case%@*}" "${case#*@}"
		holds '.[0].results[0].warnings != []' result.json
	done
	compare 1 '.tests += [{test: "test_new", status: "FAIL"}]'
	compare 0 '.tests += [{test: "test_new", status: "PASS", cycles: 5}]'
}

@test "report: the gate first, then the regressions with reasons" {
	compare 1 '.tests[0].cycles *= 2'
	exits 0 "$EXAMPLES/gap9/report" --compare-json result.json --title 'Night <run>'
	same "$(grep -E '^[#*]' out | paste -sd'|')" '# Night \<run\>|**Gate: FAIL**|## Regressions|## Summary|## Thresholds|## All tests'
	has out '| test_1_mlp | cycles +100.00%, limit 5% |'
	refuses 'is this from gap9-compare' "$EXAMPLES/gap9/report" --compare-json candidate.json
}

@test "validate: a tier against a baseline of all tiers" {
	cp -r "$EXAMPLES/gap9/sample/." .
	exits 0 "$EXAMPLES/gap9/validate" --tier 0 --skip-run --baseline-metrics baseline.json --require-compare
	gives .summary.total_tests 1 tests/outputs/_refactor_validation/compare.json
	sed -i s/9,433,610/9,700,000/ tests/outputs/test_3_transformer/generated/gvsoc_run.log
	exits 1 "$EXAMPLES/gap9/validate" --tier 2 --skip-run --baseline-metrics baseline.json
	has tests/outputs/_refactor_validation/report.md 'limit 3%'
	refuses 'there is no baseline' "$EXAMPLES/gap9/validate" --skip-run --require-compare
}

@test "validate: the log decides, and an old log does not stand in for a run" {
	cp -r "$EXAMPLES/gap9/sample/." .
	echo "run_test() { false; cp '$DATA/logs/ares.log' tests/outputs/\$1/generated/gvsoc_run.log; false; }" >>gap9.conf
	exits 0 "$EXAMPLES/gap9/validate"
	echo 'run_test() { true; }' >>gap9.conf
	exits 1 "$EXAMPLES/gap9/validate"
	has err 'test_1_mlp (MISSING_LOG)'
}

@test "compare: a new test whose log hangs or is missing fails, and so does the report" {
	for status_word in UNKNOWN MISSING_LOG; do
		compare 1 ".tests += [{test: \"test_new\", status: \"$status_word\"}]"
		exits 0 "$EXAMPLES/gap9/report" --compare-json result.json
		has out '**Gate: FAIL**'
		grep -q "^| test_new .*$status_word" out
	done
}

@test "compare: a baseline from a cut-off log does not let that test slow down" {
	cp -r "$EXAMPLES/gap9/sample/." .
	log=tests/outputs/test_1_mlp/generated/gvsoc_run.log
	sed s/408,900/1,226,700/ $log >slower && sed -i '/Total/,$d' $log
	"$EXAMPLES/gap9/collect" --out cut.json
	mv slower $log
	"$EXAMPLES/gap9/collect" --out slow.json
	exits 1 "$EXAMPLES/gap9/compare" --baseline cut.json --candidate slow.json
}

@test "compare: every name of a list counts, however it is written, and one that matches nothing is named" {
	compare 1 '.tests[].cycles *= 1.04' --hotspot-tests 'test_1_mlp, test_9' --hotspot-tests 'test_2_resnet8,test_8 test_3_transformer' --allow-unused-rules
	gives .summary.tests_with_regressions 3 result.json
	refuses test_9 "$EXAMPLES/gap9/compare" --baseline candidate.json --candidate candidate.json --hotspot-tests test_9
}

@test "a run that breaks leaves no earlier result, and an input is never the output" {
	compare 0 .
	"$EXAMPLES/gap9/report" --compare-json result.json --out report.md
	refuses absent.json "$EXAMPLES/gap9/compare" --baseline absent.json --candidate candidate.json --out result.json
	refuses result.json "$EXAMPLES/gap9/report" --compare-json result.json --out report.md
	same "$(ls)" "$(lines candidate.json err out)"
	refuses 'is an input' "$EXAMPLES/gap9/compare" --baseline candidate.json --candidate candidate.json --out ./candidate.json
	gives '.tests | length' 3 candidate.json
}

@test "integers past 2^53 keep every digit, in a folder named -x" {
	mkdir -p ./-x/test_big/generated
	lines 'CL: Total cluster cycles: 9,007,199,254,740,993' 'Test PASSED' >./-x/test_big/generated/gvsoc_run.log
	"$EXAMPLES/gap9/collect" --outputs-dir -x --out -b.json
	exits 0 "$EXAMPLES/gap9/validate" --skip-run --outputs-dir -x --baseline-metrics -b.json
	for file in metrics.json metrics.csv compare.json report.md; do
		has "./-x/_refactor_validation/$file" 9007199254740993
		lacks "./-x/_refactor_validation/$file" 9007199254740992
	done
}

@test "failed layer checksums under a final Ok are in the comparison and the report" {
	mkdir old new
	cp "$DATA/logs/dory-old.log" new/net.log
	grep -v Failed new/net.log >old/net.log
	for side in old new; do "$EXAMPLES/gap9/collect" --outputs-dir $side --out $side.json; done
	exits 1 "$EXAMPLES/gap9/compare" --baseline old.json --candidate new.json
	gives '.results[0] | [.baseline.checksum_failures, .candidate.checksum_failures]' '[0,1]'
	"$EXAMPLES/gap9/compare" --baseline new.json --candidate new.json --out same.json
	exits 0 "$EXAMPLES/gap9/report" --compare-json same.json
	grep -q '1 layer checksums\? failed' out
}

@test "the report leads with the layers that explain a regression, and the run is logged" {
	cp -r "$EXAMPLES/gap9/sample/." .
	"$EXAMPLES/gap9/collect" --layers --out frozen.json
	sed -i 's/total=526023 compute=420818 dma_load=65752/total=826023 compute=420818 dma_load=365752/
		s/total=1052047 compute=841637/total=1152047 compute=941637/; s/2,630,118/3,030,118/' tests/outputs/test_2*/generated/*.log
	exits 1 "$EXAMPLES/gap9/validate" --tier 1 --skip-run --baseline-metrics frozen.json --html r.html --history h --commit c1
	same "$(sed -n '/^## Layers/,/^## Summary/p' tests/outputs/_refactor_validation/report.md | grep '^| test' | tr -d ' ')" \
		"$(lines '|test_2_resnet8|block2|526023|826023|300000|75%|0|300000|0|' '|test_2_resnet8|conv1|1052047|1152047|100000|25%|100000|0|0|')"
	has r.html FAIL
	has r.html block2
	gives '[.commit, .cycles]' '["c1",408900] ["c1",3030118] ["c1",9433610]' h
}

@test "validate: the report does not say PASS while a test does not pass" {
	cp -r "$EXAMPLES/gap9/sample/." .
	echo 'Test FAILED' >>tests/outputs/test_1_mlp/generated/gvsoc_run.log
	echo 'compare_options=--ignore-baseline-status' >>gap9.conf
	exits 1 "$EXAMPLES/gap9/validate" --skip-run --baseline-metrics baseline.json
	has tests/outputs/_refactor_validation/report.md '**Gate: FAIL**'
}

@test "collect --update merges the chosen tests, records the commit, and refuses one that did not pass" {
	cp -r "$EXAMPLES/gap9/sample/." .
	jq '.owner = "me" | del(.tests[2])' baseline.json >frozen.json
	git init -q . && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m first
	exits 0 "$EXAMPLES/gap9/collect" --tests test_3_transformer,test_1_mlp --update frozen.json
	head=$(git rev-parse HEAD)
	gives '.owner, .summary.total, (.tests[] | [.cycles, .commit])' \
		"\"me\" 3 [408900,\"$head\"] [2871450,null] [9433610,\"$head\"]" frozen.json
	cp frozen.json before
	echo 'Test FAILED' >>tests/outputs/test_2_resnet8/generated/gvsoc_run.log
	refuses 'test_2_resnet8 (FAIL)' "$EXAMPLES/gap9/collect" --update frozen.json
	refuses 'test_9 (MISSING_TEST_DIR)' "$EXAMPLES/gap9/collect" --tests test_9 --update frozen.json
	cmp before frozen.json
}

@test "the published DORY logs of two dates" {
	needs_corpus
	for day in 06 23; do "$EXAMPLES/gap9/collect" --layers --outputs-dir "$CORPUS/gvsoc/dory/2021-04-$day" --out $day.json; done
	exits 1 "$EXAMPLES/gap9/compare" --baseline 23.json --candidate 06.json --out result.json
	holds '.[0] | (.summary.geomean_macs_per_cycle_ratio | near(1 / 1.018534; 1e-6)) and (.summary.geomean_regression | not)
		and [.results[] | select(.deltas.cycle_regression_pct > 5 and .regression).test] == ["MobilenetV1", "MobilenetV2"]' result.json
	exits 0 "$EXAMPLES/gap9/report" --compare-json result.json
	has out '132 layer checksums failed'
}

@test "messages name no temporary file, and a history that is refused leaves no record on stdout" {
	refuses nothing "$EXAMPLES/gap9/compare" --baseline "$EXAMPLES/gap9/sample/baseline.json" \
		--candidate "$EXAMPLES/gap9/sample/baseline.json" --hotspot-tests nothing
	lacks err "$TMPDIR"
	cp -r "$EXAMPLES/gap9/sample/." .
	echo '{"tests":[{"test":"other","status":"PASS","cycles":1}],"summary":{}}' >other.json
	refuses 'none of the tests of tier 0' "$EXAMPLES/gap9/validate" --skip-run --baseline-metrics other.json
	exits 2 "$EXAMPLES/gap9/validate" --skip-run --history other.json/history --commit c1
	same "$(cat out)" ''
}

@test "compare fails when cycles come from different counters, but knows the ARES scripts' words for them" {
	compare 1 '.tests[1].cycles_source = "perf_total_cycles"'
	compare 0 '.tests[0].cycles_source = "cluster_cycles" | .tests[1].cycles_source = "perf_total_cycles"' --allow-different-setup
	gives '[.results[].warnings | length]' '[0,1,0]' result.json
}

@test "an edited tree is refused before the tests run, and what they rewrite is no edit" {
	cp -r "$EXAMPLES/gap9/sample/." .
	echo "run_test() { touch ran; cp '$DATA/logs/ares.log' tests/outputs/\$1/generated/gvsoc_run.log; }" >>gap9.conf
	git init -q . && git add . && git -c user.name=a -c user.email=a@example.com commit -qm first
	exits 0 "$EXAMPLES/gap9/validate" --history history
	rm ran
	refuses --commit "$EXAMPLES/gap9/validate" --history history
	[ ! -e ran ]
	exits 0 "$EXAMPLES/gap9/validate" --history history --commit trial
	gives .commit "\"$(git rev-parse HEAD)\" \"trial\"" history
	exits 0 "$EXAMPLES/gap9/collect" --tests test_1_mlp --update baseline.json
	gives '.tests[0].commit' null baseline.json
	GIT_TEST_ASSUME_DIFFERENT_OWNER=1 refuses safe.directory "$EXAMPLES/gap9/collect" --update baseline.json
}
