/* Measures commands in shuffled rounds, and writes the samples. */
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "block.h"
#include "cli/progress.h"
#include "io/output.h"
#include "journal.h"
#include "process/words.h"
#include "stats/random.h"

static const Tool tool = {
    "devbench",
    "[OPTION...] CMD...\n[OPTION...] --background CMD WORKLOAD\n[OPTION...] --plan FILE",
    "Measure commands, or a workload with and without a background process, and write samples.",
    "devbench './old input' './new input' | abtest | holm | benchgate",
    options,
    true};

static Study *study;
static Journal journal;

/* The samples already say how many blocks are lacking, and an error record would bar --partial. */
static void leave_resumable(void)
{
	if (!journal.blocks)
		return;
	output_leave_unmarked();
	inform("%zu of %zu blocks are done; go on with --resume", journal.blocks, study->blocks.n);
}

static void define_study(Operands commands)
{
	if (invocation.plan && (commands.n || invocation.name || invocation.levels.n ||
	                        given_settings.commands[BACKGROUND]))
		usage_error("--plan takes the place of commands, --background, --levels and --name");
	const char *started_as = invocation.resume && !invocation.plan && !commands.n
	                             ? journal_invocation(invocation.resume)
	                             : NULL;
	if (started_as)
		die("--resume needs the study's own arguments too; it was started as: %s", started_as);
	study = keep_alloc(sizeof *study);
	if (invocation.plan)
		study_from_plan(study, invocation.plan);
	else
		study_from_commands(study, commands);
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	Random chance = {(uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec ^ (uint64_t)getpid() << 40};
	study->seed = option_given("seed") ? invocation.seed : random_below(&chance, 1000000000);
	study->id = keepf("%016llx", (unsigned long long)random_bits(&chance));
	study->fingerprint = study_fingerprint(study);
}

static int open_log(void)
{
	int fd =
	    invocation.log ? open(invocation.log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666) : 0;
	if (fd < 0)
		die_errno("cannot write", invocation.log);
	return fd;
}

static void run_study(const char *invoked_as)
{
	Bench bench;
	bench_open(&bench, study, open_log());
	on_interrupt(leave_resumable);
	Progress progress = progress_start("blocks", study->blocks.n, journal.blocks);
	while (journal.blocks < study->blocks.n) {
		size_t attempt;
		progress_show(&progress, journal.blocks);
		Measurement measurement = run_block(&bench, &study->blocks.at[journal.blocks], &attempt);
		journal_add(&journal, study, &measurement, attempt, invoked_as);
	}
	progress_end(&progress);
	bench_close(&bench);
}

int main(int argc, char **argv)
{
	define_study(tool_start(&tool, argc, argv));
	if (invocation.dry_run) {
		study_schedule(study);
		write_dry_run(study);
		return tool_finish(EXIT_SUCCESS);
	}
	check_programs(study);
	if (invocation.resume)
		journal_resume(&journal, study, invocation.resume);
	study_schedule(study);
	if (journal.blocks)
		inform("%s has %zu of %zu blocks", invocation.resume, journal.blocks, study->blocks.n);
	Buf invoked_as = {0};
	join_words(&invoked_as, (const char *const *)argv);
	run_study(buf_keep(&invoked_as));
	if (journal.failed || !journal.good)
		inform("%zu sample%s failed, and %zu are good%s", journal.failed, plural(journal.failed),
		       journal.good, invocation.log ? "" : "; --log keeps what the commands print");
	return tool_finish(journal.failed || !journal.good ? EXIT_NO : EXIT_SUCCESS);
}
