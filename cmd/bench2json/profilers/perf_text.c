/* perf stat, as it prints for people: a title, counts, and the time elapsed. */
#include "perf.h"

#define TITLE "Performance counter stats for "

typedef struct {
	PerfRun run;
	enum { BETWEEN_BLOCKS, IN_COUNTS, IN_INTERVALS, AFTER_ELAPSED } state;
	double rounds, elapsed_error;
	Doubles table; /* the seconds of each run, with --table */
	bool in_table;
} Block;

static bool is_interval_header(Str line)
{
	return str_is(next_word(&line), "#") && str_is(next_word(&line), "time") &&
	       str_find(line, "counts") && str_find(line, "events");
}

static bool recognise(Input *input)
{
	return text_has(input, TITLE) || any_line_is(input, is_interval_header, WORDS("counts"));
}

/* A word, but "<not counted>" and a number with spaces between its thousands are one too. */
static Str next_token(Str *line)
{
	Str token = next_word(line);
	if (str_is(token, "<not"))
		return str_between(token.p, str_end(next_word(line)));
	while (token.n && is_digit(*token.p) && line->n > 1 && is_digit(line->p[1]))
		token = str_between(token.p, str_end(next_word(line)));
	return token;
}

/* "(49.98%)" ends the row, or "[49.98%]" in old versions. */
static double running_share(Str line)
{
	const char *start = str_last(line, str_ends(line, "]") ? '[' : '(');
	Str text = start ? str_between(start + 1, str_end(line)) : STR("");
	double share;
	return (take_end(&text, "%)") || take_end(&text, "%]")) && parse_ungrouped(text, &share) ? share
	                                                                                         : 0;
}

/* [interval] [place [its CPUs]] value [unit] event, and then remarks behind "#" or in brackets. */
static bool parse_row(Str line, bool has_interval, PerfCount *count)
{
	double running_pct = running_share(line);
	line = str_cut(&line, '#');
	*count = (PerfCount){.place = has_interval ? next_word(&line) : (Str){line.p, 0},
	                     .unit = STR(""),
	                     .running_pct = running_pct};
	if (has_interval && (!count->place.n || !is_digit(*count->place.p)))
		return false;
	Str token = next_token(&line);
	if (!perf_parse_count(token, &count->value)) {
		count->place = str_between(count->place.p, str_end(token));
		if (!token.n || is_digit(*token.p))
			return false;
		/* A socket, a core or a node comes with its number of CPUs. */
		if (token.n > 1 && (*token.p == 'S' || *token.p == 'N') && is_digit(token.p[1]))
			next_word(&line);
		if (!perf_parse_count(next_token(&line), &count->value))
			return false;
	}
	Str first = next_word(&line), second = next_word(&line);
	count->event = first;
	if (str_is(second, "(msec)")) {
		count->unit = STR("msec");
	} else if (second.n && *second.p != '(' && *second.p != '[' && !is_digit(*second.p)) {
		count->unit = first;
		count->event = second;
	}
	return first.n && is_alnum(*first.p);
}

/* Seconds have no thousands, and any number of decimals. */
static double seconds(const Input *input, Str text)
{
	return printed_number(input, text, str_last(text, ',') ? DECIMAL_COMMA : DECIMAL_POINT);
}

static void take_seconds(Input *input, Block *block, Str figures, Str what)
{
	const char *event = str_starts(what, "user") ? "user_time" : "system_time";
	PerfCount count = {
	    .unit = STR("s"), .place = STR("seconds"), .value = seconds(input, next_word(&figures))};
	if (str_starts(what, "time elapsed")) {
		event = "duration_time";
		block->state = AFTER_ELAPSED;
		if (figures.n)
			block->elapsed_error = seconds(input, last_word(&figures));
	}
	count.event = str(event);
	/* The same figure may have been asked for as an event. */
	size_t counted = map_find(&block->run.events, count.event);
	if (counted < block->run.totals.n)
		block->run.totals.at[counted].total = NAN;
	perf_add(&block->run, &count);
}

static void end_block(Input *input, Block *block)
{
	PerfRun *run = &block->run;
	if (block->state == IN_COUNTS && !run->failure.n)
		run->failure = STR("the counts end before the time elapsed");
	if (block->state != BETWEEN_BLOCKS) {
		perf_begin_result(input, run);
		if (run->failure.n) {
			block->table.n = 0;
		} else if (block->table.n) {
			set_converted(input, "time_us", block->table.at[0], STR("s"));
		} else if (block->rounds > 0) {
			set_spread(input, "time_us", "error", block->elapsed_error, STR("s"));
			set_number(input, "rounds", block->rounds);
		}
		end_result(input);
	}
	for (size_t i = 1; i < block->table.n; i++) {
		perf_begin_sample(input, run);
		set_converted(input, "time_us", block->table.at[i], STR("s"));
		end_result(input);
	}
	free(block->table.at);
	perf_release(run);
	*block = (Block){.elapsed_error = NAN};
}

/* 'COMMAND' (3 runs): */
static void take_title(Block *block, Str title)
{
	take_end(&title, ":");
	if (str_ends(title, " runs)")) {
		last_word(&title);
		Str runs = last_word(&title);
		if (!str_take(&runs, "(") || !number_parse(runs, &block->rounds))
			block->rounds = 0;
		title = str_trim(title);
	}
	title = unquoted(title, '\'');
	/* A process id differs from run to run. */
	if (str_starts(title, "process id '") || str_starts(title, "thread id '"))
		title = next_word(&title);
	block->run.command = title;
	block->state = IN_COUNTS;
}

static void take_line(Input *input, Block *block, Str line)
{
	Str figures, what;
	PerfCount count;
	if (!line.n)
		return;
	if (is_digit(*line.p) && split_at(line, " seconds ", &figures, &what) &&
	    (str_starts(what, "time elapsed") || is_one_of(what, WORDS("user", "sys")))) {
		take_seconds(input, block, figures, what);
	} else if (block->state == AFTER_ELAPSED) {
		end_block(input, block);
	} else if (*line.p == '#') {
		block->in_table = str_starts(line, "# Table of individual");
	} else if (block->in_table) {
		PUSH(block->table, seconds(input, next_word(&line)));
	} else if (parse_row(line, block->state == IN_INTERVALS, &count)) {
		perf_add(&block->run, &count);
	} else if (is_digit(*line.p)) {
		note_left_out(input, "line %zu stands among the counts and is none", input->place.line);
	}
}

static void import(Input *input)
{
	Block block = {.elapsed_error = NAN};
	Str signal = STR("");
	for (Lines at = lines_of(input); next_line(&at);) {
		Str line = str_trim(at.line), before, title;
		if (split_at(line, TITLE, &before, &title)) {
			end_block(input, &block);
			take_title(&block, title);
			block.run.failure = signal;
			signal.n = 0;
		} else if (is_interval_header(line) && block.state != IN_INTERVALS) {
			end_block(input, &block);
			block.state = IN_INTERVALS;
		} else if (perf_reports_signal(line)) {
			signal = line;
		} else if (str_starts(line, "# started on")) {
			end_block(input, &block);
			perf_take_date(input, line);
		} else if (block.state != BETWEEN_BLOCKS) {
			take_line(input, &block, line);
		}
	}
	if (block.state == IN_INTERVALS)
		block.run.failure = signal;
	end_block(input, &block);
}

const Format perf_text_format = {"perf-stat", recognise, import};
