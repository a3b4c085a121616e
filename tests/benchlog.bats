#!/usr/bin/env bats
load helpers

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$BATS_RUN_TMPDIR
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.org GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.org

# commit DAY: an empty commit on that day of January.
commit() {
	GIT_COMMITTER_DATE="2026-01-$1T12:00:00+01:00" git commit -q --allow-empty -m "$1"
}

result() {
	echo "{\"name\":\"a\",\"time_us\":$1}"
}

large_run() {
	awk -v n="$1" 'BEGIN { for (i = 0; i < n; i++) printf "{\"name\":\"case %d\",\"time_us\":1,\"notes\":\"%0900d\"}\n", i, i }'
}

@test "commit, date and branch come from the flags, else the records, else git" {
	git init -q -b trunk && commit 01 && commit 02
	result 1.50 | exits 0 benchlog history
	same "$(cat out)" ''
	has history '{"name":"a","time_us":1.50,"commit":'
	echo '{"time_us":2,"commit":"own","date":"2025-05-05","branch":"b"}' >own
	benchlog history own
	benchlog --commit given --date 2025-06-06 --branch c history own
	result 3 | benchlog --commit HEAD~ history
	gives '[.commit, .date, .branch]' "[\"$(git rev-parse HEAD)\",\"2026-01-02T12:00:00+01:00\",\"trunk\"] \
[\"own\",\"2025-05-05\",\"b\"] [\"given\",\"2025-06-06\",\"c\"] [\"$(git rev-parse HEAD~)\",\"2026-01-01T12:00:00+01:00\",null]" history
}

@test "an imported history keeps its own commits and dates" {
	git init -q && commit 01
	lines '{"time_us":1,"commit":"x","date":"2020-01-01"}' '{"time_us":2,"commit":"y","date":"2020-01-02"}' >old
	jq -c 'del(.commit)' old >dated
	benchlog history old && benchlog history dated
	gives '[.commit, .date, .branch]' '["x","2020-01-01",null] ["y","2020-01-02",null] [null,"2020-01-01",null] [null,"2020-01-02",null]' history
	refuses 'a history of 2 commits' benchlog --commit z history old
}

@test "a broken or empty run is refused, and leaves the history as it was" {
	result 1 >run && benchlog --commit a history run && cp history before && : >empty
	refuses 'empty: no records' benchlog --commit b history run empty
	printf '{"time_us":1}\n{"time_us":' | refuses 'cut off' benchlog --commit b history
	lines '{"time_us":1}' '{"perfpipe_error":"broke"}' | refuses 'an earlier stage failed' benchlog --commit b history
	echo '{"name":"a"}' | refuses 'no record has a number or a status' benchlog --commit b history
	result '"fast"' | refuses 'stdin:1: "time_us" must be a number' benchlog --commit b history
	echo '{"time_us":1,"date":"1/2/26"}' | refuses 'must be ISO 8601' benchlog --commit b history
	refuses '--date must be ISO 8601' benchlog --date 2026-13-01 history run
	refuses '--commit is empty' benchlog --commit '' history run
	refuses 'the run has no commit' benchlog history run
	refuses 'is the history itself' benchlog --commit b history history
	cmp history before
	refuses 'no records' benchlog --commit b new empty
	[ ! -e new ]
}

@test "a file that is no history is left alone" {
	result 1 >run
	jq . run >pretty && printf 'name,time\na,1' >table
	for file in pretty table; do
		cp "$file" before
		refuses 'this is no history' benchlog --commit a "$file" run
		cmp "$file" before
	done
}

@test "a study is logged whole, as samples that can be filtered and logged again" {
	refuses 'the study is unfinished' benchlog --commit a history "$DATA/unfinished.study"
	devbench -q -r 2 -s 2 true >study
	benchlog --commit a history study && benchlog --commit a history study
	exits 0 steptest --points -y time_us history
	gives .samples 8
	head -n 1 history | exits 0 steptest --points
}

