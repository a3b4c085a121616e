#!/usr/bin/env bats
# Every tool under a full disk, a size limit, a closed pipe, an unreadable file and a signal.
load helpers

export SOURCE_DATE_EPOCH=1700000000

# Calls `$1 TOOL ARG...` for each tool, with arguments that make it write many kilobytes.
each_tool() {
	seq 3000 | awk '{ printf "{\"name\":\"n%d\",\"arm\":\"%s\",\"time_us\":%d,\"p\":0.5}\n", $1 / 2, $1 % 2 ? "a" : "b", $1 }' >in
	joincorr in in >compared
	benchgate -q compared >judged
	head -300 in >few
	json2md in >page.md
	json2csv in >table.csv
	for _ in $(seq 300); do cat "$DATA/logs/autotiler.log"; done >runs.log
	"$1" abtest -q in
	"$1" bench2json table.csv
	"$1" benchgate compared
	"$1" devbench -r 10 -s 10 true
	"$1" geomean --by name compared
	"$1" gvsoc2json runs.log
	"$1" holm in
	"$1" joincorr -q in in
	"$1" json2csv in
	"$1" json2html judged
	"$1" json2junit judged
	"$1" json2md in
	"$1" json2svg judged
	"$1" json2txt in
	"$1" json2xlsx in
	"$1" leveltest -q /dev/null in
	"$1" md2metrics page.md
	"$1" rollup -q in
	"$1" simrun few -- echo '{"score":1}'
	"$1" steptest -q --points in
	"$1" trendtest -y time_us in
	no_temporary_files
}

to_full_disk() {
	"$@" >/dev/full
}

with_size_limit() {
	(ulimit -f "$1" && shift && exec "$@")
}

check_full_disk() {
	refuses 'No space left on device' to_full_disk "$@"
}

check_size_limit() {
	refuses 'File too large' with_size_limit 8 "$@"
}

check_closed_pipe() {
	exits 0 "$PYTHON" -Sc 'if 1:
		import os, signal, sys
		reader, writer = os.pipe()
		os.close(reader)
		for disposition in signal.SIG_DFL, signal.SIG_IGN:
			signal.signal(signal.SIGPIPE, disposition)
			os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, writer, 1)])
			assert os.waitstatus_to_exitcode(os.wait()[1]) == -signal.SIGPIPE' "$@"
	same "$(cat err)" ''
}

@test "a full disk is exit 2" {
	each_tool check_full_disk
}

@test "a file-size limit is exit 2" {
	each_tool check_size_limit
}

@test "a closed pipe is quiet, and no success" {
	each_tool check_closed_pipe
}

# Calls `$1 TOOL ARG...` for each tool, reading the file $2.
each_reader() {
	for tool in abtest bench2json benchgate geomean gvsoc2json holm json2csv json2html json2junit json2md json2svg json2txt \
		md2metrics rollup steptest; do
		"$1" "$tool" "$2"
	done
	"$1" benchlog --commit c history "$2"
	"$1" leveltest /dev/null "$2"
	"$1" simfit --param x=1:2 "$2" -- echo '{x}'
	"$1" devbench --plan "$2"
	"$1" joincorr "$2" "$DATA/measured.ndjson"
	"$1" json2xlsx -o kept.xlsx "$2"
	"$1" simrun "$2" -- cat
	"$1" trendtest -y p "$2"
}

check_unreadable() {
	refuses "'$unreadable'" "$@"
}

@test "an absent or unreadable file is exit 2, and an old result is kept" {
	echo old >kept.xlsx
	ln -s loop loop
	# Reading this fails even for root, whom permissions do not stop.
	for unreadable in absent loop /proc/self/mem; do each_reader check_unreadable "$unreadable"; done
	same "$(cat kept.xlsx)" old
}

check_signal() {
	"$@" >out 2>err &
	exec 8>waiting # returns once the tool has opened it, and so has set itself up
	ends_by TERM $!
	exec 8>&-
	case $1 in
	json2*) same "$(cat out)" '' ;;
	*) has out "{\"perfpipe_error\":\"$1: " ;;
	esac
}

