/* perfpipe's own records. They pass through, with today's identity if an earlier release wrote
 * them. */
#include "arms.h"
#include "feed/study.h"
#include "migrate.h"
#include "migrate_table.h"

/* A record that a person's own program printed has none of these, and is a row of a table. */
static const Words own_fields =
    WORDS("source", "logged", "study", "log_path", "directions", "verbatim", "match", "change_pct");

static bool recognise(Input *input)
{
	Str text = str_trim(input->text);
	if (!str_starts(text, "{"))
		return false;
	Record first = {0};
	ScanError error;
	const char *end = record_scan(&first, text.p, &error);
	bool is_one_line = end && !memchr(text.p, '\n', (size_t)(end - text.p)), is_ours = false;
	for (Words field = own_fields; is_one_line && *field; field++)
		is_ours |= record_get(&first, *field) != NULL;
	record_release(&first);
	return is_ours || str_find(text, "{\"perfpipe_error\":");
}

/* Scans the record that starts `rest`. False at the end. */
static bool take_record(Input *input, Str *rest, Record *record)
{
	for (; rest->n && is_space(*rest->p); *rest = str_skip(*rest, 1))
		if (*rest->p == '\n')
			input->place.line++;
	if (!rest->n)
		return false;
	ScanError error = {rest->p, "expected '{'", STR("")};
	const char *end = *rest->p == '{' ? record_scan(record, rest->p, &error) : NULL;
	if (!end && !str_trim(str_between(error.at, str_end(*rest))).n)
		refuse(input, "the input is cut off in mid-record");
	if (!end)
		refuse(input, "invalid JSON: %s", error.problem);
	record->place = input->place;
	*rest = str_between(end, str_end(*rest));
	return true;
}

/* A broken stage, or a study that was not finished, must not come out looking whole. */
static void check_whole(Input *input)
{
	Studies studies = {0};
	Record record = {0};
	input->place.line = 1;
	for (Str rest = input->text; take_record(input, &rest, &record);) {
		const Field *error = record_get(&record, "perfpipe_error");
		if (error)
			die_in_turn(record.place, field_keep(error), false);
		if (is_study_sample(&record))
			studies_add(&studies, &record);
	}
	studies_check(&studies, false);
	studies_release(&studies);
	record_release(&record);
}

static void write_record(Input *input, const Record *record)
{
	input->records++;
	write_with_arm(record_members(record), STR(""));
}

static void import(Input *input)
{
	check_whole(input);
	OldTables tables = {.document.file = input->path};
	Record record = {0};
	Builder today = {0};
	input->place.line = 1;
	for (Str rest = input->text; take_record(input, &rest, &record);)
		old_tables_add(&tables, &record);
	for (Str rest = input->text; take_record(input, &rest, &record); builder_clear(&today)) {
		builder_set_fields(&today, &record);
		if (!old_tables_migrate_next(&tables, &today))
			migrate_result(&today);
		write_record(input, builder_finish(&today));
	}
	old_tables_release(&tables);
	builder_release(&today);
	record_release(&record);
}

const Format ndjson_format = {"ndjson", recognise, import};