@test "--at gives a commit's records, or its nearest logged ancestor's" {
	git init -q -b trunk && commit 01 && commit 02
	result 2 | benchlog history && result 2.5 | benchlog history
	git checkout -q -b topic && commit 03 && git checkout -q trunk && commit 04
	result 4 | jq -c --arg short "$(git rev-parse --short=8 HEAD)" '.commit = $short' | benchlog history
	exits 0 benchlog --at topic history
	gives .time_us '2 2.5'
	has err 'taking its ancestor'
	exits 0 benchlog --at trunk history
	gives .time_us 4
	refuses 'nor any of its ancestors is logged' benchlog --at trunk~2 history
	refuses "'nope' is not logged" benchlog --at nope history
	gives 'has("perfpipe_error")' true
	hash=$(git rev-parse trunk~) && rm -rf .git
	exits 0 benchlog --at "${hash:0:9}" history
	gives .time_us '2 2.5'
}

@test "--at of a merge prefers the first parent to the branch that was merged" {
	git init -q -b trunk && commit 01 && git checkout -q -b topic && commit 03
	result 3 | benchlog history
	git checkout -q trunk && commit 02 && git merge -q --no-ff -m merge topic
	exits 0 benchlog --at HEAD history
	gives .time_us 3
	result 2 | benchlog --commit HEAD^ history
	exits 0 benchlog --at HEAD history
	gives .time_us 2
}

@test "a last line that lacks its newline is kept, and one that was cut off is removed aloud" {
	printf '{"name":"a","time_us":1,"commit":"a"}' >history
	result 2 | benchlog --commit b history
	printf '{"name":"a","tim' >>history
	refuses 'benchlog --repair removes the line' steptest history
	result 3 | exits 0 benchlog -q --commit c history
	has err '{"name":"a","tim'
	gives .time_us '1 2 3' history
	same "$(wc -l <history)" 3
}

@test "a full disk leaves the history as it was" {
	result 1 | benchlog --commit a history && cp history before
	large_run 100 >run
	refuses 'nothing was logged' bash -c 'ulimit -f 16; benchlog --commit b history run'
	cmp history before
}

@test "what a power cut leaves is refused by readers, and removed by the next run" {
	result 1 | benchlog --commit a history && cp history before
	{ result 2 && head -c 75 /dev/zero && printf '\n{"perfpipe_error":"benchlog: a run was not appended whole","bytes":100}\n'; } >>history
	refuses 'not appended whole' steptest history
	refuses 'not appended whole' benchlog --at a history
	exits 2 json2csv history
	cp history crashed && benchlog --repair crashed && cmp crashed before
	result 3 | exits 0 benchlog --commit c history
	has err 'removed a run'
	gives .time_us '1 3' history
}

@test "after SIGKILL in mid-append the run is there whole or not at all" {
	result 1 | benchlog --commit a history && cp history before
	large_run 10000 >run
	benchlog --commit b history run 3>&- &
	pid=$!
	while [ ! history -nt run ] && kill -0 "$pid" 2>/dev/null; do :; done
	kill -KILL "$pid" 2>/dev/null || true
	wait "$pid" || true
	flock history true
	cmp -s history before || same "$(grep -c '^{.*}$' history) $(wc -l <history)" '10001 10001'
	cmp -n "$(wc -c <before)" history before
}

@test "twenty writers at once do not mix" {
	large_run 200 >run
	seq 20 | xargs -P 20 -I{} benchlog --commit c{} history run
	same "$(jq -r .commit history | uniq -c | awk '$1 == 200' | wc -l) $(wc -l <history)" '20 4000'
}

@test "appending reads only the end of the file" {
	truncate -s 64G history
	lines '' "$(result 1)" >>history
	result 2 | benchlog --commit b history
	same "$(tail -n 2 history | jq .time_us | paste -sd' ')" '1 2'
	rm history
}