@test "a signal leaves an error record and no temporary file" {
	mkfifo waiting
	each_reader check_signal waiting
	no_temporary_files
}

@test "a tool that is killed outright leaves a cut-off record" {
	mkfifo waiting
	benchgate waiting >judged &
	exec 8>waiting
	for _ in $(seq 100); do cat "$DATA/judged.ndjson"; done >&8
	eventually test -s judged
	ends_by KILL $!
	refuses 'cut off' json2md judged
}

@test "input cut off is an error for the document readers too" {
	head -c 200 "$DATA/imports/gbench.json" | refuses 'invalid JSON' bench2json
	printf 'name,time_us,p\na,1,2\nb,3' | refuses 'stdin:3: the row has 2 cells and the header 3; is the file cut off?' bench2json
	printf 'name,time_us\na,1\n"b,3\n' | refuses 'stdin:3: a quote is not closed' bench2json -f csv
	head -c 400 "$DATA/page.html" | refuses 'cut off' md2metrics
	printf 'arms: [{name: a' | refuses 'invalid YAML' devbench --plan -
}

@test "json2xlsx notices each failed write that its library hides, and keeps the old file" {
	seq 3000 | sed 's/.*/{"name":"row &","baseline":&,"candidate":1,"ratio":2}/' >in
	json2xlsx -o whole.xlsx in
	refused=0 written=0
	for kilobytes in 1 4 40 100 200 300 400 450 500 550 600 650 700 750 800 900 2000; do
		echo old >book.xlsx
		if with_size_limit "$kilobytes" json2xlsx -o book.xlsx in 2>err; then
			cmp book.xlsx whole.xlsx
			written=$((written + 1))
		else
			has err 'File too large'
			same "$(cat book.xlsx)" old
			refused=$((refused + 1))
		fi
	done
	same "$((refused > 3 && written > 0))" 1
	no_temporary_files
}

@test "json2xlsx on a disk that fills at any point gives a whole workbook or exit 2" {
	unshare -rm mount -t tmpfs none "$TMPDIR" 2>/dev/null || skip 'cannot mount a small file system here'
	seq 2000 | sed 's/.*/{"name":"row &","baseline":&,"candidate":1,"ratio":2}/' >in
	json2xlsx -o whole.xlsx in
	for kilobytes in $(seq 4 36 1700); do
		status=0
		# shellcheck disable=SC2016 # for the inner shell
		unshare -rm sh -c 'mount -t tmpfs -o size="$1k" none "$TMPDIR" && exec json2xlsx in' sh "$kilobytes" >book.xlsx 2>err || status=$?
		if [ "$status" = 0 ]; then cmp book.xlsx whole.xlsx; else has err 'No space left'; fi
		echo "$status" >>statuses
	done
	same "$(sort -u statuses | paste -sd' ')" '0 2'
}

@test "a snapshot that cannot be written leaves the old one whole" {
	md2metrics -q -t tag -o snapshots "$DATA/current.md" >/dev/null
	cp -r snapshots before
	{ cat "$DATA/older.md" && echo && echo '|Model|Batch|Device|fps|' && echo '|-|-|-|-|' && seq 99 | sed 's/.*/|m&|1|d|2|/'; } >page.md
	refuses 'File too large' with_size_limit 8 md2metrics -t tag -o snapshots page.md
	diff -r before snapshots
}

@test "a spool that cannot be written is exit 2" {
	seq 200000 | sed 's/.*/{"name":"a name of some length","p":0.&}/' >in
	TMPDIR=$PWD/absent refuses 'cannot make a temporary file' json2csv in
	same "$(json2csv in | wc -l)" 200001
	exits 0 json2xlsx --limit 10 in
	same "$(json2csv -q --sort -p --limit 1 --lf in | tail -n 1)" 'a name of some length,0.99999'
}
