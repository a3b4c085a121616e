#!/usr/bin/env bats
load helpers

squeezed() {
	tr -s ' ' <out | sed 's/^ //'
}

widest() {
	"$PYTHON" -c 'print(max(len(line.rstrip("\n")) for line in open("out", encoding="utf-8")))'
}

@test "samples: mean, spread, range and histogram for each arm, best first" {
	{ samples slow time_us 60000 70000 80000 && samples fast time_ms 34 35 35 35 36; } | exits 0 json2txt
	# The standard deviations are sqrt(0.5) and 10 ms.
	same "$(squeezed | grep -E '^(Best|fast|slow)')" "$(lines 'Best mean time: fast, at 35 ms' 'fast 35 ms 0.71 ms 35 ms 34 ms ▃ █ ▃ 36 ms 5 best' \
		'slow 70 ms 10 ms 70 ms 60 ms █ █ █ 80 ms 3 2.00×')"
}

@test "samples: higher may be better, and an arm that failed is not the best" {
	{ samples a fps 10 10 && samples b fps 20 20 && samples c fps 90 && echo '{"arm":"c","status":"failed","reason":"exit 3"}'; } | exits 0 json2txt
	same "$(squeezed | grep '^[abc] ' | cut -d' ' -f1 | paste -sd' ')" 'b a c'
	has out '0.50×'
	has out '1 of 2 failed: exit 3'
}

@test "samples: one command, and arms within each benchmark" {
	devbench -q -r 1 -s 3 -w 0 true | exits 0 json2txt
	squeezed | grep -q '^true .* 3'
	lacks out best
	for row in 'x old 1' 'x new 2' 'y old 40' 'y new 10'; do
		read -r name arm time <<<"$row"
		samples "$arm" cycles "$time" "$time" | jq -c ".name = \"$name\""
	done | exits 0 json2txt
	same "$(squeezed | awk '/^[xy] / { print $1, $2, $NF }' | paste -sd,)" 'x old best,x new 2.00×,y new best,y old 4.00×'
}

@test "comparisons: worst first, drawn against the limit, the verdict last" {
	lines '{"name":"calm","metric":"time_us","baseline":1000,"candidate":1000,"p":0.9,"ci_low_pct":-2.5,"ci_high_pct":2.5}' \
		'{"name":"slow","metric":"fps","baseline":100,"candidate":85,"p":0.001,"ci_low_pct":-20,"ci_high_pct":-10}' \
		'{"name":"gone","metric":"fps","baseline":100,"match":"baseline_only"}' | exits 1 benchgate
	mv out judged
	LC_ALL=C exits 0 json2txt judged
	same "$(grep -oE '^[a-zA-Z]+' out | paste -sd' ')" 'FAIL Comparisons limit Name Regressions slow Missing gone Unchanged calm FAIL'
	same "$(head -n 1 out)" 'FAIL: 2 of 3 benchmarks: slow, gone'
	# A column of the gauge is 2.5%.
	has out '        | : --o--'
	has out '       -o-:'
	has out 'not in the candidate'
	same "$(tail -n 1 out)" 'FAIL: 1 regression, 1 missing, 1 unchanged'
}

@test "comparisons that were not judged get no verdict" {
	echo '{"metric":"cycles","baseline":1,"candidate":2}' | exits 0 json2txt
	has out '+100.00%'
	lacks out PASS
}

@test "a history: a sparkline with its steps, from the log or from steptest" {
	for i in $(seq 10 29); do echo "{\"name\":\"a\",\"commit\":\"c$i\",\"date\":\"2026-01-$i\",\"time_us\":$((i < 20 ? 1000 : 1500))}"; done >history
	exits 0 json2txt history
	has out '▁▁▁▁▁▁▁▁▁▁██████████'
	has out 'Worse at c20 (2026-01-20)'
	grep -qE '^a, time_us +\+50.00% +1 ms +1.5 ms +c20 ' out
	steptest --points history | json2txt | cmp - out
	sed 's/2026-01-/January /' history | exits 0 json2txt
	lacks out '+50.00%'
}

@test "a fit: its parameters, notes and errors" {
	echo '{"name":"memory","value":1,"ci_low":0.8,"ci_high":1,"note":"at a bound","start_error_factor":2.5,"error_factor":1.24,"runs":31,"warning":"too few rows"}' | exits 0 json2txt
	same "$(squeezed | grep .)" "$(lines 'Error factor: 2.5 at the start, 1.24 fitted, in 31 passes' 'Parameter Value 95% interval' \
		'memory 1 0.8 to 1' 'at a bound' 'Caution: too few rows')"
}

@test "a table keeps what differs and is measured, and says what it leaves out" {
	lines '{"name":"a","source":"some/long/path/results.csv","time_us":36100}' '{"name":"b","source":"some/long/path/results.csv","time_us":2}' | exits 0 json2txt -w 30
	same "$(squeezed | grep .)" "$(lines 'name time_us' 'a 36.1 ms' 'b 2 µs' 'No room for: source')"
}

@test "every view fits every width, and no name is cut" {
	long=matmul_M256_N512_K512_float16
	jq -c ".test += \"$long\"" "$DATA/judged.ndjson" >judged
	samples "$long" time_us 1 2 3 >measured
	for width in 20 33 47 60 80; do
		for file in judged measured "$DATA/measured.ndjson" "$TESTS/released/answers/current.ndjson"; do
			exits 0 json2txt --width $width "$file"
			[ "$(widest)" -le $width ] || fail "$file at $width" "$(cat out)"
		done
		json2txt --width $width measured | tr -d '\n' | grep -q "$long"
	done
}

