#!/usr/bin/env bats
load helpers

SIX='Benchmarking Framework,Benchmarking Module Name,Case Name,tag,run_backward,Execution Time'

# results FOLDER FILE_SUFFIX NAME,TIME[,MEMORY]...: with $HEADER, by default of seven columns.
results() {
	local file=$1/operator_microbenchmark_mm$2.csv
	mkdir -p "$1"
	shift 2
	{ echo "${HEADER:-$SIX,Peak Memory (KB)}" && lines "$@" | sed -E 's/^("[^"]*"|[^,]*),/PyTorch,mm,\1,long,FALSE,/'; } >"$file"
}

compare() {
	exits "$1" "$EXAMPLES/pytorch/compare" --generate-markdown --output X.csv "${@:2}"
}

@test "the original's files and columns, worst time first; exit 0 unless asked" {
	results pytorch8 '' a,100,10 '"b_(1,2)",100,10' c,100,10 d,100,10 old,1,1
	results pytorch9 '' a,110,10 '"b_(1,2)",150,10' c,100,20 d,105,10 new,1,1
	compare 0
	diff - X_eager.csv <<-END
		Case Name,Benchmarking Module Name_baseline,Execution Time_baseline,Execution Time_new,execution_time_change_pct,execution_time_regression,Peak Memory (KB)_baseline,Peak Memory (KB)_new,memory_change_pct,memory_regression,source_file_baseline,source_file_new
		"b_(1,2)",mm,100,150,50,True,10,10,0,False,operator_microbenchmark_mm.csv,operator_microbenchmark_mm.csv
		a,mm,100,110,10,True,10,10,0,False,operator_microbenchmark_mm.csv,operator_microbenchmark_mm.csv
		c,mm,100,100,0,False,10,20,100,True,operator_microbenchmark_mm.csv,operator_microbenchmark_mm.csv
	END
	same "$(head -n 1 X_eager_full_comparison.csv)" 'Benchmarking Framework_baseline,Benchmarking Module Name_baseline,Case Name,tag_baseline,run_backward_baseline,Execution Time_baseline,Peak Memory (KB)_baseline,source_file_baseline,Benchmarking Framework_new,Benchmarking Module Name_new,tag_new,run_backward_new,Execution Time_new,Peak Memory (KB)_new,source_file_new,execution_time_change_pct,memory_change_pct,execution_time_regression,memory_regression,has_regression'
	same "$(grep '^| eager' out | tr -d ' ')" '|eager|4|2|3|2|1|+50.00%|+100.00%|'
	compare 1 --fail-on-regression
	compare 1 --fail-on-regression --threshold 100
	compare 0 --fail-on-regression --threshold 100 --allow-missing-tests
	no_temporary_files
}

@test "of a repeated name the first counts, but a later row that regresses fails the gate" {
	results pytorch8 '' a,100,1 a,1,1
	results pytorch9 '' a,100,1 a,900,1
	compare 1 --fail-on-regression
	has err 'using the first of each'
	has X_summary_report.md 'a (a later row)'
	same "$(wc -l <X_eager_full_comparison.csv) $(wc -l <X_eager.csv)" '2 1'
	compare 0 --fail-on-regression --baseline-dir pytorch9
	results pytorch8 '' a,100,1
	compare 1 --fail-on-regression
}

@test "zero memory, and no regressions" {
	results pytorch8 _compile a,100,0
	results pytorch9 _compile a,90,0
	compare 0 --fail-on-regression --benchmark-type compile
	same "$(wc -l <X_compile.csv)" 1
	has X_summary_report.md '**0 of 1 common cases regressed**'
	results pytorch9 _compile a,90,5
	compare 1 --fail-on-regression
}

@test "six columns, on one side or both" {
	HEADER=$SIX results pytorch8 '' a,100
	results pytorch9 '' a,200,5
	compare 1 --fail-on-regression
	compare 0 --fail-on-regression --baseline-dir pytorch9 --new-dir pytorch8
	compare 0 --fail-on-regression --new-dir pytorch8
	lacks X_eager_full_comparison.csv 'Peak Memory'
}

