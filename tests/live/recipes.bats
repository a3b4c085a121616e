#!/usr/bin/env bats
# The shell commands of the CI recipes in perfpipe(7), on a repository of our own.
load ../helpers

# commit SCRIPT: a commit whose ./bench is that.
commit() {
	printf '#!/bin/sh\n%s\n' "$1" >bench
	chmod +x bench
	git add -A
	git -c user.name=Test -c user.email=test@localhost commit -q --allow-empty -m "$1"
}

start_repository() {
	git init -q --bare -b main origin.git
	git init -q -b perf-history repository
	cd repository || return
	git remote add origin ../origin.git
	git -c user.name=Test -c user.email=test@localhost commit -q --allow-empty -m 'Start the history'
	git push -q origin perf-history
	git switch -q --orphan main
	echo 'all:' >Makefile
	mkdir ../bin
	ln -s "$EXAMPLES/ci/compare" ../bin/ci-compare
	ln -s "$EXAMPLES/ci/check" ../bin/ci-check
	export PATH=$PWD/../bin:$PATH GITHUB_STEP_SUMMARY=summary.md HISTORY_REMOTE=$PWD/../origin.git
}

# Leaves ../job at the merge of the request. The target then moves on, to a commit with no benchmark.
merge_as_github() {
	git -C ../job switch -q --detach origin/main
	git -C ../job -c user.name=Test -c user.email=test@localhost merge -q --no-ff -m merge topic
	git -C ../job update-ref refs/remotes/origin/main origin/perf-history
}

# job STATUS NAME: runs it in a fresh clone, ../job, as the service would.
job() {
	rm -rf ../job
	git push -q origin HEAD
	git clone -q --branch "$(git branch --show-current)" ../origin.git ../job
	[ "$2" != github-0 ] || merge_as_github
	"$PYTHON" "$TESTS/recipes.py" "$ROOT/man/perfpipe.7" "$2" >../script
	(cd ../job && exits "$1" bash ../script)
}

@test "the recipes for a pull request pass what is faster and fail what is slower" {
	start_repository
	commit 'sleep 0.1'
	git push -q origin main
	export CI_MERGE_REQUEST_DIFF_BASE_SHA
	CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse HEAD)
	git switch -qc topic
	commit 'true'
	job 0 github-0
	has ../job/summary.md PASS
	job 0 merge-request
	has ../job/junit.xml 'failures="0"'
	commit 'sleep 0.4'
	job 1 github-0
	has ../job/summary.md FAIL
	job 1 merge-request
	has ../job/junit.xml '<failure type="regression" message="time_us'
}

@test "the nightly recipes keep a history, and fail at a step" {
	start_repository
	night=0
	for recipe in github-1 nightly github-1 nightly github-1; do
		GIT_COMMITTER_DATE="2026-01-0$((++night))T00:00:00Z" commit 'printf "Name,Cycles\nparse,1000\n"'
		job 0 "$recipe"
	done
	job 0 github-2
	GIT_COMMITTER_DATE=2026-01-09T00:00:00Z commit 'printf "Name,Cycles\nparse,1200\n"'
	job 1 github-2
	job 1 github-1
	has ../job/summary.md '+20.00%'
	job 1 nightly
	has ../job/junit.xml 'failures="1"'
	has ../job/dashboard.html parse
}
