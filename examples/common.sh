# shellcheck shell=sh
# What the workflow scripts share. A script sets $here to its own folder, then sources this.
# They pass data between stages in files under $work: sh has no pipefail, and jq would not
# notice that the stage before it had failed.

set -eu
me=${0##*/}
# The tools are on PATH, in a checkout's build folder, or under the prefix this was installed to.
PATH=$PATH:${here:?}/../../build/bin:$here/../../build/libexec:$here/../../../bin:$here/../libexec

say() {
	printf '%s: %s\n' "$me" "$*" >&2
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

clean_up() {
	rm -rf "$work"
	[ -z "$draft" ] || rm -f "$draft"
	exit "$answer"
}

answer=2 draft=
work=$(mktemp -d) || exit 2
trap clean_up EXIT
trap 'exit 2' HUP INT TERM PIPE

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
parse_options() {
	values=$1 lists=$2 switches=$3 lists_given=' '
	shift 3
	while [ $# -gt 0 ]; do
		option=$1
		shift
		case $option in
		-h | --help) usage && finish 0 ;;
		--list-options) list_options && finish 0 ;;
		-V | --version) geomean --version | sed "s/^geomean/$me/" && finish 0 ;;
		--*=*) set -- "${option%%=*}" "${option#*=}" "$@" && continue ;;
		esac
		if find_option "$option" "$values"; then
			[ $# -gt 0 ] || die "$option needs a value"
			eval "$variable=\$1"
			shift
		elif find_option "$option" "$lists"; then
			items=
			case $lists_given in *" $variable "*) eval "items=\$$variable" ;; esac
			lists_given="$lists_given$variable "
			while [ $# -gt 0 ] && [ "${1#-}" = "$1" ]; do
				add_items "$1"
				shift
			done
			eval "$variable=\$items"
		elif find_option "$option" "$switches"; then
			eval "$variable=yes"
		elif find_option "--${option#--no-}" "$switches"; then
			eval "$variable="
		else
			die "unknown option '$option' (see '$me --help')"
		fi
	done
	command -v jq >/dev/null || die "jq is not installed"
}

# Commas and blanks part the items of a list, but the value in NAME=VALUE may hold blanks.
add_items() {
	case $1 in
	*=*) more=$1 ;;
	*) more=$(printf '%s' "$1" | tr -s ', \t\r\n' ',,,,,' | sed 's/^,//; s/,$//') ;;
	esac
	[ -z "$more" ] || items=${items:+$items,}$more
}

# as_paths VARIABLE...: puts ./ before each value that a program would take for an option.
as_paths() {
	for variable; do
		eval "case \$$variable in -?*) $variable=./\$$variable ;; esac"
	done
}

find_option() {
	for spellings in $2; do
		if [ "$1" = "--${spellings#?|}" ] || [ "$1|" = "-${spellings%"${spellings#?|}"}" ]; then
			variable=$(printf '%s' "${spellings#?|}" | tr - _)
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
		if [ -z "$target" ]; then "$@"; else "$@" >"$target"; fi
		return
	fi
	case $target in */*) [ -d "${target%/*}/" ] || mkdir -p -- "${target%/*}" ;; esac
	draft=$target.$$.tmp
	"$@" >"$draft"
	mv -- "$draft" "$target"
	draft=
}

# ask CMD...: runs a tool for which exit 1 is an answer, and leaves 0 or 1 in $status.
ask() {
	status=0
	"$@" || status=$?
	[ "$status" -le 1 ] || exit 2
}

# log_run HISTORY COMMIT FILE: appends the run. With no COMMIT, benchlog asks git.
log_run() {
	benchlog ${2:+--commit "$2"} -- "$1" "$3" >/dev/null
}

# table TITLE FILE [OPTION...]: a section of a report.
table() {
	printf '\n## %s\n\n' "$1"
	shift
	if [ -s "$1" ]; then json2md -q --plain "$@"; else echo 'None.'; fi
}
