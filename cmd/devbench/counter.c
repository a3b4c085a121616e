#include "counter.h"

#include <errno.h>
#include <stdint.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/syscall.h>
#endif

#include "base/number.h"
#include "io/file.h"
#include "io/path.h"
#include "process/words.h"
#include "settings.h"

/* The last line of Cachegrind's file has the total. */
enum { SUMMARY_BYTES = 256 };

/* Where Valgrind leaves a file for each process. */
static char *valgrind_folder;

/* The event is ours and switched off. The next child inherits it, and its exec switches it on. */
static int open_event(void)
{
#ifdef __linux__
	bool hardware = invocation.count == COUNTED_INSTRUCTIONS;
	struct perf_event_attr event = {
	    .size = sizeof event,
	    .type = hardware ? PERF_TYPE_HARDWARE : PERF_TYPE_SOFTWARE,
	    .config = hardware ? PERF_COUNT_HW_INSTRUCTIONS : PERF_COUNT_SW_PAGE_FAULTS,
	    .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
	    .disabled = 1,
	    .inherit = 1,
	    .enable_on_exec = 1,
	    .exclude_kernel = 1,
	    .exclude_hv = 1};
	const int this_process = 0, any_cpu = -1, no_group = -1;
	return (int)syscall(SYS_perf_event_open, &event, this_process, any_cpu, no_group,
	                    PERF_FLAG_FD_CLOEXEC);
#else
	errno = ENOSYS;
	return -1;
#endif
}

static const char *read_event(int event, double *count)
{
	struct {
		uint64_t count, time_enabled, time_running;
	} reading;
	bool whole = read(event, &reading, sizeof reading) == sizeof reading;
	close(event);
	if (!whole || !reading.count)
		return "the kernel counted nothing";
	if (reading.time_running < reading.time_enabled)
		return "the counter was off for part of the run: another program may be using it, or the "
		       "run moved to a core of another kind";
	*count = (double)reading.count;
	return NULL;
}

static void remove_valgrind_folder(const char *message)
{
	(void)message;
	if (valgrind_folder)
		folder_remove(valgrind_folder);
	free(valgrind_folder);
	valgrind_folder = NULL;
}

RunCounter counter_choose(void)
{
	if (invocation.count == COUNTED_NOTHING)
		return (RunCounter){0};
	bool instructions = invocation.count == COUNTED_INSTRUCTIONS;
	const char *field = instructions ? "instructions" : "page_faults";
	int event = open_event();
	if (event >= 0) {
		close(event);
		return (RunCounter){.field = field, .source = "perf_event"};
	}
	const char *cause = keep(str(strerror(errno)));
	if (!instructions || !find_program("valgrind"))
		die("cannot count %s: perf_event_open: %s%s", field, cause,
		    instructions ? "; install Valgrind, which needs no counters" : "");
	inform("there is no counter of instructions here (%s), so Valgrind counts them", cause);
	on_failure(remove_valgrind_folder);
	return (RunCounter){.field = field, .source = "valgrind", .simulates = true};
}

/* Valgrind reads %p as a process's number, and %% as the sign itself. */
static const char *valgrind_output_option(void)
{
	static Buf option;
	option.n = 0;
	buf_puts(&option, "--cachegrind-out-file=");
	for (const char *p = valgrind_folder; *p; p++)
		buf_repeat(&option, *p, *p == '%' ? 2 : 1);
	buf_puts(&option, "/%p");
	return buf_str(&option).p;
}

static const char *const *under_valgrind(Strings *words, const char *const *argv)
{
	const char *pattern = path_join(path_absolute(temporary_directory()), "devbench.XXXXXX");
	valgrind_folder = xcopy(pattern, strlen(pattern) + 1, 1);
	if (!mkdtemp(valgrind_folder))
		die_errno("cannot make", pattern);
	words->n = 0;
	for (Words word = WORDS("valgrind", "--quiet", "--tool=cachegrind", "--cache-sim=no",
	                        "--branch-sim=no", "--trace-children=yes", "--vgdb=no");
	     *word; word++)
		PUSH(*words, *word);
	PUSH(*words, valgrind_output_option());
	for (; *argv; argv++)
		PUSH(*words, *argv);
	PUSH(*words, NULL);
	return words->at;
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

static const char *read_valgrind(double *count)
{
	Strings files = folder_list(valgrind_folder);
	bool whole = files.n > 0;
	for (size_t i = 0; i < files.n; i++)
		whole &= add_summary(files.at[i], count);
	free(files.at);
	remove_valgrind_folder(NULL);
	return whole ? NULL : "Valgrind left no count of instructions";
}

const char *const *counter_start(RunCounter *counter, const char *const *argv)
{
	if (counter->simulates)
		return under_valgrind(&counter->argv, argv);
	if (counter->field && (counter->event = open_event()) < 0)
		die("cannot count %s: perf_event_open: %s", counter->field, strerror(errno));
	return argv;
}

const char *counter_stop(RunCounter *counter, double *count)
{
	*count = 0;
	if (!counter->field)
		return NULL;
	return counter->simulates ? read_valgrind(count) : read_event(counter->event, count);
}

void counter_release(RunCounter *counter)
{
	free(counter->argv.at);
}
