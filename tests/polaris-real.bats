#!/usr/bin/env bats
# Polaris itself, if POLARIS names a checkout and python can run it.
load helpers

needs_polaris() {
	[ -f "${POLARIS:-}/polaris.py" ] || skip 'POLARIS names no checkout'
}

# Newer checkouts would download a table.
offline() {
	unshare -rn "$@"
}

@test "the manual's fit runs, and lowers the error" {
	needs_polaris
	bench2json "$POLARIS/data/metal/inf/15oct25" | jq -c 'select(.devname == "n150" and (.model | test("ResNet")))' >table
	exits 0 offline simfit --polaris "$POLARIS" --param mhz=100:1500:750 --arch-set 'gddr6.freq_MHz={mhz}' table
	holds '.[0] | .error_factor < .start_error_factor'
}

@test "a history of small losses fails once they add up" {
	needs_polaris
	run_at() {
		offline "$EXAMPLES/polaris/correlate" --tag 15oct25 --input-dir "$POLARIS/data/metal/inf" --workload-filter bert \
			--history history --arch-set "gddr6.freq_MHz=$1" "${@:2}"
	}
	exits 0 run_at 750 --accept
	exits 0 run_at 785
	exits 1 run_at 900
}

@test "a table that could not be loaded, and a workload that ignores the batch, are cautions" {
	needs_polaris
	grep -q operator_lookup_file "$POLARIS/config/tt_wh.yaml" || skip 'this checkout has neither'
	printf '{"model":"%s","hardware":"n150","batch":2}\n' BERT-Large 'UNet - VGG19 (256x256)' >rows
	exits 0 offline simrun --polaris "$POLARIS" rows
	gives '.cautions | [any(test("Continuing without")), any(test("ignores the batch"))]' '[true,false] [true,true]'
}
