#include "sim/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/clock.h"
#include "cli/progress.h"
#include "io/file.h"
#include "io/output.h"
#include "process/strays.h"
#include "sim/logs.h"
#include "units/duration.h"

/* A scheduler needs longer to cancel a job than a local process does to die. */
static const double local_grace = 2, launcher_grace = 15;

typedef struct {
	Batch batch; /* no jobs if the slot is free */
	Child child;
	double deadline;
} Slot;

/* One sweep to a process, and the interrupt hook must reach it. */
static struct {
	const Runner *runner;
	JobWatcher watch;
	VEC(Batch) waiting; /* the last starts first */
	Slot *slots;
	size_t running, finished;
} sweep;

static void enqueue(Job **jobs, size_t count)
{
	if (count)
		PUSH(sweep.waiting, (Batch){jobs, count, NULL});
}

static int by_group_then_input(const void *left, const void *right)
{
	const Job *a = *(Job *const *)left, *b = *(Job *const *)right;
	int order = str_compare(str(a->group), str(b->group));
	return order ? order : (a > b) - (a < b);
}

static void form_batches(Job **pending, size_t count)
{
	size_t fair_share = (count + sweep.runner->parallel - 1) / sweep.runner->parallel;
	size_t most = size_min(fair_share, sweep.runner->backend->batch_size);
	qsort(pending, count, sizeof(Job *), by_group_then_input);
	for (size_t end = count, start = count; end; end = start) {
		while (start && end - start < most &&
		       str_eq(str(pending[start - 1]->group), str(pending[end - 1]->group)))
			start--;
		enqueue(pending + start, end - start);
	}
}

/* A failed batch is split until the bad job stands alone; only then does it use up a retry. */
static void handle_failure(const Batch *batch, size_t unfinished, JobStatus status,
                           const char *problem)
{
	Job *job = batch->jobs[0];
	if (batch->count > 1 || job->attempts++ < sweep.runner->retries) {
		explain("%s:%zu: %s; trying %zu job%s again", job->place.file, job->place.line, problem,
		        unfinished, plural(unfinished));
		enqueue(batch->jobs + unfinished / 2, unfinished - unfinished / 2);
		enqueue(batch->jobs, unfinished / 2);
		logs_discard(batch->stem);
		return;
	}
	const char *line = logs_telling_line(batch->stem, &job->log);
	job->status = status;
	job->reason = *line && !strstr(problem, line) ? keepf("%s: %s", problem, line) : problem;
	sweep.finished++;
}

/* Moves the jobs that got no result to the front, and returns how many they are. */
static size_t collect_results(const Batch *batch)
{
	Buf output = logs_read(batch->stem, "out");
	sweep.runner->backend->collect(batch, buf_str(&output));
	buf_release(&output);
	size_t unfinished = 0;
	for (size_t i = 0; i < batch->count; i++) {
		Job *job = batch->jobs[i];
		if (!logs_are_kept())
			job->op_stats = NULL;
		if (job->status == JOB_OK)
			cache_store(&sweep.runner->cache, job);
		if (job->status == JOB_PENDING)
			batch->jobs[unfinished++] = job;
	}
	sweep.finished += batch->count - unfinished;
	return unfinished;
}

static void settle(Slot *slot)
{
	Batch batch = slot->batch;
	bool timed_out = slot->child.running;
	Buf problem = {0};
	child_finish(&slot->child);
	slot->batch.count = 0;
	sweep.running--;
	if (timed_out) {
		buf_puts(&problem, "timed out after ");
		duration_format(&problem, sweep.runner->timeout * (double)batch.count);
		handle_failure(&batch, batch.count, JOB_TIMEOUT, buf_keep(&problem));
	} else if (!child_succeeded(&slot->child)) {
		child_describe(&problem, &slot->child);
		handle_failure(&batch, batch.count, JOB_FAILED, buf_keep(&problem));
	} else if (sweep.runner->launcher.n && logs_show_cancellation(batch.stem)) {
		handle_failure(&batch, batch.count, JOB_FAILED, "was cancelled");
	} else {
		size_t unfinished = collect_results(&batch);
		if (unfinished)
			handle_failure(&batch, unfinished, JOB_FAILED, batch.jobs[0]->reason);
		else
			logs_discard(batch.stem);
	}
}

