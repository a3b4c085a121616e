#!/usr/bin/env bats
# polaris-parse, polaris-correlate, polaris-explain and polaris-demo, on a stand-in for the simulator.
load helpers

RESNET='ResNet-50 (224x224)'

correlate() {
	"$EXAMPLES/polaris/correlate" --python "$PYTHON" "$@"
}

# snapshot TAG ROW...: each row is MODEL|BATCH|HARDWARE|IMAGES.
snapshot() {
	[ -e polaris.py ] || cp -r "$TESTS/standin/." .
	lines 'Model|Batch|Hardware|Image/sec' '-|-|-|-' "${@:2}" >page.md
	"$EXAMPLES/polaris/parse" -l error -t "$1" -i page.md
}

@test "the demo's roofline bound" {
	exits 0 "$EXAMPLES/polaris/demo" --output-dir 'the demo'
	has out 'first-order'
	# ResNet is bound by 148e12 / 8.2e9 operations; Llama 8B by 288e9 / 7.5e9 bytes.
	holds '(.[0].candidate | near(148e12 / 8.2e9)) and (.[8].candidate | near(38.4; 1e-6)) and .[2].candidate_status == "skipped"' 'the demo/corr.ndjson'
	"$PYTHON" "$TESTS/workbook.py" 'the demo/corr.xlsx' >out
	gives .name '"Records" "Answer" "S-curve" "Scatter" "No ratio"'
}

@test "parse fetches a URL each time unless asked, and repeats no secret of it" {
	mkdir site && lines 'Model|Batch|Hardware|fps' '-|-|-|-' 'YOLO|1|n150|300' >site/README.md
	"$PYTHON" -u -m http.server --bind 127.0.0.1 --directory site 0 >server.out 2>server.log 3>&- &
	server=$!
	eventually grep -q port server.out
	host=127.0.0.1:$(sed 's/.*port \([0-9]*\).*/\1/' server.out)
	export no_proxy=127.0.0.1
	parse() { "$EXAMPLES/polaris/parse" -o . -t "$1" -i "http://me:hidden@$host/$2?token=hidden" "${@:3}" 2>>err && echo 0 || echo $?; }
	{
		parse first README.md -c
		sed -i s/300/999/ site/README.md
		parse cached README.md --use-cache
		parse fresh README.md
		parse absent absent.md
		"$EXAMPLES/polaris/parse" -o . -t plain -i "http://$host/README.md" || :
	} >statuses
	ends_by TERM "$server"
	same "$(paste -sd' ' statuses)" '0 0 0 2'
	same "$(grep -hE '^ *(fps|use_cache):' {first,cached,fresh}/* | tr -d ' ' | sort | paste -sd' ')" \
		'fps:300.0 fps:300.0 fps:999.0 use_cache:false use_cache:false use_cache:true'
	has cached/_metadata.yaml 'use_cache: true'
	has plain/_metadata.yaml "input_url: 'http://$host/README.md'"
	has err 'HTTP status 404'
	find "$XDG_CACHE_HOME" -type f >names
	same "$(grep -c '\.md$' names)" 2
	lacks names hidden
	lacks err hidden
}

