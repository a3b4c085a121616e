#!/usr/bin/env bats
# The scripts of examples/ci, on a repository whose benchmark prints a time that the test chooses.
load helpers

BENCHMARK=(--build 'sh build.sh' --command 'cat built' --self-timed)

# commit SUBJECT TIME: a time of "broken" does not build.
commit() {
	[ -d .git ] || git init -q
	echo "test $2 != broken && echo '{\"name\":\"parse\",\"time_us\":$2}' >built # $1" >build.sh
	git add build.sh
	git -c user.name=tester -c user.email=tester@example.com commit -qm "$1"
}

@test "ci-compare passes a change within the limit, fails one past it, and leaves the tree alone" {
	commit first 100
	commit second 103
	commit third 120
	exits 0 "$EXAMPLES/ci/compare" --base HEAD~2 --head HEAD~1 "${BENCHMARK[@]}" --output-dir -x
	gives '[.name, .baseline, .candidate, .verdict]' '["parse",100,103,"pass"]' ./-x/judged.ndjson
	exits 1 "$EXAMPLES/ci/compare" --base HEAD~2 "${BENCHMARK[@]}" --output-dir -x
	has ./-x/report.md '+20.00%'
	cmp out ./-x/report.md
	lacks out 'not committed'
	echo '# an edit' >>build.sh
	exits 0 "$EXAMPLES/ci/compare" --base HEAD~2 "${BENCHMARK[@]}" --until 25
	has out 'changes that are not committed are not measured'
	[ ! -e built ]
	same "$(git worktree list | wc -l) $(ls "$TMPDIR")" '1 '
}

@test "ci-compare leaves no earlier report when a build fails, and a failing command is red" {
	commit first 100
	exits 0 "$EXAMPLES/ci/compare" --base HEAD "${BENCHMARK[@]}"
	commit second broken
	refuses 'the build of HEAD failed' "$EXAMPLES/ci/compare" --base HEAD~ "${BENCHMARK[@]}"
	same "$(ls perf_results)" ''
	refuses "'nowhere' is no revision" "$EXAMPLES/ci/compare" --base nowhere "${BENCHMARK[@]}"
	exits 1 "$EXAMPLES/ci/compare" --base HEAD~ --command 'sh build.sh'
}

@test "ci-bisect finds the slow commit, past one that does not build" {
	commit good 100
	git tag good
	commit harmless 101
	commit unbuildable broken
	commit mended 101
	commit culprit 130
	commit later 131
	git bisect start HEAD good
	exits 0 git bisect run "$EXAMPLES/ci/bisect" --base good --until 15 "${BENCHMARK[@]}"
	same "$(git log -1 --format=%s bisect/bad)" culprit
	has out '(culprit) against good'
	has out +30.00%
	git bisect reset && git bisect start HEAD~ HEAD~3
	exits 0 git bisect run "$EXAMPLES/ci/bisect" --base good --until 15 "${BENCHMARK[@]}"
	has out +30.00%
}

@test "ci-bisect skips what it cannot tell, and stops on a mistake of the user's" {
	commit good 100
	git tag good
	commit unbuildable broken
	exits 125 "$EXAMPLES/ci/bisect" --base good "${BENCHMARK[@]}"
	exits 125 "$EXAMPLES/ci/bisect" --base good --command 'sh build.sh'
	commit slow 130
	exits 125 "$EXAMPLES/ci/bisect" --base good "${BENCHMARK[@]}" --max-time 0
	exits 255 "$EXAMPLES/ci/bisect" --base good "${BENCHMARK[@]}" --until soon
	exits 255 "$EXAMPLES/ci/bisect" --base HEAD~2 "${BENCHMARK[@]}"
}