/* A descriptor from which `input` can be read, without our having to wait for the reader. */
static int readable_copy(Str input)
{
	int ends[2];
	if (input.n > PIPE_BUF)
		ends[0] = ends[1] = anonymous_file();
	else if (pipe2(ends, O_CLOEXEC) != 0)
		die("cannot make a pipe: %s", strerror(errno));
	if (!write_all(ends[1], input))
		die_errno("cannot write a temporary file in", temporary_directory());
	if (ends[0] == ends[1])
		lseek(ends[0], 0, SEEK_SET);
	else
		close(ends[1]);
	return ends[0];
}

static void start(Slot *slot, Batch batch)
{
	batch.stem = logs_new_stem(&batch);
	Launch launch = sweep.runner->backend->launch(&batch);
	Strings argv = {0};
	for (size_t i = 0; i < sweep.runner->launcher.n; i++)
		PUSH(argv, sweep.runner->launcher.at[i]);
	for (size_t i = 0; launch.argv[i]; i++)
		PUSH(argv, launch.argv[i]);
	PUSH(argv, NULL);
	Command command = {argv.at, launch.folder, readable_copy(launch.input),
	                   .out = logs_create(batch.stem, "out"),
	                   .err = logs_create(batch.stem, "err")};
	if (child_start(&slot->child, &command)) {
		slot->batch = batch;
		slot->deadline = sweep.runner->timeout > 0
		                     ? slot->child.started + sweep.runner->timeout * (double)batch.count
		                     : INFINITY;
		sweep.running++;
	} else {
		handle_failure(&batch, batch.count, JOB_FAILED,
		               keepf("cannot run '%s': %s", argv.at[0], strerror(errno)));
	}
	close(command.in);
	close(command.out);
	close(command.err);
	free(argv.at);
}

static void save_finished_jobs(void)
{
	for (size_t i = 0; i < sweep.runner->parallel; i++) {
		Slot *slot = &sweep.slots[i];
		if (slot->batch.count && !child_is_running(&slot->child) && child_succeeded(&slot->child))
			settle(slot);
	}
	if (sweep.watch)
		sweep.watch(true);
}

/* Settles what has ended and fills free slots. Returns the next deadline. */
static double tend_slots(void)
{
	double next_deadline = INFINITY;
	for (size_t i = 0; i < sweep.runner->parallel; i++) {
		Slot *slot = &sweep.slots[i];
		if (slot->batch.count &&
		    (!child_is_running(&slot->child) || monotonic_seconds() >= slot->deadline))
			settle(slot);
	}
	for (size_t i = 0; i < sweep.runner->parallel; i++) {
		Slot *slot = &sweep.slots[i];
		while (!slot->batch.count && sweep.waiting.n)
			start(slot, sweep.waiting.at[--sweep.waiting.n]);
		if (slot->batch.count)
			next_deadline = fmin(next_deadline, slot->deadline);
	}
	return next_deadline;
}

void run_jobs(const Runner *runner, Job *jobs, size_t count, const char *unit, JobWatcher watch)
{
	Job **pending = keep_alloc(count * sizeof(Job *));
	size_t total = 0;
	for (size_t i = 0; i < count; i++)
		if (jobs[i].status == JOB_PENDING)
			pending[total++] = &jobs[i];
	if (!total)
		return;
	sweep.runner = runner;
	sweep.watch = watch;
	sweep.finished = 0;
	if (!sweep.slots) {
		sweep.slots = keep_alloc(runner->parallel * sizeof *sweep.slots);
		children_init(runner->launcher.n ? launcher_grace : local_grace);
		on_interrupt(save_finished_jobs);
	}
	form_batches(pending, total);
	Progress progress = progress_start(unit, total, 0);
	for (;;) {
		double deadline = tend_slots();
		if (watch)
			watch(false);
		if (!sweep.running)
			break;
		progress_show(&progress, sweep.finished);
		await_event(-1, deadline);
	}
	progress_end(&progress);
	kill_strays();
}
