#!/usr/bin/env bats
load helpers

FIGURES='[.dialect, .status, .cycles, .macs]'

@test "the six dialects, told apart by content" {
	exits 0 gvsoc2json "$DATA/logs"
	gives "$FIGURES" '["ares","PASS",3000000000,null] ["autotiler","PASS",50,204] ["autotiler","FAIL",80,200] ["deeploy","PASS",500,null] ["dory-new","PASS",100,280] ["dory-old","PASS",200,900] ["trainlib","PASS",118,null]'
	gives '[.test, .run]' '["ares",null] ["autotiler",1] ["autotiler",2] ["deeploy",null] ["dory-new",null] ["dory-old",null] ["trainlib",null]'
	holds '.[0] | .max_error == 0.25 and .cycles_source == "cluster"'
	holds '.[5] | .macs_per_cycle == 4.5 and .notes == "1 layer checksum failed"'
}

@test "layers" {
	exits 0 gvsoc2json --layers "$DATA/logs"
	gives 'select(.layer) | [.layer, .cycles, .macs]' \
		'["conv1",600,null] ["fc",400,null] ["S1_Conv",40,200] ["S2_Copy",0,4] ["S1_Conv",60,200] ["Convolution0",70,280] ["Pooling1",30,0] ["0",150,600]'
	holds '.[1] | [.compute, .dma_load, .dma_store, .idle, .overlap_pct] == [500, 60, 30, 10, 87.5]'
	holds 'map(select(.layer == "S2_Copy"))[0].macs_per_cycle == null'
}

@test "a regression is traced to its layer" {
	gvsoc2json --layers <"$DATA/logs/ares.log" >base
	sed s/total=400/total=480/ "$DATA/logs/ares.log" | gvsoc2json --layers | joincorr base | exits 1 benchgate
	gives 'select(.verdict == "regression") | .layer' '"fc"'
}

@test "a log cut off anywhere never passes with other figures" {
	for name in dory-old dory-new deeploy trainlib; do
		mkdir "$name"
		"$PYTHON" -c 'if 1:
			import sys
			log = open(sys.argv[1], "rb").read()
			for size in range(len(log)):
				open(f"{sys.argv[2]}/{size}.log", "wb").write(log[:size])' "$DATA/logs/$name.log" "$name"
		gvsoc2json -q "$name" >out
		holds "map(select(.status == \"PASS\") | $FIGURES) | unique == [$(gvsoc2json "$DATA/logs/$name.log" | jq -c "$FIGURES")]"
	done
}

@test "a second run that is cut off is not lost" {
	{ cat "$DATA/logs/dory-old.log" && head -n 1 "$DATA/logs/dory-old.log"; } | exits 0 gvsoc2json
	gives .status '"PASS" "UNKNOWN"'
	cat "$DATA/logs/deeploy.log" "$DATA/logs/deeploy.log" | exits 0 gvsoc2json
	gives '[.run, .status]' '[1,"PASS"] [2,"PASS"]'
}

@test "a crash or a failure outweighs a pass, in any case" {
	for line in 'test failed' 'SEGMENTATION FAULT' 'x: Invalid access (pc: 0x1c)' $'Test \e[31mFAILED' 'Max error: nan' 'Errors: 3 out of 10'; do
		{ cat "$DATA/logs/ares.log" && echo "$line"; } | exits 0 gvsoc2json
		gives .status '"FAIL"'
	done
	sed 's/>>>TENSOR/& NOT/;4q' "$DATA/logs/trainlib.log" | exits 0 gvsoc2json
	gives .status '"FAIL"'
}

@test "a log that is not understood is UNKNOWN" {
	echo hello | exits 0 gvsoc2json
	gives "$FIGURES" '[null,"UNKNOWN",null,null]'
	has err 'no known dialect'
	echo hello | exits 1 gvsoc2json --strict
}

@test "logs as they come: CRLF, UTF-16, colour, stray bytes, long lines, no-break spaces" {
	log=$DATA/logs/dory-new.log
	gvsoc2json --layers <"$log" >clean
	sed 's/$/\r/; s/OK/\x1b[1;32m&\x1b[0m/; s/: /:\xc2\xa0/' "$log" | gvsoc2json --layers | cmp - clean
	iconv -t UTF-16 "$log" | gvsoc2json --layers | cmp - clean
	{ printf 'boot\xff\x00\xc3 %065500d\n' 0 && cat "$log"; } | gvsoc2json --layers | cmp - clean
}

@test "an outputs folder: order of logs, MACs from the report, the largest error, what is missing" {
	mkdir -p outputs/test_{a,b,c}/generated
	lines 'Total cycles: 1' 'Max error: 0.5' 'Test PASSED' >outputs/test_a/generated/gvsoc_run_autotune.log
	lines 'Total cycles: 2' 'x max_diff=0.25' 'Test PASSED' >outputs/test_a/generated/gvsoc_run_perf.log
	echo '- Total MACs: 2,063,488' >outputs/test_a/optimization_report.md
	cp "$DATA/logs/ares.log" outputs/test_b/generated/gvsoc_run.log
	echo 'Bus error' >outputs/test_b/generated/gvsoc_run_x.log
	exits 1 gvsoc2json --strict --tests test_a,test_b,test_c,test_d outputs
	gives '[.status, .cycles, .macs, .max_error]' \
		'["PASS",2,2063488,0.5] ["FAIL",3000000000,null,0.25] ["MISSING_LOG",null,null,null] ["MISSING_TEST_DIR",null,null,null]'
	exits 0 gvsoc2json --strict outputs/test_a
	mkdir empty
	refuses 'no logs' gvsoc2json empty
}

