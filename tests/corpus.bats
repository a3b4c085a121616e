#!/usr/bin/env bats
# Real public files, from the folder that CORPUS names.
load helpers

@test "every row of every tt-metal page has the page's values" {
	needs_corpus
	for page in "$CORPUS"/tt-metal/*.md; do "$PYTHON" "$TESTS/published.py" page "$page"; done >counts
	same "$(wc -l <counts) $(head -n 2 counts | paste -sd' ')" '9 73 79'
}

@test "every header that tt-metal has published gives a record, but for the release tables" {
	needs_corpus
	tail -n +2 "$CORPUS/tt-metal/HEADERS.tsv" | cut -f3 | while IFS= read -r header; do
		lines '# Heading' "| $header |" "$(echo "| $header |" | sed 's/[^|][^|]*/-/g')" \
			"$(echo "| $header |" | sed 's/[^|][^|]*/12/g; s/12/m (fps)/')" | md2metrics -q >out
		case $header in
		Release*) same "$(cat out)" '' ;;
		Model*) holds 'all(.[.score_metric] == 12)' ;;
		*) holds 'all(.model or .name)' ;;
		esac
	done
}

@test "saved snapshots equal the published ones, and those read back" {
	needs_corpus
	for pair in 15oct25=20251016 03nov25=20251112; do
		tag=${pair%=*}
		"$EXAMPLES/polaris/parse" -t "$tag" -o . -i "$CORPUS/tt-metal/models-${pair#*=}.md" --strict
		"$PYTHON" "$TESTS/published.py" snapshot "$tag" "$CORPUS/polaris/snapshots/$tag"
		bench2json "$CORPUS/polaris/snapshots/$tag" | wc -l >>counts
	done
	same "$(paste -sd' ' counts)" '73 79'
	exits 0 bench2json "$CORPUS/polaris/snapshots/jun25-html"
	gives '[.hardware, .score]' '["n150",270] ["n150",4700] ["n300",9200]'
}

replay_polaris() {
	cp "$TESTS/standin/polaris.py" .
	cp -r --no-preserve=mode "$CORPUS/polaris/config" .
	export REPLAY=$CORPUS/polaris/run/study-summary.json
}

@test "the main pipeline gives the published geomeans, from Polaris's recorded results" {
	needs_corpus
	replay_polaris
	md2metrics "$CORPUS/tt-metal/models-20251016.md" >hw
	simrun --polaris . --python "$PYTHON" --workload-filter RESNET50,BERT hw | joincorr --metric score hw >corr
	holds 'map(select(.ratio == null) | .candidate_reason | strings) | length == 68' corr
	geomean corr | grep -q '"geomean":1.9722283733099075,"n":5,'
	grep n150 corr | geomean | grep -q '"geomean":1.9468299462924907,"n":3,'
	jq -es --slurpfile real "$CORPUS/polaris/run/wlspec.json" '([.[].jobs[]] | unique) == ([$real[0].workloads[].instances[]] | unique)' calls
}

@test "correlate gives the four geomeans and the original's rows" {
	needs_corpus
	replay_polaris
	exits 0 "$EXAMPLES/polaris/correlate" --tag 15oct25 --input-dir "$CORPUS/polaris/snapshots" --python "$PYTHON" \
		--workload-filter RESNET50,BERT --csv-form code --output-dir result
	holds '.[0] | (.geometric_mean.ratio_score_to_ref | near(1.9722283733099075; 1e-15)) and (.geomean_ratio_hlm_to_sitarget | near(1.3747377021421883; 1e-15))
		and (.by_device.n150 | (.to_measured | near(1.9468299462924907; 1e-15)) and (.to_target | near(1.380821743541389; 1e-15)))' result/correlation_geomean.json
	grep -v n300 result/correlation_result.csv | diff --strip-trailing-cr - "$CORPUS/polaris/original-result/correlation_result.csv"
}

@test "DORY logs give the expected values, and the reversed pair fails on the two Mobilenets" {
	needs_corpus
	for day in 2021-04-06 2021-04-23; do
		gvsoc2json "$CORPUS/gvsoc/dory/$day" | tee $day |
			jq -r --arg day $day '[$day, .test, .cycles, .macs, .status, (.notes | split(" ")[0] // 0)] | @tsv'
	done | sort >found
	awk -F'\t' -v OFS='\t' 'NR > 1 { print $1, $2, $3, $4, $6 == "Ok" ? "PASS" : "FAIL", $7 }' "$CORPUS/gvsoc/dory-expected.tsv" | sort | diff - found
	joincorr -m macs_per_cycle 2021-04-06 2021-04-23 | exits 0 geomean
	holds '.[0].geomean | near(1.018534; 1e-6)'
	joincorr 2021-04-23 2021-04-06 | exits 1 benchgate
	holds 'map(select(.verdict == "regression") | .test) | unique == ["MobilenetV1", "MobilenetV2"]'
	joincorr -m macs_per_cycle 2021-04-23 2021-04-06 | geomean | exits 0 benchgate --max-regression 3
}

@test "the other dialects' logs" {
	needs_corpus
	exits 0 gvsoc2json "$CORPUS"/gvsoc/{autotiler/mnist_rnn.txt,deeploy,trainlib}
	gives '[.status, .cycles, .macs]' '["UNKNOWN",273326,1607066] ["PASS",16563589,null] ["PASS",20993790,null] ["PASS",11816,null]'
	exits 0 gvsoc2json --layers "$CORPUS/gvsoc/autotiler/efficientnet_5runs.txt"
	holds 'all(.status == "FAIL") and (group_by(.run) | length == 5 and all(.[0].cycles == (.[1:] | map(.cycles) | add)) and .[4][0].macs == 2592234360)'
}

@test "every benchmark file with results is read" {
	needs_corpus
	for file in "$CORPUS"/benchmarks/*/* "$CORPUS"/polaris/{run/study-summary.json,other-versions/*}; do
		case $file in *LICENSE* | *COPYING | *.stdout) continue ;; esac
		exits 0 bench2json "$file"
		case $file in */test4_run*) has err 'no results' ;; *) holds 'all(.name)' ;; esac
	done
}

@test "each of the corpus's formats is in a test of bench2json" {
	needs_corpus
	for folder in "$CORPUS"/formats/*/; do
		folder=$(basename "$folder")
		grep -qE "^\s+(published $folder|$folder [0-9.]+) " "$TESTS"/bench2json-*.bats || fail "$folder is not"
	done
}

@test "hyperfine's own means agree with the imported samples" {
	needs_corpus
	for file in "$CORPUS"/benchmarks/hyperfine/*.json; do
		exits 0 bench2json "$file"
		holds "[group_by(.name), $(jq -c '[.results[].mean]' "$file")] | transpose | all(.[1] as \$mean | .[0] | map(.time_us) | add / length | near(\$mean * 1e6))"
	done
}

@test "all 36 of benchstat's p-values; 20 under 0.05, and 12 after holm" {
	needs_corpus
	cp "$CORPUS"/benchmarks/benchstat/crc* .
	bench2json crc-old.txt crc-new.txt | abtest --metric time_us | exits 0 holm
	jq -r '"\(.name) \(.p)"' out | awk '{ printf "%s %.3f\n", $1, $2 }' |
		diff - <(sed -n 's/^\(CRC32[^ ]*\).*(p=\([0-9.]*\) .*/Benchmark\1 \2/p' crcIgnore.stdout | sed -n 1,36p)
	holds '[length, (map(select(.p < 0.05)) | length), (map(select(.reject)) | length)] == [36, 20, 12]'
}
