# shellcheck shell=sh
# What the two scripts for CI share. They set $build, $command and the options below first.
# shellcheck disable=SC2154

# check_out REVISION FOLDER: a tree of its own, so that the user's is never touched.
check_out() {
	commit=$(git rev-parse --quiet --verify --end-of-options "$1^{commit}") || die "'$1' is no revision of this repository"
	git clone --quiet --shared --no-checkout -- "$(git rev-parse --git-common-dir)" "$2"
	git -C "$2" -c advice.detachedHead=false checkout --quiet --detach "$commit"
}

# has_pipe CMD: sh gives a pipeline the status of its last command, so such a one is left to bash.
has_pipe() {
	case $1 in *'|'*) ;; *) return 1 ;; esac
}

# builds FOLDER: whether the build succeeds there.
builds() {
	[ -z "$build" ] || (
		cd "$1" || exit
		if has_pipe "$build"; then bash -o pipefail -c "$build"; else sh -c "$build"; fi
	) >&2 </dev/null
}

# measure SAMPLES LOG: runs the command in $work/old and $work/new until it is sure. The two paths are
# equally long, since the size of a process's environment alone can change its speed.
measure() {
	# The command goes through the environment, where devbench does not take its braces for placeholders.
	runner='eval'
	! has_pipe "$command" || runner='exec bash -o pipefail -c'
	in_tree="cd \"\$PERFPIPE_TREES\"/{arm} && $runner \"\$PERFPIPE_COMMAND\""
	ask env PERFPIPE_TREES="$work" PERFPIPE_COMMAND="$command" devbench --until "$until" --max-time "$max_time" --shell \
		${self_timed:+--self-timed} ${count:+--count "$count"} --log "$2" --resume "$1" \
		--arm old --arm new -- "$in_tree" "$in_tree"
}

# judge SAMPLES JUDGED: leaves the gate's answer in $status.
judge() {
	ask abtest "$1" >"$work/compared"
	holm "$work/compared" >"$work/corrected"
	ask benchgate "$work/corrected" >"$2"
}
