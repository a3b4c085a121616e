#include "sim/command.h"

#include "io/path.h"
#include "process/shell.h"
#include "process/words.h"
#include "records/outcome.h"
#include "records/role.h"
#include "sim/depends.h"
#include "sim/echo.h"
#include "sim/placeholders.h"

static struct {
	const char *const *argv;
	size_t argc;
	bool caching;
} template;

static void digest_argument(Digest *digest, const char *argument, bool is_program)
{
	digest_item(digest, str(argument));
	if (!template.caching)
		return;
	const char *path = is_program ? find_program(argument) : path_in_argument(argument);
	if (path)
		digest_file_or_folder(digest, path);
}

/* A field of the user's may name a file too, such as a trace. The result lasts. */
static Inputs find_inputs(const char *const *argv, const Record *record)
{
	Strings files = {0};
	Buf scratch = {0};
	for (const Field *field = record->fields.at; field < record->fields.at + record->fields.n;
	     field++) {
		Str text = field_text(field, &scratch);
		if (field->type == VALUE_STRING && !reserved_role(field->name) && is_file(keep(text)))
			PUSH(files, keep(text));
	}
	Inputs found = inputs_of(argv, files), kept = found;
	size_t bytes = found.files.n * sizeof *found.files.at;
	kept.files.at = bytes ? memcpy(keep_alloc(bytes), found.files.at, bytes) : NULL;
	free(found.files.at);
	free(files.at);
	buf_release(&scratch);
	return kept;
}

static void plan(Job *job, const Record *record)
{
	const char **argv = keep_alloc((template.argc + 1) * sizeof *argv);
	for (size_t i = 0; i < template.argc; i++) {
		argv[i] = is_shell_script(template.argv, i)
		              ? placeholders_fill_script(job, template.argv[i], record)
		              : placeholders_fill(job, template.argv[i], record);
		if (!argv[i])
			return;
		digest_argument(&job->settings, argv[i], i == 0);
	}
	digest_item(&job->settings, record->text);
	if (template.caching)
		job->inputs = find_inputs(argv, record);
	Launch *launch = keep_alloc(sizeof *launch);
	*launch = (Launch){argv, NULL, str(keepf("%.*s\n", STR_ARG(record->text)))};
	job->plan = launch;
	Buf command = {0};
	join_words(&command, argv);
	job->description = buf_keep(&command);
}

static bool uses_field(const char *name)
{
	for (size_t i = 0; i < template.argc; i++)
		if (placeholders_mention(template.argv[i], name))
			return true;
	return false;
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
		if (!end)
			end = error.at > open ? error.at : open + 1;
		output = str_between(end, str_end(output));
	}
	record_release(&record);
	return last;
}

static bool reports_success(const Record *result)
{
	return !record_get(result, "perfpipe_error") &&
	       status_reports_success(record_status_word(result));
}

static void take_success(Job *job, const Record *result)
{
	static Record input, own;
	record_rescan(&input, ((const Launch *)job->plan)->input.p);
	if (is_mere_echo(result, &input)) {
		job->reason = "the command only echoed its input";
		return;
	}
	job->status = JOB_OK;
	job->result = without_echoed_metrics(result, &input);
	record_rescan(&own, job->result.p);
	count_exact_matches(&own, &input);
}

static void take_failure(Job *job, const Record *result)
{
	job->reason = record_complaint(result, "the command");
	if (record_status(result) == STATUS_SKIPPED && !record_get(result, "perfpipe_error"))
		job->status = JOB_SKIPPED;
}

static void recall(Job *job, const Record *result)
{
	if (reports_success(result))
		take_success(job, result);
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
	if (reports_success(&result))
		take_success(job, &result);
	else
		take_failure(job, &result);
	record_release(&result);
}

const Backend *command_backend(const char *const *argv, bool caching, bool runs_here)
{
	static const Backend backend = {.batch_size = 1,
	                                .plan = plan,
	                                .uses_field = uses_field,
	                                .launch = launch,
	                                .collect = collect,
	                                .recall = recall};
	template.argv = argv;
	template.caching = caching;
	while (argv[template.argc])
		template.argc++;
	if (runs_here && !strchr(argv[0], '{') && !find_program(argv[0]))
		die("cannot run '%s': no such program, or it is not executable", argv[0]);
	return &backend;
}
