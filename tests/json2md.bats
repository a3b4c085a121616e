#!/usr/bin/env bats
# shellcheck disable=SC2016 # backticks are Markdown
load helpers

@test "columns are aligned, numbers to the right, wide characters counted" {
	lines '{"name":"很好","ratio":1.23456,"change_pct":7.000000000000001}' '{"name":"longer","ratio":1234567.8,"change_pct":-0.001}' | exits 0 json2md -t 'A *title*'
	diff - out <<-'END'
		# A \*title\*

		| name   |   ratio | change_pct |
		| ------ | ------: | ---------: |
		| 很好   |   1.235 |     +7.00% |
		| longer | 1234568 |    -0.001% |
	END
}

@test "a pipe, a newline, a tag and emphasis stay in one row, as typed" {
	printf '%s\n' '{"v":"a|b\nc <b> a_b_c*"}' | exits 0 json2md
	same "$(tail -n +3 out)" '| a\|b<br>c \<b\> a_b_c\* |'
}

@test "2 ms to 2 us is never shown as 0.00" {
	echo '{"name":"a","time_s":0.002}' >old
	echo '{"name":"a","time_us":2}' | joincorr old | exits 0 json2md -c candidate,ratio,change_pct
	same "$(tail -n 1 out | tr -d ' ')" '|0.000002|0.001|-99.90%|'
}

@test "a section for each group" {
	lines '{"g":"x","v":1}' '{"g":"y","v":2}' '{"g":"x","v":3}' | exits 0 json2md --by g
	same "$(grep -E '^#|[0-9]' out | tr -d ' |' | paste -sd' ')" '##x 1 3 ##y 2'
}

@test "judged records: the verdict, the worst first, the unchanged folded away" {
	exits 0 json2md "$DATA/judged.ndjson"
	same "$(head -n 1 out)" '**FAIL**: 3 of 5 benchmarks: slowest, slow, gone.'
	has out 'Comparisons: 2 regressions, 1 missing, 1 improved, 1 unchanged.'
	same "$(grep -oE '^(### .*|\| [a-z]+|</?details>)' out | tr -d '|# ' | paste -sd' ')" \
		'Regressions slowest slow Missing gone Improvements fast <details> same </details>'
	has out '-50.00% | ██████████ |'
	has out '+7.00% | ████       |' # of three times the median failure
	has out '-20.00% | ░░░░░░░░░░ |'
}

@test "the report agrees with the gate on what is excused" {
	grep -E 'same|gone' "$DATA/judged.ndjson" | benchgate --allow-missing-tests | exits 0 json2md
	has out '**PASS**: 1 excused, 1 unchanged.'
	echo '{"metric":"cycles","baseline":null,"candidate":1}' | exits 1 benchgate
	json2md out | grep -q 'NOTHING COMPARED'
}

@test "--max-bytes holds at every size, and says what is left out" {
	for _ in $(seq 8); do cat "$DATA/judged.ndjson"; done >in
	for size in $(seq 320 173 5000); do
		exits 0 json2md --max-bytes "$size" in
		[ "$(wc -c <out)" -le "$size" ]
		same "$(grep -c '<details>' out)" "$(grep -c '</details>' out)"
		same "$(($(grep -c '^| [a-z]' out) + $(sed -n 's/.*bytes: \([0-9]*\) row.*/\1/p' out | grep . || echo 0)))" 40
	done
	refuses 'must be at least' json2md --max-bytes 50 in
}

@test "choosing rows gives a table, never a verdict on some of them" {
	exits 0 json2md --limit 1 "$DATA/judged.ndjson"
	lacks out PASS
}

@test "links, mentions and issue numbers stay text, and control codes are spelt out" {
	printf '%s\n' '{"v":"https://x.test/_a_?b=1&c=2"}' '{"v":"by @name"}' '{"v":"Conv #2"}' '{"v":"std::thread::id"}' \
		'{"v":"a\u009b2J\u202eb\u001b"}' '{"v":"@a|`#1`\\"}' | exits 0 json2md
	tail -n +3 out | sed 's/ *|$//' | diff - <(cat <<-'END'
		| `https://x.test/_a_?b=1&c=2`
		| by `@name`
		| Conv `#2`
		| `std::thread::id`
		| a\u009b2J\u202eb\u001b
		| `@a`\|\``#1`\`\\
	END
	)
}

