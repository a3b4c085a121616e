#!/usr/bin/env bats
# prof2json, profdiff, and the --profile of devbench and ci-compare.
load helpers

P=$DATA/profiles

# study ROUNDS COSTS [FIELDS]: COSTS is Python of a dictionary, with the arm in new. Each cost gets 2% of noise.
study() {
	"$PYTHON" -c 'import json, random, sys
draw = random.Random(1)
for turn in range(int(sys.argv[1])):
    for new in 0, 1:
        for op, cost in eval(sys.argv[2]).items():
            print(json.dumps({"op": op, "arm": "ab"[new], "round": turn, "cpu_us": cost * draw.gauss(1, 0.02)}))' "$@"
}

findings() {
	same "$(jq -r 'select(.finding) | "\(.op) \(.finding)"' out | paste -sd,)" "$1"
}

@test "Callgrind: self costs under plain names, the caller of a library, and no file that is cut off" {
	exits 0 prof2json "$P/small.callgrind"
	gives '[.layer, .op, .instructions, .data_reads, .callers]' \
		'["libc.so","_int_malloc",500,0,{"walk":500}] ["(program)","walk",300,0,{"main":300}] ["(program)","main",100,10,null] ["libc.so","malloc",100,30,{"walk":100}] ["(unknown)","(unknown)",2,0,null]'
	gzip <"$P/small.callgrind" | prof2json | jq -c .op | cmp - <(jq -c .op out)
	sed 's/$/\r/' "$P/small.callgrind" | prof2json | jq -c .op | cmp - <(jq -c .op out)
	for lines in 12 14 30; do head -n $lines "$P/small.callgrind" | refuses 'cut off' prof2json; done
	sed '/^0x99/d' "$P/small.callgrind" | refuses 'add up to 500' prof2json
}

@test "Valgrind's own files give Valgrind's own totals" {
	[ -z "${SANITIZED:-}" ] || skip 'it is slow there'
	cc -O1 -o work "$P/work.c"
	for tool in callgrind cachegrind; do
		valgrind -q --tool=$tool --cache-sim=yes --$tool-out-file=$tool.out ./work 2>/dev/null
		exits 0 prof2json $tool.out
		same "$(jq -rs '"\(map(.instructions) | add)"' out)" "$(awk '/^summary:/ { print $2 }' $tool.out)"
		gives '.op' '"helper"' <(head -n 1 out)
	done
}

@test "perf script: periods, events apart, inlined frames, lost samples and an end that is cut off" {
	exits 0 prof2json "$P/small.perf"
	gives '[.layer, .op, .cpu_us, .page_faults, .callers]' \
		'["(program)","app::run",500,0,{"main":500}] ["libc.so","__GI___libc_malloc",250,0,{"parse(char const*, int)":250}] ["(jit)","(unknown)",0,7,null]'
	holds 'all(.cautions[0] | test("lost samples"))'
	head -n -1 "$P/small.perf" | exits 0 prof2json
	head -n -2 "$P/small.perf" | refuses 'cut off' prof2json
	lines '   app 7 1.5: 10 cycles:P:  40 f+0x1 (/a/libx.so.1.2)' '   app 7 1.6: 20 cycles:P:  44 f+0x5 (/b/libx.so.1.3)' | exits 0 prof2json
	gives '[.layer, .op, .cycles]' '["libx.so","f",30]'
	echo PERFILE2 | refuses "pass it through 'perf script" prof2json
}

@test "folded stacks and pprof" {
	exits 0 prof2json "$P/small.folded"
	gives '[.layer, .op, .samples]' '[null,"load (db.py)",4] ["(kernel)","read",3] [null,"app",1]'
	lines 'a;b 1 2' 'a;c 3 4' | refuses 'two counts' prof2json
	printf 'a;b 1\na;' | refuses 'cut off' prof2json
	# go tool pprof -top gives 390 ms in all, and 240 ms for main.spin.
	gzip <"$P/cpu.pprof" | exits 0 prof2json
	holds '(map(.cpu_us) | add) == 390000 and (.[0] | [.op, .cpu_us, .callers]) == ["main.spin", 240000, {"main.main": 240000}]'
	head -c 700 "$P/cpu.pprof" | exits 2 prof2json
	refuses 'no costs' prof2json /dev/null
}

