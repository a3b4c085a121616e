/* A result of any harness that cargo ran. */
#include "cargo_bench.h"

void begin_cargo_result(CargoLog *log, Str name)
{
	if (!name.n)
		refuse(log->input, "no name stands before this result");
	begin_result(log->input, name);
	set_text(log->input, "target", log->target);
	log->running.n = 0;
	/* A name that comes again in one target is a sample. Another target makes it another test. */
	if (log->target.n)
		return;
	size_t occurrence = occurrence_of_result(log->input);
	set_occurrence(log->input, occurrence);
	if (occurrence > 1)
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
