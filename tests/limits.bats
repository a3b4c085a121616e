#!/usr/bin/env bats
# Past each stated limit comes a clear refusal, within a cap on memory.
load helpers

# The sanitizers reserve more address space than any useful cap.
capped() {
	([ -n "${SANITIZED:-}" ] || ulimit -v "${MEGABYTES:-200}000" && exec "$@")
}

repeat() {
	"$PYTHON" -c 'import sys; sys.stdout.write(sys.argv[1].replace("\\n", "\n") * int(sys.argv[2]))' "$@"
}

@test "records: length, nesting and fields" {
	{ printf '{"a":"' && repeat x 40000000; } >in
	refuses 'in:1: the record is longer than the limit of 16 MB' capped holm in
	{ printf '{"a":' && repeat '[' 100000; } >in
	refuses 'nested deeper than the limit of 200' capped holm in
	{ printf '{' && seq -f '"f%g":1,' 20000 && echo '"p":1}'; } >in
	refuses 'more fields than the limit of 16384' capped json2csv in
	seq -f '{"f%g":1}' 20000 >in
	refuses 'more field names than the limit of 16384' capped json2csv in
}

@test "a record just under the limits is read" {
	{ printf '{"p":1,"deep":' && repeat '[' 190 && repeat ']' 190 && printf ',"a":"' && repeat x 15000000 && echo '"}'; } >in
	exits 0 capped holm in
	same "$(tail -c 17 out)" '"family_size":1}'
}

@test "Markdown: a wide table over short rows, and mismatched headers" {
	{ repeat '|a' 2000 && echo && repeat '|-' 2000 && echo && repeat 'x\n' 2000; } >wide.md
	refuses 'wide.md:2: past the limit of 500 columns' capped md2metrics wide.md
	{ repeat '|a' 400 && echo && repeat '|-' 400 && echo && repeat 'x\n' 2000; } >long.md
	refuses 'or 500000 cells' capped md2metrics long.md
	repeat 'a|b|c\n-|-\n' 6000 >mismatched.md
	refuses 'past the limit of delimiter rows' capped md2metrics mismatched.md
}

@test "Markdown and HTML: nesting, line length and spans" {
	{ repeat '> ' 50000 && echo x; } | refuses 'nested deeper than the limit of 100' capped md2metrics
	repeat x 2000000 | refuses 'longer than the limit of 1 MB' capped md2metrics
	repeat '![[]()' 50000 | refuses 'more brackets' capped md2metrics
	repeat '<div>' 100000 >deep.html
	refuses 'nested deeper than the limit of 1000' capped md2metrics deep.html
	echo '<table><tr><td colspan=2000000000>1</td></tr></table>' | refuses '500 columns' capped md2metrics
}

@test "YAML: expansion, depth and cycles" {
	{
		echo 'a0: &a0 [x, x]'
		for i in $(seq 40); do echo "a$i: &a$i [*a$((i - 1)), *a$((i - 1))]"; done
	} >laughs.yaml
	refuses 'expands past the limit of 64 MB' capped benchgate --rules laughs.yaml
	repeat '[' 200000 >deep.yaml
	refuses 'nested deeper than the limit of 64' capped benchgate --rules deep.yaml
	echo 'rules: &loop [*loop]' >loop.yaml
	refuses 'loop.yaml:1: the alias *loop is inside its own anchor' capped benchgate --rules loop.yaml
}

@test "CSV columns, JSON nesting and plan size" {
	repeat 'a,' 20000 >wide.csv
	refuses 'more columns than the limit of 16384' capped bench2json wide.csv
	repeat '[' 100000 | refuses 'maximum parsing depth' capped bench2json
	values="[$(seq -s, 100)]"
	echo "{arms: [{name: a}], workloads: [{name: w, command: x, parameters: {a: $values, b: $values, c: $values}}]}" >plan.yaml
	MEGABYTES=400 refuses 'more combinations than the limit' capped devbench --dry-run --plan plan.yaml
}

@test "gvsoc2json and geomean stream in constant memory" {
	{ repeat x 60000000 && cat "$DATA/logs/dory-old.log" && repeat 'make: nothing to do\n' 3000000; } | MEGABYTES=16 exits 0 capped gvsoc2json
	gives '[.status, .cycles]' '["PASS",200]'
	repeat '{"metric":"cycles","ratio":2}\n' 1000000 | MEGABYTES=12 exits 0 capped geomean
	gives '[.geomean, .n]' '[2,1000000]'
}

@test "a history whose metrics keep changing their names" {
	seq 8000 | sed 's/.*/{"name":"a","commit":"c&","m&_us":1}/' >in
	MEGABYTES=400 refuses 'past the limit of 100 gaps for each value' capped steptest in
}
