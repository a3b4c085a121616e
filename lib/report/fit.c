/* The table of simfit's parameters. */
#include <math.h>

#include "base/number.h"
#include "report/builders.h"
#include "report/figure.h"

static const Words fields = WORDS("name", "value", "ci_low", "ci_high", "note");
enum { NAME, VALUE, LOW, HIGH, NOTE };

static const Field *field_at(CellPlace at, size_t which)
{
	return record_get(table_record((Table *)at.source, at.row), fields[which]);
}

static void text_cell(ReportCell *cell, CellPlace at)
{
	cell->tone = at.which == NOTE ? TONE_DOUBTFUL : TONE_PLAIN;
	buf_puts(&cell->text, field_keep(field_at(at, at.which)));
}

static void value_cell(ReportCell *cell, CellPlace at)
{
	cell->value = field_number_or_nan(field_at(at, VALUE));
	if (isnan(cell->value))
		buf_puts(&cell->text, field_keep(field_at(at, VALUE)));
	else
		add_figure_as_read(&cell->text, STR(""), field_bare(field_at(at, VALUE)), USUAL_DIGITS);
}

static void interval_cell(ReportCell *cell, CellPlace at)
{
	double low = field_number_or_nan(field_at(at, LOW));
	double high = field_number_or_nan(field_at(at, HIGH));
	if (!isnan(low) && !isnan(high))
		buf_printf(&cell->text, "%s to %s", quantity_text(STR(""), low),
		           quantity_text(STR(""), high));
}

static const ReportColumn columns[] = {
    {"Parameter", COLUMN_NAME, NEED_UTMOST, text_cell, NAME},
    {"Value", COLUMN_ANSWER, NEED_UTMOST, value_cell, 0},
    {"95% interval", COLUMN_NUMBER, NEED_HIGH, interval_cell, 0},
    {"Remark", COLUMN_REMARK, NEED_UTMOST, text_cell, NOTE},
};

static const char *outcome_of_fit(const Record *record)
{
	static const struct {
		const char *field, *before, *after;
	} clauses[] = {
	    {"start_error_factor", "", " at the start"},
	    {"error_factor", "", " fitted"},
	    {"holdout_error_factor", "", " held out"},
	    {"runs", "in ", " passes"},
	};
	Buf out = {0};
	for (size_t i = 0; i < COUNT(clauses); i++) {
		double value = record_number_or_nan(record, clauses[i].field);
		if (isnan(value))
			continue;
		buf_printf(&out, "%s%s", out.n ? ", " : "Error factor: ", clauses[i].before);
		number_format_rounded(&out, value, USUAL_DIGITS);
		buf_puts(&out, clauses[i].after);
	}
	return buf_keep(&out);
}

/* NULL for a fit of one metric. */
static const char *outcome_by_metric(const Record *record)
{
	const Field *factors = record_get(record, "error_factors");
	Record each = {0};
	Buf out = {0};
	if (factors && factors->type == VALUE_OBJECT)
		record_rescan(&each, keep(factors->json));
	for (size_t i = 0; each.fields.n > 1 && i < each.fields.n; i++)
		buf_printf(&out, "%s%s %s", i ? ", " : "By metric: ", each.fields.at[i].name.p,
		           ratio_text(field_number_or_nan(&each.fields.at[i])));
	record_release(&each);
	return out.n ? buf_keep(&out) : NULL;
}

void report_fit(Report *report, Table *table)
{
	Cautions cautions = {0};
	/* There is one outcome and at most one warning, unless the input has several fits. */
	for (table_rewind(table); table_next(table);) {
		const char *outcome = outcome_of_fit(&table->record);
		const char *warning = field_keep(record_get(&table->record, "warning"));
		if (!report->headline.n)
			buf_puts(&report->headline, outcome);
		if (!str_is(buf_str(&report->headline), outcome) && !is_listed(report->details, outcome))
			PUSH(report->details, outcome);
		const char *by_metric = outcome_by_metric(&table->record);
		if (by_metric && !is_listed(report->details, by_metric))
			PUSH(report->details, by_metric);
		cautions_take(&cautions, field_json(record_get(&table->record, "cautions")));
		if (*warning && !is_listed(report->cautions, warning))
			PUSH(report->cautions, warning);
	}
	report_add_cautions(report, &cautions);
	map_release(&cautions);
	for (size_t i = 0; i < COUNT(columns); i++)
		report_add_column(report, columns[i]);
	report_add_group(report, (ReportGroup){.source = table, .count = table->rows});
}
