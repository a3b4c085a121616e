#!/usr/bin/env bats
# Checks that run a workflow, or its simulator, many times.
load helpers

@test "seeded: no fault planted in valid input passes the GAP9 and PyTorch workflows" {
	for workflow in gap9-compare pytorch-compare; do "$PYTHON" "$TESTS/red_workflows.py" $workflow; done
	# It judges through gap9-compare, and is slow, so two kinds of fault will do.
	"$PYTHON" "$TESTS/red_workflows.py" gap9-validate 1 1 2
}

@test "seeded: no fault planted in valid input passes the Polaris and telemetry workflows" {
	for workflow in polaris-correlate telemetry-analyze; do "$PYTHON" "$TESTS/red_workflows.py" $workflow; done
}

@test "the Polaris demo goes on to a fit" {
	cp -r "$TESTS/standin" checkout && mkdir bin && ln -s "$PYTHON" bin/python
	PATH=$PWD/bin:$PATH exits 0 "$EXAMPLES/polaris/demo" --fit --polaris checkout --output-dir -x
	# Four rows are too fast by these ratios, and the best ramp takes away the geomean of those.
	holds '.[0].value | near(100 * ((9400 / 4700 * 37600 / 9200 * 800 / 433 * 3200 / 772 | sqrt | sqrt) - 1); 1e-2)' ./-x/fit.ndjson
	has err 'too few rows'
}
