#include "journal.h"

#include <errno.h>
#include <math.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/clock.h"
#include "discretion.h"
#include "io/output.h"
#include "ndjson/write.h"
#include "process/linux.h"

static void put_machine(Buf *out, const Trial *trial)
{
	struct utsname system = {0};
	double load;
	uname(&system);
	put_string(out, "host", system.nodename);
	Buf description = {0};
	buf_printf(&description, "%s %s %s", system.sysname, system.release, system.machine);
	put_text(out, "system", buf_str(&description));
	buf_release(&description);
	/* A workload that times itself may run elsewhere, and says itself where. */
	if (!trial->settings.self_timed)
		put_string(out, "arch", system.machine);
	if (!trial->settings.self_timed && processor_name())
		put_string(out, "cpu", processor_name());
	put_number(out, "cpus", (double)sysconf(_SC_NPROCESSORS_ONLN));
	put_number(out, "load", getloadavg(&load, 1) == 1 ? round_to(load, 100) : NAN);
}

static void put_background(Buf *out, const Measurement *measurement)
{
	put_number(out, "background_cpu_us", measurement->background_cpu_us);
	put_number(out, "background_cpu_pct", measurement->background_cpu_pct);
	put_number(out, "background_peak_memory_kb", measurement->background_peak_memory_kb);
}

/* What abtest needs to come to the same decision. */
static void put_goal(Buf *out, const Journal *journal)
{
	put_number(out, "until_pct", journal->tallies.limit_pct);
	put_count(out, "until_comparisons", journal->tallies.comparisons);
}

/* The fields that all samples of the block have alike. */
static void put_shared(Buf *out, const Journal *journal, const Trial *trial,
                       const Measurement *measurement)
{
	const Study *study = journal->study;
	if (measurement->has_background)
		put_background(out, measurement);
	if (trial->parameters)
		put_json(out, "parameters", str(trial->parameters));
	put_count(out, "warmups", measurement->warmups);
	put_count(out, "attempt", measurement->attempt);
	put_count(out, "block", journal->blocks);
	put_count(out, "blocks", scheduled_blocks(study));
	put_count(out, "block_samples", measurement->count);
	if (invocation.until.n)
		put_goal(out, journal);
	if (invocation.has_time_limit)
		put_number(out, "until_elapsed", journal->spent);
	put_string(out, "study", study->id);
	put_string(out, "plan", study->plan_digest);
	put_string(out, "settings_digest", study->settings_digest);
	put_count(out, "seed", study->seed);
	put_machine(out, trial);
}

/* Adds a sample to the tallies, and keeps its fields in `samples`. */
static void enter_sample(Journal *journal, const PlannedBlock *block, Str own_fields,
                         Spool *samples)
{
	static Buf text, fields;
	static Record record;
	text.n = 0;
	buf_char(&text, '{');
	put_block_identity(&text, block);
	put_members(&text, own_fields);
	buf_char(&text, '}');
	record_rescan(&record, buf_str(&text).p);
	const char *watched = tallies_add(&journal->tallies, block, &record);
	fields.n = 0;
	put_members(&fields, record_members(&record));
	if (invocation.until.n)
		put_string(&fields, "until_metric", watched);
	spool_add(samples, buf_str(&fields));
}

/* A harness that dies in the middle of a pipeline still exits 0, and only prints less. */
static void fail_absent(Journal *journal, const PlannedBlock *block, Measurement *measurement,
                        Spool *samples)
{
	Strings absent = tallies_absent(&journal->tallies, block);
	Buf fields = {0};
	for (size_t i = 0; i < absent.n; i++) {
		fields.n = 0;
		put_members(&fields, str(absent.at[i]));
		put_count(&fields, "sample", ++measurement->count);
		put_string(&fields, "status", "failed");
		put_string(&fields, "reason",
		           "the workload reported this benchmark before, but not in this run");
		enter_sample(journal, block, buf_str(&fields), samples);
		measurement->failed++;
	}
	buf_release(&fields);
	free(absent.at);
}

static void write_samples(Journal *journal, Spool *samples, Str shared)
{
	const char *stamp = files_new_stamp(&journal->files);
	uint64_t offset = 0;
	for (bool first = true; offset < samples->size; first = false) {
		Buf *out = record_begin();
		put_members(out, str(spool_read_next(samples, &offset)));
		put_members(out, shared);
		if (first && stamp)
			put_string(out, "files_digest", stamp);
		if (first && journal->blocks == 1)
			put_string(out, "invocation", shown_invocation(journal->argv));
		record_end();
	}
	output_flush();
	if (fsync(STDOUT_FILENO) != 0 && (errno == ENOSPC || errno == EIO || errno == EDQUOT))
		die("cannot write to standard output: %s", strerror(errno));
}

void journal_add(Journal *journal, Measurement *measurement)
{
	Study *study = journal->study;
	PlannedBlock block = scheduled_block(study, journal->blocks++);
	Spool samples = {.frugal = true};
	for (uint64_t offset = 0; offset < measurement->samples.size;)
		enter_sample(journal, &block, str(spool_read_next(&measurement->samples, &offset)),
		             &samples);
	if (!is_profiling())
		fail_absent(journal, &block, measurement, &samples);
	journal->spent = round_to(monotonic_seconds() - journal->started, MS_PER_SECOND);
	/* Before the block is written, since its "blocks" tells readers whether more are to come. */
	if (invocation.has_time_limit && journal->blocks == scheduled_blocks(study)) {
		tallies_end_round(&journal->tallies);
		if (journal->spent < invocation.max_time)
			schedule_round(study, journal->tallies.wanted);
	}
	Buf shared = {0};
	put_shared(&shared, journal, block.trial, measurement);
	write_samples(journal, &samples, buf_str(&shared));
	journal->failed += measurement->failed;
	journal->good += measurement->good;
	buf_release(&shared);
	spool_release(&samples);
	spool_release(&measurement->samples);
}
