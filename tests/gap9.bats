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
	holds '.[0] | keys_unsorted == ["generated_at", "baseline_path", "candidate_path", "thresholds", "summary", "results"]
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
	same "$(grep -E '^[#*]' out | paste -sd'|')" '# Night \<run\>|**Gate: FAIL**|## Summary|## Thresholds|## Regressions|## All tests'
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
	echo "run_test() { cp '$DATA/logs/ares.log' tests/outputs/\$1/generated/gvsoc_run.log; false; }" >>gap9.conf
	exits 0 "$EXAMPLES/gap9/validate"
	echo 'run_test() { true; }' >>gap9.conf
	exits 1 "$EXAMPLES/gap9/validate"
	has err 'test_1_mlp (MISSING_LOG)'
}
