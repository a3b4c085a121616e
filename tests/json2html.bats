#!/usr/bin/env bats
# What the page says without a browser. tests/browser has what it does in one.
# shellcheck disable=SC2016 # jq's variables
load helpers

# page STATUS ARGUMENT...: the page is in page.html, and what a parser finds in it in out.
page() {
	exits "$1" json2html "${@:2}"
	mv out page.html
	"$PYTHON" "$TESTS/page.py" page.html >out
}

passing() {
	echo '{"test":"a","metric":"cycles","baseline":100,"candidate":101}' | benchgate -q
}

@test "the verdict comes first, then what failed, worst first, then the chart" {
	page 0 --title Nightly "$DATA/judged.ndjson"
	gives .title '"FAIL: Nightly"'
	holds '.[0].verdict | startswith("FAIL3 of 5 benchmarks: slowest, slow, gone.Comparisons: 2 regressions, 1 missing, 1 improved")'
	gives '.outline[:5]' '["Nightly","Regressions","Missing","chart","Improvements"]'
	gives '.tables[0] | map(.[:3])' '[["Name","Metric","Change"],["slowest","fps","-50.00%"],["slow","cycles","+7.00%"]]'
}

@test "-e exits as the gate did; a stream that is empty, broken or not judged is exit 2" {
	passing >good
	page 0 -e good
	gives .title '"PASS: Performance report"'
	page 1 -e good "$DATA/judged.ndjson"
	gives '[.title, .outline[1]]' '["FAIL: Performance report","Judged"]'
	refuses 'no records' json2html -e good /dev/null
	refuses 'has no verdict' json2html -e good "$DATA/measured.ndjson"
	head -c 100 good | refuses 'cut off' json2html -e good -
	same "$(cat out)" ''
}

@test "the page does not say PASS beside a file that is empty, judged in part, or compared nothing" {
	passing >good
	{ passing && echo '{"test":"b","metric":"cycles","baseline":1,"candidate":9}'; } >partly
	echo '{"test":"a","metric":"cycles","candidate":1,"match":"candidate_only"}' | benchgate -q >nothing || true
	for file in /dev/null partly nothing; do
		page 0 good "$file"
		holds '.[0] | (.title | startswith("PASS") | not) and (.verdict | startswith("PASS") | not)'
	done
}

@test "sides whose setups differ are said so beside the verdict" {
	passing | jq -c '.setup_differs = "cpu: a, b"' | page 0
	holds '.[0].verdict | contains("cpu: a, b")'
}

@test "each file is shown as what it is" {
	lines '{"model":"a","metric":"score","baseline":10,"candidate":30,"ratio":3,"change_pct":200}' \
		'{"model":"b","metric":"score","baseline":10,"candidate":20,"ratio":2,"change_pct":100}' \
		'{"model":"c","metric":"score","baseline":10,"candidate":null,"candidate_reason":"no workload"}' >simulator
	{ samples old time_us 1000 2000 6000 && echo '{"arm":"old","status":"timeout"}'; } >raw_samples
	lines '{"kind":"conv","cycles":5}' '{"kind":"add","cycles":7}' >ops
	echo '{"baseline":"old.json","candidate":"new.json"}' >inputs
	page 0 --sides measured,simulated simulator raw_samples ops inputs
	gives .outline '["Performance report","Simulator","chart","chart","Left out","Records in full","Raw samples","chart","time_us","Ops","Inputs"]'
	holds '.[0].verdict | contains("over 2 rows. Furthest off: a, at 3.00×. 1 left out: c.") and contains("4 samples, of which 1 failed")'
	gives '[.tables[0][0], .tables[1][1][-1]]' '[["Name","Ratio","Change","Measured","Simulated"],"no workload"]'
	# The standard deviation of 1, 2 and 6 is the root of 7.
	holds '.[0].tables[3][1] | . == ["old", "3 ms", "2.6 ms", "2 ms", "1 ms", "6 ms", "3", "1 of 4 failed: timeout"]'
	gives '.tables[4]' '[["kind","cycles"],["conv","5"],["add","7"]]'
}

@test "names with markup, quotes and control codes stay text" {
	name='</td><script>\"\u0027&amp;\u001b\u202e'
	printf '{"name":"%s","metric":"%s","commit":"%s","baseline":1,"candidate":null,"candidate_reason":"%s"}\n' "$name"{,,,} >comparison
	printf '{"arm":"%s","time_us":1}\n' "$name"{,} >samples
	printf '{"name":"%s","commit":"%s%s","time_us":1}\n' "$name"{,} 1 "$name"{,} 2 >history
	printf '{"%s":"%s"}\n' "$name"{,} >'<script>'
	page 0 --title '</title><script>' --commit-url 'https://example.org/"{commit}' comparison samples history '<script>'
	gives '[.title, .scripts]' '["</title><script>",1]'
	holds '"</td><script>\"\u0027&amp;\\u001b\\u202e" as $name | .[0] | .tables[-1] == [[$name], [$name]] and (.outline | any(startswith($name)))'
}

@test "a table past its limit says so, and the verdict still counts every row" {
	jq -nc 'range(5002) | {name: "b\(.)", metric: "cycles", baseline: 100, candidate: 200}' | benchgate -q >judged || true
	exits 1 json2html -e judged
	has out 'These are the first 5000 of 5002 rows.'
	has out '5002 regressions'
	has err 'the first 5000 of its 5002 rows'
}

@test "a long name may be folded at its joints, and what all rows share has no column" {
	name='matmul_M256_<b>_transposed_False_cuda_float16'
	echo '{"name":"'$name'","metric":"cycles","baseline":100,"candidate":101}' | benchgate -q | exits 0 json2html
	has out 'matmul_<wbr>M256_<wbr>&lt;b&gt;_<wbr>transposed'
	has out 'In every row: metric cycles, limit 5%.'
}

@test "a negative time is counted apart, and is in no median" {
	samples a time_ms -90 -80 4 6 | exits 0 json2html
	has out '4 samples; 2 impossible values left out'
	has out '5 ms, n = 2, 2 of 4 impossible'
}

@test "the id of a section, a chart or a row outlives the other rows and files, and is never repeated" {
	ids() { grep -oE '<(section|figure|tr) id="[^"]*"' out | sort; }
	grep slowest "$DATA/judged.ndjson" >judged
	exits 0 json2html judged
	ids >alone
	same "$(cut -d' ' -f1 alone | paste -sd' ')" '<figure <section <tr'
	has alone 'id="judged-slowest-fps-'
	passing >other
	exits 0 json2html other "$DATA/judged.ndjson" "$DATA/judged.ndjson"
	same "$(ids | comm -13 - alone)$(ids | uniq -d)" ''
}
