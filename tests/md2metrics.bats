#!/usr/bin/env bats
load helpers

# table HEADER ROW...
table() {
	echo "|$1|"
	echo "|$1|" | sed 's/[^|][^|]*/-/g'
	shift
	printf '|%s|\n' "$@"
}

@test "the current layout" {
	exits 0 md2metrics --strict "$DATA/current.md"
	holds '.[0] | del(.source) == {model: "Wren 7B (TP=2)", section: "LLMs", batch: 32, hardware: "Box (Wormhole)", devname: "box",
		archname: "Wormhole", ttft_ms: 1109, tokens_per_sec_per_user: 22.1, target_tokens_per_sec_per_user: 30, tokens_per_sec: 707.2,
		release: "v0.59", vllm_repo_release: "1234567", category: "llm", score: 22.1, target_score: 30,
		score_metric: "tokens_per_sec_per_user", line: 7}'
	gives '[.category, .score, .target_score]' '["llm",22.1,30] ["llm",80.5,null] ["vision",4700,7000] ["diffusion",0.25,0.5]'
	has err 'left out 1 table with no measurement'
	has err 'left out 1 row with no measurement'
}

@test "older layouts: hardware and model from headings, units from cells" {
	exits 0 md2metrics --strict "$DATA/older.md"
	holds '.[0] | [.hardware, .ttft_ms, .tokens_per_sec_per_user, .tokens_per_sec, .device_tokens_per_sec, .target_score, .gen_token]
		== ["Wormhole (WH)", 70, 16.7, 534, 627, 26, "129th"]'
	holds '.[1] | [.model, .sec_per_image, .device_sec_per_image, .target_sec_per_image, .ttft_ms] == ["Painter 512x512", 5, 4, 2, null]'
	holds '.[2:4] | map([.hardware, .score]) == [["T3000 (8x WH)", 10], ["Galaxy (32x WH)", 40]]'
	holds '.[4] | [.model, .ttft_ms] == ["Heron 70B (TP=32)", 53]'
	holds '.[5] | [.name, .model, .score, .top_1_pct] == ["128", null, 60.5, 79]'
	holds 'length == 7 and (.[6] | [.name, .time_us, .line] == ["gemm", 1500, 29])'
}

@test "other published headers" {
	table 'Model|Batch size|GS end-to-end throughput [1]|GS on-device throughput [2]|Target GS end-to-end throughput [1]' 'R (fps)|20|1|2|3' | exits 0 md2metrics
	gives '[.hardware, .batch, .fps, .device_fps, .target_fps]' '["GS",20,1,2,3]'
	table 'Model|End-to-end decode throughput [1]|Device decode throughput [2]|Prefill throughput' 'R|1 t/s/u|2 t/s/u|3 t/s' | exits 0 md2metrics
	gives '[.score, .device_tokens_per_sec_per_user, .prefill_tokens_per_sec, .hardware]' '[1,2,3,null]'
	table 'Metric|Value' 'TTFT|12 ms' 'Rate|7 t/s/u' | exits 0 md2metrics
	gives '[.name, .value_us, .value_tokens_per_sec_per_user]' '["TTFT",12000,null] ["Rate",null,7]'
}

@test "a saved page, with spans and two header rows" {
	exits 0 md2metrics --strict "$DATA/page.html"
	gives '[.model, .hardware, .section, .latency_p50_ms, .latency_p99_ms, .line]' \
		'["Détecteur","n150","Vision & more",1200.5,1300,10] ["Détecteur","n300","Vision & more",7,null,11]'
}

@test "any table with a name and numbers; a quote in a header" {
	table 'Fruit|a"b|Rate (ops/s)' 'vector<int>|3|5' | exits 0 md2metrics
	gives '[.a_b, .rate_ops_per_sec]' '[3,5]'
	table 'Fruit|Count' 'apple|3' 'apple|4' 'pear|5' | exits 0 md2metrics
	gives '[.name, .count, .run]' '["apple",3,null] ["apple",4,null] ["pear",5,null]'
	table 'Model|fps' 'a|3' 'a|4' 'b|5' | exits 0 md2metrics
	gives .run '1 2 null'
}

@test "what is not clearly one number stays text, with a warning at its line" {
	for cell in '1<br>2' '2*3*4' '1, 32' '10 - 12' '~~12~~ 15' '<del>12</del>' '<100' '10<sup>3</sup>' 22,1 '1 t/s/u, 2 t/s/u' 1.2.3 '5 apples'; do
		table 'Model|t/s/u' "m|$cell" >page.md
		exits 0 md2metrics page.md
		gives '[(.tokens_per_sec_per_user | type), .score]' '["string",null]'
		has err 'page.md:3: warning: '
		refuses 'and --strict is set' md2metrics --strict page.md
	done
}

