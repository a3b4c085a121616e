#include "sim/placeholders.h"

#include "process/words.h"

static Map unfilled;

static bool substitute_field(Buf *out, Str name, void *record)
{
	const Field *field = record_find(record, name);
	Buf scratch = {0};
	buf_add(out, field_text(field, &scratch));
	buf_release(&scratch);
	return !field_is_null(field);
}

const char *placeholders_fill(Job *job, const char *text, const Record *record)
{
	Buf filled = {0};
	Str missing = expand_placeholders(&filled, str(text), substitute_field, (void *)record);
	size_t length = filled.n;
	const char *result = buf_keep(&filled);
	if (missing.n) {
		map_intern(&unfilled, missing);
		job_skip(job, keepf("the record has no \"%.*s\"", STR_ARG(missing)));
	} else if (strlen(result) != length) {
		job_skip(job, "a value has a NUL character, which no argument can hold");
	}
	return job->status == JOB_SKIPPED ? NULL : result;
}

static bool is_another_name(Buf *out, Str name, void *wanted)
{
	(void)out;
	return !str_eq_nocase(name, str(wanted));
}

bool placeholders_mention(const char *text, const char *name)
{
	Buf ignored = {0};
	Str found = expand_placeholders(&ignored, str(text), is_another_name, (void *)name);
	buf_release(&ignored);
	return found.n > 0;
}

void placeholders_check(const Feed *feed)
{
	for (size_t i = 0; i < unfilled.keys.n; i++)
		feed_require(feed, unfilled.keys.at[i].p);
}
