# shellcheck shell=sh
# What the workflow scripts share. A script sets $here to its own folder, then sources this.
# They pass data between stages in files under $work: sh has no pipefail, and jq would not
# notice that the stage before it had failed.

set -eu
me=${0##*/}
# The tools are on PATH, in a checkout's build folder, or under the prefix this was installed to.
PATH=$PATH:${here:?}/../../build/bin:$here/../../build/libexec:$here/../../../bin:$here/../libexec

# A URL may hold a password or a token, so none is repeated.
say() {
	printf '%s: %s\n' "$me" "$*" | sed 's|://[^ ]*|://...|g' >&2
}

die() {
	say "$@"
	exit 2
}

# Exit 1 is an answer, given only through `finish`. Anything else that stops a script is exit 2.
finish() {
	answer=$1
	exit "$1"
}

# long CMD...: runs what may take long. sh heeds a signal during `wait`, but not during a command.
# Descriptor 9 first carries the input past `&`, and then marks all that the command starts.
# A function runs in a subshell, where dash applies set -e even if the caller tests the status.
long() {
	{ "$@" <&9 9<"$work" & } 9<&0
	wait $!
}

# started [PID...]: the live processes that are marked or named, with their descendants, as lines of
# "PID attached" or, for a daemon, "PID detached". Where there is no /proc, there are none.
started() {
	for mark in /proc/[0-9]*/fd/9; do
		# shellcheck disable=SC3013 # every sh has it
		if [ "$mark" -ef "$work" ]; then mark=${mark#/proc/} && set -- "$@" "${mark%%/*}"; fi
	done
	cat /proc/[0-9]*/stat 2>/dev/null | awk -v roots=" $* " -v script=$$ '
		{ pid = $1; sub(/.*\) /, "") }
		$1 != "Z" { parent[pid] = $2; session[pid] = $4 }
		END {
			for (pid in parent) {
				for (up = pid; up in parent && !index(roots, " " up " ");) up = parent[up]
				if (up in parent) print pid, session[pid] == session[script] ? "attached" : "detached"
			}
		}' | sort -n
}

# soon CMD...: whether it succeeds within 3 s, which outlasts the 2 s that the tools give their children.
soon() {
	tenths=30
	until "$@"; do
		[ $((tenths -= 1)) -gt 0 ] || return 1
		sleep 0.1
	done
}

# shellcheck disable=SC2086 # several processes
have_ended() {
	processes=$(started $processes | cut -d ' ' -f 1)
	[ -z "$processes" ]
}

# shellcheck disable=SC2086 # several processes
end_started() {
	processes=
	if [ ! -d /proc/self ]; then
		kill ${!:-} || :
	elif ! have_ended; then
		kill $processes || :
		soon have_ended || kill -KILL $processes || :
	fi 2>/dev/null
}

interrupt() {
	trap '' HUP INT TERM PIPE
	end_started
	exit 2
}

clean_up() {
	trap '' HUP INT TERM PIPE
	rm -rf "$work"
	[ -z "$draft" ] || rm -f "$draft"
	exit "$answer"
}

answer=2 draft=
work=$(mktemp -d) || exit 2
trap clean_up EXIT
trap interrupt HUP INT TERM PIPE
# `long` cannot hand on an input that is closed.
true 2>/dev/null 9<&0 || exec </dev/null

# The comment at the top of the script.
usage() {
	sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
}

# For the completions, as the tools list theirs: name, letter, argument and help, parted by tabs.
list_options() {
	usage | awk -F '   *' -v OFS='\t' '/^  +-/ {
		words = split($2, word, /,? /)
		letter = word[1] ~ /^-[a-z]$/ ? substr(word[1], 2) : ""
		argument = word[words] ~ /^-/ ? "" : word[words]
		for (i = 1; i <= words; i++)
			if (word[i] ~ /^--/)
				print substr(word[i], 3), letter, argument, $3
	}
	END {
		print "help", "h", "", "print this help"
		print "version", "V", "", "print the version"
	}'
}

# parse_options VALUES LISTS SWITCHES ARG...
# Each of the first three names options, as "t|tag output-dir". An option sets the variable of its
# long name: to its value, to its items with commas between, or to "yes" ("" for --no-NAME).
# "dryrun=dry-run" is another spelling of an option. The options that $passed_values and
# $passed_switches name are for tools: they may be repeated, and are kept for with_options.
parse_options() {
	values=$1 lists=$2 switches=$3 given=' ' option=$me passed=
	shift 3
	while [ $# -gt 0 ]; do
		previous=$option option=$1
		shift
		case $option in
		-h | --help) usage && finish 0 ;;
		--list-options) list_options && finish 0 ;;
		-V | --version) geomean --version | sed "s/^geomean/$me/" && finish 0 ;;
		--*=*)
			set -- "${option#*=}" "$@"
			option=${option%%=*}
			! find_option "$option" "$switches ${passed_switches:-}" || die "$option takes no value"
			;;
		esac
		if find_option "$option" "$values"; then
			[ $# -gt 0 ] || die "$option needs a value"
			set_once "$1"
			shift
		elif find_option "$option" "${passed_values:-}"; then
			[ $# -gt 0 ] || die "$option needs a value"
			passed="$passed $(quoted "$option=$1")"
			shift
		elif find_option "$option" "${passed_switches:-}"; then
			passed="$passed $option"
		elif find_option "$option" "$lists"; then
			items=
			! is_given "$variable" || eval "items=\$$variable"
			given="$given$variable "
			while [ $# -gt 0 ] && [ "${1#-}" = "$1" ]; do
				add_items "$1"
				shift
			done
			eval "$variable=\$items"
		elif find_option "$option" "$switches"; then
			set_once yes
		elif find_option "--${option#--no-}" "$switches"; then
			set_once ''
		else
			refuse_argument
		fi
	done
	command -v jq >/dev/null || die "jq is not installed"
}

quoted() {
	printf '%s\n' "$1" | sed "s/'/'\\\\''/g; 1s/^/'/; \$s/\$/'/"
}

# with_options 'NAME...' CMD...: runs it, with those of the options that were kept for tools.
# shellcheck disable=SC2034 # used in the eval
with_options() {
	wanted=$1
	shift
	eval "for option in $passed; do"' ! find_option "${option%%=*}" "$wanted" || set -- "$@" "$option"; done'
	"$@"
}

# What is not an option's name may be the rest of a command that lacked its quotes, with a secret in it.
refuse_argument() {
	case $option in
	*[!a-zA-Z0-9_-]*) ;;
	--* | -?) die "unknown option '$option' (see '$me --help')" ;;
	esac
	die "an argument after $previous is no option; quote a value that has blanks (see '$me --help')"
}

