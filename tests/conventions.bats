#!/usr/bin/env bats
# What perfpipe(7) promises of every tool.
load helpers

FILTERS=('abtest' 'benchgate' 'geomean' 'holm' 'joincorr base' 'json2csv' 'json2html' 'json2md' 'json2svg' 'json2txt' 'json2xlsx' 'leveltest /dev/null' 'rollup' 'steptest' 'simrun -- true' 'trendtest -y p')

@test "help has an example, and a wrong option is exit 2" {
	for tool in "${TOOLS[@]}"; do
		exits 0 "$tool" --help
		has out 'example:'
		exits 0 "$tool" -V
		has out "$tool (perfpipe) "
		refuses "unknown option '--no-such'" "$tool" --no-such
	done
	same "$(cd "$BUILD/bin" && LC_ALL=C && echo *)" "${TOOLS[*]}"
}

@test "option values are checked before input is read" {
	refuses "--alpha must be a number between 0 and 1, got '2'" holm --alpha 2
	refuses '--method must be one of holm|bonferroni|bh' holm --method=x
	refuses '--field needs F' holm -f
	refuses 'a duration such as' simrun --timeout soon -- true
	refuses 'only once' holm - -
}

@test "an option that is given twice counts twice or is refused" {
	echo '{"name":"a","metric":"cycles","baseline":100,"candidate":103,"p":0.03}' >in
	refuses "--alpha takes one value, got '0.01' and '0.05'" holm --alpha 0.01 --alpha=0.05 in
	refuses "--field takes one value, got 'p' and 'baseline'" holm -f p --field baseline in
	refuses "--prove takes one value, got 'true' and 'false'" benchgate --prove --prove=no in
	refuses '--quiet and --verbose' holm -q -v in
	exits 0 holm -qq --quiet=yes --alpha 0.01 --alpha 0.01 in
	gives .reject false
	exits 0 json2csv --lf -c name -c p in
	same "$(cat out)" "$(lines name,p a,0.03)"
}

@test "two values for one name are refused, in a list option and in YAML" {
	echo '{"name":"a","metric":"time_us","baseline":100,"candidate":103}' >in
	refuses "as '1' and '9'" benchgate --max-regression 1 --max-regression 9 in
	refuses "as 'time_us=1' and 'time_ms=9'" benchgate --max-regression time_us=1 --max-regression time_ms=9 in
	refuses 'two directions, lower and higher' benchgate --better time_us=lower --better TIME_US=higher in
	exits 1 benchgate --max-regression 1 --max-regression 1% --better time_us=lower --better time_us=lower in
	lines '| Netz | Bilder |' '|---|---|' '| a | 5 |' >page.md
	refuses 'mapped to "fps" too' md2metrics --map Bilder=fps --map bilder=cycles page.md
	for key in max_regression Max_Regression; do
		lines 'max_regression: 9' "$key: 1" >rules.yaml
		refuses 'rules.yaml:2: the key "max_regression" is here twice' benchgate --rules rules.yaml in
	done
}

@test "an array, pretty-printing, a BOM, CRLF, blank lines, UTF-16 and gzip read as the clean file" {
	json2csv "$DATA/measured.ndjson" | cut -d, -f1-3 >clean
	jq -s . "$DATA/measured.ndjson" >array
	jq . "$DATA/measured.ndjson" >pretty
	{ printf '\357\273\277' && sed 's/$/\r\n/' "$DATA/measured.ndjson"; } >windows
	iconv -f UTF-8 -t UTF-16 "$DATA/measured.ndjson" >utf16
	gzip <"$DATA/measured.ndjson" >packed
	for file in array pretty windows utf16 packed; do
		json2csv "$file" | cut -d, -f1-3 | cmp - clean
	done
}

@test "NaN and Infinity read as null, but not inside strings" {
	echo '{"p":NaN,"a":[-Infinity],"s":"NaN"}' | exits 0 holm
	has out '{"p":null,"a":[null],"s":"NaN",'
}

@test "untouched fields go out byte for byte" {
	echo '{"p": 0.10, "x":1E2,"s":"\u00e9"}' | exits 0 holm
	has out '{"p": 0.10, "x":1E2,"s":"\u00e9","p_adj":0.1,'
}

@test "an integer past 2^53 keeps its digits" {
	echo '{"name":"a","cycles":9007199254740993,"p":1}' >in
	for command in 'joincorr in in' 'holm in' 'json2csv in' 'json2md in'; do
		$command | grep -q 9007199254740993 || fail "$command"
	done
	sed s/cycles/batch/ in | simrun -- echo '{"score":1}' | grep -q 9007199254740993
	json2csv in | bench2json | grep -q 9007199254740993
}

@test "numbers keep their point under de_DE" {
	localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
	export LOCPATH=$PWD
	same "$(env LC_ALL=de_DE.UTF-8 printf %.1f 1)" 1,0
	echo '{"name":"a","ratio":1.5}' >in
	for tool in geomean json2csv json2md; do
		env LC_ALL=de_DE.UTF-8 "$tool" in | grep -q '1\.5' || fail "$tool"
	done
	# glibc's newlocale leaks its copy of LOCPATH.
	env LC_ALL=de_DE.UTF-8 ASAN_OPTIONS=detect_leaks=0 json2xlsx -o book.xlsx in
	"$PYTHON" "$TESTS/workbook.py" book.xlsx >out
	holds '.[0].values[1] == ["a", 1.5]'
}