@test "profdiff names what grew by its own cost, counts an absent part as 0, and its deltas add up" {
	study 12 '{"big": 9000, "slower": 100 + 50 * new, **({"fresh": 30} if new else {}), **{f"f{i}": 20 for i in range(50)}}' >samples
	exits 0 profdiff -n 5 samples
	findings 'slower grew,fresh grew'
	# shellcheck disable=SC2016 # for jq
	holds '(.[:-1] | map(.delta) | add) as $sum | (.[-1].delta | near($sum)) and map(.op)[-2:] == ["(rest)", "(total)"] and length == 7'
	holds 'map(select(.op == "slower"))[0] | .delta_low < 50 and .delta_high > 50 and .delta_low > 40'
	mv out parts
	for writer in json2md json2txt json2html; do
		exits 0 $writer parts
		has out 'in all, within the noise. Grew: slower, fresh'
	done
	json2svg parts >chart && has chart slower
	json2xlsx -o parts.xlsx parts && "$PYTHON" "$TESTS/workbook.py" parts.xlsx >sheets && has sheets slower
	exits 1 benchgate parts
	json2junit out | grep -q slower
	study 12 '{"a": 100 + 20 * new, "b": 50 + 10 * new}' | exits 0 profdiff
	findings 'a grew,b grew,(total) grew'
}

@test "profdiff says when it cannot tell noise, and takes two files of runs" {
	study 5 '{"a": 100 + 900 * new, "b": 50}' >samples
	exits 0 profdiff samples
	findings ''
	holds '.[0] | .delta > 800 and .delta_low == null and (.cautions[0] | test("cannot tell"))'
	for arm in a b; do jq -c "select(.arm == \"$arm\") | del(.arm, .round)" samples >$arm; done
	exits 0 profdiff a b
	findings 'a grew,(total) grew'
	gives .n_baseline 5 <(head -n 1 out)
	profdiff <(head -n 2 a) <(head -n 2 b) | exits 0 json2txt
	has out 'which may be noise'
	refuses 'both a control and another arm' profdiff a
	echo '{"name":"x","time_us":1}' | refuses 'no record is of a function' profdiff
}

@test "cost that only moved is kept apart from growth" {
	profile() { for _ in 1 2; do lines "$@" | prof2json; done; }
	profdiff <(profile 'main;f 300' 'main;f;g 100' 'main;old 50' 'main;same 900') \
		<(profile 'main;f 700' 'main;renamed 51' 'main;same 900') >out
	findings 'f grew,g moved,renamed moved,old moved,(total) grew'
	gives 'select(.op == "f") | [.moved, .moved_from]' '[100,"g"]'
}

@test "profdiff explains layers and ops too" {
	exits 0 bench2json "$DATA/formats/tt-ops/ops.csv"
	jq -c 'if .op == "Matmul" then .time_us += 2 else . end' out >slower && mv out before
	exits 0 profdiff --by op before slower
	gives '[.op, .delta > 0]' '["Matmul",true] ["(rest)",false] ["(total)",true]'
}

