#!/usr/bin/env bats
# --exit-status makes a writer the last stage of a gate.
load helpers

WRITERS=(json2md json2txt json2junit 'json2md --plain' 'json2md --limit 1' 'json2txt --columns metric')
FINE='{"name":"a","metric":"cycles","baseline":100,"candidate":100}'

# all_exit STATUS FILE...
all_exit() {
	local writer
	for writer in "${WRITERS[@]}"; do
		# shellcheck disable=SC2086 # a command and its options
		exits "$1" $writer -e "${@:2}"
		[ "$1" = 2 ] || [ -s out ]
	done
}

# like_gate STATUS RECORDS [OPTION...]
like_gate() {
	exits "$1" benchgate "${@:3}" <<<"$2"
	mv out judged
	all_exit "$1" judged
}

@test "each writer exits as benchgate did" {
	like_gate 0 "$FINE"
	like_gate 1 "$FINE"'{"name":"b","metric":"cycles","baseline":100,"candidate":200}'
	missing=$FINE'{"name":"b","metric":"cycles","baseline":100,"match":"baseline_only"}'
	like_gate 1 "$missing"
	like_gate 0 "$missing" --allow-missing-tests
	like_gate 1 '{"metric":"cycles","candidate":1}'
	like_gate 0 '{"metric":"cycles","candidate":1}' --allow-nothing-compared
	like_gate 1 '{"metric":"cycles","baseline":100,"candidate":120,"p":0.4}'
}

@test "of several runs, in files or joined in a stream, each must have passed" {
	echo "$FINE" | benchgate >passed
	echo '{"metric":"cycles","candidate":1}' | exits 1 benchgate
	mv out failed
	all_exit 0 passed passed
	all_exit 1 passed failed
	all_exit 1 failed passed
	echo '{"metric":"cycles","candidate":1}' | benchgate --allow-nothing-compared >allowed
	for pair in 'passed failed' 'failed passed' 'allowed failed'; do
		# shellcheck disable=SC2086 # two files
		cat $pair >joined
		all_exit 1 joined
	done
	exits 0 json2md joined
	lacks out PASS
	cat passed failed | benchgate >judged_as_one
	all_exit 0 judged_as_one
}

@test "an empty, broken, cut-off or unjudged stream is exit 2" {
	echo "$FINE" | benchgate >passed
	: >empty
	all_exit 2 empty
	all_exit 2 passed empty
	for ending in '{"perfpipe_error":"joincorr: gone"}' '{"name":"b","met' "$FINE" '{"metric":"m","verdict":"fine"}'; do
		{ cat passed && printf %s "$ending"; } >in
		all_exit 2 in
	done
}
