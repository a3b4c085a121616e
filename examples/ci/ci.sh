# shellcheck shell=sh
# What the scripts for CI share. They set $build, $command and the options below first.
# shellcheck disable=SC2154

. "$here/arms.sh"

comparer_options='metric ignore better'
gate_values='rules max-regression max-value min-value alpha better ignore'
# shellcheck disable=SC2034 # for parse_options
passed_values="until $comparer_options $gate_values"
passed_switches='prove allow-failed allow-missing-tests allow-missing-metrics allow-inconclusive'
passed_switches="$passed_switches allow-different-setup allow-unused-rules"

# take_limits OPTION...: devbench goes on until it is sure of the first limit, and the gate holds them all.
take_limits() {
	until=''
	for option; do
		case $option in
		--rules=*) [ -r "${option#*=}" ] || die "--rules '${option#*=}': no such file" ;;
		--until=*) until=${until:-${option#*=}} passed="$passed $(quoted "--max-regression=${option#*=}")" ;;
		esac
	done
	for option; do
		case $option in --max-regression=*=*) ;; --max-regression=*) until=${until:-${option#*=}} ;; esac
	done
	until=${until:-5}
}

commit_of() {
	git rev-parse --quiet --verify --end-of-options "$1^{commit}" && return
	[ "$(git rev-parse --is-shallow-repository)" = false ] ||
		die "'$1' is no revision of this shallow clone; fetch it, or deepen the clone with git fetch --deepen"
	die "'$1' is no revision of this repository"
}

# make_clones BASE HEAD: two repositories that borrow the user's objects, so that the user's own is
# never written to. git clone would not do: it drops what a shallow or a partial clone needs.
make_clones() {
	git_folder=$(git rev-parse --git-common-dir) || die 'git cannot use a repository here, for the reason above'
	git_folder=$(readlink -f -- "$git_folder")
	checkout=$(git rev-parse --show-toplevel 2>/dev/null) || checkout=$git_folder
	old_commit=$(commit_of "$1")
	new_commit=$(commit_of "$2")
	hash=$(git rev-parse --show-object-format)
	git for-each-ref --format='create %(refname) %(objectname)' refs/heads refs/remotes refs/tags >"$work/refs"
	git config --local --includes --null --list >"$work/settings"
	origin=$(git ls-remote --get-url 2>/dev/null || git remote get-url "$(git remote | sed 1q)" 2>/dev/null) || origin=$checkout

	# A hook is given these. From here on they would turn git, and the builds, on the user's repository.
	unset GIT_DIR GIT_COMMON_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_OBJECT_DIRECTORY
	git init --quiet --template= --object-format="$hash" "$work/old"
	printf '%s\n' "$git_folder/objects" >"$work/old/.git/objects/info/alternates"
	[ ! -f "$git_folder/shallow" ] || cp "$git_folder/shallow" "$work/old/.git"
	ORIGIN=$origin jq -Rrs -L "$here" --arg checkout "$checkout" 'include "ci"; fetch_settings($checkout; env.ORIGIN)' \
		"$work/settings" >>"$work/old/.git/config"
	long git -C "$work/old" update-ref --stdin <"$work/refs"
	cp -R "$work/old" "$work/new"
}

# check_out ARM COMMIT: git may exit 0 although it could not get a file.
check_out() {
	if ! long git -C "$work/$1" checkout --quiet --force --detach "$2" ||
		! long git -C "$work/$1" diff --quiet --no-renames --diff-filter=D "$2" --; then
		die "cannot check out all of $2, for the reason above; a partial clone must be able to reach its remote"
	fi
}

# in_tree ARM CMD: sh would lose a failure at the head of a pipeline, and take "&>" for "&".
in_tree() {
	cd "$work/$1" && exec bash -o pipefail -c "$2" </dev/null
}

only_daemons_are_left() {
	! started | grep -q attached
}

# builds ARM: whether the build succeeds there.
builds() {
	[ -n "$build" ] || return 0
	long in_tree "$1" "$build" >&2 || { end_started && return 1; }
	soon only_daemons_are_left && return
	end_started
	die 'the build returned while its work went on; take out its "&", or end it with "wait"'
}

# prepare_arms BASE: checks out and builds both. Leaves $new_builds empty if only the second build fails.
# shellcheck disable=SC2034 # for the scripts
prepare_arms() {
	check_out old "$old_commit"
	start_watch
	builds old || die "the build of $1 failed"
	note_first_build
	# Only now, or make would take what the first build left outside the trees for up to date.
	check_out new "$new_commit"
	new_builds=
	builds new || return 0
	new_builds=yes
	require_separate_arms
}

# run_arms OPTION...: devbench, on the command in $work/old and $work/new. The two paths are equally
# long, since the size of a process's environment alone can change its speed.
run_arms() {
	# The command goes through the environment, so that devbench neither rewrites nor records it.
	# The "&>" makes its shell bash, with pipefail.
	# shellcheck disable=SC2016 # for bash
	runner='cd "$PERFPIPE_TREES"/{arm} &>/dev/null && eval "$PERFPIPE_COMMAND"'
	env PERFPIPE_TREES="$work" PERFPIPE_COMMAND="$command" devbench "$@" --shell --arm old --arm new -- "$runner" "$runner"
}

# measure SAMPLES LOG: until it is sure.
measure() {
	ask run_arms --keep-going --until "$until" --max-time "$max_time" ${self_timed:+--self-timed} ${count:+--count "$count"} \
		--log "$2" --resume "$1"
}

# parse_with_profile VALUES ARG...: parse_options, where --profile may name its profiler or not.
parse_with_profile() {
	values=$1 profile='' left=$(($# - 1))
	shift
	while [ "$left" -gt 0 ]; do
		word=$1 left=$((left - 1))
		shift
		case $word:$left:${1:-} in --profile:[1-9]*:perf | --profile:[1-9]*:callgrind) ;; --profile:*) word=--profile=auto ;; esac
		set -- "$@" "$word"
	done
	parse_options "$values profile" '' self-timed "$@"
	case $profile in '' | auto | perf | callgrind) ;; *) die "--profile takes perf or callgrind, got '$profile'" ;; esac
}

# find_where PARTS LOG: profdiff's records of both arms. It fails, saying why, if no profiler works.
find_where() {
	if [ "$profile" = auto ]; then
		profile=callgrind
		if [ -z "$count" ] && perf record --quiet --no-bpf-event -e cpu-clock -o "$work/tried" true >/dev/null 2>&1; then profile=perf; fi
	fi
	long run_arms --profile "$profile" --log "$2" >"$work/profiles" && profdiff "$work/profiles" >"$1"
}

# judge SAMPLES JUDGED: leaves the gate's answer in $status.
judge() {
	ask with_options "$comparer_options" abtest <"$1" >"$work/compared"
	holm "$work/compared" >"$work/corrected"
	ask with_options "$gate_values $passed_switches" benchgate <"$work/corrected" >"$2"
}
