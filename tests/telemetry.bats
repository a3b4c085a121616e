#!/usr/bin/env bats
# The rules are tested on made-up samples, whose answers are known; live/ runs the real study.
# shellcheck disable=SC2016 # jq's variables
load helpers

ANALYZE=("$EXAMPLES/telemetry/analyze" --output-dir results)
ANALYSIS=results/telemetry_analysis_reduced.json

# rounds PART LIGHT FULL: jq expressions for each mode's cost in percent at the interval .ms.
# The noise is under 0.1%, and cancels between each two rounds.
rounds() {
	mkdir -p results
	jq -nc --arg part "$1" "range(1; 17) as \$round | ({arm: \"none\", control: true, cost: 0},
		({ms: (100, 10, 1)} | .level = \"\\(.ms)ms\" | (.arm = \"mmio-only\" | .cost = $2), (.arm = \"full\" | .cost = $3)))
		| {name: \$part, section: \$part, arm, level, control, round: \$round, sample: 1, status: \"ok\",
		   time_us: (1000 + 10 * .cost + (.ms // 0) / 200 * (\$round % 2 * 2 - 1))}" >"results/samples_reduced_$1.ndjson"
}

# sustained FULL: a jq expression for what full mode adds at sample number . of 500. The control runs last.
sustained() {
	jq -nc "(\"full\", \"mmio-only\", \"none\") as \$arm | range(500) | {name: \"w\", section: \"sustained\", arm: \$arm, control: (\$arm == \"none\"),
		round: 1, status: \"ok\", time_us: (1000 + . / 10 + (if \$arm == \"full\" then $1 else 0 end))}" >results/samples_reduced_sustained.ndjson
}

# change PART FILTER
change() {
	jq -c "$2" "results/samples_reduced_$1.ndjson" >changed
	mv changed "results/samples_reduced_$1.ndjson"
}

answer() {
	same "$(jq -r ".analysis.$1.answer" "$ANALYSIS")" "$2"
}

FAILS='del(.time_us) + {status: "failed", reason: "exited with status 1"}'

@test "a costly full mode: every question is answered from the data" {
	rounds single 'if .ms == 1 then 3 else -1 end' '30 / .ms + 2'
	rounds multi 'if .ms == 1 then 3 else -1 end' '30 / .ms + 3'
	sustained '. * 0.2'
	exits 1 "${ANALYZE[@]}" --gate --html page.html
	has page.html 'multi: costs 33% under full at 1ms'
	answer mmio_hypothesis yes
	answer impact concerning
	answer polling 'yes, in 4 of 4 series (full, mmio-only)'
	# From samples 0-49 to 450-499: 1007.35 to 1142.35 is 13.40%, and 1002.45 to 1047.45 is 4.49%.
	answer drift 'yes: up to 8.9% more drift than the control (full)'
	answer recommendation 'mmio-only at 10ms; ruled out by a failure or a sustained run: full'
	answer contention none
	answer sensitivity 'multi: costs 33% under full at 1ms'
	# The sixth root of 1.023 x 1.05 x 1.32 x 1.033 x 1.06 x 1.33 is 1.1284.
	answer ci_gate 'FAIL (mmio-only 0.3%, full 12.8%)'
	holds '.[0].analysis.mmio_hypothesis.evidence[1] | .baseline == 1000 and .n_candidate == 16 and .ci_low_pct < 33 and .ci_high_pct > 32.99
		and (.p99_change_pct | near(33; 1e-4))' "$ANALYSIS"
	gives keys '["analysis","results","test_config"]' results/single_device_results_reduced.json
	ls results/sustained_workload_results.json results/telemetry_analysis_summary_reduced.md
	has results/telemetry_final_report_reduced.md 'What each answer rests on'
}

@test "a free full mode, in a folder named -x" {
	rounds multi 0 0
	sustained 0
	mv results ./-x
	exits 0 "$EXAMPLES/telemetry/analyze" --output-dir -x --gate
	same "$(jq -r '.analysis[].answer' "./-x/${ANALYSIS#*/}")" "$(lines 'no: full mode costs under 10%' acceptable 'not shown in any of 2 series' \
		'no: at most 0% more drift than the control' 'full at 1ms' none 'PASS (mmio-only 0%, full 0%)' 'none is shown to cost over 2%')"
}

@test "noise that could hide the cost makes nothing acceptable or recommended" {
	rounds multi '30 * ($round % 2 * 2 - 1) + 5' '30 * ($round % 2 * 2 - 1) + 5'
	exits 0 "${ANALYZE[@]}"
	answer mmio_hypothesis inconclusive
	answer impact inconclusive
	answer recommendation 'no setting is shown to cost under 2%'
}

@test "a mode whose sustained run failed is not recommended, and fails the gate" {
	rounds multi 0 0
	sustained 0
	change sustained "if .arm == \"full\" then $FAILS else . end"
	exits 1 "${ANALYZE[@]}" --gate
	answer drift 'the sustained run failed (full)'
	gives '.analysis.impact.by_mode | map(.answer)' '["concerning","acceptable"]' "$ANALYSIS"
	answer recommendation 'mmio-only at 1ms; ruled out by a failure or a sustained run: full'
}

@test "with every multi-device case skipped, --mmio-only is not called the cure" {
	rounds single 0 20
	rounds multi 0 0
	change multi 'del(.time_us) + {status: "skipped", reason: "requires: false"}'
	exits 0 "${ANALYZE[@]}"
	answer mmio_hypothesis 'not answered without a multi-device workload (on one device: yes)'
	answer recommendation 'mmio-only at 1ms, for one device only'
	gives .analysis.recommendation.lacks '["multi-device results","a sustained run","1 workload skipped"]' "$ANALYSIS"
	has out 'requires: false'
}

@test "a p99 that rises by half is reported, though the mean rises a little too, and so is a growing spread" {
	rounds multi 0 0
	change multi '. as $block | range(1; 26) | . as $sample | $block + {$sample} | if .level == "1ms" and $sample == 7 then .time_us *= 1.5 else . end'
	sustained '(. % 2 * 2 - 1) * . * 0.8'
	exits 0 "${ANALYZE[@]}"
	answer contention '2 to look at: p99 up 50% with the mean at 2% (multi, full at 1ms)'
	answer drift 'the spread grows (full)'
}

@test "a failing control fails the gate, and an empty part leaves no earlier report" {
	rounds single 0 0
	rounds multi 0 0
	change multi "if .control and .round > 1 then $FAILS else . end"
	exits 1 "${ANALYZE[@]}" --gate
	answer recommendation 'no setting is shown to cost under 2%'
	: >results/samples_reduced_multi.ndjson
	refuses 'samples_reduced_multi.ndjson: no records' "${ANALYZE[@]}" --gate
	same "$(ls results)" "$(lines samples_reduced_multi.ndjson samples_reduced_single.ndjson)"
}

@test "a rate that falls is a cost, and intervals may be in any unit" {
	rounds multi 0 -30
	change multi '.ops_per_sec = .time_us | del(.time_us) | if .level then .level |= {"100ms": "1min", "10ms": "100µs", "1ms": "1ms"}[.] else . end'
	exits 1 "${ANALYZE[@]}" --gate
	answer mmio_hypothesis yes
	answer ci_gate 'FAIL (mmio-only 0%, full 30%)'
	answer recommendation 'mmio-only at 100µs'
	holds '.[0].analysis.impact.max_pct | near(30; 1e-4)' "$ANALYSIS"
}

@test "the suite names the command to deploy, and measures nothing twice" {
	lines 'rounds: 2' 'samples: 1' 'warmup: 0' 'self_timed: true' 'period: 0' 'workloads: [{name: w, command: echo 100}]' 'phases: {multi: {}}' \
		'arms: [{name: none}, {name: full, background: "sh -c \"sleep 300\" {level}", levels: [1s, 900ms]}]' >plan.yaml
	exits 0 "$EXAMPLES/telemetry/suite" --plan plan.yaml --part multi --output-dir -x
	gives .analysis.recommendation.deploy "\"sh -c 'sleep 300' 900ms\"" ./-x/telemetry_analysis_reduced.json
	refuses 'pass --resume' "$EXAMPLES/telemetry/suite" --plan plan.yaml --part multi --output-dir -x
	[ ! -e ./-x/telemetry_final_report_reduced.md ]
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
	refuses '--set workload=VALUE' "$EXAMPLES/telemetry/suite" --fsd /dev/null
}

@test "a pass that the noise could have made says how much may be hidden, and a setting says where it was not tried" {
	rounds multi 0 '10 * ($round % 2 * 2 - 1)'
	rounds single 0 0
	change multi 'select(.level != "1ms")'
	exits 0 "${ANALYZE[@]}" --gate
	holds '.[0].analysis.ci_gate.lacks | length == 1 and (.[0] | test("^full may cost up to [1-9]"))' "$ANALYSIS"
	gives '.analysis.recommendation | [.interval, .lacks]' '["1ms",["the multi part at this setting","a sustained run"]]' "$ANALYSIS"
}

@test "the gate fails on a skipped workload unless that is allowed, and always without a control" {
	rounds single 0 0
	rounds multi 0 0
	sustained 0
	cp -r results whole
	for part in multi sustained; do
		cp whole/* results
		change $part 'del(.time_us) + {status: "skipped"}'
		exits 1 "${ANALYZE[@]}" --gate
		answer ci_gate 'FAIL (mmio-only has workloads that were not measured, full has workloads that were not measured)'
		exits 0 "${ANALYZE[@]}" --gate --allow-skipped
	done
	cp whole/* results
	change multi 'if .control then del(.time_us) + {status: "skipped"} else . end'
	exits 1 "${ANALYZE[@]}" --gate --allow-skipped
	cp whole/* results
	change multi 'select(.control | not)'
	refuses 'no sample is of the control' "${ANALYZE[@]}" --gate
}

@test "the impact turns on how many configurations are over 5%" {
	# Ten workloads, of which the first $1 cost 6%. The others gain, so that the mean is within 2%.
	over() {
		jq -nc "range(10) as \$w | range(1; 7) as \$round | ({arm: \"none\", control: true, time_us: 100},
			{arm: \"full\", time_us: (if \$w < $1 then 106 else 95 end)}) + {name: \"w\\(\$w)\", section: \"single\", \$round, sample: 1}" \
			>results/samples_reduced_single.ndjson
		exits 0 "${ANALYZE[@]}"
		answer impact "$2"
	}
	mkdir results
	over 0 acceptable
	over 1 moderate
	over 5 moderate
	over 6 concerning
}

@test "a drift with no steady trend is tabled as inconclusive, and the summary has units and the server's own use" {
	rounds single 0 0
	change single 'if .arm == "full" then . + {background_cpu_pct: 12.5, background_peak_memory_kb: 2048} else . end'
	sustained '(if . < 50 or . >= 450 then (. - 250) / 4 else (250 - .) / 40 - . / 10 end)'
	exits 0 "${ANALYZE[@]}"
	gives '[.analysis.drift | (.answer | .[:7]), .runs[0].verdict]' '["perhaps","inconclusive"]' "$ANALYSIS"
	has out 'Baseline (time_us)'
	grep -Eq '^\| full +\| 1ms +\| +12.5 \| +2048 \|' out
}
