#include "command.h"

#include "cache.h"
#include "io/path.h"
#include "process/words.h"
#include "records/comparison.h"

static struct {
	const char *const *argv;
	size_t argc;
	bool caching;
	Map missing; /* placeholders that some record could not fill */
} template;

static bool substitute_field(Buf *out, Str name, void *record)
{
	const Field *field = record_find(record, name);
	Buf scratch = {0};
	buf_add(out, field_text(field, &scratch));
	buf_release(&scratch);
	return !field_is_null(field);
}

static void digest_argument(Digest *digest, const char *argument, bool is_program)
{
	digest_item(digest, str(argument));
	if (!template.caching)
		return;
	const char *equals = strchr(argument, '=');
	const char *path = is_program                     ? find_program(argument)
	                   : is_file(argument) || !equals ? argument
	                                                  : equals + 1;
	if (path && is_file(path))
		digest_file(digest, path);
}

static void plan(Job *job, const Record *record)
{
	const char **argv = keep_alloc((template.argc + 1) * sizeof *argv);
	for (size_t i = 0; i < template.argc; i++) {
		Buf argument = {0};
		Str missing =
		    expand_placeholders(&argument, str(template.argv[i]), substitute_field, (void *)record);
		size_t length = argument.n;
		argv[i] = buf_keep(&argument);
		if (missing.n) {
			map_intern(&template.missing, missing);
			job_skip(job, keepf("the record has no \"%.*s\"", STR_ARG(missing)));
			return;
		}
		if (strlen(argv[i]) != length) {
			job_skip(job, "a value has a NUL character, which no argument can hold");
			return;
		}
		digest_argument(&job->settings, argv[i], i == 0);
	}
	digest_item(&job->settings, record->text);
	Launch *launch = keep_alloc(sizeof *launch);
	*launch = (Launch){argv, NULL, str(keepf("%.*s\n", STR_ARG(record->text)))};
	job->plan = launch;
	Buf command = {0};
	join_words(&command, argv);
	job->description = buf_keep(&command);
}

static void check_input(const Feed *feed)
{
	for (size_t i = 0; i < template.missing.keys.n; i++)
		feed_require(feed, template.missing.keys.at[i].p);
}

static Launch launch(const Batch *batch)
{
	return *(const Launch *)batch->jobs[0]->plan;
}

/* Empty if there is none, or if the last one is damaged: an earlier one must not stand in
 * for it. */
static Str last_object(Str output)
{
	Record record = {0};
	Str last = STR("");
	for (const char *open; output.n && (open = memchr(output.p, '{', output.n));) {
		ScanError error;
		const char *end = record_scan(&record, open, &error);
		if (end)
			last = str_between(open, end);
		else if (open[1 + strspn(open + 1, " \t\r\n")] == '"')
			last.n = 0;
		output = str_between(end ? end : error.at > open ? error.at : open + 1, str_end(output));
	}
	record_release(&record);
	return last;
}

static void take_result(Job *job, const Record *result)
{
	const Field *error = record_get(result, "perfpipe_error"), *word = record_get(result, "status");
	const Field *reason = error ? error : record_get(result, "reason");
	if (!error && status_reports_success(field_bare(word))) {
		job->status = JOB_OK;
		job->result = str(keep(result->text));
		return;
	}
	job->reason = field_is_null(reason) ? keepf("the command gave the status %s", field_keep(word))
	                                    : field_keep(reason);
	if (!error && status_parse(field_bare(word)) == STATUS_SKIPPED)
		job->status = JOB_SKIPPED;
}

static void collect(const Batch *batch, Str output)
{
	Job *job = batch->jobs[0];
	Str object = last_object(output);
	if (!object.n) {
		job->reason = "the output does not end with a whole JSON object";
		return;
	}
	Record result = {0};
	record_rescan(&result, object.p);
	take_result(job, &result);
	record_release(&result);
}

const Backend *command_backend(const char *const *argv, bool caching, bool runs_here)
{
	static const Backend backend = {.batch_size = 1,
	                                .plan = plan,
	                                .check_input = check_input,
	                                .launch = launch,
	                                .collect = collect};
	template.argv = argv;
	template.caching = caching;
	while (argv[template.argc])
		template.argc++;
	if (runs_here && !strchr(argv[0], '{') && !find_program(argv[0]))
		die("cannot run '%s': no such program, or it is not executable", argv[0]);
	return &backend;
}
