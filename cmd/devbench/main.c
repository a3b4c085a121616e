/* Measures commands in shuffled rounds, and writes the samples. */
#include <fcntl.h>
#include <math.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "block.h"
#include "cli/progress.h"
#include "fingerprint.h"
#include "io/output.h"
#include "journal.h"

enum { SEEDS = 1000000000 };

/* For a command that is told to end, before it is killed. */
static const double grace_seconds = 2;

static Tool tool = {
    "devbench",
    "[OPTION...] CMD...\n[OPTION...] --background CMD WORKLOAD\n[OPTION...] --plan FILE",
    "Measure commands, or a workload with and without a background process, and write samples.",
    "devbench --until 5 './old input' './new input' | abtest | benchgate",
    NULL,
    true};

static Study study;
static RunCounter counter;
static Journal journal = {.study = &study};

/* The samples already say how many blocks are lacking, and an error record would bar --partial. */
static void leave_resumable(void)
{
	if (!journal.blocks)
		return;
	/* Ctrl-C ends the rest of the pipeline too, so nothing else will show it. */
	if (isatty(STDERR_FILENO))
		tallies_show(&journal.tallies);
	output_leave_unmarked();
	inform("%zu of %s%zu blocks are done%s", journal.blocks,
	       invocation.has_time_limit ? "at least " : "", scheduled_blocks(&study),
	       lseek(STDOUT_FILENO, 0, SEEK_CUR) > 0 ? "; go on with --resume" : "");
}

static void check_usage(Operands commands, StudyStart stored)
{
	if (invocation.plan &&
	    (commands.n || invocation.names.n || invocation.levels.n || invocation.arms.n ||
	     invocation.parameters.n || given_settings.commands[BACKGROUND]))
		usage_error("--plan takes the place of commands, --background, --levels, --name, --arm and "
		            "--param");
	if (invocation.until.n > 1)
		usage_error("--until takes one metric and one limit");
	if (invocation.prepares.n > 1 && invocation.prepares.n != commands.n)
		usage_error("give --prepare once, or once for each command");
	if (stored.invocation && !invocation.plan && !commands.n)
		die("--resume needs the study's own arguments too; it was started as: %s",
		    stored.invocation);
}

static void define_study(Operands commands)
{
	StudyStart stored = invocation.resume ? journal_peek(invocation.resume) : (StudyStart){0};
	check_usage(commands, stored);
	invocation.by_earlier_release = stored.by_earlier_release;
	invocation.has_time_limit = invocation.until.n || option_given("max-time");
	/* A plan is a long study of many workloads, and a resumed one has had its start. */
	invocation.keep_going |= invocation.plan || stored.invocation;
	if (!invocation.dry_run)
		counter = counter_choose();
	invocation.counts_exactly = counter.simulates && !invocation.by_earlier_release;
	if (invocation.prepares.n)
		given_settings.commands[PREPARE] = invocation.prepares.at[0];
	if (invocation.plan)
		study_from_plan(&study, invocation.plan);
	else
		study_from_commands(&study, commands);
	if (invocation.until.n && study.trials.n == study.workloads)
		usage_error("--until needs two arms to compare");
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	/* Nanoseconds take 30 bits; the process's number tells apart studies begun in the same one. */
	Random chance = {(uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec ^ (uint64_t)getpid() << 40};
	study.seed = option_given("seed") ? invocation.seed : random_below(&chance, SEEDS);
	study.id = keepf("%016llx", (unsigned long long)random_bits(&chance));
}

static int open_log(void)
{
	int fd =
	    invocation.log ? open(invocation.log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666) : 0;
	if (fd < 0)
		die_errno("cannot write", invocation.log);
	return fd;
}

/* Under a time limit nobody knows how many blocks there will be, but the time has an end. */
static size_t progress_made(void)
{
	return invocation.has_time_limit ? (size_t)fmin(journal.spent, invocation.max_time)
	                                 : journal.blocks;
}

static void run_study(void)
{
	Bench bench;
	bench_open(&bench, &study, open_log(), &counter);
	on_interrupt(leave_resumable);
	journal.started = monotonic_seconds() - journal.spent;
	Progress progress =
	    invocation.has_time_limit
	        ? progress_start("seconds at most", (size_t)ceil(invocation.max_time), progress_made())
	        : progress_start("blocks", scheduled_blocks(&study), progress_made());
	while (journal.blocks < scheduled_blocks(&study)) {
		progress_show(&progress, progress_made());
		PlannedBlock block = scheduled_block(&study, journal.blocks);
		Measurement measurement = run_block(&bench, &block);
		journal_add(&journal, &measurement);
	}
	progress_end(&progress);
	bench_close(&bench);
}

static int conclude(void)
{
	const Tallies *tallies = &journal.tallies;
	if (tallies->undecided)
		inform("%zu of %zu comparison%s still undecided when the %s ran out", tallies->undecided,
		       tallies->comparisons, tallies->comparisons == 1 ? " was" : "s were",
		       journal.spent < invocation.max_time ? "rounds" : "time");
	if (!journal.failed && journal.good)
		return EXIT_SUCCESS;
	if (journal.failed)
		inform("%zu sample%s failed, and %zu %s good%s", journal.failed, plural(journal.failed),
		       journal.good, journal.good == 1 ? "is" : "are",
		       invocation.log ? "" : "; --log keeps what the commands print");
	else
		inform("every sample was skipped, so nothing was measured");
	return EXIT_NO;
}

static int measure_study(char **argv)
{
	check_programs(&study);
	children_init(grace_seconds);
	if (is_profiling())
		check_profiler();
	if (!journal.tallies.metric)
		journal.tallies.metric = counter.field;
	study.plan_digest = digest_of_plan(&study);
	study.settings_digest = digest_of_settings(&study, counter.source);
	journal.argv = (const char *const *)argv;
	journal.files = files_of_study(&study);
	if (invocation.resume)
		journal_resume(&journal, invocation.resume);
	else
		schedule_start(&study);
	if (journal.blocks)
		inform("%s has %zu of %zu blocks", invocation.resume, journal.blocks,
		       scheduled_blocks(&study));
	run_study();
	counter_release(&counter);
	files_release(&journal.files);
	return conclude();
}

int main(int argc, char **argv)
{
	tool.options = all_options();
	define_study(tool_start(&tool, argc, argv));
	tallies_init(&journal.tallies, &study);
	if (!invocation.dry_run)
		return tool_finish(measure_study(argv));
	schedule_start(&study);
	write_dry_run(&study);
	return tool_finish(EXIT_SUCCESS);
}
