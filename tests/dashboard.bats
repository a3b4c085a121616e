#!/usr/bin/env bats
# The report on a history, in the page and in the other writers.
# shellcheck disable=SC2016 # jq's variables
load helpers

page() {
	exits 0 json2html --commit-url 'https://example.org/{previous}...{commit}' "$@"
	mv out page.html
	"$PYTHON" "$TESTS/page.py" page.html >out
}

# nightly FILTER: 40 days of the series that FILTER gives, as {NAME: CYCLES}, for day $n.
# A series is absent where it is null, and has failed where it is a text.
nightly() {
	jq -nc 'range(40) as $n | '"$1"' | to_entries[] | select(.value)
		| {name: .key, commit: "c\($n)", date: (1704067200 + $n * 86400 | todate)}
		+ if .value | type == "string" then {status: "failed", reason: .value} else {cycles: .value} end'
}

eventful() {
	nightly 'def step(day; to): if $n < day then 100 else to end; {
		old: step(5; 200), mild: step(35; 110), twice: (step(33; 200) * step(35; 150) / 100), quick: step(36; 50),
		broken: step(39; "crashed"), ended: step(12; null), vanished: step(38; null), spike: (step(39; 300) + $n * 7 % 5)}'
}

@test "the commits that made things worse come first, each step under its own, then the ranking" {
	eventful >history
	page history
	has page.html '8 series, in the last 10 points of each: 2 got worse, 1 failed'
	gives '.outline[1:7]' '["Worse at c35 (2024-02-05)","Worse at c33 (2024-02-03)","Commits that moved the most series","Failed in the newest run","Newest point far off","Recent improvements"]'
	gives '.tables[:2][] | .[1:] | map(.[:4])' '[["twice","+50.00%","200","300"],["mild","+10.00%","100","110"]] [["twice","+100.00%","100","200"]]'
	gives '.tables[2][1:] | map([.[0, 2, 3]] | join(" "))' '["c35 2 2","c5 1 1","c33 1 1","c36 1 0"]'
	gives '.outline[7:]' '["Absent from the newest run","All series","twice","mild","broken","spike","quick","vanished","old","ended"]'
	page --recent 6 history
	gives '[.outline[] | select(startswith("Worse"))]' '["Worse at c35 (2024-02-05)"]'
	refuses '--commit-url must start with' json2html --commit-url 'javascript:{commit}' history
}

@test "a log and its points give one page, with dates or without" {
	for fields in .nothing .date; do
		eventful | jq -c "del($fields)" >history
		json2html <history >raw.html
		steptest --points history | json2html | cmp - raw.html
	done
}

@test "a series that got worse stays so when it then fails or misses a run" {
	nightly '(if $n < 33 then 100 else 200 end) as $v | {ok: 1, fails: (if $n < 39 then $v else "crashed" end),
		misses: (if $n < 39 then $v else null end)}' | page
	gives '.tables[0][1:] | map([.[0, 1, -1]])' '[["fails","+100.00%","failed or unmeasured: crashed"],["misses","+100.00%","absent from the newest run"]]'
	has page.html '2 got worse, 1 failed, 1 with no step found'
}

@test "absent series are folded, after the regression and not in its colour" {
	nightly '{slow: (if $n < 35 then 100 else 200 end)} + ([range(28) | {"gone\(.)": (if $n < 39 then 1 else null end)}] | add)' | page
	gives '.outline[1]' '"Worse at c35 (2024-02-05)"'
	has page.html '<details class=""><summary><h3>Absent from the newest run</h3> <span class="count">28<'
	same "$(grep -c 'class="card bad"' page.html) $(grep -c 'class="card absent"' page.html)" '1 28'
}

@test "a commit is compared with the one measured before it" {
	nightly '{a: (if $n < 32 then 100 elif $n == 32 then null elif $n == 33 then "crashed" else 200 end)}' | page
	gives '[.links[] | select(startswith("https"))] | unique' '["https://example.org/c31...c34"]'
}

@test "neither a short history nor a newest point at three times its level passes for a steady one" {
	printf '{"name":"a","commit":"c%s","time_us":%s}\n' 1 100 2 300 | page
	holds '.[0].verdict | endswith("1 with too few points to tell.")'
	nightly '{a: (if $n < 39 then 100 + ($n * 7 % 5) else 306 end)}' | page
	holds '.[0].verdict | endswith("each: 1 with the newest point far off.")'
	has page.html 'the newest point is +200.00% from the level'
}

