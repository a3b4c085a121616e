/* The table of any records. */
#include <math.h>

#include "base/number.h"
#include "records/metric.h"
#include "records/role.h"
#include "records/status.h"
#include "report/builders.h"
#include "report/figure.h"

/* What a pass over the rows tells of a column. */
typedef struct ColumnSurvey {
	Role role;
	const char *first; /* its first value, as JSON */
	size_t filled;
	bool varies, has_text, has_fraction;
} ColumnSurvey;

static void survey_row(ColumnSurvey *surveys, const Table *table)
{
	for (size_t i = 0; i < table->columns.n; i++) {
		const Field *cell = table->cells[i];
		ColumnSurvey *survey = &surveys[i];
		if (!survey->first)
			survey->first = keep(field_json(cell));
		survey->varies |= !str_is(field_json(cell), survey->first);
		if (field_is_null(cell))
			continue;
		if (!survey->filled++)
			survey->role = role_in(&table->record, cell->name);
		survey->has_text |= cell->type != VALUE_NUMBER;
		survey->has_fraction |= cell->type == VALUE_NUMBER && !number_is_integer(cell->json);
	}
}

static Need need_of(const Table *table, const ColumnSurvey *survey, Str name)
{
	if (table->chosen_columns)
		return NEED_HIGH;
	if (is_one_of(name, WORDS("status", "verdict", "trend")) &&
	    (survey->varies || status_parse(json_bare(str(survey->first))) != STATUS_GOOD))
		return NEED_UTMOST;
	if (!survey->varies && table->rows > 1)
		return NEED_SLIGHT;
	if (str_is(name, "metric") ||
	    (survey->role == ROLE_IDENTITY && !str_eq_nocase(name, STR("section"))))
		return NEED_UTMOST;
	if (survey->role == ROLE_METRIC && 2 * survey->filled < table->rows)
		return NEED_MIDDLE;
	if (survey->role == ROLE_METRIC || survey->role == ROLE_COMPARISON ||
	    survey->role == ROLE_IDENTITY || is_change_field(name))
		return NEED_HIGH;
	return survey->role == ROLE_UNKNOWN && !survey->has_text ? NEED_MIDDLE : NEED_LOW;
}

static ColumnKind kind_of(const Listing *listing, const ColumnSurvey *survey, Str name)
{
	if (listing->surveyed && !survey->has_text)
		return COLUMN_NUMBER;
	if (listing->is_glance && !listing->table->chosen_columns && str_is(name, "note"))
		return COLUMN_REMARK;
	if (is_one_of(name, naming_fields()))
		return COLUMN_NAME;
	return str_is(name, "commit") ? COLUMN_COMMIT : COLUMN_TEXT;
}

/* The metric whose unit the number is in: its own name, or for a statistic the record's "metric".
 * Empty if it has none. */
static Str metric_of(const Record *record, const Field *field, const ColumnSurvey *survey)
{
	Words statistics = WORDS("mean", "sd", "min", "median", "p99", "max", "baseline", "candidate");
	if (is_one_of(field->name, statistics) && !record_get(record, "geomean"))
		return field_bare(record_get(record, "metric"));
	return survey->role == ROLE_METRIC && !is_change_field(field->name) ? field->name : STR("");
}

/* Under its field's name: rounded, a change with its sign, and in the field's own unit. */
static void add_table_number(Buf *out, const Field *field, int digits)
{
	double value = field_number_or_nan(field);
	if (!digits || isnan(value) || is_identity_field(field->name)) {
		buf_add(out, field->json);
	} else if (is_change_field(field->name)) {
		number_format_change(out, value);
	} else {
		if (number_is_integer(field->json))
			buf_add(out, field->json);
		else
			number_format_rounded(out, value, digits);
		buf_puts(out, str_ends(field->name, "_pct") ? "%" : "");
	}
}

static void field_cell(ReportCell *cell, CellPlace at)
{
	const Listing *listing = at.source;
	const Record *record = table_record(listing->table, at.row);
	const Field *field = listing->table->cells[at.which];
	if (!field || field->type != VALUE_NUMBER) {
		Str text = field_text(field, &cell->text);
		if (!cell->text.n)
			buf_add(&cell->text, text);
		if (field && str_ends_nocase(field->name, "status") && status_parse(text) == STATUS_FAILED)
			cell->tone = TONE_BAD;
		return;
	}
	const ColumnSurvey *survey = &listing->surveys[at.which];
	Str metric = listing->is_glance ? metric_of(record, field, survey) : STR("");
	cell->value = field_number_or_nan(field);
	if (metric.n && survey->has_fraction)
		add_figure(&cell->text, metric, cell->value, listing->digits);
	else if (metric.n)
		add_figure_as_read(&cell->text, metric, field->json, listing->digits);
	else
		add_table_number(&cell->text, field, listing->digits);
}

static void add_columns(Report *report, const Listing *listing)
{
	const Table *table = listing->table;
	size_t fullest = NOT_FOUND, most_filled = 0; /* of the metrics: it is always shown */
	for (size_t i = 0; i < table->columns.n; i++) {
		const ColumnSurvey *survey = &listing->surveys[i];
		Str name = str(table->columns.at[i].name);
		if (listing->hidden && str_is(name, listing->hidden))
			continue;
		if (survey->role == ROLE_METRIC && survey->filled > most_filled) {
			most_filled = survey->filled;
			fullest = report->columns.n;
		}
		report_add_column(report, (ReportColumn){table->columns.at[i].title.p,
		                                         kind_of(listing, survey, name),
		                                         need_of(table, survey, name), field_cell, i});
	}
	if (fullest != NOT_FOUND && !table->chosen_columns)
		report->columns.at[fullest].need = NEED_UTMOST;
}

void report_listing(Report *report, Listing *listing, ReportGroup like)
{
	Table *table = listing->table;
	Cautions cautions = {0};
	listing->surveys = keep_alloc(table->columns.n * sizeof *listing->surveys);
	for (size_t row = 0; row < table->rows && row < listing->surveyed; row++) {
		cautions_take(&cautions, field_json(record_get(table_record(table, row), "cautions")));
		survey_row(listing->surveys, table);
	}
	report_add_cautions(report, &cautions);
	map_release(&cautions);
	add_columns(report, listing);
	like.source = listing;
	like.is_listing = true;
	for (size_t group = 0; group < table->groups.n; group++) {
		size_t end = table_group_end(table, group, like.first);
		like.count = end - like.first;
		if (listing->is_headed)
			like.heading = *table->groups.at[group] ? table->groups.at[group] : "(none)";
		report_add_group(report, like);
		like.first = end;
	}
}
