# shellcheck shell=sh disable=SC2154 # the scripts set the options
# The names of a study's files.

[ -z "$fail_on_skipped" ] || [ -z "$allow_skipped" ] || die '--fail-on-skipped contradicts --allow-skipped'

all_parts='mmio single multi sustained'

samples_of() {
	printf '%s\n' "$output_dir/samples_${phase}_$1.ndjson"
}

results_of() {
	case $1 in
	mmio) printf '%s\n' "$output_dir/mmio_validation_results.json" ;;
	sustained) printf '%s\n' "$output_dir/sustained_workload_results.json" ;;
	*) printf '%s\n' "$output_dir/${1}_device_results_$phase.json" ;;
	esac
}

analysis=$output_dir/telemetry_analysis_$phase.json
summary=$output_dir/telemetry_analysis_summary_$phase.md
report=$output_dir/telemetry_final_report_$phase.md
# shellcheck disable=SC2034
servers=$output_dir/servers_$phase.ndjson

# Two of the parts' files have no phase in their name, so they may be another study's.
discard_reports() {
	for name in $all_parts; do keep_apart "$html" "$(samples_of "$name")"; done
	discard "$analysis" "$summary" "$report" "$html" "$(results_of single)" "$(results_of multi)"
	for name in $all_parts; do
		[ ! -e "$(samples_of "$name")" ] || discard "$(results_of "$name")"
	done
}