@test "series that differ only in a label have their own names and links" {
	nightly '{a: 100}' | jq -c '. + ({env: "py2"}, {env: "py3"})' >history
	page history
	gives '.outline[2:]' '["py2","py3"]'
	holds '.[0].links | unique | length == 2'
	steptest --points history | json2html --commit-url 'https://example.org/{previous}...{commit}' | cmp - page.html
}

@test "runs of one day with no commit are told apart by their time" {
	jq -nc 'range(12) | {name: "a", date: (1704070800 + . * 3600 | todate), cycles: (if . < 8 then 1 else 2 end)}' | exits 0 json2txt -w 40
	has out 'Worse at 2024-01-01T09:00:00Z'
}

# suite EVERY: 200 series of 200 noisy points, of which one in EVERY doubles near the end.
suite() {
	awk -v every="$1" 'BEGIN { srand(1); for (n = 0; n < 200; n++) for (s = 1; s <= 200; s++)
		printf "{\"name\":\"case%d\",\"commit\":\"%040d\",\"time_us\":%f}\n", s, n, 1000 + 1000 * (n > 194 && s % every == 0) + rand() * 5 }'
}

@test "past --max-bytes every series keeps its link, and those that need attention are in full" {
	suite 20 >history
	page history
	same "$(grep -c 'data-points=' page.html)" 200
	grep -o '<article[^>]*>' page.html >whole
	page --max-bytes 300000 history
	grep -o '<article[^>]*>' page.html | cmp - whole
	same "$(($(wc -c <page.html) <= 300000)) $(grep -c 'class="card bad".*data-points=' page.html)" '1 10'
	has page.html "$((200 - $(grep -c 'data-points=' page.html))) series show only their level"
	has page.html 'all are in full'
}

@test "where too many need attention to fit, the page keeps its size and says so" {
	suite 1 | page --max-bytes 400000
	same "$(($(wc -c <page.html) <= 400000)) $(grep -c 'class="card bad"' page.html)" '1 200'
	has page.html "$((200 - $(grep -c 'data-points=' page.html))) did not fit"
}

@test "in Markdown the answer stands above steptest's points, and a log stays a plain table" {
	eventful >history
	steptest --points history >points
	exits 0 json2md points
	same "$(grep '^#' out | sed -n '1p;$p')" "$(lines '### Worse at c35 (2024-02-05)' '## Points')"
	json2md --plain points | cmp - <(sed '1,/^## Points/d' out | tail -n +2)
	json2md --plain history | cmp - <(json2md history)
}

@test "on a terminal, --all opens the earlier steps" {
	nightly '{a: (if $n < 30 then 100 + ($n / 2 | floor) * 10 else 240 end)}' >history
	exits 0 json2txt history
	has out 'and 4 more, which --all shows'
	exits 0 json2txt --all history
	grep -qE '\+10.00% +100 +110 +c2 ' out
}

# made FILTER: 40 commits of what the jq filter gives for the commit's number.
made() {
	jq -nc "range(40) | {commit: \"c\(.)\"} + ($1)"
}

@test "the points of a history lose neither its final nulls nor an unknown number that moved" {
	made '{name: "x", time_ms: (if . < 37 then 10 else null end)}' | steptest --points | exits 0 json2md
	has out '1 failed'
	made '{name: "x", time_ms: 10, widgets: (if . < 35 then 1 else 2 end), gadgets: 7}' >history
	steptest --points history | exits 0 json2txt
	has out '1 changed'
	lacks out gadgets
	json2txt history | cmp - out
}

@test "a history's answer has each commit that made it worse, a true median, and what several steps come to" {
	made '{name: "x", time_ms: (if . < 32 then 10 elif . < 36 then 20 else 30 end)}, {name: "y", time_ms: (if . < 36 then 10 else 11 end)}' |
		exits 0 json2txt
	has out 'At c32, 1 series got worse'
	grep -qE '^c36 +2 +2 +\+30.00% +\+50.00%' out
	has out 'its recent steps come to +200.00%'
}

@test "a history goes with the verdict of another file, and an empty file with none" {
	made '{name: "x", time_ms: (if . < 35 then 10 else 20 end)}' >history
	steptest --recent 10 history | exits 1 benchgate
	mv out judged
	exits 1 json2html -e history judged
	refuses 'no verdict' json2html -e history history
	: >empty
	refuses 'empty: no records' json2md judged empty
}