@test "control codes stay text; colour is for a terminal; the C locale gets ASCII" {
	printf '%s\n' '{"name":"a\u001b[2J\nb\u009b\u202e","metric":"time_us","baseline":1,"candidate":2}' | exits 1 benchgate
	mv out judged
	LC_ALL=C exits 0 json2txt judged
	has out 'a\u001b[2J\nb\u009b\u202e'
	same "$(LC_ALL=C tr -d ' -~\n' <out)" ''
	TERM=xterm NO_COLOR='' exits 0 on_terminal json2txt judged
	has out $'\033[1;31mFAIL'
	TERM=xterm NO_COLOR=1 exits 0 on_terminal json2txt judged
	lacks out $'\033'
}

@test "samples: a time that is negative, or always 0, is never the best; a small ratio keeps its digits" {
	{ samples real time_ms 5 7 && samples zero time_ms 0 0 && samples minus time_ms -9 1 1; } | exits 0 json2txt
	lacks out best
	same "$(squeezed | grep -m 1 -E '^(real|zero|minus)' | cut -d' ' -f1-2)" 'real 6'
	squeezed | grep -q '^minus 1 ms'
	has out '1 of 3 impossible'
	{ samples a qps 2 2 && samples b qps 800 800; } | exits 0 json2txt
	has out '0.0025×'
}

@test "what all samples or series share is said once" {
	for commit in c1 c2; do
		lines '{"name":"a","package":"p/q","commit":"'$commit'","cycles":1}' '{"name":"b","package":"p/q","commit":"'$commit'","cycles":2}'
	done >history
	jq -c 'del(.commit)' history >measured
	for file in history measured; do
		exits 0 json2txt $file
		same "$(grep -c p/q out)" 1
	done
}

@test "at 80 columns an interval is drawn whatever the names, the limit is said, and rows look alike" {
	for length in 5 28 36 50 90; do
		for first in a b c; do
			printf '{"name":"%s%0*d","metric":"cycles","baseline":100,"candidate":110,"p":0.3,"ci_low_pct":-5,"ci_high_pct":20}\n' $first $length 0
		done | exits 1 benchgate
		mv out judged
		LC_ALL=C exits 0 json2txt -w 80 judged
		same "$(grep -c -e '--+-:-o----$' -e '--+-:-o---- ' out)" 3
		grep -qE 'limit 5%$|  5%  ' out
		same "$(grep significant out | sort -u)" '  not significant (p = 0.3)'
	done
	printf '{"name":"%s","metric":"cycles","baseline":1,"candidate":1}\n' short "$(seq -s_ 30)" | benchgate -q | exits 0 json2txt -w 80
	grep -qx short out
}

@test "an absolute limit is shown and drawn, and a column of counts has one notation" {
	echo 'rules: [{metric: time_us, max_absolute: 4000}]' >rules
	lines '{"name":"a","metric":"time_us","baseline":1000,"candidate":3000}' \
		'{"name":"b","metric":"cycles","baseline":21780314,"candidate":21780000.5}' | benchgate -q --rules rules | LC_ALL=C exits 0 json2txt
	same "$(squeezed | grep '^[ab] ')" "$(lines 'a time_us +200.00% | o : 1 ms 3 ms 4 ms' 'b cycles -0.0014% o : 21.78M 21.78M 5%')"
}

@test "a table gives statistics their metric's unit, and turns a lone wide record on its side" {
	echo '{"name":"a","metric":"time_us","mean":42600}' | exits 0 json2txt
	has out '42.6 ms'
	echo '{"name":"a","time_us":1500,"instructions":7,"cache_misses":8,"page_faults":9}' | exits 0 json2txt -w 30
	same "$(squeezed | sed 1d | paste -sd,)" 'name a,time_us 1.5 ms,instructions 7,cache_misses 8,page_faults 9'
}

@test "steps take one line each at 80 and 100 columns, with their commit or date" {
	jq -nc 'range(30) as $n | {"BenchmarkEncode/size=1024": 10, "BenchmarkParse/large": 20} | to_entries[]
		| {name: .key, package: "example.org/codec", commit: ("\($n + 10)" * 20), date: "2026-01-\($n + 101 | tostring[1:])",
			time_us: (if $n < .value then 1000 else 1200 end), alloc_bytes: (if $n < 25 then 4096 else 8192 end)}' >history
	steptest history >steps
	jq -c 'del(.commit)' steps >dated
	for width in 80 100; do
		exits 0 json2txt -w $width steps
		squeezed | grep -q '^Name Commit Metric Change '
		squeezed | grep -q '^BenchmarkEncode/size=1024 2020202 time_us +20.00% .*1.2 ms'
		exits 0 json2txt -w $width dated
		squeezed | grep -q '^BenchmarkParse/large 2026-01-21 time_us +20.00% .*1.2 ms'
	done
}

@test "a table shows a record's note and cautions, however narrow it is" {
	lines '{"name":"a","cycles":1,"note":"too short to tell a trend","cautions":["two hosts"]}' '{"name":"b","cycles":2}' | exits 0 json2txt -w 30
	has out '  too short to tell a trend'
	has out 'Caution: two hosts'
}

@test "a step with a long identity is named by no more than it takes, on one line" {
	jq -nc 'range(20) as $n | ("n150 (Wormhole)", "T3000 (2x4 mesh of WHs)") as $hardware | ("Stable Diffusion 1.4", "Falcon 40B") as $model
		| {$model, section: "\($model) and its kin", $hardware, date: "2026-01-\($n + 101 | tostring[1:])", fps: (if $n < 10 then 10 else 5 end)}' |
		steptest | exits 0 json2txt -w 80
	same "$(grep -cE '^(Stable|Falcon).*(Wormhole|WHs). +-50.00%' out)" 4
}
