#include "run.h"

#include <math.h>

#include "base/clock.h"
#include "base/date.h"
#include "feed/feed.h"
#include "history/commit.h"
#include "history/git.h"
#include "io/output.h"
#include "ndjson/write.h"
#include "records/directions.h"
#include "records/outcome.h"

/* Records with no commit whose dates lie this far apart are a history, and not one run. */
static const double longest_run_seconds = DAY;

/* What the records say of themselves. */
typedef struct {
	Map commits;
	double earliest, latest; /* of the dates of records with no commit */
	bool has_results;
} RunSurvey;

static Str own_text(const Record *record, const char *name)
{
	return str_trim(field_bare(record_get(record, name)));
}

static bool has_result(const Record *record)
{
	for (size_t i = 0; i < record->fields.n; i++)
		if (!isnan(field_number_or_nan(&record->fields.at[i])))
			return true;
	return record_status(record) != STATUS_NONE;
}

/* What would make the history unreadable is refused now, while it is still easy to mend. */
static void check_values(const Record *record)
{
	record_directions(record);
	if (status_voids_values(record_status(record)))
		return;
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		if (isnan(field_number_or_nan(field)) && role_in(record, field->name) == ROLE_METRIC)
			field_number(record, field);
	}
}

static void survey_record(RunSurvey *survey, const Record *record, Origin given)
{
	check_values(record);
	survey->has_results = survey->has_results || has_result(record);
	Str commit = own_text(record, "commit"), date = own_text(record, "date");
	double seconds = NAN;
	if (date.n && !date_parse(date, &seconds) && !given.date)
		die_at(record->place,
		       "\"date\" must be ISO 8601, such as 2026-01-31, got '%.*s'; or pass --date",
		       STR_ARG(str_excerpt(date)));
	if (commit.n) {
		map_intern(&survey->commits, commit);
		return;
	}
	survey->earliest = fmin(survey->earliest, seconds);
	survey->latest = fmax(survey->latest, seconds);
}

static const char *resolve(const char *name)
{
	return is_hexadecimal(name) && !is_commit_hash(name) ? NULL : git_commit(name);
}

static const char *edit_message(const char *file)
{
	return keepf("'%s' is edited, so what was measured is not HEAD; commit the change, or name the "
	             "run with --commit (--commit HEAD takes it for HEAD all the same)",
	             file);
}

bool run_show_commit(const char *history, const char *given)
{
	const char *commit = git_commit("HEAD");
	if (given) {
		commit = resolve(given);
		buf_printf(output(), "%s\n", commit ? commit : given);
		return true;
	}
	if (!commit) {
		alert("git knows no commit here; name one with --commit");
		return false;
	}
	const char *edited = git_edited_file(history);
	if (edited)
		alert("%s", edit_message(edited));
	else
		buf_printf(output(), "%s\n", commit);
	return !edited;
}

/* Settles what overrides the records, in `given`, and returns what stands in where they are silent.
 */
static Origin settle_origin(const RunSurvey *survey, Origin *given, const char *history,
                            const char *now)
{
	bool spans_days = survey->latest - survey->earliest >= longest_run_seconds;
	if (survey->commits.keys.n > 1 || (spans_days && !given->commit && !given->date)) {
		if (given->commit || given->date)
			die("the input is a history of %zu commits, which keeps its own; leave out "
			    "--commit and --date",
			    survey->commits.keys.n);
		inform("the input is a history, and keeps its own commits and dates");
		return (Origin){.date = now};
	}
	const char *own = survey->commits.keys.n ? keep(survey->commits.keys.at[0]) : NULL;
	const char *named = given->commit ? given->commit : own;
	const char *head = git_commit("HEAD"), *commit = named ? resolve(named) : head;
	if (!named && !head && !given->date && isnan(survey->earliest))
		die("the run has no commit, and git knows none here (-v shows why); pass --commit or "
		    "--date");
	const char *edited = !named && head ? git_edited_file(history) : NULL;
	if (edited)
		die("%s", edit_message(edited));
	if (given->commit && commit)
		given->commit = commit;
	const char *date = commit ? git_date(commit) : NULL;
	bool at_head = commit && head && strcmp(commit, head) == 0;
	return (Origin){named ? named : head, date ? date : now, at_head ? git_branch() : NULL};
}

static void put_origin(Buf *out, const Record *record, const char *name, const char *given,
                       const char *otherwise)
{
	if (given)
		put_string(out, name, given);
	else if (own_text(record, name).n)
		put_json(out, name, record_get(record, name)->json);
	else if (otherwise && *otherwise)
		put_string(out, name, otherwise);
}

static void put_logged(Buf *out, const Record *record, Origin given, Origin otherwise,
                       const char *now)
{
	/* A study was checked on its way in. Without its plan, its samples can be filtered and repeated
	 * like any others. */
	static const char *const replaced[] = {"commit", "date", "branch", "logged", NULL};
	static const char *const replaced_in_study[] = {"commit", "date",          "branch", "logged",
	                                                "blocks", "block_samples", NULL};
	buf_char(out, '{');
	put_fields_except(out, record, is_study_sample(record) ? replaced_in_study : replaced);
	put_origin(out, record, "commit", given.commit, otherwise.commit);
	put_origin(out, record, "date", given.date, otherwise.date);
	put_origin(out, record, "branch", given.branch, otherwise.branch);
	put_origin(out, record, "logged", NULL, now);
	buf_puts(out, "}\n");
}

void run_prepare(Buf *lines, const char *history, Operands files, Origin given, bool partial)
{
	Feed feed;
	Backlog records = {0};
	RunSurvey survey = {.earliest = NAN, .latest = NAN};
	feed_open(&feed, files, partial);
	for (const Record *record; (record = feed_next(&feed));) {
		survey_record(&survey, record, given);
		backlog_push(&records, record->text, record->place);
	}
	feed_require_records(&feed);
	if (!survey.has_results)
		die("%s: no record has a number or a status", feed_name(&feed));
	const char *now = date_now();
	Origin otherwise = settle_origin(&survey, &given, history, now);
	Record record = {0};
	while (backlog_pop(&records, &record))
		put_logged(lines, &record, given, otherwise, now);
	record_release(&record);
	backlog_release(&records);
	map_release(&survey.commits);
	feed_close(&feed);
}