@test "the command's braces are its own, and a good revision in which it fails stops the search" {
	commit good 100
	git tag good
	# shellcheck disable=SC2016 # for the command's shell
	exits 0 "$EXAMPLES/ci/compare" --base good --self-timed --command 'arm=x; echo "{\"name\":\"${arm} {{y}}\",\"time_us\":1}"'
	gives .name '"x {{y}}"' perf_results/judged.ndjson
	exits 255 "$EXAMPLES/ci/bisect" --base good --command false
	has err 'the command fails in good'
}

@test "a harness or a build that fails at the head of a pipeline is not lost" {
	commit good 100
	exits 0 "$EXAMPLES/ci/compare" --base HEAD --build 'sh build.sh | cat' --self-timed --command 'cat built | cat'
	exits 1 "$EXAMPLES/ci/compare" --base HEAD --build 'sh build.sh' --self-timed --command '{ cat built; exit 3; } | cat'
	has out 'status 3'
	refuses 'the build of HEAD failed' "$EXAMPLES/ci/compare" --base HEAD --build 'false | cat' --command true
}

fingerprint() {
	find . -type f ! -name out ! -name err -exec cksum {} + | sort
}

@test "shallow, partial and sparse clones are measured whole, and left as they were" {
	top=$PWD
	mkdir server && cd server
	commit first 100 && git tag first
	commit second 120
	git config uploadpack.allowFilter true
	cd "$top"
	git clone -q --depth 1 "file://$PWD/server" shallow
	(cd shallow && refuses 'git fetch --deepen' "$EXAMPLES/ci/compare" --base HEAD~ "${BENCHMARK[@]}")
	git -C shallow fetch -q --depth 1 origin tag first
	git clone -q --filter=blob:none "file://$PWD/server" blobless
	git clone -q --filter=tree:0 --origin upstream "file://$PWD/server" treeless
	git clone -q server sparse && git -C sparse sparse-checkout set --no-cone /nothing
	for clone in shallow blobless treeless sparse; do
		cd "$top/$clone"
		before=$(fingerprint)
		exits 1 "$EXAMPLES/ci/compare" --base first "${BENCHMARK[@]}" --output-dir ../results
		gives '[.baseline, .candidate]' '[100,120]' ../results/judged.ndjson
		same "$(fingerprint)" "$before"
	done
	cd "$top"
	mv server gone
	for clone in blobless treeless; do
		(cd $clone && refuses 'cannot check out all of' "$EXAMPLES/ci/compare" --base first --command true)
	done
}

@test "a hook's variables do not turn the checkouts on the user's repository" {
	commit first 100
	commit second 120
	before=$(fingerprint)
	GIT_DIR=$PWD/.git GIT_INDEX_FILE=$PWD/.git/index exits 1 "$EXAMPLES/ci/compare" --base HEAD~ "${BENCHMARK[@]}" --output-dir ../results
	has out '+20.00%'
	same "$(fingerprint)" "$before"
}

@test "a submodule's relative URL is resolved as in the checkout" {
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=protocol.file.allow GIT_CONFIG_VALUE_0=always
	mkdir -p server/{part,app} jobs
	(cd server/part && commit part 100)
	(cd server/app && commit first 1 && git submodule -q add ../part part && commit second 2)
	git clone -q server/app jobs/absolute
	git clone -q --origin upstream server/app jobs/relative && git -C jobs/relative remote set-url upstream ../../server/app
	git -C jobs/relative switch -q --detach
	for clone in server/app jobs/absolute jobs/relative; do
		(cd $clone && exits 0 "$EXAMPLES/ci/compare" --base HEAD --build 'git submodule update --init && sh part/build.sh' --command 'cat built' --self-timed)
	done
}

@test "a repository that git refuses, and a command that fails only in the base, never pass" {
	commit first broken
	commit second 100
	GIT_TEST_ASSUME_DIFFERENT_OWNER=1 refuses safe.directory "$EXAMPLES/ci/compare" --base HEAD~ --command true
	lacks err 'no revision'
	exits 1 "$EXAMPLES/ci/compare" --base HEAD~ --command 'sh build.sh'
	exits 1 "$EXAMPLES/ci/compare" --base HEAD~ --command 'sh build.sh && cat built' --self-timed
	exits 255 "$EXAMPLES/ci/bisect" --base "$(git rev-parse HEAD~)" --command 'sh build.sh && cat built' --self-timed
}

