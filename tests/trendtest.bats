#!/usr/bin/env bats
load helpers

@test "x may be a duration, and p is exact" {
	paste <(lines 100us 1ms 10ms 0.1s 1s 1m) <(lines 9 7 5 4 2 1) | awk '{ print "{\"level\":\"" $1 "\",\"cost\":" $2 "}" }' | exits 0 trendtest -x level -y cost
	gives '[.n, .tau, .trend]' '[6,-1,"falling"]'
	holds '.[0].p | near(2 / 720)'
}

@test "levels are compared only within a round" {
	jq -nc 'range(1; 4) as $round | range(1; 4) | {round: $round, level: ., change_pct: (. - 100 * $round)}' | exits 0 trendtest -x level -y change_pct
	gives '[.tau, .method]' '[1,"kendall-within-rounds"]'
	holds '.[0].p | near(2 / 216)'
}

@test "a series: drift is the last 50 against the first 50" {
	jq -nc 'range(1000) | {time_us: (975.5 + .)}' | exits 0 trendtest -y time_us
	gives '[.first, .last, .drift_pct, .trend, .method]' '[1000,1950,95,"rising","kendall-on-windows"]'
}

@test "a growing spread is no trend" {
	jq -nc 'range(600) | {time_us: (1000 + (. % 3 - 1) * .)}' | exits 0 trendtest -y time_us
	gives '[.trend, .spread_grows]' '["none",true]'
}

@test "groups, nulls, constants and too few points" {
	lines '{"name":"a","y":1}' '{"name":"a","y":1}' '{"name":"a","y":null}' '{"name":"b","y":1}' | exits 0 trendtest -y y
	gives '[.name, .n, .excluded, .p, .note]' '["a",2,1,null,"the values do not vary"] ["b",1,0,null,"fewer than two points"]'
}

@test "-x on a wandering series gets a note" {
	jq -nc 'range(200) | {t: ., y: (. / 20 | sin)}' | exits 0 trendtest -x t -y y
	has out 'neighbouring points are correlated'
}

@test "an x that is neither number nor duration is an error" {
	echo '{"x":"soon","y":1}' | refuses 'stdin:1: "x" must be a number, got "soon"' trendtest -x x -y y
	refuses '-y is required' trendtest
}

@test "x may be a date, in any zone" {
	lines '{"date":"2026-01-03","y":4}' '{"date":"2026-01-02T01:00:00+05:00","y":2}' '{"date":"2026-01-01T22:00Z","y":3}' \
		'{"date":"2025-12-31 23:59:59 -0000","y":1}' | exits 0 trendtest -x date -y y
	gives '[.tau, .first, .last]' '[1,1.5,3.5]'
	echo '{"date":"2026-02-30","y":1}' | refuses 'stdin:1: "date" must be a number, got "2026-02-30"' trendtest -x date -y y
}

@test "a doubling is a trend, however few ranks it gives" {
	jq -nc 'range(100) | {name: "middle", y: (if . < 50 then 1 else 2 end)}, {name: "late", y: (if . < 98 then 2 else 1 end)},
		{name: "noisy", y: (if . < 50 then 100 else 200 end - . % 50 / 100 + . % 3)},
		{name: "back", y: (if . < 30 or . >= 70 then 1 else 2 end)}' | exits 0 trendtest -y y
	gives .trend '"rising" "falling" "rising" "none"'
}

@test "a run that failed, was skipped or left no log gives no point" {
	lines '{"y":1}' '{"y":2,"status":"ok"}' '{"y":0,"status":"timeout"}' '{"y":0,"status":"skipped"}' '{"y":0,"status":"MISSING_LOG"}' |
		exits 0 trendtest -y y
	gives '[.n, .excluded]' '[2,3]'
}
