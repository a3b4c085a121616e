#!/usr/bin/env bats
load helpers

# cases: the suite's counts, then each case as an XML parser sees it.
cases() {
	"$PYTHON" -c '
import sys, xml.etree.ElementTree as tree
suite = tree.parse("out").find("testsuite")
print(*(suite.get(name) for name in ("name", "tests", "failures", "skipped")))
for case in suite:
    print(case.get("classname"), case.get("name"), case[0].tag, sep="|")'
}

@test "a case for each comparison, failures first, with the reason" {
	exits 0 json2junit -t nightly "$DATA/judged.ndjson"
	cases | diff - <(lines 'nightly 5 3 0' 'slowest|fps|failure' 'slow|cycles|failure' 'gone|cycles|failure' \
		'fast|cycles|system-out' 'same|cycles|system-out')
	has out 'type="regression" message="fps -50.00%, limit 5%"'
}

@test "what was excused or is new is skipped, not passed" {
	lines '{"test":"a","metric":"cycles","baseline":1,"candidate":1}' '{"test":"b","metric":"cycles","candidate":1}' \
		'{"test":"c","metric":"cycles","baseline":1,"match":"baseline_only"}' | benchgate --allow-missing-tests | exits 0 json2junit -e
	cases | diff - <(lines 'perfpipe 3 0 2' 'b|cycles|skipped' 'c|cycles|skipped' 'a|cycles|system-out')
}

@test "a gate that compared nothing is a failed case" {
	echo '{"test":"b","metric":"cycles","candidate":1}' | exits 1 benchgate
	mv out judged
	exits 1 json2junit -e judged
	same "$(cases | head -n 1)" 'perfpipe 2 1 1'
}

@test "names stay text, hold the whole identity, and are never repeated" {
	for _ in 1 2; do
		printf '%s\n' '{"name":"<a href=\"x\">&]]>\u0001\uffff","package":"p'\''q","metric":"cycles","baseline":1,"candidate":1}'
	done | benchgate | exits 0 json2junit
	cases | tail -n 2 | diff - <(lines '<a href="x">&]]>\u0001\uffff|cycles, package p'\''q'{,' #2'}'|system-out')
}

@test "no records, or records with no verdict, are no green report" {
	refuses 'no records' json2junit </dev/null
	refuses 'has no verdict' json2junit "$DATA/measured.ndjson"
	[ ! -s out ]
}
