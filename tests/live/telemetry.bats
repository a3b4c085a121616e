#!/usr/bin/env bats
# The local plan, measured for real.
load ../helpers

@test "parts of the local plan run for real, and are not measured over" {
	exits 0 "$EXAMPLES/telemetry/suite" --phase local --part mmio multi --output-dir 'my results'
	holds '.[0].results | map([.arm, .n_candidate, .failed_candidate]) | sort == [["full", 192, 0], ["mmio-only", 192, 0]]' 'my results/mmio_validation_results.json'
	has out 'requires: test '
	refuses 'pass --resume' "$EXAMPLES/telemetry/suite" --phase local --part mmio --output-dir 'my results'
}
