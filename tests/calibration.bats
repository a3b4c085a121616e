#!/usr/bin/env bats
# A part of `make calibrate`, under the same bounds. The studies are seeded, so nothing here is chance.
load helpers

@test "error rates of single tests are within bounds" {
	"$TESTS/calibrate/run" "$BUILD/tests/simulate" 1000 pair unpaired short
}

@test "error rates of the whole gate are within bounds" {
	"$TESTS/calibrate/gate" "$BUILD/tests/simulate-suite" 20 1 heavy
}
