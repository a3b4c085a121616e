#!/usr/bin/env bats
load helpers

@test "negative values are an error with the line, not 4" {
	lines '{"ratio":-2}' '{"ratio":-8}' >runs.ndjson
	refuses 'geomean: runs.ndjson:1: "ratio" must be positive, got -2' geomean runs.ndjson
}

@test "2, 8 and a skipped run give 4" {
	lines '{"ratio":2}' '{"ratio":null,"candidate_status":"skipped"}' '{"ratio":8}' | exits 0 geomean
	gives '[.geomean, .n, .excluded, .missing, .min, .max]' '[4,2,1,0,2,8]'
}

@test "--skip-invalid counts what it leaves out" {
	lines '{"x":0}' '{"x":"fast"}' '{"x":3}' | exits 0 geomean -f x --skip-invalid
	gives '[.geomean, .excluded, .ci_low, .ratio]' '[3,2,null,null]'
}

@test "a test that only the baseline has is missing, at the gate too" {
	lines '{"name":"a","time_us":100}' '{"name":"b","time_us":10000}' >old
	echo '{"name":"a","time_us":100}' | joincorr old | geomean >mean
	gives '[.ratio, .n, .missing, .metric, .better]' '[1,1,1,"time_us","lower"]' mean
	exits 1 benchgate mean
	gives .verdict '"missing"'
	exits 0 benchgate --allow-missing-tests mean
}

@test "metrics are kept apart by default, and --by replaces that" {
	exits 0 geomean "$DATA/judged.ndjson"
	gives '[.metric, .n, .regressions]' '["cycles",3,1] ["fps",1,1]'
	exits 0 geomean --by match "$DATA/judged.ndjson"
	has err 'different directions'
	gives .better 'null "lower"'
}

@test "a failed candidate is not averaged away" {
	echo '{"metric":"cycles","baseline":1,"ratio":1,"candidate_status":"FAIL"}' | geomean | exits 1 benchgate
	gives .verdict '"regression"'
}

@test "a product past the range of a double is no trouble" {
	lines '{"ratio":1e300}' '{"ratio":1e300}' '{"ratio":1e-150}' | exits 0 geomean
	holds '.[0].geomean | near(1e150)'
}
