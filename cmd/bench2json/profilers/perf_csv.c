/*
 * perf stat -x. It has no header and no quoting. A row is:
 * [interval] [place [its CPUs]] value unit event [cgroup] [deviation%] running-time share ...
 */
#include "perf.h"

enum { MAX_CELLS = 24, MAX_BEFORE_VALUE = 3, LINES_TO_RECOGNISE = 100 };

static const char separators[] = ",;\t|";

static bool is_count(Str cell)
{
	double value;
	return perf_parse_count(cell, &value);
}

/* A percentage with two decimals. */
static bool is_share(Str cell)
{
	return is_count(cell) && cell.n >= strlen("0.00") && cell.n <= strlen("100.00") &&
	       !is_digit(cell.p[cell.n - strlen(".00")]);
}

static bool parse_from(const Str *cells, size_t total, size_t at, PerfCount *count)
{
	size_t next = at + 3;
	if (next >= total || !perf_parse_count(cells[at], &count->value) || is_count(cells[at + 1]) ||
	    !cells[at + 2].n || is_count(cells[at + 2]))
		return false;
	count->unit = cells[at + 1];
	count->event = cells[at + 2];
	/* cpu/event=0x3c,umask=0/ has been cut at its comma. */
	while (str_count(count->event, '/') % 2 && next < total)
		count->event = str_between(count->event.p, str_end(cells[next++]));
	while (next < total && !is_count(cells[next]))
		next++;
	count->place = at ? str_between(cells[0].p, str_end(cells[at - 1])) : STR("");
	return next + 1 < total && number_is_integer(cells[next]) && is_share(cells[next + 1]) &&
	       perf_parse_count(cells[next + 1], &count->running_pct);
}

static bool parse_row(Str line, PerfCount *count)
{
	for (const char *separator = separators; *separator; separator++) {
		Str cells[MAX_CELLS];
		size_t total = 0;
		for (Str rest = line; rest.n && total < MAX_CELLS;)
			cells[total++] =
			    unquoted(str_trim(str_cut(&rest, *separator)), '"'); /* a spreadsheet's */
		for (size_t at = 0; at <= MAX_BEFORE_VALUE; at++)
			if (parse_from(cells, total, at, count))
				return true;
	}
	return false;
}

static bool has_cells(Str line)
{
	for (const char *separator = separators; *separator; separator++)
		if (str_count(line, *separator) > 2)
			return true;
	return false;
}

/* A table of someone's own may have rows of this shape, but it has a header before them, and
 * neither perf's first line nor its clock. */
static bool recognise(Input *input)
{
	bool has_header = false, started = false;
	for (Lines at = lines_of(input); next_line(&at);) {
		PerfCount count;
		started |= str_starts(at.line, "# started on");
		if (!has_cells(at.line) || *at.line.p == '#')
			continue;
		if (str_find(at.line, "msec,task-clock"))
			return true;
		if (parse_row(at.line, &count) &&
		    (started || str_starts(count.event, "task-clock") ||
		     (!has_header && is_one_of(count.unit, WORDS("", "msec", "ns", "Joules", "MiB")))))
			return true;
		has_header = true;
		if (at.number > LINES_TO_RECOGNISE)
			break;
	}
	return false;
}

/* Seconds, with nine decimals. */
static bool starts_with_time(Str place)
{
	size_t n = 0;
	while (n < place.n && (is_digit(place.p[n]) || place.p[n] == '.'))
		n++;
	return n > strlen(".000000000") && place.p[n - strlen(".000000000")] == '.';
}

static void import(Input *input)
{
	PerfRun run = {0};
	bool in_intervals = false;
	for (Lines at = lines_of(input); next_line(&at);) {
		Str line = str_trim(at.line);
		PerfCount count;
		if (str_starts(line, "# started on")) {
			perf_write(input, &run);
			perf_take_date(input, line);
		} else if (perf_reports_signal(line)) {
			/* It comes before the counts of its run, but after its intervals. */
			perf_write(input, &run);
			run.failure = line;
		} else if (parse_row(at.line, &count)) {
			/* With --no-csv-summary, the sums only lack the time that the intervals have. */
			bool has_time = starts_with_time(count.place);
			in_intervals = has_time || (in_intervals && run.events.keys.n);
			if (!str_starts(count.place, "summary") && has_time == in_intervals)
				perf_add_or_start_run(input, &run, &count);
		} else if (line.n && is_digit(*line.p) && (has_cells(line) || !at.rest.n)) {
			refuse(
			    input,
			    "'%.*s' is no row of perf's: it is cut off, edited, or has decimal commas between "
			    "commas (run perf with LC_ALL=C)",
			    STR_ARG(str_excerpt(line)));
		} else if (has_cells(line) && is_letter(*line.p)) {
			run.stray = line;
		}
	}
	perf_write(input, &run);
}

const Format perf_csv_format = {"perf-csv", recognise, import};
