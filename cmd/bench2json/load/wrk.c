/* The report of wrk and of wrk2. */
#include "base/secret.h"
#include "report.h"

typedef struct {
	bool open, in_percentiles, has_set_rate;
	double requests, refused, lost;
} WrkRun;

static bool is_title(Str line)
{
	return str_starts(str_trim(line), "Running ") && str_find(line, " test @ ");
}

static bool recognise(Input *input)
{
	return any_line_is(input, is_title, WORDS(" test @ ")) ||
	       (text_has(input, " threads and ") && text_has(input, "Thread Stats   Avg"));
}

/* It goes by its path, so that two servers can be compared. */
static void begin_run(Input *input, Str title)
{
	Str url = last_word(&title), scheme;
	split_at(url, "://", &scheme, &url);
	Str server = str_cut(&url, '/'), user;
	split_at(server, "@", &user, &server);
	begin_result(input, str(without_secrets(keepf("/%.*s", STR_ARG(url)))));
	note_option(input, "server", server);
}

static void end_run(Input *input, WrkRun *run)
{
	if (!run->open)
		return;
	if (is_set(input, "requests_per_sec"))
		set_errors(input, run->refused + run->lost, run->requests + run->lost);
	else
		set_failed(input, STR("the report ends before its Requests/sec"));
	/* wrk2 does not print the rate that it was given, so its runs may be a sweep. */
	if (run->has_set_rate)
		set_occurrence(input, occurrence_of_result(input));
	end_result(input);
	run->open = false;
}

/* The mean, its deviation and the longest. With no reply, they are 0. */
static void take_latency(Input *input, Str rest)
{
	set_number(input, "latency_us", time_in_report(input, next_word(&rest), ""));
	set_spread(input, "latency_us", "sd", time_in_report(input, next_word(&rest), ""), STR(""));
	set_spread(input, "latency_us", "max", time_in_report(input, next_word(&rest), ""), STR(""));
}

/* wrk2 goes on to 100%, where one request decides. */
static void take_percentile(Input *input, Str share, Str time)
{
	double percent = printed_number(input, share, DECIMAL_POINT);
	const double highest = 99.9;
	if (percent <= highest)
		set_quantity(input, str(keepf("latency p%g", percent)), time_in_report(input, time, ""),
		             STR("us"));
}

static void take_line(Input *input, WrkRun *run, Str line)
{
	Str rest = line, first = next_word(&rest), threads, count;
	rest = str_trim(rest);
	if (split_at(line, " threads and ", &threads, &count)) {
		add_case(input, STR("threads"), threads);
		add_case(input, STR("connections"), next_word(&count));
	} else if (str_starts(line, "Latency Distribution")) {
		run->has_set_rate |= str_find(line, "HdrHistogram") != NULL;
		run->in_percentiles = !str_find(line, "Uncorrected");
	} else if (str_starts(line, "Thread calibration")) {
		run->has_set_rate = true;
	} else if (str_is(first, "Latency") && rest.n && is_digit(*rest.p)) {
		take_latency(input, rest);
	} else if (run->in_percentiles && take_end(&first, "%")) {
		take_percentile(input, first, rest);
	} else if (str_starts(rest, "requests in ")) {
		run->requests = printed_number(input, first, DECIMAL_POINT);
	} else if (str_take(&line, "Socket errors:")) {
		while (line.n) {
			count = str_cut(&line, ',');
			run->lost += printed_number(input, last_word(&count), DECIMAL_POINT);
		}
	} else if (str_starts(line, "Non-2xx")) {
		run->refused = printed_number(input, last_word(&rest), DECIMAL_POINT);
	} else if (str_is(first, "Requests/sec:")) {
		set_number(input, "requests_per_sec", printed_number(input, rest, DECIMAL_POINT));
	}
}

static void import(Input *input)
{
	WrkRun run = {0};
	for (Lines at = lines_of(input); next_line(&at);) {
		/* People cut off the title, to hide its address. */
		if (!run.open && str_find(at.line, " threads and ") && str_ends(at.line, " connections")) {
			begin_result(input, STR("wrk"));
			run = (WrkRun){.open = true};
		}
		if (is_title(at.line)) {
			end_run(input, &run);
			begin_run(input, at.line);
			run = (WrkRun){.open = true};
		} else if (run.open && str_find(at.line, "Transfer/sec:")) {
			end_run(input, &run);
		} else if (run.open && !is_open_end(&at)) {
			take_line(input, &run, str_trim(at.line));
		}
	}
	end_run(input, &run);
}

const Format wrk_format = {"wrk", recognise, import};
