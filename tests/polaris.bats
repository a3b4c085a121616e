#!/usr/bin/env bats
# simrun and simfit with --polaris, on a stand-in for the simulator.
load helpers

RESNET='ResNet-50 (224x224)'

# row MODEL BATCH HARDWARE
row() {
	jq -nc --arg model "$1" --argjson batch "$2" --arg hardware "$3" '{$model, $batch, $hardware}'
}

polaris() {
	[ -d checkout ] || cp -r "$TESTS/standin" checkout
	simrun --polaris checkout --python "$PYTHON" "$@"
}

@test "settings merge as params, instance, batch; jobs for a device share a process" {
	{ row "$RESNET" 16 'n150 (Wormhole)' && row 'resnet-50  (224x224) (DP=2)' 32 n300 && row "$RESNET" 2 N150; } | exits 0 polaris
	gives '[.score, .devname, .archname, .precision, .fits_device]' '[9400,"n150","Wormhole","int8",true] [37600,"n300","Wormhole","int8",true] [1175,"n150","Wormhole","int8",true]'
	gives '[.device, (.jobs | length)]' '["n150",2] ["n300",1]' checkout/calls
	has checkout/calls '{"layers": [3, 4], "rate": 2.0, "label": "007", "fused": true, "size": 587.5, "bs": 16}'
	no_temporary_files
}

@test "each row that cannot be simulated says why" {
	{ row Unknown 1 n150 && row 'YOLOv8s (640x640)' 1 n150 && row "$RESNET" 1 p150 && row "$RESNET" null n150 && row 'Wren 7B' 1 n150; } |
		exits 0 polaris --workload-filter resnet50
	jq -r .reason out | diff - <(lines 'no workload simulates this model' 'the configuration has no workload YOLOv8' \
		'the architecture has no device p150' 'the row has no whole batch size' '--workload-filter leaves out Wren 7B')
	refuses "no workload is named 'x'; the workloads are: RESNET50, Wren 7B" polaris --workload-filter x
}

@test "a per-user reference is compared per user; a model that does not fit gets a caution" {
	row 'Wren 7B (TP=2)' 128 n150 | jq -c '.score_metric = "tokens_per_sec_per_user"' | exits 0 polaris
	gives '[.score, .perf_projection, .instance]' '[30,3840,"corr"]'
	gives '.cautions | any(test("does not fit the memory of n150"))' true
}

@test "a lost batch is split until the bad job stands alone" {
	{ row "$RESNET" 1 n150 && row Broken 1 n150 && row "$RESNET" 2 n150 && row "$RESNET" 4 n150; } | exits 1 polaris
	gives '.score // .reason' '587.5 "exited with status 1: ValueError: no such layer" 1175 2350'
}

@test "an empty summary with exit 0 is a failure" {
	{ row Silent 1 n150 && row "$RESNET" 1 n150; } | exits 1 polaris
	gives .status '"failed" "ok"'
	has out 'Polaris exited 0, but its summary is empty'
}

@test "the cache follows Polaris's source and configuration" {
	row "$RESNET" 1 n150 >in
	for change in none none checkout/polaris.py checkout/config/tt_wh.yaml; do
		[ $change = none ] || echo '# changed' >>$change
		exits 0 polaris --cache cache in
		wc -l <checkout/calls
	done >counts
	same "$(paste -sd' ' counts)" '1 1 2 3'
}

@test "--precision and --model-map" {
	row Mine 1 n150 >in
	echo 'models: [{model: mine, workload: RESNET50, instance: rn50_224x224}]' >map.yaml
	refuses "no mapping for the precision 'bf16'" polaris --precision bf16 in
	echo 'op_data_type_spec: {global_type: bf16}' >checkout/config/wl2archmapping_bf16.yaml
	exits 0 polaris --precision bf16 --model-map map.yaml in
	gives '[.score, .precision]' '[587.5,"bf16"]'
	gives .mapping '"wl2archmapping_bf16.yaml"' checkout/calls
}

@test "faulty configuration is refused with file and line" {
	printf 'workloads:\n  - api: TTSIM\n    name: A\n    basedir: b\n    module: m\n    instances: [x]\n' >w.yaml
	refuses 'w.yaml:6: "instances" must be a mapping, got a list' polaris --workloads-config w.yaml
	printf 'packages:\n  - instances: [{name: n150}]\n' >a.yaml
	refuses 'a.yaml:2: "name" is missing' polaris --arch-config a.yaml
	refuses 'not a Polaris checkout' simrun --polaris .
}

@test "--arch-set overrides the values that its path picks, and nothing that shares their anchor" {
	{ row "$RESNET" 1 n150 && row "$RESNET" 1 n300 && row "$RESNET" 1 e150; } >in
	exits 0 polaris --grid ramp=25,1e2 --arch-set 'n150.ramp_penalty={ramp}' --arch-name wormhole --cache cache in
	gives '.score // .reason' '470 293.75 1175 1175 "--arch-name leaves out Grayskull" "--arch-name leaves out Grayskull"'
	has err 'sets packages.Wormhole.instances.n150.ipgroups.tensix.ramp_penalty'
	exits 0 polaris -q --arch-set ipblocks.matrix.freq_MHz=5 --dry-run in
	has err 'is overridden by packages.Wormhole.instances.n150.ipgroups.tensix.ip_overrides.pipes.matrix.freq_MHz'
	refuses "no value at 'p150.ramp_penalty'; there are packages.Wormhole" polaris --arch-set p150.ramp_penalty=1 in
	refuses 'no --arch-set has {ramp}' polaris --grid ramp=1,2 in
	refuses 'the packages are: Wormhole, Grayskull' polaris --arch-name blackhole in
}

