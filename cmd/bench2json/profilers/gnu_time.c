/* GNU time -v. Runs of one command are samples. */
#include "../format.h"
#include "base/secret.h"

#define TITLE "Command being timed: "

static const struct {
	const char *label, *field;
	const char *unit; /* NULL if it is the field's own */
} figures[] = {
    {"User time (seconds)", "user_us", "s"},
    {"System time (seconds)", "system_us", "s"},
    {"Maximum resident set size (kbytes)", "peak_memory_kb", NULL},
    {"Major (requiring I/O) page faults", "major_faults", NULL},
    {"Minor (reclaiming a frame) page faults", "minor_faults", NULL},
};

typedef struct {
	bool open;
	Str command, failure;
	double elapsed, values[COUNT(figures)];
} Timing;

static bool recognise(Input *input)
{
	return text_has(input, TITLE "\"");
}

/* m:ss.cc, or h:mm:ss from an hour on. */
static double elapsed_seconds(const Input *input, Str text)
{
	double seconds = 0;
	do
		seconds = seconds * 60 + printed_number(input, str_cut(&text, ':'), DECIMAL_POINT);
	while (text.n);
	return round(seconds * 100) / 100;
}

/* The kernel splits the time between its two parts by sampling, so only their sum is judged. */
static void set_cpu_time(Input *input)
{
	const Record *result = &input->result.record;
	set_number(input, "cpu_us",
	           record_number(result, "user_us") + record_number(result, "system_us"));
	mark_verbatim(input, "user_us");
	mark_verbatim(input, "system_us");
}

static void end_timing(Input *input, Timing *timing, Str failure)
{
	if (!timing->open)
		return;
	begin_result(input, str(without_secrets(keep(timing->command))));
	if (timing->failure.n || failure.n) {
		set_failed(input, timing->failure.n ? timing->failure : failure);
	} else {
		set_text(input, "status", STR("ok"));
		set_converted(input, "time_us", timing->elapsed, STR("s"));
		for (size_t i = 0; i < COUNT(figures); i++) {
			if (figures[i].unit)
				set_converted(input, figures[i].field, timing->values[i], str(figures[i].unit));
			else
				set_number(input, figures[i].field, timing->values[i]);
		}
		set_cpu_time(input);
	}
	end_result(input);
	timing->open = false;
}

static Timing begin_timing(Str command, Str failure)
{
	str_take(&command, "\"");
	take_end(&command, "\"");
	Timing timing = {.open = true, .command = command, .failure = failure, .elapsed = NAN};
	for (size_t i = 0; i < COUNT(figures); i++)
		timing.values[i] = NAN;
	return timing;
}

static void take_figure(Input *input, Timing *timing, Str line)
{
	Str label = line, value = last_word(&label);
	label = str_trim(label);
	if (!take_end(&label, ":"))
		return;
	/* A log may put its own prefix before each line. */
	if (str_ends(label, "Exit status"))
		end_timing(input, timing, str_is(value, "0") ? STR("") : line);
	else if (str_find(label, "Elapsed (wall clock) time (h:mm:ss or m:ss)"))
		timing->elapsed = elapsed_seconds(input, value);
	for (size_t i = 0; i < COUNT(figures); i++)
		if (str_ends(label, figures[i].label))
			timing->values[i] = printed_number(input, value, DECIMAL_POINT);
}

static void import(Input *input)
{
	const Str cut_off = STR("the report ends before its exit status");
	Timing timing = {0};
	Str previous = STR(""), crash = STR(""), before, command;
	for (Lines at = lines_of(input); next_line(&at);) {
		if (split_at(at.line, TITLE, &before, &command)) {
			end_timing(input, &timing, cut_off);
			/* After a signal the exit status is 0, and only the line before the report tells. */
			const char *failure = str_find(previous, "Command terminated by signal");
			if (!failure)
				failure = str_find(previous, "Command exited with non-zero status");
			timing =
			    begin_timing(command, failure ? str_between(failure, str_end(previous)) : crash);
			crash.n = 0;
		} else if (timing.open) {
			take_figure(input, &timing, str_trim(at.line));
		} else if (is_crash_line(at.line)) {
			crash = str_trim(at.line); /* with -q, time itself says nothing of a signal */
		}
		if (at.line.n)
			previous = at.line;
	}
	end_timing(input, &timing, cut_off);
}

const Format gnu_time_format = {"gnu-time", recognise, import};