@test "footnote marks are not digits" {
	table 'Model|fps' 'a|135 [1]' 'b|14.9**' 'c|**12**†' 'd|15²' 'e|9[^note]' | exits 0 md2metrics --strict
	gives .fps '135 14.9 12 15 9'
}

@test "decimal commas need saying" {
	table 'Model|fps' 'a|22,1' 'b|4,700' >page.md
	exits 0 md2metrics page.md
	gives .fps '"22,1" 4700'
	has err 'pass --decimal comma'
	exits 0 md2metrics --strict --decimal comma page.md
	gives .fps '22.1 4.7'
}

@test "ragged rows, and text right under a table" {
	{ echo 'Some text' && table 'Model|fps|Batch' 'a|1' 'b|2|3|4' && echo 'A note'; } | exits 0 md2metrics
	gives '[.fps, .line]' '[1,4] [2,5]'
	has err 'stdin:4: warning: the row has 2 cells and the header 3'
	has err 'stdin:5: warning: the row has 4 cells and the header 3'
	has err 'stdin:6: warning: text right under a table'
}

@test "a table that the parser rejects gets a warning" {
	lines '|Model|fps|x|' '|-|-|' '|a|1|2|' | exits 0 md2metrics
	has err 'stdin:1: warning: these rows are not read'
	{ echo '<details>' && table 'Model|fps' 'a|1'; } | exits 0 md2metrics
	has err 'stdin:2: warning: these rows are not read: a table needs a blank line'
	{ table 'Model|fps' 'a|1' && lines '' '|b|2|'; } | exits 0 md2metrics
	has err 'stdin:5: warning: these rows are not read'
}

@test "--map" {
	table 'Netz|Bilder|Erste (s)' 'a|30|0.25' >page.md
	exits 0 md2metrics --map netz=model --map Bilder=fps --map 'Erste (s)=ttft_ms' page.md
	gives '[.model, .score, .ttft_ms]' '["a",30,250]'
	refuses 'no table has that header; the headers are: Netz, Bilder' md2metrics --map Nets=model page.md
}

@test "pages as people save them" {
	for page in current.md page.html; do
		md2metrics -q <"$DATA/$page" >clean
		iconv -f UTF-8 -t UTF-16 "$DATA/$page" | md2metrics -q | cmp - clean
		iconv -f UTF-8 -t LATIN1 "$DATA/$page" | md2metrics -q --encoding LATIN1 | cmp - clean
		sed '1s/^/\xef\xbb\xbf/; s/$/\r/; s/| Model | Batch/|  MODEL| batch/; s/^## /##\xc2\xa0/' "$DATA/$page" | md2metrics -q | cmp - clean
	done
}

@test "a snapshot has Polaris's keys and types, and reads back" {
	exits 0 md2metrics --tag 010 --output-dir 'snap shots' "$DATA/current.md"
	"$PYTHON" -c 'if 1:
		import yaml
		row, = yaml.safe_load(open("snap shots/010/tensix_md_perf_metrics_vision.yaml"))
		assert len(row) == 21 and row["release"] == "no" and row["fps"] is None and row["gpu"] == "Tensix", row
		assert repr((row["batch"], row["images_per_sec"])) == "(16, 4700.0)", row
		metadata = yaml.safe_load(open("snap shots/010/_metadata.yaml"))
		assert (metadata["tag"], metadata["data_source"], metadata["use_cache"]) == ("010", "md", False), metadata'
	bench2json 'snap shots/010' | joincorr -m score out >compared
	gives .ratio '1 1 1 1' compared
}

@test "a new snapshot replaces the old one whole" {
	md2metrics -q -t t -o . "$DATA/current.md" >/dev/null
	table 'Model|Batch|Device|fps' 'a|1|d|2' 'b||d|3' | exits 0 md2metrics -t t -o .
	has err 'stdin:4: warning: left out of the snapshot: the row has no whole batch size'
	same "$(echo t/tensix*)" t/tensix_md_perf_metrics_detection.yaml
	refuses 'plain folder name' md2metrics -t ../t
}

@test "HTML in a snapshot's tag or precision stays text" {
	lines 'Model|Batch|Hardware|fps|Precision' '-|-|-|-|-' 'a|1|n150|5|&lt;img src=x&gt;' | exits 0 md2metrics --tag '<b>t' -o .
	has './<b>t/_metadata.yaml' "tag: '<b>t'"
	exits 0 bench2json './<b>t'
	gives .precision '"<img src=x>"'
	bench2json './<b>t' | exits 0 json2md --columns precision,source
	has out 'img src=x'
	lacks out ' <img'
	lacks out '/<b>'
}