@test "a column marked with ? may be absent, and a misspelt one is an error" {
	echo '{"a":1,"ok?":true}' >in
	exits 0 json2md -c 'a?=A,why?=Why,ok?' in
	same "$(head -n 1 out | tr -d ' ')" '|A|ok?|'
	refuses 'no record has the field "why"' json2md -c a,why in
}

@test "the report names the baseline, scales units, and keeps name, package and arm apart" {
	for row in 'p new1' 'q new2'; do
		echo '{"name":"Sort","package":"'"${row% *}"'","arm":"'"${row#* }"'","baseline_arm":"old.txt","metric":"time_us","baseline":36100,"candidate":1500000}'
	done | exits 1 benchgate
	json2md out >report
	has report 'against old.txt, metric time_us'
	same "$(grep -m 2 -E '^\| [NS]' report | cut -d'|' -f2-4,7-8 | tr -s ' ' | paste -sd/)" \
		' Name | Package | Arm | Baseline | Candidate / Sort | p | new1 | 36.1 ms | 1.5 s '
}

@test "only what was shown to be within the limit is called unchanged" {
	lines '{"name":"sure","metric":"cycles","baseline":100,"candidate":101,"p":0.3,"ci_low_pct":-1,"ci_high_pct":3}' \
		'{"name":"noisy","metric":"fps","baseline":100,"candidate":99,"p":0.8,"ci_low_pct":-40,"ci_high_pct":60}' \
		'{"name":"skipped","metric":"cycles","baseline":null,"candidate":null}' | benchgate | exits 0 json2md
	same "$(head -n 1 out)" '**PASS**: 1 with no change shown, 1 unchanged, 1 not compared.'
	has out 'for the worse of up to 40% could be hidden'
}

@test "a limit is said once or has a column, and a reason does not repeat the row's numbers" {
	lines '{"name":"a","metric":"cycles","baseline":100,"candidate":120,"p":0.4}' '{"name":"b","metric":"macs","baseline":100,"candidate":80}' >in
	exits 1 benchgate in
	mv out judged
	exits 0 json2md judged
	has out 'In every row: limit 5%.'
	has out '| not significant (p = 0.4) |'
	has out 'limit 5% either way'
	exits 1 benchgate --max-regression macs=1 in
	mv out judged
	exits 0 json2md judged
	lacks out 'In every row'
	grep -q '^| a .*|  *5% |' out
	grep -q '^| b .*|  *1% |' out
}

@test "a regression never shows the same value on both sides" {
	echo '{"name":"a","metric":"time_us","baseline":1000000,"candidate":1000010}' | exits 1 benchgate --max-regression 0
	json2md out | tr -d ' ' | grep -qF '|1s|1.00001s|'
}

@test "a report fits GitHub's step summary unless the limit is lifted; a table has none" {
	jq -nc 'range(30000) | {name: "benchmark\(.)", metric: "cycles", baseline: 100, candidate: (if . < 29990 then 100 else 200 end)}' >pairs
	exits 1 benchgate -q pairs
	mv out judged
	exits 0 json2md judged
	[ "$(wc -c <out)" -le 1048576 ]
	[ "$(wc -c <out)" -gt 1040000 ]
	same "$(grep -c '+100.00%' out)" 10
	left=$((30000 - $(grep -c '^| benchmark' out)))
	same "$(tail -n 1 out)" "_Left out to stay under 1048576 bytes: $left rows ($left unchanged)._"
	same "$(json2md --max-bytes 0 judged | grep -c '^| benchmark')" 30000
	same "$(json2md --plain judged | grep -c '^| benchmark')" 30000
}

@test "comparisons with no verdict keep their table, under the answer unless they are shaped" {
	echo '{"name":"a","metric":"cycles","baseline":1,"candidate":2}' >in
	exits 0 json2md in
	has out 'error factor 2.00×'
	for option in --plain '-c name' '-s name' '--by name' '-n 1'; do
		# shellcheck disable=SC2086 # an option and its value
		exits 0 json2md $option in
		lacks out 'error factor'
	done
	json2md in | tail -n +3 | cmp - <(json2md --plain in)
}
