# shellcheck shell=sh disable=SC2154 # the variables come from ci.sh
# Notices when both arms would run one program, which always looks like no change.
#
# One way there is a command that names the user's checkout. The other is a build that installs outside
# its tree, so that the second overwrites the first. For that, the files that the second build wrote
# are looked for, and if there are any, the command runs once in the first tree: their access times
# then tell whether it read one, however indirectly. Lists have a path a line, and are kept in $watch.

watch=$work/watch

# each CMD...: runs it on the paths of the input. Some will be absent or unreadable.
each() {
	tr '\n' '\0' | xargs -0 -r "$@" 2>/dev/null || :
}

words_of() {
	jq -Rrs -L "$here" 'include "ci"; words'
}

# stamp NAME: files' times move in ticks, so it returns once whatever is written next will be newer.
stamp() {
	touch "$watch/$1" "$watch/now"
	until [ -n "$(find "$watch/now" -newer "$watch/$1")" ]; do touch "$watch/now"; done
}

# Where a build may install: what the commands, the scripts that they name, the environment and the
# tree's links point to.
list_places() (
	cd "$work/old" || exit
	printf '%s\n' "$command" "$build" | words_of >"$watch/words"
	{
		cat "$watch/words"
		{ echo Makefile && cat "$watch/words"; } | sed -n 's|^[^/]|./&|p' | having -type f -size -100k |
			each grep -Ih -e '[ ="'\'']/' -e '[~$][{A-Z_]*}*/' -- | words_of
		jq -nr -L "$here" 'include "ci"; variable_places'
		find . -type l | each readlink -m --
	} | grep -e '^/' -e '^\.\./' >"$watch/named"
	# A link is a place, and so is its target.
	{ each realpath -ms -- <"$watch/named" && each realpath -m -- <"$watch/named"; } |
		jq -Rr -L "$here" 'include "ci"; with_libraries' | sort -u |
		while IFS= read -r place; do is_too_wide "${place%/}" || printf '%s\n' "$place"; done
)

# Other programs write there all the time.
is_too_wide() {
	case $1/ in /dev/* | /proc/* | /sys/* | /run/*) return 0 ;; esac
	for busy in "$trees" "$work" "${HOME:-}" /tmp /var/tmp; do
		case $busy/ in "$1"/*) return 0 ;; esac
	done
	case $1/ in "$trees"/old/* | "$trees"/new/*) return 0 ;; esac
	return 1
}

# written_since STAMP: to bound the search, it goes past four levels only in a folder that has changed.
# shellcheck disable=SC2016 # for the inner sh
written_since() {
	each sh -c 'find "$@" -maxdepth 4 -name .git -prune -o -cnewer "$0" -print' "$watch/$1" <"$watch/places" |
		each sh -c 'find "$@" -name .git -prune -o -cnewer "$0" \( -type f -o -type l \) ! -name ".*" -print' "$watch/$1" | sort -u
}

# having TEST...: the paths of the input that pass a test of find's.
# shellcheck disable=SC2016 # for the inner sh
having() {
	each sh -c 'find "$@" -maxdepth 0 '"$*" sh
}

programs() {
	having '\( -type l -o -perm -u+x \)'
}

# Equal trees may well share a program.
arms_differ() {
	[ "$(git -C "$work/old" rev-parse "$old_commit^{tree}")" != "$(git -C "$work/old" rev-parse "$new_commit^{tree}")" ]
}

start_watch() {
	trees=$(readlink -f "$work")
	mkdir "$watch"
	stamp first
}

sum_first_build() {
	list_places >"$watch/places"
	written_since first | having -type f | each cksum >"$watch/sums"
}

note_first_build() {
	if [ -n "$build" ] && arms_differ; then long sum_first_build; fi
	stamp second
}

# Data that both builds write alike does no harm. A program may be the same launcher for other code.
list_overwritten() {
	written_since second >"$watch/written"
	{
		programs <"$watch/written"
		having -type f <"$watch/written" | each cksum | grep -vxFf "$watch/sums" | cut -d ' ' -f 3-
	} | sort -u
}

list_read_by_old_arm() {
	long_ago='! -newerat @1'
	each touch -ach -d @0 -- <"$watch/overwritten"
	having "$long_ago" <"$watch/overwritten" >"$watch/reset"
	(in_tree old "$command") >/dev/null 2>&1 || :
	having "$long_ago" <"$watch/reset" >"$watch/unread"
	grep -vxFf "$watch/unread" "$watch/reset" || :
	# A program is cleared only if reading it does move its time, which it does not under noatime.
	having -type l <"$watch/unread" | each readlink -- >/dev/null
	having -type f <"$watch/unread" | each head -c 1 -- >/dev/null
	having -newerat @1 <"$watch/unread" >"$watch/cleared"
	programs <"$watch/overwritten" | grep -vxFf "$watch/cleared" || :
}

# pip leaves a version that is installed already. What gives that away is a copy, from the first build,
# of a file that the revisions differ in.
list_not_replaced() {
	git -C "$work/old" diff-tree -r -z --name-only "$old_commit" "$new_commit" | tr '\0' '\n' | sed 's|^|./|' |
		(cd "$work/old" && having -type f ! -empty | each cksum) >"$watch/changed"
	cut -d ' ' -f 3- "$watch/sums" | each cksum |
		awk '{ name = $0; sub(/.*\//, "", name) } !copies { changed[$1, $2, name] } copies && ($1, $2, name) in changed' \
			"$watch/changed" copies=yes - | cut -d ' ' -f 3-
}

refuse_shared_install() {
	die "both revisions would use $1, which ${2:-the second build wrote}; build and install within each tree," \
		"as with PREFIX=\$PWD/local, and install shared tools beforehand"
}

# check_word WORD: of the command. $runs_own_program excuses a file of data in the checkout.
check_word() {
	case $1 in /*) path=$1 ;; */*) path=$work/old/$1 ;; *) path=$(cd "$work/old" && command -v -- "$1") || path=$work/old/$1 ;; esac
	case $path in /*) [ -e "$path" ] || return 0 ;; *) return 0 ;; esac
	path=$(readlink -f -- "$path")
	case $path/ in
	"$trees"/new/*) refuse_shared_install "$1" ;;
	"$trees"/*) return 0 ;;
	"$checkout"/*) ;;
	*) return 0 ;;
	esac
	within=${path#"$checkout"}
	if [ -f "$path" ] && [ -x "$path" ]; then
		# One that is found by PATH, and that neither tree has, is a tool that is kept in the checkout.
		case $1 in */*) ;; *) is_in_a_tree "$within" || return 0 ;; esac
	elif { [ -f "$path" ] && [ -n "$runs_own_program" ]; } || ! is_in_a_tree "$within"; then
		return 0
	fi
	die "both revisions would use $path, in your own checkout; write .$within in --command, which runs at the top of each tree"
}