is_given() {
	case $given in *" $1 "*) ;; *) return 1 ;; esac
}

option_of() {
	printf '%s' "--$1" | tr _ -
}

# set_once VALUE: of the option that find_option found.
set_once() {
	if is_given "$variable" && eval "[ \"\$$variable\" != \"\$1\" ]"; then
		die "$(option_of "$variable") is given twice, and the two differ; give it once"
	fi
	given="$given$variable "
	eval "$variable=\$1"
}

# must_exist VARIABLE...: refuses an input that was named and is not there.
must_exist() {
	for variable; do
		eval "path=\$$variable"
		# shellcheck disable=SC2154 # set by eval
		! is_given "$variable" || [ -e "$path" ] || die "$(option_of "$variable") '$path': no such file or folder"
	done
}

# Commas and blanks part the items of a list, but the value in NAME=VALUE may hold blanks.
add_items() {
	case $1 in
	*=*) more=$1 ;;
	*) more=$(printf '%s' "$1" | tr -s ', \t\r\n' ',,,,,' | sed 's/^,//; s/,$//') ;;
	esac
	[ -z "$more" ] || items=${items:+$items,}$more
}

# Moves the first NAME=VALUE of the list $assignments to $assignment. A comma that no further
# NAME= follows is part of the value.
take_assignment() {
	assignment=
	while [ -n "$assignments" ]; do
		piece=${assignments%%,*}
		case $piece in *=*) [ -z "$assignment" ] || break ;; esac
		assignment=${assignment:+$assignment,}$piece
		assignments=${assignments#"$piece"}
		assignments=${assignments#,}
	done
}

# as_paths VARIABLE...: puts ./ before each value that a program would take for an option.
as_paths() {
	for variable; do
		eval "case \$$variable in -?*) $variable=./\$$variable ;; esac"
	done
}

find_option() {
	for spellings in $2; do
		names=${spellings#?|}
		if [ "$1" = "--${names%=*}" ] || [ "$1|" = "-${spellings%"$names"}" ]; then
			variable=$(printf '%s' "${names#*=}" | tr - _)
			return 0
		fi
	done
	return 1
}

# Whether the path is written in place: a device, a pipe or an open descriptor.
is_stream() {
	case $1 in /dev/stdout | /dev/stderr | /dev/fd/* | /proc/*) return 0 ;; esac
	[ -e "$1" ] && [ ! -f "$1" ]
}

# discard FILE...: removes an earlier run's results, which could pass for this run's if it fails.
discard() {
	for target; do
		[ -z "$target" ] || is_stream "$target" || rm -f -- "$target"
	done
}

is_same_file() {
	[ -f "$1" ] && [ "$(readlink -f -- "$1")" = "$(readlink -f -- "$2")" ]
}

# keep_apart OUTPUT INPUT...: refuses an output that is one of the inputs.
keep_apart() {
	target=$1
	shift
	for source; do
		if is_same_file "$target" "$source"; then
			die "$target is an input, and would be lost; choose another name for the output"
		fi
	done
}

# save FILE CMD...: FILE becomes what CMD prints, or stays as it was. With no FILE, CMD just prints.
save() {
	target=$1
	shift
	if [ -z "$target" ] || is_stream "$target"; then
		if [ -z "$target" ]; then long "$@"; else long "$@" >"$target"; fi
		return
	fi
	case $target in */*) [ -d "${target%/*}/" ] || mkdir -p -- "${target%/*}" ;; esac
	draft=$target.$$.tmp
	long "$@" >"$draft"
	mv -- "$draft" "$target"
	draft=
}

# ask CMD...: runs a tool for which exit 1 is an answer, and leaves 0 or 1 in $status.
ask() {
	status=0
	long "$@" || status=$?
	[ "$status" -le 1 ] || exit 2
}

# find_commit FILE: leaves in $commit what a run for that file is of, or nothing if benchlog says why
# not. Ask before the work, which may be long and may itself rewrite tracked files.
find_commit() {
	ask benchlog --show-commit ${commit:+--commit "$commit"} -- "$1" >"$work/commit"
	commit=$(cat "$work/commit")
}

# prepare_log HISTORY: ends the script now if log_run would have no commit. With no HISTORY, does nothing.
prepare_log() {
	[ -n "$1" ] || return 0
	find_commit "$1"
	[ -n "$commit" ] || exit 2
}

# log_run HISTORY FILE: appends the run, after prepare_log.
log_run() {
	long benchlog --commit "$commit" -- "$1" "$2" >/dev/null
}

# table TITLE FILE [OPTION...]: a section of a report.
table() {
	printf '\n## %s\n\n' "$1"
	shift
	if [ -s "$1" ]; then json2md -q --plain "$@"; else echo 'None.'; fi
}