@test "--arch-set takes arithmetic, and a memory's transfer rate follows its frequency" {
	row "$RESNET" 1 n150 >in
	exits 0 polaris --grid a=30 --grid b=-2 --arch-set 'ramp_penalty=({a} - 2 * {b}) / 2 + 8' in
	gives .score 470
	exits 0 polaris --grid a=0 --arch-set 'ramp_penalty=1/{a}' in
	gives .status '"skipped"'
	sed -i 's/freq_MHz: 750/&, transfer_rate_GTs: 12.0/' checkout/config/tt_wh.yaml
	exits 0 polaris --arch-set gddr6.freq_MHz=333.3 in
	exits 1 polaris --arch-set gddr6.freq_MHz=500 --arch-set transfer_rate_GTs=1 in
	exits 0 polaris --grid f=500 --arch-set 'gddr6.freq_MHz={f}' --arch-set 'transfer_rate_GTs={f}*0.016' in
}

@test "p150 is p150a; Polaris's warnings, and a batch that it ignores, are cautions" {
	cp -r "$TESTS/standin" checkout
	sed -i 's/e150/p150a/' checkout/config/tt_wh.yaml
	sed -i 's/size: 587.5/&, fixed: 1/' checkout/config/ttsi_correlation_workloads.yaml
	{ row "$RESNET" 1 p150 && row "$RESNET" 2 p150; } >in
	POLARIS_SAYS=$(printf '12:00 | WARNING  | %s\n' 'a:f:1 - no table' 'a:f:2 - so none is used' 'a:g:1 - set it (NO DIFFERENCE)' \
		'a:h:1 - device=p150a workload=rn50_224x224 instance=b2 is odd')
	export POLARIS_SAYS
	for _ in fresh cached; do
		exits 0 polaris --cache cache in
		gives '[.devname, (.cautions | map(.[:30]))]' \
			'["p150a",["Polaris: no table"]] ["p150a",["rn50_224x224 ignores the batch","Polaris: no table","Polaris: is odd"]]'
	done
	has err 'its input is 1x3x224'
}

@test "simfit finds a value in the architecture" {
	cp -r "$TESTS/standin" checkout
	row "$RESNET" 1 n150 | jq -c '.score = 470' >hw
	exits 0 simfit --param ramp=1:100:20 --integer ramp --arch-set 'ramp_penalty={ramp}' --polaris checkout --python "$PYTHON" hw
	holds '.[0].value | near(25; 1e-4)'
}

@test "a result says where its per-op statistics are, from the cache too" {
	row "$RESNET" 16 n150 >in
	exits 0 polaris --log-dir logs in
	gives .batch 16 "$(jq -r .op_stats out)"
	exits 0 polaris --cache cache in
	rm -r cache/logs
	exits 0 polaris --cache cache in
	has err '1 from the cache'
	gives .batch 16 "$(jq -r .op_stats out)"
}

@test "the cache follows a workload outside the checkout and a look-up table" {
	cp -r "$TESTS/standin" checkout && mkdir mine && touch mine/{net,layers}.py mine/net.cfg table.yaml
	echo "workloads: [{api: TTSIM, name: Mine, basedir: '$PWD/mine', module: Net@net.py, instances: {corr: {size: 1, cfg: net.cfg}}}]" >w.yaml
	echo 'operator_lookup_file: ../table.yaml' >>checkout/config/tt_wh.yaml
	row Mine 1 n150 >in
	for change in unrelated unrelated mine/layers.py mine/net.cfg table.yaml; do
		echo '# changed' >>$change
		exits 0 polaris --workloads-config w.yaml --cache cache in
		wc -l <checkout/calls
	done >counts
	same "$(paste -sd' ' counts)" '1 1 2 3 4'
}

@test "Polaris sees the scalars that PyYAML reads; two workloads may share a name" {
	cat >w.yaml <<-'END'
		workloads:
		- {api: TTSIM, name: Mine, basedir: b, module: m, instances: {other: {size: 9}}}
		- api: TTSIM
		  name: Mine
		  basedir: b
		  module: m
		  instances:
		    corr:
		      size: 1
		      floats: [1.0e-12, 1.5E+30, 32., .5, -0.0, 1_0.2_5, -.inf, .nan, 1:30.5]
		      integers: [30_522, 0x100, 010, -0b11, +7, 0, 1:30, 123456789012345678901234567890]
		      words: [1e-5, 1.0e5, 09, "010", tRUE, y, Off, ~, NULL, nUll, 2026-01-02, -.5, a b]
		      keys: {1: a, 0x10: b, 2.5: c, no: d, "3": e, ~: f}
	END
	row Mine 1 n150 | exits 0 polaris --workloads-config w.yaml --log-dir logs
	"$PYTHON" -c 'import sys, yaml
given, seen = (yaml.safe_load(open(path))["workloads"][-1]["instances"].popitem()[1] for path in sys.argv[1:])
assert repr({**given, "bs": 1}) == repr(seen), seen' w.yaml logs/*/wlspec.json
}
