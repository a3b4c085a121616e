#include "counter.h"

#include <errno.h>
#include <unistd.h>

#include "base/number.h"
#include "io/file.h"
#include "io/path.h"
#include "process/linux.h"
#include "process/words.h"
#include "settings.h"
#include "valgrind.h"

/* The last line of Cachegrind's file has the total. */
enum { SUMMARY_BYTES = 256 };

static KernelEvent counted_event(void)
{
	return invocation.count == COUNTED_INSTRUCTIONS ? EVENT_INSTRUCTIONS : EVENT_PAGE_FAULTS;
}

static void close_events(RunCounter *counter)
{
	while (counter->events.n)
		close(counter->events.at[--counter->events.n]);
}

/* Returns NULL, or why none is open. */
static const char *open_events(RunCounter *counter)
{
	for (size_t i = 0; i < counter->core_kinds.n; i++) {
		int event = event_open(counted_event(), counter->core_kinds.at[i]);
		if (event < 0) {
			const char *cause = event_why_refused(errno);
			close_events(counter);
			return cause;
		}
		PUSH(counter->events, event);
	}
	return NULL;
}

/* Each event is enabled for the whole run, and running while that is on its kind of core. */
static const char *read_events(RunCounter *counter, double *count)
{
	EventReading reading, total = {0};
	bool whole = true;
	for (size_t i = 0; i < counter->events.n; i++) {
		whole = read(counter->events.at[i], &reading, sizeof reading) == sizeof reading;
		if (!whole)
			break;
		total.count += reading.count;
		total.time_running += reading.time_running;
		if (reading.time_enabled > total.time_enabled)
			total.time_enabled = reading.time_enabled;
	}
	close_events(counter);
	if (!whole || !total.count)
		return "the kernel counted nothing";
	if (total.time_running < total.time_enabled)
		return "the counter was off for part of the run: another program may be using it";
	*count = (double)total.count;
	return NULL;
}

static RunCounter valgrind_counter(void)
{
	if (invocation.count != COUNTED_INSTRUCTIONS)
		usage_error("--counter valgrind needs --count instructions");
	if (!find_program("valgrind"))
		die("--counter valgrind: there is no valgrind on the PATH; install it");
	return (RunCounter){.field = "instructions", .source = "valgrind", .simulates = true};
}

RunCounter counter_choose(void)
{
	if (invocation.counter == COUNTER_VALGRIND)
		return valgrind_counter();
	if (invocation.count == COUNTED_NOTHING && invocation.counter == COUNTER_PERF)
		usage_error("--counter perf needs --count");
	if (invocation.count == COUNTED_NOTHING)
		return (RunCounter){0};
	bool instructions = invocation.count == COUNTED_INSTRUCTIONS;
	RunCounter kernel = {.field = instructions ? "instructions" : "page_faults",
	                     .source = "perf_event",
	                     .core_kinds = event_core_kinds(counted_event())};
	const char *cause = open_events(&kernel);
	close_events(&kernel);
	if (!cause)
		return kernel;
	if (!instructions)
		die("cannot count %s: %s", kernel.field, cause);
	if (invocation.counter == COUNTER_PERF || !find_program("valgrind"))
		die("cannot count instructions: %s; --counter valgrind needs only Valgrind installed",
		    cause);
	inform("there is no counter of instructions here (%s), so Valgrind counts them", cause);
	counter_release(&kernel);
	return valgrind_counter();
}

static bool add_summary(const char *path, double *count)
{
	static const char label[] = "\nsummary:";
	Buf tail = {0};
	double instructions;
	const char *line =
	    file_read_tail(path, SUMMARY_BYTES, &tail) ? str_find(buf_str(&tail), label) : NULL;
	bool found = line && number_parse(str_trim(str(line + strlen(label))), &instructions);
	if (found)
		*count += instructions;
	buf_release(&tail);
	return found;
}

static const char *read_valgrind(const char *folder, double *count)
{
	Strings files = folder_list(folder);
	bool whole = files.n > 0;
	for (size_t i = 0; i < files.n; i++)
		whole &= add_summary(files.at[i], count);
	free(files.at);
	run_folder_remove();
	return whole ? NULL : "Valgrind left no count of instructions";
}

const char *const *counter_start(RunCounter *counter, const char *const *argv)
{
	if (counter->simulates) {
		counter->folder = run_folder_make();
		return under_valgrind(&counter->argv, "cachegrind", counter->folder, argv);
	}
	const char *cause = open_events(counter);
	if (cause)
		die("cannot count %s: %s", counter->field, cause);
	return argv;
}

const char *counter_stop(RunCounter *counter, double *count)
{
	*count = 0;
	if (!counter->field)
		return NULL;
	return counter->simulates ? read_valgrind(counter->folder, count) : read_events(counter, count);
}

void counter_release(RunCounter *counter)
{
	free(counter->core_kinds.at);
	free(counter->events.at);
	free(counter->argv.at);
}
