/* Lists the blocks of a study and their waits. */
#include "base/secret.h"
#include "ndjson/write.h"
#include "process/words.h"
#include "study.h"
#include "units/duration.h"

static double fixed_wait(const PlannedBlock *block)
{
	const Settings *s = &block->trial->settings;
	return (block->opens ? s->cooldown + s->settle : 0) +
	       (block->first_of_workload ? s->workload_cooldown : 0) + s->seconds;
}

static double longest_wait(const PlannedBlock *block)
{
	const Settings *s = &block->trial->settings;
	bool waits_for_ready = block->opens && block->rotation->with_ready_check;
	return fixed_wait(block) + (waits_for_ready ? (double)s->ready_tries * s->ready_interval : 0) +
	       phase_span(block);
}

static void put_command(Buf *out, const Trial *trial, CommandKind kind)
{
	if (!trial->argv[kind])
		return;
	Buf command = {0};
	join_words(&command, trial->argv[kind]);
	put_string(out, command_names[kind], without_secrets(buf_str(&command).p));
	buf_release(&command);
}

static void write_block(const PlannedBlock *block, size_t number)
{
	Buf *out = record_begin();
	put_block_identity(out, block);
	if (block->trial->case_name)
		put_string(out, "case", block->trial->case_name);
	put_count(out, "block", number);
	put_number(out, "wait_s", fixed_wait(block));
	put_number(out, "longest_wait_s", longest_wait(block));
	put_command(out, block->trial, WORKLOAD);
	put_command(out, block->trial, BACKGROUND);
	/* Or a gate further on would compare the waits, and pass. */
	put_string(out, "status", "skipped");
	put_string(out, "reason", "dry run");
	record_end();
}

void write_dry_run(const Study *study)
{
	double least = 0, most = 0, runs = 0;
	for (size_t i = 0; i < study->blocks.n; i++) {
		const PlannedBlock *block = &study->blocks.at[i];
		const Settings *settings = &block->trial->settings;
		least += fixed_wait(block);
		most += longest_wait(block);
		runs += settings->seconds > 0 ? 0 : (double)samples_wanted(settings);
		write_block(block, i + 1);
	}
	Buf waits = {0};
	duration_format(&waits, least);
	if (most > least) {
		buf_puts(&waits, " (at most ");
		duration_format(&waits, most);
		buf_puts(&waits, " with ready checks and random waits)");
	}
	inform("%zu blocks%s: %s of waits and timed runs, and up to %.0f runs of the workload",
	       study->blocks.n, invocation.until.n ? " a round" : "", buf_keep(&waits), runs);
}
