/* What Google Benchmark prints: NAME TIME UNIT CPU UNIT ITERATIONS, then counters and a label. */
#include "gbench.h"

typedef struct {
	Str name, unit, rest;
	double time, cpu_time, iterations;
} GbenchLine;

/* A name may hold spaces, so each word in turn is tried as the time. */
static bool parse_row(Str line, GbenchLine *row)
{
	Str after = line;
	for (next_word(&after); after.n; next_word(&after)) {
		row->name = str_trim(str_between(line.p, after.p));
		row->rest = after;
		if (parse_ungrouped(next_word(&row->rest), &row->time) &&
		    is_one_of(row->unit = next_word(&row->rest), WORDS("ns", "us", "ms", "s", "%")) &&
		    parse_ungrouped(next_word(&row->rest), &row->cpu_time) &&
		    str_eq(next_word(&row->rest), row->unit) &&
		    parse_printed(next_word(&row->rest), DECIMAL_POINT, &row->iterations))
			return true;
	}
	return false;
}

/* Gives the names of the counters that are columns. */
static bool is_header(Str line, Str *counters)
{
	for (Words word = WORDS("Benchmark", "Time", "CPU", "Iterations"); *word; word++)
		if (!str_is(next_word(&line), *word))
			return false;
	*counters = str_is(str_trim(line), "UserCounters...") ? STR("") : line;
	return true;
}

static bool is_telling(Str line)
{
	GbenchLine row;
	Str counters;
	return is_header(line, &counters) || (str_starts(line, "BM_") && parse_row(line, &row));
}

static bool recognise(Input *input)
{
	return any_line_is(input, is_telling, WORDS("Iterations", "BM_"));
}

/* "12.3k", "2.4Gi/s" or, for an inverted rate, "15ns". Older versions count bytes in 1024s with no
 * "i" to say so. */
static bool parse_counter(Str text, bool is_binary, double *value)
{
	static const char large[] = "kMGTPEZY", small[] = "munpfazy";
	const double kibi = 1024;
	take_end(&text, "/s");
	if (!take_end(&text, "s"))
		take_end(&text, "B");
	if (take_end(&text, "i"))
		is_binary = true;
	if (number_parse(text, value))
		return true;
	if (text.n < 2 || !number_parse((Str){text.p, text.n - 1}, value))
		return false;
	char prefix = text.p[text.n - 1];
	const char *up = strchr(large, prefix == 'K' ? 'k' : prefix), *down = strchr(small, prefix);
	if (up && is_binary)
		*value *= pow(kibi, (double)(up - large + 1));
	else if (up)
		*value = number_shift(*value, 3 * (int)(up - large + 1));
	else if (down)
		*value = number_shift(*value, -3 * (int)(down - small + 1));
	return up || down;
}

static bool add_counter(json_t *json, Str name, Str text, bool is_binary)
{
	double value;
	if (!name.n || !parse_counter(text, is_binary || str_is(name, "bytes_per_second"), &value))
		return false;
	Buf key = {0};
	buf_add(&key, name);
	if (!json_object_get(json, buf_str(&key).p))
		json_object_set_new(json, key.p, json_real(value));
	buf_release(&key);
	return true;
}

/* Removes a counter from the start of `rest`: a column's, NAME=VALUE, or a rate as versions before
 * 1.5 print it. */
static bool take_counter(json_t *json, Str *rest, Str *columns)
{
	Str after = *rest, word = next_word(&after), column = next_word(columns), name, value;
	bool taken;
	if (split_at(word, "=", &name, &value)) {
		taken = add_counter(json, name, value, false);
	} else if (str_ends(word, "B/s")) {
		taken = add_counter(json, STR("bytes_per_second"), word, true);
	} else if (str_starts(after, " items/s")) {
		next_word(&after);
		taken = add_counter(json, STR("items_per_second"), word, true);
	} else {
		taken = add_counter(json, column, word, false);
	}
	*rest = taken ? after : *rest;
	return taken;
}

static json_t *row_as_json(GbenchLine row, Str columns)
{
	json_t *json = json_pack("{ss%ss%sfsfsf}", "name", row.name.p, row.name.n, "time_unit",
	                         row.unit.p, row.unit.n, "real_time", row.time, "cpu_time",
	                         row.cpu_time, "iterations", row.iterations);
	while (take_counter(json, &row.rest, &columns))
		continue;
	Str label = str_trim(row.rest);
	if (label.n)
		json_object_set_new(json, "label", json_stringn(label.p, label.n));
	return json;
}

static json_t *stopped_row(Str name, Str message, const char *flag, const char *message_key)
{
	take_end(&message, "'");
	return json_pack("{ss%sbss%}", "name", name.p, name.n, flag, true, message_key, message.p,
	                 message.n);
}

static const char *doubt_about(const GbenchLine *row, const Lines *at)
{
	if (row->time == 0)
		return "the time is printed as 0; save JSON to see small changes";
	return is_open_end(at) && str_trim(row->rest).n
	           ? "the row has no line end, so its counters may be cut off"
	           : "";
}

/* A log may hold several runs, each with its own date and its own place in a page. */
static void end_run(Input *input, json_t *rows, GbenchRun run)
{
	import_gbench_rows(input, rows, run);
	json_array_clear(rows);
}

static void import(Input *input)
{
	json_t *rows = json_array();
	Str columns = STR(""), program = STR(""), name, message;
	GbenchRun run = {0};
	for (Lines at = lines_of(input); next_line(&at);) {
		GbenchLine row;
		if (is_header(at.line, &columns)) {
			end_run(input, rows, run);
			run.line = at.number;
			continue;
		}
		if (split_at(at.line, " ERROR OCCURRED: '", &name, &message)) {
			json_array_append_new(rows,
			                      stopped_row(name, message, "error_occurred", "error_message"));
		} else if (split_at(at.line, " SKIPPED: '", &name, &message)) {
			json_array_append_new(rows, stopped_row(name, message, "skipped", "skip_message"));
		} else if (parse_row(at.line, &row)) {
			json_t *json = row_as_json(row, columns);
			json_object_set_new(json, GBENCH_CAUTION, json_string(doubt_about(&row, &at)));
			json_array_append_new(rows, json);
		} else if (is_crash_line(at.line)) {
			json_array_append_new(
			    rows, stopped_row(str(WHOLE_RUN), at.line, "error_occurred", "error_message"));
		} else if (is_open_end(&at) && str_starts(at.line, "BM_") && !str_find(at.line, "_RMS ")) {
			refuse(input, "the file ends in the middle of a row; is it cut off?");
		} else if (str_find(at.line, "Run on (")) {
			end_run(input, rows, run);
			run = (GbenchRun){.program = program};
			describe_gbench_run(&run, at.line);
		} else if (str_starts(at.line, "Running ") && str_find(peek_line(&at), "Run on (")) {
			program = str_trim(str_skip(at.line, strlen("Running ")));
		} else if (!json_array_size(rows) && describe_gbench_run(&run, at.line)) {
			continue;
		} else if (str_starts(peek_line(&at), "Running ")) {
			end_run(input, rows, run);
			state_date(input, at.line);
		}
	}
	end_run(input, rows, run);
	json_decref(rows);
}

const Format gbench_console_format = {"gbench-console", recognise, import};
