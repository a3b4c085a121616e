#!/usr/bin/env bats
load helpers

# answers QUESTION: each line of input is a question, " => " and its answer. A | stands for a tab.
answers() {
	cat >table
	sed 's/ => .*//; s/|/\t/' table | "$BUILD/tests/ask" "$1" >got
	sed 's/.* => //' table | diff - got
}

@test "no header from a real file has a wrong direction, and at most a fifth have none" {
	grep -v '^#' "$TESTS/tables/names.tsv" >names
	cut -f 1 names | "$BUILD/tests/ask" name | cut -d ' ' -f 1 | paste - names >got
	awk -F '\t' '$1 != "unknown" && $1 != $3 { print "wrong:", $0; wrong++ }
		$3 != "none" { metrics++; unknown += $1 == "unknown" }
		END { print NR, "names,", metrics, "metrics,", unknown, "unknown"
			exit wrong || NR < 150 || unknown * 5 > metrics }' got
}

@test "directions and ranges" {
	answers name <<-'END'
		Throughput (ops/ms) => higher not-negative
		ops_per_s => higher not-negative
		mb_s => higher not-negative
		ns/day => higher not-negative
		hours/ns => lower not-negative
		MS/s => higher not-negative
		Time / s => lower positive
		Bandwidth used (MB) => unknown any
		Slack (ns) => unknown any
		installed_ram_gb => unknown any
		device_memsize_GB => unknown any
		device_peak_bw_GBps => unknown any
		device_peak_memory_mb => lower not-negative
		ram_gb => lower not-negative
		Accuracy (%) => higher any
		accuracy => unknown any
		recall@10 => higher any
		macro_f1 => higher any
		F1 => unknown any
		cache_hit_rate => higher any
		time_improvement_pct => higher any
		recall_time_ms => lower positive
		time_to_recall => lower positive
		accuracy_drop_pct => lower any
		recall_threshold => unknown any
		perplexity => lower any
		latency_count => unknown any
		cycle_count => lower positive
		Efficiency (%) => higher any
		efficiency_wh_km => unknown any
		Memory reduction (%) => higher any
		Throughput Reduction (%) => unknown any
		Accuracy reduction (%) => unknown any
		False Hit Rate => unknown any
		1-Recall => unknown any
		Rate limit hits => unknown any
		Arrival rate (req/s) => unknown any
		offered_mbps => unknown any
		Data Read (MB) => unknown any
		range_query_ms => lower positive
		ci_time_s => lower positive
		cpu_core/cycles/ => lower positive
		Peak VRAM (GB) => lower not-negative
		ram_mb => lower not-negative
		bandwidth_gb_s => higher not-negative
		Errors/s => lower not-negative
		Stalls/cycle => lower not-negative
		us_per_cycle => lower not-negative
		Memory (GB) => lower not-negative
		total_cycles => lower positive
		time_sec => lower positive
		first_token_s => lower positive
		time_per_output_token_ms => lower positive
		instructions => lower positive
		user_us => lower not-negative
		error_factor => lower any
		macs => equal any
		time_us_sd => unknown any
		load_images_s => unknown any
		free_memory_mb => unknown any
		timeout_s => unknown any
		start_time => unknown any
		time_between_failures_s => unknown any
	END
}

@test "one quantity in two units" {
	answers convert <<-'END'
		time_s|time_us => 1000000
		memory_gb|memory_kb => 1048576
		gb_per_sec|mb_s => 1000
		ops_per_ms|ops_per_sec => 1000
		time_ms|time_kb => different
		read_ms|write_ms => different
	END
}

@test "units that a file states" {
	answers stated <<-'END'
		|ns/op => time_us 0.001 lower
		|ops/ms => ops_per_sec 1000 higher
		|MiB/s => bytes_per_sec 1048576 higher
		|MS/s => samples_per_sec 1000000 higher
		Duration|msecond => duration_us 1000 lower
		L2 misses|% => l2_misses_pct 1 lower
		made|widgets => made_widgets 1 unknown
	END
}

@test "values for people" {
	answers display <<-'END'
		time_us|36100 => 36.1 ms
		time_us|999.99 => 1 ms
		memory_kb|1258291 => 1.2 GiB
		ops_per_sec|4700 => 4.7k/s
	END
}

@test "cells" {
	answers cell <<-'END'
		2.275 ± 0.046 => 2.275 spread 0.046
		200 ms (±5%) => 200 ms spread 10
		2m23s => 143 s
		72 B => 72 bytes
		1 234 567 => 1234567
		4.7k => 4700
		95% => 95 pct
		10 - 12 => text
		12 34 => text
	END
}
