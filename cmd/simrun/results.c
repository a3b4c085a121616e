#include "results.h"

#include "io/output.h"
#include "records/write.h"

static const char *const status_names[] = {NULL, "ok", "failed", "timeout", "skipped"};

static void put_result(Buf *out, const Results *results, const Job *job)
{
	Record result = {.place = job->place}, input = {0};
	Buf fields = {0};
	buf_printf(&fields, "{%.*s}", STR_ARG(job->fields));
	record_rescan(&input, buf_str(&fields).p);
	record_rescan(&result, job->result.p);
	for (size_t i = 0; i < result.fields.n; i++) {
		const Field *field = &result.fields.at[i];
		if (!record_find(&input, field->name) && !is_one_of(field->name, WORDS("status", "reason")))
			put_field(out, field);
	}
	if (results->backend->review)
		results->backend->review(job, &result);
	record_release(&result);
	record_release(&input);
	buf_release(&fields);
}

static void write_job(Results *results, const Job *job)
{
	results->with_status[job->status]++;
	if (job->status == JOB_FAILED || job->status == JOB_TIMEOUT)
		warn_at(job->place, "%s%s%s", job->reason, job->log ? "; see " : "", str(job->log).p);
	Buf *out = record_begin();
	put_members(out, job->fields);
	put_string(out, "status", status_names[job->status]);
	put_string(out, "reason", job->status == JOB_OK ? NULL : job->reason);
	if (job->status == JOB_OK)
		put_result(out, results, job);
	else if (job->log)
		put_string(out, "log", job->log);
	record_end();
}

void results_write(Results *results, bool past_pending)
{
	for (; results->written < results->count; results->written++) {
		const Job *job = &results->jobs[results->written];
		if (job->status != JOB_PENDING)
			write_job(results, job);
		else if (!past_pending)
			break;
	}
	output_flush();
}
