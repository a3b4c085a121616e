#!/usr/bin/env bats
# Positions are held against the axis: a value that a tick names must be drawn at that tick.
# shellcheck disable=SC2016 # jq's variables
load helpers

draw() {
	exits 0 json2svg "$@"
	mv out chart.svg
	xmllint --noout chart.svg
	"$PYTHON" "$TESTS/picture.py" chart.svg >out
}

# shows CONDITION, with tick_x and tick_y of a label, marks of a row by its name, and texts.
shows() {
	holds '. as $all | def at($place): (. - $place | fabs) < 0.2;
		def tick($text; $anchor): first($all[] | select(.text == $text and (.classes | index($anchor))));
		def tick_x($text): tick($text; "middle").x; def tick_y($text): tick($text; "end").y;
		def ticks($text): $all | map(select(.text == $text and (.classes | index("middle"))).x);
		def worse($text): ticks($text) | max; def better($text): ticks($text) | min;
		def row($name): $all | map(select(.hint // "" | split("\n")[0] // "" | split(", ")[0] == $name));
		def mark($name): row($name) | map(select(.mark))[0];
		def texts: $all | map(.text // empty); def says($text): texts | join(" ") | contains($text);
		'"$1"
}

# compared NAME BASELINE CANDIDATE [MORE FIELDS]
compared() {
	jq -nc --arg name "$1" --argjson a "$2" --argjson b "$3" --argjson more "{${4:-}}" '{$name, metric: "time_us",
		better: "lower", baseline: $a, candidate: $b, ratio: ($b / $a), change_pct: (($b - $a) / $a * 100), match: "both"} + $more'
}

# A level of 1,000 us for 20 days, then one of 2,000.
stepped_history() {
	jq -nc 'range(30) | {name: "parse", commit: "c\(.)", date: (1704067200 + . * 86400 | todate),
		time_us: (if . < 20 then 1000 else 2000 end)}'
}

@test "changes: worst first, each at its place, with its interval and what is past the limit" {
	{
		compared fast 100 80 '"ci_low_pct":-30,"ci_high_pct":-10,"p":0.001'
		compared slow 100 120 '"ci_low_pct":10,"ci_high_pct":30,"p":0.001'
		echo '{"name":"gone","metric":"time_us","baseline":5,"candidate":null,"match":"baseline_only"}'
	} | exits 1 benchgate --max-regression 10
	mv out judged
	draw judged
	shows '(mark("slow").x | at(worse("20%"))) and (mark("fast").x | at(better("20%")))'
	shows 'mark("slow").mark == "bad" and mark("fast").mark == "good" and mark("slow").y < mark("fast").y'
	shows 'row("slow") | any(select(.classes | index("thick")).line | (.[0][0] | at(worse("10%"))) and (.[1][0] | at(worse("30%"))))'
	shows 'row("slow") | map(select(.left)) | length == 1 and (.[0].left | at(worse("10%"))) and .[0].right > worse("30%")'
	shows 'row("gone") | map(.text) == ["gone", "missing", "not in the candidate"]'
	shows 'says("1 regression") and says("+20.00%") and says("95% intervals") and says("← better worse →")'
}

@test "changes: where higher is better, worse is still to the right" {
	{ compared a 100 80 '"metric":"fps","better":"higher"' && compared b 100 120 '"metric":"fps","better":"higher"'; } |
		exits 1 benchgate --max-regression 10
	mv out judged
	draw judged
	shows '(mark("a").x | at(worse("20%"))) and (mark("b").x | at(better("20%"))) and (row("a") | map(select(.left))[0].left | at(worse("10%")))'
}

@test "changes: of 2,000 rows, a small failure is not lost among large improvements" {
	jq -nc 'range(2000) | {name: "b\(.)", metric: "cycles", baseline: 100, candidate: (if . == 1500 then 106 else 50 + . / 100 end)}' |
		exits 1 benchgate
	mv out judged
	draw judged
	shows 'mark("b1500").mark == "bad" and says("1975 more") and says("1999 improved")'
}

@test "scatter: logarithmic axes in units for people, the diagonal, and the rows left out" {
	{
		compared small 10 100 && compared large 1000 100000 && compared equal 10000 10000
		printf '{"name":"%s","metric":"time_us","baseline":5,"candidate":null,"candidate_reason":"no workload"}\n' x y
	} | draw --sides measured,simulated
	shows '(mark("small") | (.x | at(tick_x("10 µs"))) and (.y | at(tick_y("100 µs"))))'
	shows '(mark("large") | (.x | at(tick_x("1 ms"))) and (.y | at(tick_y("100 ms"))))'
	shows 'map(select(.classes == ["line", "plain"]))[0].line as [[$x0, $y0], [$x1, $y1]]
		| mark("equal") | ($y0 + (.x - $x0) / ($x1 - $x0) * ($y1 - $y0)) as $y | .y | at($y)'
	shows 'says("Simulated against measured") and says("3 of 5 rows shown · error factor 10.00×, MAPE 3600%") and says("2 rows with no ratio. • 2: no workload")'
}

@test "scurve: rising ratios, named by what tells them apart" {
	{ compared b 1 10 '"hardware":"n150","batch":8' && compared a 10 1 '"hardware":"n150","batch":16'; } | draw --kind scurve
	shows '(mark("a").y | at(tick_y("0.1×"))) and (mark("b").y | at(tick_y("10×"))) and mark("a").x < mark("b").x'
	shows 'texts | index("a") and index("b") and any(startswith("hardware n150, metric time_us"))'
}

@test "samples: the best first, medians at their place, and failed runs counted but not drawn" {
	{
		samples new time_us 3000 4000 9000
		samples old time_us 1000 2000 3000 | jq -c '.control = true'
		lines '{"arm":"odd","status":"flaky","time_us":5000}' '{"arm":"new","status":"failed","time_us":1}' '{"arm":"broken","status":"failed"}'
	} | draw
	shows 'mark("old").y < mark("new").y and (row("new") | map(select(.mark)) | length == 3)'
	shows 'row("new") | map(select(.line))[0].line[0][0] | at(tick_x("4 ms"))'
	shows 'says("4 ms, n = 3, 1 of 4 failed") and says("5 ms, n = 1, 1 of 1 with an unclear status") and (row("broken") | map(.text) == ["broken", "1 of 1 failed"])'
}

@test "history: the step is labelled with its commit, from a raw history as from steptest --points" {
	stepped_history >history
	draw history
	shows 'says("+100.00% c20") and (map(select(.classes | index("dashed")))[0].line[0][0] | . > tick_x("Jan 18") and . < tick_x("Jan 25"))'
	shows 'map(select(.classes | index("dashed")))[0].line[0][0] as $x | map(select(.classes | index("thick")))[0].line
		| length == 4 and (.[1][0] | at($x)) and (.[1][1] | at(tick_y("1 ms"))) and (.[2][1] | at(tick_y("2 ms")))'
	steptest --points history | json2svg | cmp - chart.svg
	echo '{"name":"parse","commit":"c30","date":"2024-02-01","status":"failed","reason":"out of memory"}' | draw history -
	shows 'says("Failed or unmeasured: out of memory")'
}

@test "sizes are ticked at round binary units" {
	{ compared a 1024 1024 '"metric":"heap_bytes"' && compared b 104857600 104857600 '"metric":"heap_bytes"'; } | draw
	shows '(mark("a").x | at(tick_x("1 KiB"))) and (mark("b").x | at(tick_x("100 MiB")))'
}

@test "names with markup, quotes and control codes stay text in every kind" {
	name='<a x=\"1\">&\u0027\u001b\u202e\uffff\u0000' shown="<a x=\"1\">&'\\u001b\\u202e\\uffff\\u0000"
	for kind in changes scatter scurve samples history; do
		case $kind in
		samples | history) fields='"time_us":1' ;;
		*) fields='"baseline":1,"candidate":2,"ratio":2,"change_pct":100' ;;
		esac
		printf '{"name":"%s",%s}\n' "$name" "$fields" | draw --kind "$kind" --title '</svg><script>'
		shows 'says("</svg><script>")'
		lacks chart.svg '<script'
		[ "$kind" = history ] || jq -r '.hint // empty' out | grep -qF -- "$shown" || fail "$kind lost the name"
	done
}

