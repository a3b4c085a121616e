# shellcheck shell=sh disable=SC2154 # $here and $work come from the script and common.sh
# What the GAP9 scripts share.

# shape FILTER [ARG...]: jq with gap9.jq. FILTER takes its input by `records`, or by `document` for
# one JSON file, and gives text: see exact.jq.
shape() {
	filter=$1
	shift
	jq -nRr -L "$here" "include \"exact\"; include \"gap9\"; $filter" "$@"
}

# judge_statuses FILE: the gate's word on each test's status, whatever a baseline says.
judge_statuses() {
	shape 'records | outcome | one_line' "$1" >"$work/outcomes"
	ask benchgate -q --min-value cycles=0 --allow-missing-metrics --allow-nothing-compared "$work/outcomes" >"$work/statuses"
}

not_passing() {
	jq -rs 'map(select(.fails) | "\(.test) (\(.candidate_status))") | unique | join(", ")' "$work/statuses"
}
