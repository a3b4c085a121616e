/* A result of any harness that cargo ran. */
#include "cargo_bench.h"

void begin_cargo_result(CargoLog *log, Str name)
{
	if (!name.n)
		refuse(log->input, "no name stands before this result");
	begin_result(log->input, name);
	set_text(log->input, "target", log->target);
	log->running.n = 0;
	/* A name that comes again in one target is a sample, and in another target another test. */
	size_t sample = 1;
	if (log->target.n)
		sample = count_occurrence(log->input, "%.*s\n%.*s\n%.*s", STR_ARG(log->input->part),
		                          STR_ARG(log->target), STR_ARG(name));
	size_t occurrence = count_occurrence(log->input, "%zu %.*s\n%.*s", sample,
	                                     STR_ARG(log->input->part), STR_ARG(name));
	set_occurrence(log->input, occurrence);
	if (occurrence > 1 && !log->target.n)
		add_caution(log->input, "taken for another target's benchmark; save cargo's stderr too, so "
		                        "that samples can be told");
}

void write_cargo_failure(CargoLog *log, Str name, Str reason)
{
	begin_cargo_result(log, name.n ? name : str(WHOLE_RUN));
	set_failed(log->input, reason);
	end_result(log->input);
	log->failed = true;
	log->tests_due = 0;
}