@test "no value, however odd, puts a mark off the canvas" {
	for pair in '0 0' '5 5' '-3 4' '1e-320 1e308' '1e308 -1e308' '1 null' '100 0' '1e15 1000000000000001'; do
		read -r a b <<<"$pair"
		printf '{"name":"a","date":"2024-01-0%s","load_pct":%s}\n' 1 "$a" 2 "$b" >measured
		joincorr -q -m load_pct <(head -n 1 measured) <(tail -n 1 measured) >comparison
		for call in 'samples -m load_pct measured' 'history -m load_pct measured' {changes,scatter,scurve}' comparison'; do
			read -ra words <<<"$call"
			json2svg -q --kind "${words[@]}" >"$pair $call.svg"
		done
	done
	xmllint --noout ./*.svg
	same "$(grep -lE '[" ,ML](-?nan|-?inf|-[0-9]+\.?[0-9]* *[,L])' ./*.svg || true)" ''
}

@test "input that makes no chart is exit 2, and nothing is written" {
	refuses 'no records' json2svg </dev/null
	echo '{"colour":"red"}' | refuses 'no field is a known metric' json2svg
	refuses 'this chart is of comparisons' json2svg --kind scatter "$DATA/measured.ndjson"
	refuses 'these records are comparisons' json2svg --kind history "$DATA/judged.ndjson"
	refuses 'no record has the metric "nope"' json2svg -m nope "$DATA/judged.ndjson"
	refuses '--sides takes two names' json2svg --sides a "$DATA/judged.ndjson"
	echo '{"perfpipe_error":"x: broke"}' | refuses 'an earlier stage failed' json2svg "$DATA/judged.ndjson" -
	same "$(cat out)" ''
}

@test "a published history of thousands of results" {
	needs_corpus
	draw "$CORPUS/history/tt-metal.ndjson"
	shows 'says("more series") and (map(select(.classes | index("thick"))) | length == 8)'
}

@test "long names that are shortened still differ, and the baseline is named" {
	for size in 256 1024; do for type in float16 float32; do
		echo '{"name":"matmul_M'$size'_N512_K512_transposed_False_cuda_torch.'$type'_all_gradients_BACKWARD_PASS","baseline_arm":"v8","metric":"time_us","baseline":1,"candidate":2}'
	done; done >in
	for width in 400 720; do
		exits 0 json2svg --kind changes --width $width in
		same "$(grep -oE '>matmul_M[0-9]+…[^<]*float[0-9]+[^<]*</text' out | sort -u | wc -l)" 4
		has out 'against v8'
	done
}

@test "changes: huge changes run off the ends, keep the table's figure, and leave room for a regression's interval" {
	{
		compared slow 100 108 '"ci_low_pct":6,"ci_high_pct":10,"p":0.001'
		compared slower 100 699.95 '"ci_low_pct":590,"ci_high_pct":610,"p":0.001'
		compared fast 100 5000 '"metric":"fps","better":"higher","ci_low_pct":4800,"ci_high_pct":5000,"p":0.001'
		compared calm 100 100 '"ci_low_pct":-1,"ci_high_pct":1,"p":0.9'
		compared noisy 100 100 '"ci_low_pct":-9,"ci_high_pct":9,"p":0.9'
	} | exits 1 benchgate
	mv out judged
	draw judged
	shows 'row("slow") | map(select(.classes | index("thick")))[0].line | .[1][0] - .[0][0] > 25'
	shows 'def arrow($name): row($name) | map(select(.classes | index("arrow")))[0].line[1][0];
		arrow("fast") < better("20%") and arrow("slower") > worse("20%")'
	shows 'says("+599.95%") and says("2 regressions 1 improved 1 with no change shown 1 unchanged")'
	json2md judged | grep -qF '+599.95%'
}

@test "scurve: a curve for each simulator" {
	for row in 'a x 2' 'b x 4' 'a y 0.5' 'b y 1'; do
		read -r name arm value <<<"$row"
		compared "$name" 1 "$value" "\"arm\":\"$arm\""
	done | draw --kind scurve
	shows 'def curve($hue): $all | map(select(.line and (.classes | index($hue))))[0].line | map(.[1]);
		(curve("hue0")[0] | at(tick_y("2×"))) and (curve("hue1") | (.[0] | at(tick_y("0.5×"))) and (.[1] | at(tick_y("1×"))))'
	# The roots of 2 * 4 and of 2 * 1.
	shows 'says("x: error factor 2.83×") and says("y: error factor 1.41×")'
}

@test "names that would be cut alike take more lines instead" {
	for middle in 1 2; do compared "$(printf 'a%.0s' {1..40})$middle$(printf 'b%.0s' {1..40})" 1 2; done | draw --kind changes --width 400
	shows 'texts | join("") | test("a1b") and test("a2b")'
}
