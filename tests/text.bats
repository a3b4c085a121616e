#!/usr/bin/env bats
# How bytes become text. iconv(1) and gzip(1) make the inputs.
load helpers

table() {
	lines name,time_ms plain,1 'café €,2'
}

comparison() {
	echo '{"name":"café","metric":"cycles","baseline":100,"candidate":108}'
}

@test "a byte that is not UTF-8 is refused with its file, its line and the option" {
	printf 'name,time_ms\nna\357ve,1\ncaf\303\251,2\n' >a.csv
	refuses 'a.csv:2: not UTF-8 text: it has the byte 0xEF' bench2json a.csv
	has err --encoding
	printf 'time_ms,name\n1,a\n2,caf\351' | refuses 'stdin:3: not UTF-8' bench2json
	printf '# A\n\n\351\n' | refuses 'stdin:3: not UTF-8' md2metrics
	printf 'max_regression: 1\n# caf\351\n' >rules.yaml
	comparison | refuses 'rules.yaml:2: not UTF-8' benchgate --rules rules.yaml
	{ seq -f '{"p":0.%g}' 30000 && printf '{"name":"\361"}'; } >long
	refuses 'long:30001: not UTF-8' holm long
	has err 'iconv -f'
}

@test "--encoding is believed, and bytes that it lacks are refused" {
	for encoding in WINDOWS-1252 ISO-8859-15 GB18030 UTF-16BE UTF-32LE; do
		table | iconv -f UTF-8 -t $encoding | exits 0 bench2json --encoding $encoding
		gives .name '"plain" "café €"'
	done
	# This decoder keeps the last letter until it is told that no accent follows.
	printf 'time_ms,name\n1,abc' | exits 0 bench2json --encoding WINDOWS-1258
	gives .name '"abc"'
	printf 'name,time_ms\na,1\n\201,2\n' | refuses 'stdin:3: not WINDOWS-1252 text' bench2json --encoding WINDOWS-1252
	refuses "'iconv -l' lists, such as WINDOWS-1252, got 'ansi'" bench2json --encoding ansi
}

@test "a byte-order mark outranks --encoding, packed or not" {
	for encoding in UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE; do
		{ printf '\357\273\277' && table; } | iconv -f UTF-8 -t $encoding >a.csv
		gzip -kf a.csv
		exits 0 bench2json --encoding KOI8-R a.csv a.csv.gz
		gives .name '"plain" "café €" "plain" "café €"'
	done
	printf '\377\376a\0\n\0\0\334b\0' | refuses 'stdin:2: not UTF-16LE text' bench2json
	table | iconv -f UTF-8 -t UTF-16 | head -c -1 | refuses 'cut off in mid-character' bench2json
}

@test "UTF-16 with no mark is not guessed" {
	lines name,time_ms a,1 | iconv -t UTF-16LE | refuses 'stdin:1: not UTF-8 text: it has the byte 0x00' bench2json
	has err --encoding
}

@test "--encoding applies to a rules file, and leaves the records beside it alone" {
	echo 'rules: [{name: café, max_regression: 10}]' | iconv -f UTF-8 -t LATIN1 >rules.yaml
	comparison | exits 0 benchgate --strict --encoding LATIN1 --rules rules.yaml
	gives .name '"café"'
}

@test "records that are cut off in mid-character are cut off" {
	{ devbench -q -r 2 -s 1 -w 0 true && printf '{"name":"caf\303'; } >in
	refuses 'in:3: the input is cut off in mid-record' json2csv in
	exits 0 json2csv --partial in
}

@test "gzip: joined files are read whole, and damage is refused" {
	seq -f '{"p":0.%g}' 30000 | gzip >a.gz
	cat a.gz a.gz | exits 0 holm
	holds 'length == 60000'
	for cut in 1 8 100; do head -c -$cut a.gz | refuses 'cannot unpack stdin: it is cut off' holm --partial; done
	head -c 2 a.gz | refuses 'it is cut off' holm
	{ cat a.gz && echo '{"p":1}'; } | refuses 'cannot unpack stdin' holm
	{ head -c -8 a.gz && printf 12345678; } | refuses 'cannot unpack stdin: incorrect data check' holm
}

@test "gzip: the limit holds for what is unpacked, even if that has no end" {
	head -c 8M /dev/zero | tr '\0' x | gzip >part.gz
	refuses 'larger than the limit of 32 MB' md2metrics <(while cat part.gz; do :; done 2>/dev/null)
}

@test "a packed log is the same test" {
	gzip <"$DATA/logs/ares.log" >ares.log.gz
	exits 0 gvsoc2json "$DATA/logs/ares.log" ares.log.gz
	holds 'map(del(.log_path)) | .[0] == .[1] and .[0].test == "ares"'
}

@test "in a folder, a binary file is passed over and text in another encoding is not" {
	mkdir results
	table >results/a.csv
	printf '\177ELF\377\0' >results/a.out
	exits 0 bench2json results
	printf 'BenchmarkCaf\351 1 5 ns/op\n' >results/go.txt
	refuses 'go.txt:1: not UTF-8' bench2json results
}

@test "stray bytes in names stay apart, and spoil nothing around them" {
	for byte in $'\351' $'\350' é; do cp "$DATA/logs/ares.log" "µ$byte.log"; done
	exits 0 gvsoc2json $'µ\351.log' $'µ\350.log' µé.log
	gives .test '"µ�E9" "µ�E8" "µé"'
}

@test "stray bytes in a log or a command's output spoil nothing around them" {
	printf 'unit \302\265\201s\n' >a.log
	exits 0 gvsoc2json -p 'unit=unit (.*)' a.log
	gives .unit '"µ�81s"'
	exits 0 gvsoc2json -p 'unit=unit (.*)' --encoding WINDOWS-1252 a.log
	gives .unit '"Âµ�81s"'
	{ printf '\0\334' && iconv -t UTF-16LE "$DATA/logs/ares.log"; } | exits 0 gvsoc2json --encoding UTF-16LE
	gvsoc2json <"$DATA/logs/ares.log" | cmp - out
	echo '{"name":"a"}' | exits 0 simrun -- printf '{"cycles":1,"unit":"\302\265\265s"}'
	gives .unit '"µ�B5s"'
	exits 0 devbench -r 1 -s 1 -w 0 --self-timed "printf '{\"name\":\"\\302\\265\\265\",\"time_us\":1}'"
	gives .name '"µ�B5"'
}
