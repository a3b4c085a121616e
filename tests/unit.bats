#!/usr/bin/env bats
load helpers

@test "numbers read and write as the C library does" {
	"$BUILD/tests/number"
}

@test "the scanner agrees with jansson, and vector loops with their twins" {
	"$BUILD/tests/scan"
}

@test "a shortlist has every pattern that fnmatch accepts, and few others" {
	"$BUILD/tests/shortlist"
}

@test "statistics agree with SciPy, statsmodels and enumeration" {
	"$BUILD/tests/stats" "$TESTS/unit/reference.txt"
}

@test "property: json2csv and bench2json round-trip" {
	"$PYTHON" "$TESTS/properties.py" csv_round_trip
}

@test "property: json2md and md2metrics round-trip" {
	"$PYTHON" "$TESTS/properties.py" markdown_round_trip
}

@test "property: json2md's cells render as typed" {
	"$PYTHON" "$TESTS/properties.py" markdown_renders
}

@test "property: swapping a join's sides inverts the ratios" {
	"$PYTHON" "$TESTS/properties.py" swapped_join
}

@test "property: the order of the input changes no result" {
	"$PYTHON" "$TESTS/properties.py" any_order
}

@test "property: input split anywhere, in any encoding, reads the same" {
	"$PYTHON" "$TESTS/properties.py" any_chunks
}