@test "unique cases, and an analysis that is computed" {
	compare 0 --baseline-dir "$EXAMPLES/pytorch/sample/pytorch8" --new-dir "$EXAMPLES/pytorch/sample/pytorch9"
	same "$(sed -n '/Unique Cases/,$s/^| \([a-z][^ ]*\).*/\1/p' out | paste -sd' ')" 'add_M1024_N512_K512_cuda matmul_M1024_N512_K512 matmul_M256_N512_K512'
	grep -qE '^\| eager +\| backward +\| +7 \| +2 \|' X_summary_report.md
}

@test "2,000 cases a mode a side" {
	for mode in '' _compile; do
		results pytorch8 "$mode" "$(seq -f 'mm_M%g,100,1' 2000)"
		results pytorch9 "$mode" "$(seq 2000 | awk '{ print "mm_M" $1 "," ($1 % 4 ? 100 : 120) ",1" }')"
	done
	compare 0
	same "$(wc -l <X_compile.csv) $(wc -l <X_eager_full_comparison.csv)" '501 2001'
}

@test "nothing in common, or no folder, is an error" {
	results pytorch8 '' a,1,1
	refuses 'pytorch9: no such folder' "$EXAMPLES/pytorch/compare"
	results pytorch9 '' b,1,1
	refuses 'no case in common' "$EXAMPLES/pytorch/compare"
}

@test "a time that is blank, nan or 0 fails the gate" {
	results pytorch8 '' a,100,1 b,100,1
	for time in '' nan 0; do
		results pytorch9 '' a,100,1 "b,$time,1"
		compare 1 --fail-on-regression
		grep -q '^| eager | b ' X_summary_report.md
	done
}

@test "a mode that is lost fails the gate, and one that is new does not" {
	results pytorch8 '' a,100,1
	results pytorch8 _compile a,100,1
	results pytorch9 '' a,100,1
	compare 1 --fail-on-regression --html page.html
	has out 'nothing was compared'
	has page.html '<title>FAIL'
	compare 0 --fail-on-regression --baseline-dir pytorch9 --new-dir pytorch8
}

@test "a file with no results fails the gate; so does a case that is gone, unless that is allowed" {
	results pytorch8 '' a,100,1
	results pytorch8 2 b,100,1
	results pytorch9 '' a,100,1
	compare 0 --fail-on-regression --allow-missing-tests
	compare 1 --fail-on-regression
	compare 1 --fail-on-missing
	grep -q '^| eager | b  *| not in the candidate' out
	: >pytorch9/operator_microbenchmark_mm2.csv
	compare 1 --fail-on-regression --allow-missing-tests
	has out 'operator_microbenchmark_mm2.csv | status failed: the file has no results'
}

@test "a folder named -x, a page and a history; a run that breaks leaves no earlier file" {
	results pytorch8 '' a,100,1
	results ./-x '' a,150,1
	compare 0 --new-dir -x --html page.html --history history --commit c1
	has page.html FAIL
	gives '[.name, .mode, .time_us, .commit]' '["a","eager",150,"c1"]' history
	compare 2 --html page.html
	same "$(find . -name 'X_*' -o -name page.html)" ''
}

@test "a new case with no time fails the gate, in a new mode too; one with no memory does not" {
	results pytorch8 '' a,100,1
	results pytorch9 '' a,100,1 b,100,nan
	compare 0 --fail-on-regression
	results pytorch9 '' a,100,1 b,nan,1
	compare 1 --fail-on-regression
	grep -q '^| eager | b .*no time_us' out
	results pytorch9 '' a,100,1
	results pytorch9 _compile b,nan,1
	compare 1 --fail-on-regression
	grep -q '^| compile | b .*no time_us' out
}

@test "a file that is cut inside its last cell fails the gate; one that only lacks its newline gets a word" {
	results pytorch8 '' a,100.5,2048.5
	for lost in 3 4 7; do
		results pytorch9 '' a,100.5,4096.5
		truncate -s "-$lost" pytorch9/*.csv
		compare 1 --fail-on-regression --threshold 200
		has out 'cut off in its last cell'
	done
	results pytorch9 '' a,100.5,2048.5
	truncate -s -1 pytorch9/*.csv
	compare 0 --fail-on-regression
	has err 'may have lost digits'
	sed 's/$/\r/' pytorch8/*.csv | iconv -t UTF-16 >pytorch9/operator_microbenchmark_mm.csv
	compare 0 --fail-on-regression
	lacks err digits
	tr '\n' '\r' <pytorch8/operator_microbenchmark_mm.csv >pytorch9/operator_microbenchmark_mm.csv
	compare 0 --fail-on-regression
}