@test "a repository that git refuses is an error, with git's cause; having no git is none" {
	git init -q && commit 01
	result 1 >run && benchlog history run && cp history before
	for options in 'history run' '--commit v1 history run' '--at HEAD history' '--show-commit history'; do
		read -ra words <<<"$options"
		GIT_TEST_ASSUME_DIFFERENT_OWNER=1 refuses safe.directory benchlog "${words[@]}"
	done
	echo '[broken' >>.git/config
	refuses 'bad config line' benchlog --date 2026-01-01 history run
	cmp before history
	exits 0 env PATH=/nowhere "$(command -v benchlog)" --commit v1 history run
}

@test "an edited tree is logged only under a commit that is named" {
	git init -q && mkdir logs && echo 1 >'the source' && git add . && commit 01
	result 1 >run && benchlog logs/history run && git add logs && commit 02
	benchlog logs/history run
	(cd logs && benchlog history ../run && rm history && benchlog history ../run)
	exits 0 benchlog logs/second run
	exits 0 benchlog --show-commit logs/history
	same "$(cat out)" "$(git rev-parse HEAD)"
	echo 2 >'the source'
	refuses "the source' is edited" benchlog logs/history run
	git add 'the source'
	(cd logs && refuses '--commit HEAD' benchlog history ../run)
	exits 1 benchlog --show-commit logs/history
	same "$(cat out)" ''
	exits 0 benchlog --commit HEAD logs/history run
	holds 'length == 2' logs/history
}

@test "a submodule's edits and commits count, but not its untracked files or the history in it" {
	git init -q && git init -q part
	result 1 >run
	(cd part && touch source history && git add . && commit 01)
	git submodule -q add ./part part && git config submodule.part.ignore all && commit 02
	touch part/untracked
	benchlog part/history run && exits 0 benchlog part/history run
	echo 1 >part/source
	refuses "part/source' is edited" benchlog part/history run
	(cd part && git add . && commit 03)
	refuses "part' is edited" benchlog history run
}

@test "a folder has a file a run, and reads as the single file does" {
	for commit in a 'b/c_d %' a; do
		result "${#commit}" | tee run | benchlog --commit "$commit" --date 2026-01-01 --branch x/y folder/
		benchlog --commit "$commit" --date 2026-01-01 --branch x/y file run
	done
	same "$(find folder -type f | wc -l)" 3
	same "$(json2csv -c name,time_us,commit,date,branch folder)" "$(json2csv -c name,time_us,commit,date,branch file)"
	exits 0 benchlog --at 'b/c_d %' folder
	gives .time_us 7
	exits 0 benchlog --at a folder
	gives .time_us '1 1'
	benchlog moved/ file
	same "$(find moved -type f | wc -l) $(find moved -name '*.ndjson' | sort | xargs cat)" "3 $(cat file)"
	mv file folder/old.ndjson && echo notes >folder/README
	exits 0 benchlog --at a folder
	gives .time_us '1 1 1 1'
}

@test "a run reaches a folder whole or not at all: a full disk, a crash, twenty writers" {
	result 1 | benchlog --commit a folder/
	large_run 100 >run
	refuses 'nothing was logged' bash -c 'ulimit -f 16; benchlog --commit b folder run'
	{ result 2 | jq -c '.commit = "b"' && jq -c '.commit = "c"' run; } >two
	refuses 'nothing was logged' bash -c 'ulimit -f 16; benchlog folder two'
	same "$(find folder -mindepth 1 | wc -l)" 1
	large_run 10000 >run
	benchlog --commit b folder run 3>&- &
	pid=$!
	while [ ! -e folder/.unfinished ] && kill -0 "$pid" 2>/dev/null; do :; done
	kill -KILL "$pid" 2>/dev/null || true
	wait "$pid" || true
	[[ $(json2csv -c name folder | wc -l) =~ ^(2|10002)$ ]]
	echo '{"na' >folder/.unfinished
	exits 0 benchlog --repair folder
	has err 'removed a run'
	large_run 200 >run
	seq 20 | xargs -P 20 -I{} benchlog --commit c{} many/ run
	same "$(jq -r .commit many/* | uniq -c | awk '$1 == 200' | wc -l) $(find many -mindepth 1 | wc -l)" '20 20'
}