is_in_a_tree() {
	[ -e "$work/old$1" ] || [ -e "$work/new$1" ]
}

# The folders that the environment has the command's libraries looked for in: by a variable that the
# command does not set itself, or as an editable install beside one of its programs does.
list_search_folders() {
	jq -Rrs -L "$here" 'include "ci"; split("\n") as $words | search_folders($words)' "$watch/words"
	! grep -qx PYTHONPATH "$watch/words" || return 0
	while IFS= read -r word; do
		program=$(command -v -- "$word") || continue
		case $program in */bin/python* | */bin/pytest) ;; *) continue ;; esac
		for prefix in "${program%/bin/*}" "${program%/bin/*}/local" "${HOME:-}/.local"; do
			cat "$prefix"/lib/python*/*-packages/*.pth "$prefix"/lib/python*/*-packages/__editable__*.py 2>/dev/null || :
		done | tr "'" '\n' | grep '^/' || :
	done <"$watch/words"
}

refuse_search_of_checkout() {
	list_search_folders >"$watch/searched"
	while IFS= read -r folder; do
		folder=$(readlink -f -- "$folder") || continue
		case $folder/ in "$checkout"/*) ;; *) continue ;; esac
		! git -C "$work/old" diff --quiet "$old_commit" "$new_commit" -- ".${folder#"$checkout"}" || continue
		die "both revisions would load code from $folder, in your own checkout, by a variable such as PYTHONPATH" \
			"or an editable install; set the variable in --command, to .${folder#"$checkout"}"
	done <"$watch/searched"
}

require_separate_arms() {
	arms_differ || return 0
	printf '%s\n' "$command" | words_of >"$watch/words"
	runs_own_program=$(cd "$work/old" && grep '^[^/].*/' "$watch/words" | sed 's|^|./|' | having -type f -perm -u+x)
	while IFS= read -r word; do check_word "$word"; done <"$watch/words"
	refuse_search_of_checkout
	[ -n "$build" ] || return 0
	long list_not_replaced >"$watch/stale"
	[ ! -s "$watch/stale" ] || refuse_shared_install "$(sed 1q "$watch/stale")" 'the second build did not replace'
	long list_overwritten >"$watch/overwritten"
	[ -s "$watch/overwritten" ] || return 0
	long list_read_by_old_arm >"$watch/shared"
	[ ! -s "$watch/shared" ] || refuse_shared_install "$(sed 1q "$watch/shared")"
}
