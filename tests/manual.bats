#!/usr/bin/env bats
# The manual and the completions, held against the programs.
load helpers

@test "each man page lists exactly its tool's options" {
	for tool in "${TOOLS[@]}"; do
		"$tool" --list-options | awk -F'\t' '$1 !~ /^(encoding|quiet|verbose|help|version)$/ { print $2, $1 }' | sort >table
		grep '^\.It Fl' "$ROOT/man/$tool.1" | grep -oE '(Fl [a-zA-Z] , )?Fl -[a-z-]+' | sed -E 's/(Fl (.) , )?Fl -/\2 /' | sort |
			diff table - || fail "$tool"
	done
}

@test "each workflow's options are in its man page" {
	for script in "$EXAMPLES"/*/*; do
		folder=${script%/*}
		name=${folder##*/}-${script##*/}
		grep -qs "^# usage: $name" "$script" || continue
		exits 0 "$script" --help
		has out "usage: $name"
		"$script" --list-options | awk -F'\t' '$1 !~ /^(help|version)$/ { print "--" $1 }' | sort >options
		grep -oE -- '--[a-z-]+' out | sort -u | diff options - || fail "$name"
		while read -r option; do has "$ROOT/man/$name.1" "Fl ${option#-}"; done <options
	done
	has options --
}

@test "every example in the README and the man pages runs, and prints what it shows" {
	"$PYTHON" "$TESTS/examples.py" "$ROOT/README.md" "$ROOT"/man/*.[157]
}

@test "completion in bash and in zsh" {
	mkdir folder && touch rules.yaml
	for shell in bash zsh; do
		for case in 'holm --meth=--method' 'holm --method bo=--method bonferroni' 'benchgate --rules ru=--rules rules.yaml' \
			'simrun --cache fo=--cache folder' 'json2md ru=rules.yaml' 'gap9-validate --config ru=--config rules.yaml'; do
			same "$("$PYTHON" "$TESTS/complete.py" $shell "$BUILD/completions" "${case%=*}" | tr -d /)" "${case#*=}"
		done
	done
}

@test "completion in fish" {
	touch rules.yaml
	for case in 'holm --meth=--method' 'holm --method bo=bonferroni' 'benchgate --rules ru=rules.yaml'; do
		same "$(HOME=$PWD fish --no-config -c "source '$BUILD/completions/fish/${case%% *}.fish'; complete -C '${case%=*}'" | cut -f1)" "${case#*=}"
	done
}

@test "every tool's completion is valid in its shell" {
	for file in "$BUILD"/completions/bash/*; do
		tool=${file##*/}
		bash -n "$file"
		same "$("$PYTHON" "$TESTS/complete.py" zsh "$BUILD/completions" "$tool --hel")" --help
		HOME=$PWD fish --no-config --no-execute "$BUILD/completions/fish/$tool.fish"
	done
}