@test "a pattern of one's own" {
	exits 0 gvsoc2json -p 'instructions=instr = ([0-9,]+)$' -p 'word=TENSOR ([A-Z]+)' -p 'absent=(zzz)' "$DATA/logs/trainlib.log"
	gives '[.instructions, .word, .absent, .cycles]' '[75,"MATCHING",null,118]'
	refuses 'needs a (group)' gvsoc2json -p 'x=abc'
	refuses 'is taken' gvsoc2json -p 'status=(.*)'
}

@test "a count that runs into other text is never read in part" {
	for count in '40[core1] done' '408 900' 0x63d44 409k '409 k' 408.900 408,90 408_900; do
		lines 'Total cycles: 7' "CL: Total cluster cycles: $count" 'Test PASSED' >ares.log
		lines "[0] cycles = $count" '>>>TENSOR MATCHING!' >trainlib.log
		lines "Runtime: $count cycles" 'Errors: 0 out of 1' >deeploy.log
		exits 0 gvsoc2json ares.log trainlib.log deeploy.log
		holds 'length == 3 and all(.status == "UNKNOWN" and .cycles == null)'
		has err 'ares.log: warning: cycles are not a plain whole number'
	done
	lines 'Total cycles: 408,900 (1.1 ms)' 'DMA Total cycles: 5' 'TEST PASSED' | exits 0 gvsoc2json
	gives "$FIGURES" '["ares","PASS",408900,null]'
}

@test "a spoilt log does not hand over to the test's next" {
	mkdir -p test_a/generated
	lines 'Total cycles: 40k' 'Test PASSED' >test_a/generated/gvsoc_run.log
	lines 'Total cycles: 1' 'Test PASSED' >test_a/generated/gvsoc_run_autotune.log
	exits 1 gvsoc2json --strict test_a
	gives '[.status, .cycles]' '["UNKNOWN",null]'
}

@test "a run that was killed after its verdict fails" {
	for line in Killed 'run.sh: line 3:  81 Killed        gvsoc run' 'make: *** [run] Terminated' 'make: *** [run] Error 137' 'Aborted (core dumped)'; do
		{ cat "$DATA/logs/ares.log" && echo "$line"; } | exits 0 gvsoc2json
		gives .status '"FAIL"'
	done
	{ cat "$DATA/logs/ares.log" && echo 'Terminated normally, 0 killed'; } | exits 0 gvsoc2json
	gives .status '"PASS"'
}

@test "a counter that overflowed or did not run is no gain" {
	gvsoc2json <"$DATA/logs/dory-new.log" >base
	for count in 0 -1294967296; do
		sed "s/cycles: 100/cycles: $count/" "$DATA/logs/dory-new.log" | gvsoc2json -q >new
		gives '[.status, .cycles]' '["UNKNOWN",null]' new
		joincorr -m cycles base new | exits 1 benchgate
	done
}

@test "ARES pads its layers' counts, and may use a name twice" {
	printf '  PERF %-24s: total=%8u compute=%8u dma_load=%8u dma_store=%8u idle=%8u overlap=99.0%%\n' \
		conv 30 20 5 4 1 conv 123456789 1 2 3 4 'conv #2' 9 1 2 3 4 | exits 0 gvsoc2json -q --layers
	gives 'select(.layer) | [.layer, .cycles, .idle]' '["conv",30,1] ["conv #2",123456789,4] ["conv #2 #2",9,4]'
}

@test "DORY's final layer is its verdict, in either dialect" {
	sed 's/final output/final layer/' "$DATA/logs/dory-new.log" >new.log
	sed 's/Checksum OK/Checksum Failed: true [1] vs. calculated [2]/' new.log >bad.log
	sed 's/Checksum final.*/Checking final layer: Checksum OK/' "$DATA/logs/dory-old.log" >old.log
	exits 0 gvsoc2json new.log bad.log old.log
	gives '[.status, .cycles]' '["PASS",100] ["FAIL",100] ["PASS",200]'
}

@test "failed layer checksums reach the gate" {
	gvsoc2json <"$DATA/logs/dory-new.log" >base
	lines 'Checking L2 input: Checksum OK' 'Checking L2 '{weights,output}': Checksum Failed: true [1] vs. calculated [2]' |
		cat - "$DATA/logs/dory-new.log" | gvsoc2json >new
	gives '[.status, .checksum_failures]' '["PASS",2]' new
	joincorr -m checksum_failures --better checksum_failures=lower base new | exits 1 benchgate
}

@test "TrainLib: one wrong element fails a tensor that matches on average" {
	{ cat "$DATA/logs/trainlib.log" && echo 'Error at index: 3   (Ideal = 1.0  vs  Actual = 1.5)'; } | exits 0 gvsoc2json
	gives .status '"FAIL"'
}