@test "correlate writes the original's files and a report that leads with coverage" {
	cp -r "$TESTS/standin/." .
	"$EXAMPLES/polaris/parse" --tag t --input "$DATA/current.md"
	exits 0 "$EXAMPLES/polaris/correlate" --tag t --python "$PYTHON" --dry-run
	[ ! -e __CORR_TENSIX_HLM_OUT ]
	exits 0 "$EXAMPLES/polaris/correlate" --tag t --python "$PYTHON"
	cd __CORR_TENSIX_HLM_OUT
	same "$(sed -n 3p correlation_report.md | cut -d. -f1)" '**1 of 4 rows correlated'
	has correlation_report.md 'no workload simulates this model'
	tr -d '\r' <correlation_result.csv | diff - <(lines archname,devname,wl,bs,system,reference_perf,reference_metric,actual_perf,actual_metric,ratio,score_to_ref \
		"Wormhole,n150,$RESNET,16,n150 (Wormhole),4700,images_per_sec,9400,samples_per_sec,2,200")
	holds '.[0] | .geometric_mean.ratio_score_to_ref == 2 and (.geomean_ratio_hlm_to_sitarget | near(9400 / 7000)) and .num_valid_ratios == 1' correlation_geomean.json
	ls correlation_result.xlsx inputs/tt_wh.yaml SIMPLE/*/SIMPLE/SUMMARY/study-summary.json
	cd "$OLDPWD"
	exits 1 "$EXAMPLES/polaris/correlate" --tag t --python "$PYTHON" --workload-filter Broken
	has err 'no row could be simulated'
}

@test "the roofline's efficiencies scale its two limits" {
	md2metrics "$EXAMPLES/polaris/hardware.md" | sed -n '1p;9p' |
		exits 0 simrun -- "$EXAMPLES/polaris/roofline" "$EXAMPLES/polaris/roofline.json" 0.5 0.25
	holds '(.[0].score | near(74e12 / 8.2e9)) and (.[1].score | near(9.6; 1e-6))'
}

@test "--check-uptodate saves nothing, and says whether the page has changed" {
	snapshot t 'A|1|n150|10' 'B|1|n150|20'
	check() { "$EXAMPLES/polaris/parse" -i page.md --check-uptodate "$@"; }
	exits 0 check -t t
	sed -i 's/|20/|25/' page.md
	exits 1 check -t t
	has out 25
	lacks data/metal/inf/t/tensix_md_perf_metrics_vision.yaml 25.0
	exits 2 check -t absent
}

@test "Polaris's own flags; the report and the workbook say what ran and what did not" {
	snapshot '<b>t' "$RESNET|16|n150|4700" 'Other|1|n150|5'
	git init -q . && git add polaris.py && git -c user.name=a -c user.email=a@example.com commit -qm start
	exits 0 correlate -t '<b>t' --dryrun --log-level debug
	has out 'dry run'
	exits 0 correlate -t '<b>t' --arch-name wormhole --loglevel error --precision bf8 --csv-form code --output-dir -x --html -x.html
	same "$(cat err)" ''
	has ./-x/correlation_result.csv Ratio-HLM-to-SiTarget,Override-Precision
	has ./-x.html ResNet-50
	lacks out ' <b>t'
	"$PYTHON" "$TESTS/workbook.py" ./-x/correlation_result.xlsx >cells
	tr -d "\\\\" <out >report
	for text in "$(git rev-parse HEAD)" rn50_224x224 11750 'arch-name wormhole' Other 'no workload simulates this model'; do
		has report "$text"
		has cells "$text"
	done
	[ -f "$(jq -r '.op_stats | values' ./-x/correlation.ndjson)" ]
	exits 2 correlate -t absent --output-dir -x --html -x.html
	same "$(ls ./-x*)" "$(lines SIMPLE inputs)"
}

@test "--history fails a loss of accuracy or of coverage until it is accepted" {
	# The stand-in gives 212 for the first row, and with a ramp of 21100 it gives 1.
	snapshot old "$RESNET|1|n150|100" "$RESNET|1|n300|424"
	sed -i 's/587.5/212/' config/ttsi_correlation_workloads.yaml
	logged() { correlate --history history --cache cache "$@"; }
	exits 1 correlate --history lost -t old
	has err 'judged against nothing'
	exits 0 correlate --history lost -t old
	exits 0 logged -t old --output-dir old --accept
	exits 1 logged -t old --output-dir new --arch-set n150.ramp_penalty=21100 --html page.html
	has page.html FAIL
	head -c 50 history >damaged
	refuses 'cannot read the history damaged' correlate -t old --history damaged
	holds 'map(select(.fails) | [.hardware, .metric, .baseline, (.candidate | round)]) == [["n150", "error_factor", 2.12, 100]]' new/verdicts.ndjson
	for file in agreement accuracy; do
		joincorr -q -m error_factor {old,new}/$file.ndjson | exits 1 benchgate --allow-missing-tests
	done
	exits 1 logged -t old --arch-set n150.ramp_penalty=21100

	# A row is gained and another lost, so that their number stays.
	snapshot new "$RESNET|1|n150|100" "$RESNET|1|n300|424" "$RESNET|1|e150|1"
	sed 's/name: n300/name: n301/' config/tt_wh.yaml >renamed.yaml
	exits 1 logged -t new --arch-config renamed.yaml
	exits 0 logged -t new --arch-config renamed.yaml --accept
	exits 0 logged -t new
	gives 'select(.model | not) | [.snapshot, .n, .accepted]' \
		'["old",2,true] ["old",2,false] ["old",2,false] ["new",2,false] ["new",2,true] ["new",3,true]' history
}

@test "--history holds a run against the best accepted level, so small losses add up" {
	snapshot t "$RESNET|1|n150|2000"
	ramp() { correlate --history history -t t --arch-set "ramp_penalty=$1" "${@:2}"; }
	exits 0 ramp 10 --accept
	exits 0 ramp 0
	exits 0 ramp 4
	exits 1 ramp 8
	exits 0 ramp 8 --accept
	exits 0 ramp 12
}

@test "budgets sign a simulator off, and a crash breaks them" {
	snapshot t "$RESNET|1|n150|550" 'Other|1|n150|5'
	exits 0 correlate -t t --max-value mape_pct=15 --max-value worst_factor=2 --workload-group ttsim
	has out PASS
	exits 1 correlate -t t --max-value mape_pct=5
	has out 'budget at most 5'
	exits 1 correlate -t t --workload-group ttnn
	has out 'workload-group leaves out'
	snapshot t "$RESNET|1|n150|550" 'Broken|1|n150|5'
	exits 1 correlate -t t --max-value mape_pct=15
	holds '.[0] | .fails and .failed_candidate == 1' __CORR_TENSIX_HLM_OUT/verdicts.ndjson
}

@test "the workbook's figures are in the unit of their label, and its ratios are formulas" {
	cp -r "$TESTS/standin/." .
	lines '| Model | Batch | Hardware | Sec/Image | Target Sec/Image |' '|-|-|-|-|-|' "| $RESNET | 1 | n150 | 4 | 2 |" >models.md
	"$EXAMPLES/polaris/parse" -t t --input models.md
	exits 0 correlate -t t --output-dir o
	"$PYTHON" -c 'import openpyxl; print(*(c.value for c in openpyxl.load_workbook("o/correlation_result.xlsx")["Records"][2]))' >row
	has row 'images_per_sec 0.25 0.5 587.5 =G2/E2 =G2/F2'
}

@test "explain sets types of op side by side, with repeats, and lists those with no partner" {
	explain() {
		"$EXAMPLES/polaris/explain" --profile "$TESTS/standin/ops_perf_results.csv" --op-stats "$TESTS/standin/opstats.json" "$@"
	}
	exits 0 explain --output ops
	gives '[.op, .baseline, .candidate, (.share_pct | round)]' \
		'["Binary",100,100,0] ["Conv",1500,800,78] ["Matmul",100,200,11] ["Tilize",70,0,8] ["Unary",0,30,3]' ops
	same "$(sed -n '/No partner/,$p' out | grep -c 'Tilize.*the profile\|Unary.*Polaris')" 2
	printf '# mine\rAll: halo conv2d conv, relu\r\n' >names
	exits 0 explain --output ops --op-names names
	gives 'select(.op == "All") | [.baseline_count, .candidate_count]' '[2,4]' ops
	echo 'Other: Halo' >>names
	refuses "names:3: 'halo' is already under All" explain --op-names names --output ops
	[ ! -e ops ]
	refuses "no op follows the signpost 'start'" explain --signpost start
}

@test "explain leaves out the host's ops, and says when a warm-up may be in the total" {
	lines 'OP CODE,OP TYPE,HOST DURATION [ns],DEVICE KERNEL DURATION [ns],METAL TRACE ID,METAL TRACE REPLAY SESSION ID' \
		'(torch) numel,python_fallback,9000,,,' 'Matmul,tt_dnn_device,1,365000,,' 'Matmul,tt_dnn_device,1,200000,0,1' >profile.csv
	exits 0 "$EXAMPLES/polaris/explain" --profile profile.csv --op-stats "$TESTS/standin/opstats.json"
	same "$(sed -n 5p out | tr -d ' ')" '|565|1130|2|'
	has out 'on the host are left out: 1.'
	has out 'outside a trace'
	lacks out torch
}

@test "a checkout that git refuses is not logged under the tag, and the report shows no text that was assigned" {
	snapshot t "$RESNET|16|n150|4700"
	git init -q . && git add polaris.py && git -c user.name=a -c user.email=a@example.com commit -qm start
	GIT_TEST_ASSUME_DIFFERENT_OWNER=1 refuses safe.directory correlate -t t --history history --accept
	[ ! -e calls ]
	echo 'api_token: none' >>config/tt_wh.yaml
	exits 0 correlate -t t --arch-set=api_token=hidden --arch-set n150.ramp_penalty=25 --precision=bf8
	tr -d "\\\\" <out >report
	has report 'api_token=... --arch-set n150.ramp_penalty=25 --precision=bf8'
	lacks report hidden
}