@test "a signal ends the build or the measurement, with all that it started" {
	commit first 100
	export PIDS=$PWD/pids
	# shellcheck disable=SC2016 # for the command's shell
	endless='(sleep 300 & echo $! >>"$PIDS"); env -i sleep 300 & echo $! >>"$PIDS"; echo $$ >>"$PIDS"; wait'
	for case in 'TERM --command' 'INT --build' 'HUP --build'; do
		read -r signal option <<<"$case"
		rm -f pids
		options=("$option" "$endless")
		[ "$option" = --command ] || options+=(--command true)
		[ "$signal" != HUP ] || options[1]="trap '' TERM; $endless"
		env --default-signal "$EXAMPLES/ci/compare" --base HEAD "${options[@]}" 3>&- &
		eventually has_lines pids 3
		interrupted_by "$signal" $! pids
	done
}

@test "the commands are bash's, and a build must finish its work" {
	commit first 100
	exits 0 "$EXAMPLES/ci/compare" --base HEAD --build 'sh build.sh &>log' --self-timed --command 'cat built &>copy && cat copy'
	refuses 'returned while its work went on' "$EXAMPLES/ci/compare" --base HEAD --command true --build "sleep 300 & echo \$! >'$PWD/pids'"
	eventually all_gone pids
}

# Two commits of ./tool, which prints a time, and a folder on PATH to install it in.
two_tools() {
	export SHARED=$BATS_TEST_TMPDIR/shared
	mkdir -p "$SHARED/bin"
	PATH=$SHARED/bin:$PATH
	for time in 100 500; do
		lines '#!/bin/sh' "echo '{\"name\":\"parse\",\"time_us\":$time}'" >tool && chmod +x tool
		echo tool >indirect
		# shellcheck disable=SC2016 # for make
		printf '$(SHARED)/bin/made: tool\n\tcp tool "$@"\n' >Makefile
		git init -q && git add tool indirect Makefile && commit "$time" "$time"
	done
}

compared() {
	"$EXAMPLES/ci/compare" --base HEAD~ --self-timed --build "$1" --command "$2"
}

# shellcheck disable=SC2016 # for the commands' shell
@test "two builds that install to one place are refused, however the command gets there" {
	two_tools
	refuses 'did not replace' compared '[ -e "$SHARED/bin/tool" ] || cp tool "$SHARED/bin"' tool
	refuses 'which the second build wrote' compared 'cp tool "$SHARED/bin"' tool
	refuses 'shared/bin/tool' compared 'cp tool "$SHARED/bin"' 'sh indirect'
	refuses 'shared/bin/made' compared 'make -s' made
	refuses 'shared/bin/tool' compared 'ln -sf "$PWD/tool" "$SHARED/bin"' 'sh indirect'
	refuses 'which the second build wrote' compared 'cp tool ../installed' ../installed
	refuses 'else where' compared "cp tool '$BATS_TEST_TMPDIR/else where'" "'$BATS_TEST_TMPDIR/else where'"
	refuses 'site/module' compared 'mkdir -p "$SHARED/lib/site" && cat tool >"$SHARED/lib/site/module"' 'sh "$SHARED"/lib/*/mod*'
	exits 255 "$EXAMPLES/ci/bisect" --base "$(git rev-parse HEAD~)" --build 'cp tool "$SHARED/bin/other"' --command other
	has err 'second build wrote'
}

