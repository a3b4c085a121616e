#include "sim/placeholders.h"

#include "process/shell.h"
#include "process/words.h"

static Map unfilled;

typedef struct {
	const Record *record;
	bool in_script;
	const char *problem;
} Filling;

static bool substitute_field(Buf *out, Str name, void *context)
{
	Filling *filling = context;
	const Field *field = record_find(filling->record, name);
	Buf scratch = {0};
	Str value = field_text(field, &scratch);
	if (!filling->in_script)
		buf_add(out, value);
	else if (!field_is_null(field))
		filling->problem = add_to_script(out, value);
	buf_release(&scratch);
	return !field_is_null(field) && !filling->problem;
}

static const char *fill(Job *job, const char *text, Filling filling)
{
	Buf filled = {0};
	Str missing = expand_placeholders(&filled, str(text), substitute_field, &filling);
	size_t length = filled.n;
	const char *result = buf_keep(&filled);
	if (filling.problem)
		die_at(job->place, "{%.*s}: %s", STR_ARG(missing), filling.problem);
	if (missing.n) {
		map_intern(&unfilled, missing);
		job_skip(job, keepf("the record has no \"%.*s\"", STR_ARG(missing)));
	} else if (strlen(result) != length) {
		job_skip(job, "a value has a NUL character, which no argument can hold");
	}
	return job->status == JOB_SKIPPED ? NULL : result;
}

const char *placeholders_fill(Job *job, const char *text, const Record *record)
{
	return fill(job, text, (Filling){.record = record});
}

const char *placeholders_fill_script(Job *job, const char *script, const Record *record)
{
	return fill(job, script,
	            (Filling){.record = record, .in_script = !is_lone_placeholder(str(script))});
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
