#include "judge.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"

enum { MAX_NOTES = 1000 };

void run_note(Run *run, Str text)
{
	Buf note = {0};
	buf_add(&note, str_excerpt(str_trim(text)));
	if (run->notes.n < MAX_NOTES && !str_find(buf_str(&run->notes), buf_str(&note).p)) {
		buf_separate(&run->notes, "; ");
		buf_add(&run->notes, buf_str(&note));
	}
	buf_release(&note);
}

double value_of(const Number *number)
{
	double value;
	return number_parse(str(number->json), &value) ? value : NAN;
}

/* Empties a count that measures nothing, and says why. */
static bool drop_if_void(Run *run, Number *count, const char *what, bool may_be_zero)
{
	const char *fault = NULL;
	if (count->garbled)
		fault = "not a plain whole number";
	else if (value_of(count) < 0)
		fault = "negative, so the counter overflowed";
	else if (value_of(count) == 0 && !may_be_zero)
		fault = "0, so the counter did not run";
	if (!fault)
		return false;
	char note[80];
	snprintf(note, sizeof note, "%s are %s", what, fault);
	run_note(run, str(note));
	*count = (Number){0};
	return true;
}

static RunStatus status_of(Run *run, const Evidence *seen)
{
	const DialectTraits *traits = &dialects[run->dialect];
	bool void_cycles = drop_if_void(run, &run->cycles, "cycles", false),
	     void_macs = drop_if_void(run, &run->macs, "MACs", true);
	for (size_t i = 0; i < run->layers.list.n; i++)
		for (size_t column = 0; column < MAX_CAPTURES; column++)
			drop_if_void(run, &run->layers.list.at[i].numbers[column], "a layer's counts", true);
	if (seen->failed)
		return RUN_FAIL;
	if (void_cycles || void_macs)
		return RUN_UNKNOWN;
	if (!run->dialect)
		run_note(run, STR("no known dialect"));
	else if (run->cut_off || (traits->needs_cycles && !*run->cycles.json) ||
	         (traits->needs_macs && !*run->macs.json))
		run_note(run, STR("the log is cut off, or lacks its figures"));
	else if (!(seen->passed_by & 1U << traits->toolchain))
		run_note(run, STR("no verdict in the log"));
	else
		return RUN_PASS;
	return RUN_UNKNOWN;
}

void judge_run(Run *run, const Evidence *seen)
{
	run->status = status_of(run, seen);
	if (isnan(run->max_error))
		run->max_error = seen->max_diff;
	if (run->checksum_failures) {
		buf_separate(&run->notes, "; ");
		buf_printf(&run->notes, "%zu layer checksum%s failed", run->checksum_failures,
		           plural(run->checksum_failures));
	}
}
