#!/usr/bin/env bats
# The rules are tested on made-up samples, whose answers are known; `make bench` runs the real study.
load helpers

# study LIGHT FULL DRIFT: jq expressions for each mode's cost in percent at the interval .ms, and full mode's drift.
study() {
	mkdir -p results
	jq -nc "range(1; 17) as \$round | ({arm: \"none\", control: true, cost: 0},
		({ms: (100, 10, 1)} | .level = \"\\(.ms)ms\" | (.arm = \"mmio-only\" | .cost = $1), (.arm = \"full\" | .cost = $2)))
		| {name: \"w\", section: \"single\", arm, level, control, round: \$round, status: \"ok\",
		   time_us: (1000 + 10 * .cost + (\$round * (.ms // 7) * (.arm | length) | sin))}" >results/samples_reduced_single.ndjson
	jq -nc "(\"none\", \"full\") as \$arm | range(500)
		| {name: \"w\", arm: \$arm, status: \"ok\", time_us: (1000 + . / 10 + (if \$arm == \"full\" then . * $3 else 0 end))}" \
		>results/samples_reduced_sustained.ndjson
}

answers() {
	jq -r '.analysis[].answer' results/telemetry_analysis_reduced.json | diff - <(lines "$@")
}

@test "a costly full mode: every question is answered from the data" {
	study 'if .ms == 1 then 3 else -1 end' '30 / .ms + 2' 0.2
	exits 1 "$EXAMPLES/telemetry/analyze" --output-dir results --gate
	answers yes concerning 'yes, in 2 of 2 series (full, mmio-only)' 'yes: up to 8.9% more drift than the control' \
		'mmio-only at 10ms' none 'FAIL (mmio-only 0.3%, full 12.3%)'
	gives keys '["analysis","results","test_config"]' results/single_device_results_reduced.json
	ls results/sustained_workload_results.json results/telemetry_analysis_summary_reduced.md
	has results/telemetry_final_report_reduced.md 'Corrected p'
}

@test "a free full mode" {
	study 0 0 0
	exits 0 "$EXAMPLES/telemetry/analyze" --output-dir results --gate
	answers 'no: full mode costs under 10%' acceptable 'not shown in any of 2 series' 'no: at most 0% more drift than the control' \
		'full at 1ms' none "$(jq -r '.analysis.ci_gate.answer | select(startswith("PASS"))' results/telemetry_analysis_reduced.json)"
}

@test "a p99 that rises while the mean does not is flagged" {
	# shellcheck disable=SC2016 # jq's variable
	study 0 'if $round == 3 and .ms == 1 then 25 else 0 end' 0
	exits 0 "$EXAMPLES/telemetry/analyze" --output-dir results
	gives '.analysis.contention.flagged | map([.arm, .level])' '[["full","1ms"]]' results/telemetry_analysis_reduced.json
}

@test "a study that measured nothing fails" {
	exits 1 "$EXAMPLES/telemetry/suite" --phase local --part mmio --workload false --output-dir results
	has err 'nothing was measured'
}

@test "the hardware plans' waits fit in 3 and 12 hours" {
	exits 0 "$EXAMPLES/telemetry/suite" --phase reduced --dry-run
	holds '(map(.longest_wait_s) | add) <= 3 * 3600 and (map(.level) | unique | length) == 7'
	has out 'tt_telemetry_server --port 7070 --polling-interval 100us --mmio-only --fsd FSD'
	exits 0 "$EXAMPLES/telemetry/suite" --phase full --dry-run --with no-fabric all-to-all
	holds '(map(.longest_wait_s) | add) <= 12 * 3600 and (map(.level) | unique | length) == 13'
	refuses '--set workload=VALUE' "$EXAMPLES/telemetry/suite" --fsd f
}

@test "parts of the local plan run for real, and are not measured over" {
	exits 0 "$EXAMPLES/telemetry/suite" --phase local --part mmio multi --output-dir 'my results'
	holds '.[0].results | map([.arm, .n_candidate, .failed_candidate]) | sort == [["full", 192, 0], ["mmio-only", 192, 0]]' 'my results/mmio_validation_results.json'
	has out 'requires: test 2 -le 1'
	refuses 'pass --resume' "$EXAMPLES/telemetry/suite" --phase local --part mmio --output-dir 'my results'
}
