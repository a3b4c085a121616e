#!/usr/bin/env bats
# What all workflows have from examples/common.sh.
load helpers

@test "an option that is given twice must agree with itself" {
	refuses '--base is given twice' "$EXAMPLES/ci/compare" --base a --base=b
	refuses '--tag is given twice' "$EXAMPLES/polaris/correlate" -t a --tag b
	refuses '--loglevel is given twice' "$EXAMPLES/polaris/correlate" --loglevel info --log-level debug
	refuses '--strict is given twice' "$EXAMPLES/gap9/collect" --strict --no-strict
	cp -r "$EXAMPLES/gap9/sample/." .
	exits 0 "$EXAMPLES/gap9/collect" --layers --layers --out a --out=a --tests test_1_mlp --tests test_2_resnet8
	gives '.tests | length' 2 a
}

@test "a named input that is not there is refused" {
	cp -r "$EXAMPLES/gap9/sample/tests" .
	exits 0 "$EXAMPLES/gap9/validate" --skip-run
	for name in absent ''; do
		refuses "--baseline-metrics '$name': no such" "$EXAMPLES/gap9/validate" --skip-run --baseline-metrics "$name"
	done
	refuses "--config 'gap9.conf': no such" "$EXAMPLES/gap9/validate" --skip-run --config gap9.conf
	refuses "--outputs-dir 'absent': no such" "$EXAMPLES/gap9/validate" --skip-run --outputs-dir absent
	refuses "--output-dir 'absent': no such" "$EXAMPLES/telemetry/analyze" --output-dir absent
	refuses "--plan '': no such" "$EXAMPLES/telemetry/suite" --plan '' --dry-run
	refuses "--fsd 'absent': no such" "$EXAMPLES/telemetry/suite" --phase local --fsd absent
	refuses "--model-map '': no such" "$EXAMPLES/polaris/correlate" -t t --model-map ''
}

@test "a baseline may be a pipe" {
	cp -r "$EXAMPLES/gap9/sample/." .
	jq '.tests[0].cycles = 1000' baseline.json | exits 1 "$EXAMPLES/gap9/validate" --skip-run --baseline-metrics /dev/stdin
}

@test "messages repeat no URL and no stray argument" {
	for arguments in '--token=hidden' '--skip-run=hidden' '-phidden' '--tier 0 hidden' 'https://me:hidden@127.0.0.1/' \
		'--baseline-metrics https://me:hidden@127.0.0.1/' '--config https://127.0.0.1/?key=hidden'; do
		read -ra words <<<"$arguments"
		refuses validate: "$EXAMPLES/gap9/validate" "${words[@]}"
		lacks err hidden
	done
}

@test "a value reaches a plan as it was typed" {
	touch interval_flag=glob
	# shellcheck disable=SC2016 # it must stay as it is
	exits 0 "$EXAMPLES/telemetry/suite" --dry-run --part mmio --set 'interval_flag=*' 'server=serve 0,1,port=$(id)'
	has out "serve 0,1 --port '\$(id)' '*' 100ms"
}

@test "a signal ends a test that is running" {
	lines tier0=test 'run_test() { sleep 300 & echo $! >pids; wait; }' >gap9.conf
	"$EXAMPLES/gap9/validate" 3>&- &
	eventually has_lines pids 1
	interrupted_by TERM $! pids
}

@test "a signal ends a study, and a download" {
	mkdir bin && lines '#!/bin/sh' 'echo $$ >>pids' 'exec sleep 300' >bin/curl && chmod +x bin/curl
	lines 'workloads: [{name: w, command: bin/curl}]' 'arms: [{name: none}]' 'phases: {multi: {}}' >plan.yaml
	"$EXAMPLES/telemetry/suite" --plan plan.yaml --part multi 3>&- &
	eventually has_lines pids 1
	interrupted_by TERM $! pids
	PATH=$PWD/bin:$PATH "$EXAMPLES/polaris/parse" -t t -i http://127.0.0.1/page.md 3>&- &
	eventually has_lines pids 2
	interrupted_by TERM $! pids
	same "$(find "$XDG_CACHE_HOME" -type f)" ''
}