@test "numbers in strings are numbers; other text is an error with its place" {
	lines '{"ratio":" 2 "}' '{"ratio":"8"}' '{"ratio":"N/A"}' | exits 0 geomean
	gives '[.geomean, .excluded]' '[4,1]'
	lines '{"ratio":1}' '{"ratio":"1,5"}' >runs.ndjson
	refuses 'geomean: runs.ndjson:2: "ratio" must be a plain (no commas) number, got "1,5"' geomean runs.ndjson
}

@test "letter case and stray spaces in field names do not hide a failure" {
	echo '{"test":"a","status":"PASS","cycles":5}' >base
	echo '{"Test":"a"," Status":"FAIL","CYCLES ":5}' | joincorr base | exits 1 benchgate
	gives '[.candidate, .verdict]' '[5,"regression"]'
}

@test "bad JSON is refused with its line" {
	printf '{"p":1}\n{\n "p": 1,\n "q": tru\n}\n' >in
	refuses 'in:4: invalid JSON: expected a value' holm in
	echo '{"p":1,"p":0}' | refuses 'stdin:1: the record has two fields named "p"' holm
	echo '[1]' | refuses 'expected an object' holm
}

@test "a field that no record has is an error that lists the fields" {
	for command in 'geomean -f nope' 'holm -f nope' 'json2md -c nope' 'json2csv -s nope' 'json2xlsx --by nope' \
		'trendtest -y nope' 'abtest -m nope' "joincorr -m nope $DATA/measured.ndjson"; do
		read -ra words <<<"$command"
		refuses 'no record has the field "nope"; the fields are: name, batch, status, time_us' "${words[@]}" <"$DATA/measured.ndjson"
	done
}

@test "a tool that fails ends with an error record, and every reader of it fails" {
	echo '{"name":"a","time_us":1}' >base
	exits 2 md2metrics absent.md
	gives .perfpipe_error "\"md2metrics: cannot open 'absent.md': No such file or directory\""
	cp out broken
	for command in "${FILTERS[@]}"; do
		read -ra words <<<"$command"
		refuses 'an earlier stage failed: md2metrics: cannot open' "${words[@]}" <broken
	done
}

@test "a pipeline without pipefail is red when its first stage breaks late" {
	gvsoc2json "$DATA/logs/ares.log" >base
	# shellcheck disable=SC2016 # for the inner shell
	exits 2 sh -c 'gvsoc2json "$1" absent.log | joincorr base | geomean | benchgate' sh "$DATA/logs/ares.log"
}

@test "no error record goes to a terminal" {
	exits 2 on_terminal geomean absent
	has out 'cannot open'
	lacks out perfpipe_error
}

@test "input cut off in mid-record is an error" {
	echo '{"name":"a","time_us":1}' >base
	for text in '{"baseline":1,"p":1}\n{"baseline":1,"p":0.' '[{"baseline":1,"p":1},' '{"p":1,"s":"ab'; do
		for command in "${FILTERS[@]}"; do
			read -ra words <<<"$command"
			printf %b "$text" | refuses 'cut off in mid-record' "${words[@]}"
		done
	done
}

@test "empty input is an error for the judges, and passes through the others" {
	echo '{"name":"a","time_us":1}' >base
	for command in abtest benchgate geomean 'joincorr base' 'trendtest -y p'; do
		read -ra words <<<"$command"
		refuses 'no records' "${words[@]}" </dev/null
	done
	for command in holm json2csv json2md 'simrun -- true' md2metrics bench2json; do
		read -ra words <<<"$command"
		exits 0 "${words[@]}" </dev/null
		same "$(cat out)" ''
	done
}

@test "-q silences warnings and summaries, but not errors" {
	exits 1 benchgate -q "$DATA/judged.ndjson"
	same "$(cat err)" ''
	refuses 'cannot open' benchgate -q absent
}

@test "an error is shown once in a pipeline, and again by whoever reads it from elsewhere" {
	exits 2 sh -c 'md2metrics nowhere | holm | geomean | benchgate | json2md'
	same "$(cat err)" "md2metrics: cannot open 'nowhere': No such file or directory"
	exits 2 sh -c 'md2metrics nowhere 2>/dev/null | holm | geomean | benchgate | json2md'
	same "$(cat err)" "holm: stdin:1: an earlier stage failed: md2metrics: cannot open 'nowhere': No such file or directory"
}

@test "options: clusters, values after =, operands between them, and no abbreviations" {
	echo '{"q":0.5}' >-in
	exits 0 holm ./-in -qfq --alpha=0.6 --partial=false
	gives .reject true
	exits 0 holm -f q -- -in
	refuses "unknown option '--alph'" holm --alph 0.1
	refuses "unknown option '-z'" holm -qz
	refuses '--alpha needs A' holm --alpha
}

@test "wide and combining characters are aligned by their width, in any locale" {
	printf '{"name":"%s"}\n' '漢字漢' 'abcdef' 'e\u0301abcde' '⌚abcd' | LC_ALL=C exits 0 json2md
	same "$(grep -c '  |' out)" 1
}
