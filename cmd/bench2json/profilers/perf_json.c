/* perf stat -j: an object for each count. */
#include "perf.h"

static bool recognise(Input *input)
{
	return any_object_has(input, "counter-value");
}

static void take_count(Input *input, PerfRun *run, const json_t *object)
{
	const json_t *value = json_object_get(object, "counter-value");
	Buf place = {0};
	for (Words key = WORDS("interval", "cpu", "core", "cache", "cluster", "die", "socket", "node",
	                       "thread", "cgroup");
	     *key; key++) {
		add_json(&place, json_object_get(object, *key));
		buf_char(&place, ' ');
	}
	PerfCount count = {.event = str(required_text(input, object, "event")),
	                   .unit = str(optional_text(object, "unit")),
	                   .place = buf_str(&place),
	                   .running_pct = json_number_value(json_object_get(object, "pcnt-running"))};
	if (!perf_parse_count(str(json_string_value(value)), &count.value))
		count.value = number_of(input, value, "counter-value");
	perf_add_or_start_run(input, run, &count);
	buf_release(&place);
}

static void import(Input *input)
{
	PerfRun run = {0};
	Lines lines = lines_of(input);
	bool in_intervals = false;
	for (size_t i = 0; i <= json_array_size(json_objects(input)); i++) {
		/* The lines between the objects have dates and signals. */
		const json_t *object = json_object_at(input, i);
		size_t line = object ? input->place.line : SIZE_MAX;
		while (lines.number < line && next_line(&lines)) {
			if (str_starts(lines.line, "# started on")) {
				perf_write(input, &run);
				perf_take_date(input, lines.line);
				in_intervals = false;
			} else if (perf_reports_signal(lines.line)) {
				perf_write(input, &run);
				run.failure = lines.line;
			}
		}
		/* After intervals, --summary gives their sum again. */
		bool has_interval = json_object_get(object, "interval");
		if (json_object_get(object, "counter-value") && (has_interval || !in_intervals))
			take_count(input, &run, object);
		in_intervals |= has_interval;
	}
	perf_write(input, &run);
}

const Format perf_json_format = {"perf-json", recognise, import};
