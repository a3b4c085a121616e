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
	exits 0 "$EXAMPLES/ci/compare" --base HEAD~2 "${BENCHMARK[@]}" --until 25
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