# shellcheck disable=SC2016 # for the commands' shell
@test "what the builds share does no harm if it is the same data, is not used, or the trees are equal" {
	two_tools
	exits 1 compared 'echo data >"$SHARED/data"' 'cat "$SHARED/data" >/dev/null; ./tool'
	has out '+400.00%'
	exits 1 compared 'cat tool >"$SHARED/unused"' ./tool
	has out '+400.00%'
	exits 0 "$EXAMPLES/ci/compare" --base HEAD --self-timed --build 'cp tool "$SHARED/bin"' --command tool
}

@test "a command that names the user's checkout is refused, but for its data" {
	two_tools
	export WORKSPACE=$PWD
	ln -s "$PWD/tool" "$SHARED/bin/linked"
	# shellcheck disable=SC2016 # for the command's shell
	for command in "'$PWD/tool'" "cd '$PWD' && ./tool" 'sh "$WORKSPACE/indirect"' linked; do
		refuses 'in your own checkout' compared '' "$command"
	done
	# shellcheck disable=SC2016 # for the command's shell
	exits 1 compared '' '"$PWD/tool" && ./tool "$WORKSPACE/indirect"'
	has out '+400.00%'
}

@test "so is an environment that loads code from there" {
	mkdir -p src "$BATS_TEST_TMPDIR"/venv/{bin,lib/python3/site-packages}
	for time in 100 500; do
		echo "print('{\"name\":\"a\",\"time_us\":$time}')" >src/pk.py
		git init -q && git add src && commit "$time" "$time"
	done
	PYTHONPATH=$PWD/src refuses 'would load code from' compared '' "$PYTHON -m pk"
	PYTHONPATH=$PWD/src exits 1 compared '' "PYTHONPATH=src $PYTHON -m pk"
	has out '+400.00%'
	ln -s "$PYTHON" "$BATS_TEST_TMPDIR/venv/bin/python"
	echo "$PWD/src" >"$BATS_TEST_TMPDIR/venv/lib/python3/site-packages/pk.pth"
	PATH=$BATS_TEST_TMPDIR/venv/bin:$PATH refuses 'would load code from' compared '' 'python -m pk'
}

@test "ci-compare judges every metric, and takes the gate's limits, budgets and rules" {
	git init -q
	for bytes in 100 120; do
		echo "{\"name\":\"it's\",\"time_us\":5,\"alloc_bytes\":$bytes}" >result
		git add result
		git -c user.name=tester -c user.email=tester@example.com commit -qm "$bytes"
	done
	compare() { "$EXAMPLES/ci/compare" --base HEAD~ --self-timed --command 'cat result' "$@"; }
	exits 1 compare
	has out alloc_bytes
	exits 0 compare --ignore 'alloc_*'
	exits 0 compare --until time_us=5 --until alloc_bytes=25
	exits 1 compare --until alloc_bytes=15 --until time_us=25
	exits 1 compare --until alloc_bytes=15 --max-regression 25
	exits 1 compare --max-regression 25 --max-value alloc_bytes=110
	lines 'rules:' "  - {name: \"it's\", metric: alloc_bytes, max_regression: 25}" >"it's.yaml"
	exits 0 compare --rules "it's.yaml"
	refuses 'no such file' compare --rules absent.yaml
}

@test "the manual's GitHub recipe compares a merge with its first parent, though the target has moved on" {
	base=$(sed -n 's/.*run: ci-compare --base \([^ ]*\) .*/\1/p' "$ROOT/man/perfpipe.7")
	commit first 100
	git branch -M main
	git checkout -q -b pull
	commit change 101
	git checkout -q --detach main
	git -c user.name=tester -c user.email=tester@example.com merge -q --no-ff -m merge pull
	git branch merged
	git checkout -q main
	commit faster 80
	git clone -q --depth 2 --branch merged --no-single-branch "file://$PWD" runner
	cd runner
	exits 0 "$EXAMPLES/ci/compare" --base "$base" "${BENCHMARK[@]}"
	gives '[.baseline, .candidate]' '[100,101]' perf_results/judged.ndjson
	exits 1 "$EXAMPLES/ci/compare" --base origin/main "${BENCHMARK[@]}"
}
