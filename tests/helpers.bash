# shellcheck shell=bash disable=SC2034 # the variables are for the test files
# Each test runs in an empty folder of its own, with its own TMPDIR.

bats_require_minimum_version 1.5.0
TESTS=$(cd "${BASH_SOURCE[0]%/*}" && pwd)
DATA=$TESTS/data ROOT=${TESTS%/*}
EXAMPLES=$ROOT/examples
TOOLS=("$ROOT"/cmd/*)
TOOLS=("${TOOLS[@]##*/}")
TOOLS=("${TOOLS[@]%.c}")

# What json2txt prints depends on the locale.
unset "${!LC_@}"
export LANG=C.UTF-8

setup() {
	set -o pipefail
	mkdir "$BATS_TEST_TMPDIR/work here" "$BATS_TEST_TMPDIR/temporary"
	cd "$BATS_TEST_TMPDIR/work here" || return
	export TMPDIR=$BATS_TEST_TMPDIR/temporary XDG_CACHE_HOME=$BATS_TEST_TMPDIR/cache PYTHONDONTWRITEBYTECODE=1
}

fail() {
	printf '%s\n' "$@" >&2
	return 1
}

needs_corpus() {
	[ -n "${CORPUS:-}" ] || skip 'CORPUS is not set'
}

lines() {
	printf '%s\n' "$@"
}

# exits STATUS CMD...: runs it into the files out and err.
exits() {
	local expected=$1 actual=0
	shift
	"$@" >out 2>err || actual=$?
	# If CMD left its input unread, the stage before it must not die of SIGPIPE.
	[ ! -p /dev/stdin ] || cat >/dev/null
	[ "$actual" = "$expected" ] || fail "exit $actual, not $expected: $*" "$(head -c 2000 err)" "$(head -c 2000 out)"
}

# refuses TEXT CMD...: exit 2, with TEXT in the message.
refuses() {
	local text=$1
	shift
	exits 2 "$@"
	has err "$text"
}

has() {
	grep -qF -- "$2" "$1" || fail "$1 lacks: $2" "$(head -c 3000 "$1")"
}

lacks() {
	[ -f "$1" ] || fail "$1 does not exist"
	if grep -qF -- "$2" "$1"; then fail "$1 has: $2" "$(head -c 3000 "$1")"; fi
}

same() {
	[ "$1" = "$2" ] || fail "got:      $1" "expected: $2"
}

# gives FILTER EXPECTED [FILE]: jq's results for each record, with spaces between.
gives() {
	same "$(jq -c "$1" "${3:-out}" | paste -sd' ')" "$2"
}

# holds CONDITION [FILE]: of the array of all records. near(x; tolerance) is relative.
holds() {
	jq -es 'def near(x; t): type == "number" and (. - x | fabs) <= t * (x | fabs); def near(x): near(x; 1e-12); length > 0 and ('"$1"')' \
		"${2:-out}" >/dev/null || fail "does not hold: $1" "$(head -c 3000 "${2:-out}")"
}

# samples ARM METRIC VALUE...
samples() {
	local arm=$1 metric=$2 value
	shift 2
	for value; do echo "{\"arm\":\"$arm\",\"$metric\":$value}"; done
}

# Waits for something that must happen, without making the test depend on when.
eventually() {
	local tries
	for ((tries = 0; tries < 1200; tries++)); do
		if "$@" 2>/dev/null; then return; fi
		sleep 0.05
	done
	fail "never happened: $*"
}

has_lines() {
	[ "$(wc -l <"$1")" -ge "$2" ]
}

# Whether every process whose id is in the file has ended.
all_gone() {
	[ -s "$1" ] || return
	if ps -o stat= -p "$(paste -sd, "$1")" | grep -qv '^Z'; then return 1; fi
}

# ends_by SIGNAL PID: sends it, and the process must die of it.
ends_by() {
	local ended=0
	kill "-$1" "$2"
	wait "$2" || ended=$?
	same "exit $ended" "exit $((128 + $(kill -l "$1")))"
}

# interrupted_by SIGNAL PID FILE: a workflow must exit 2, and leave no temporary folder and none of
# the processes in the file. Had it waited for them, they would have taken minutes.
interrupted_by() {
	local ended=0
	kill "-$1" "$2"
	eventually all_gone "$3"
	wait "$2" || ended=$?
	same "exit $ended $(ls "$TMPDIR")" 'exit 2 '
}

# on_terminal CMD...: runs it with a terminal for stdout and stderr.
on_terminal() {
	"$PYTHON" -c 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))' "$@" </dev/null
}

no_temporary_files() {
	same "$(find "$TMPDIR" . -mindepth 1 \( -path "$TMPDIR/*" -o -name '.*' -o -name '*.tmp' \))" ''
}