@test "devbench --profile callgrind, and --until on exact counts, need two runs a side" {
	[ -z "${SANITIZED:-}" ] || skip 'it is slow there'
	cc -O1 -o old "$P/work.c" && cc -O1 -DMORE=2 -DINLINED -o new "$P/work.c"
	devbench --profile callgrind ./old ./new >samples
	exits 0 profdiff samples
	holds 'INDEX(.op) | [.helper.finding, .parse.finding, .malloc.finding] == ["moved", "grew", "grew"] and .parse.moved == -.helper.delta and
		(.malloc.callers | keys) == ["parse"] and .malloc.n_baseline == 2'
	devbench --until 5 --count instructions --counter valgrind ./old ./new >samples
	same "$(wc -l <samples)" 4
	abtest samples | holm | exits 1 benchgate
	gives .verdict '"regression"'
	exits 1 devbench -k --profile callgrind ./old false
	refuses 'install linux-perf' env PATH="$BUILD/bin" devbench --profile perf ./old ./new
	refuses 'goes with none of' devbench --profile callgrind --until 5 ./old ./new
}

@test "ci-compare --profile adds Where to a red report" {
	[ -z "${SANITIZED:-}" ] || skip 'it is slow there'
	git init -q
	for more in 0 2; do
		{ echo "#define MORE $more" && cat "$P/work.c"; } >work.c
		git add work.c && git -c user.name=a -c user.email=a@example.org commit -qm "$more"
	done
	exits 1 "$EXAMPLES/ci/compare" --base HEAD~ --profile --build 'cc -O1 -o work work.c' --command 'exec ./work' --count instructions
	sed -n '/^## Where/,$p' out | grep 'malloc.*under parse'
}

# between OLD NEW: the findings for these folded stacks, which have blanks between them.
between() {
	tr ' =' '\n ' <<<"$1" >a
	tr ' =' '\n ' <<<"$2" >b
	profdiff <(prof2json a a) <(prof2json b b) | jq -r 'select(.finding and .op != "(total)") | "\(.op):\(.finding)"' | sort | paste -sd' '
}

@test "a move hides no growth, and takes a call or a new name" {
	same "$(between 'main=1000 main;io=100' 'main=10 main;width=1240 main;io=100')" 'main:moved width:grew'
	same "$(between 'main;net;sum=900 main;ui;draw=250' 'main;ui;draw=1200')" 'draw:grew sum:shrank'
	same "$(between 'main;net;sum=900 main=9' 'main;ui;draw=900 main=9')" 'draw:grew sum:shrank'
	same "$(between 'main;net;sum=900 main=9' 'main;net;total=900 main=9')" 'sum:moved total:moved'
	same "$(between 'main=10 main;a=100 main;a;b=500' 'main=605')" 'a:moved b:moved main:moved'
}

@test "the dumps and threads of one process are one run" {
	piece() { lines "pid: $1" 'cmd: ./a' "part: $2" "thread: $3" 'events: Ir' "fn=work'2'main" "1 $4"; }
	: >a
	piece 7 1 1 100 >a-01
	piece 7 1 2 20 >a-02
	piece 7 2 1 3 >a.2-01
	piece 7 1 1 50 >b
	piece 8 2 1 60 >c
	exits 0 prof2json a a-01 a-02 a.2-01 b c
	gives '[.op, .instructions]' '["work",123] ["work",50] ["work",60]'
	refuses 'no costs' prof2json a b
}

@test "perf's two clocks are not added up, and what names no function is refused" {
	lines 'a 1 1.0: 250000 cpu-clock: 4011 work+0x1 (/a) insn: 48 89' 'a 1 1.0: 250000 task-clock: 4011 work (/a)' | exits 0 prof2json
	gives '[.op, .cpu_us, .task_clock_us]' '["work",250,250]'
	cp out named
	lines 'a 1 1.0: 250000 cpu-clock: 4011 work' | refuses 'ip, sym and dso' prof2json
	lines 'heap profile: 1: 6353 [25: 9000] @ heap/1048576' '0: 0 [1: 16] @ 0x40' | refuses 'not the output of' prof2json
	jq -c 'del(.layer)' named >bare
	refuses '--by op' profdiff named bare
}

@test "stacks whose lines end in CR are not taken for one" {
	printf 'main;a 1\rmain;b 2\r' | refuses 'CR alone' prof2json
}
