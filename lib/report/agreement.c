/* The report on the records of joincorr --stats: a row for each, the worst first. */
#include <math.h>

#include "base/number.h"
#include "io/quote.h"
#include "report/builders.h"
#include "report/figure.h"

typedef struct {
	const char *texts[3];
	double regret_pct;
} WrongChoice;

static const Words choice_fields = WORDS("workload", "chosen", "best");

static const struct {
	const char *title, *field, *unit;
	Need need;
} figures[] = {
    {"Error factor", "error_factor", "×", NEED_UTMOST},
    {"MAPE", "mape_pct", "%", NEED_HIGH},
    {"Rows", "n", "", NEED_HIGH},
    {"Right choices", "right_choices", "", NEED_UTMOST},
    {"Of", "choices", "", NEED_UTMOST},
    {"Mean loss", "regret_pct", "%", NEED_HIGH},
    {"Worst row", "worst_factor", "×", NEED_MIDDLE},
    {"Within 10%", "within_10_pct", "%", NEED_LOW},
    {"Aggregate error", "aggregate_error_pct", "%", NEED_LOW},
    {"Correlation", "pearson_raw", "", NEED_SLIGHT},
};

static const Record *record_at(CellPlace at)
{
	return table_record((Table *)at.source, at.row);
}

static size_t count_in(const Record *record, const char *field)
{
	return field_count(record, record_get(record, field));
}

static void set_figure(ReportCell *cell, double value, const char *unit)
{
	cell->value = value;
	if (isnan(value))
		return;
	if (strcmp(unit, "×") == 0) {
		add_ratio(&cell->text, value);
		return;
	}
	number_format_rounded(&cell->text, value, *unit || value != floor(value) ? GLANCE_DIGITS : 17);
	buf_puts(&cell->text, unit);
}

static void figure_cell(ReportCell *cell, CellPlace at)
{
	set_figure(cell, record_number_or_nan(record_at(at), figures[at.which].field),
	           figures[at.which].unit);
}

static void interval_cell(ReportCell *cell, CellPlace at)
{
	double low = record_number_or_nan(record_at(at), "error_factor_low"),
	       high = record_number_or_nan(record_at(at), "error_factor_high");
	if (!isnan(low) && !isnan(high))
		buf_printf(&cell->text, "%s to %s", ratio_text(low), ratio_text(high));
}

static void add_losses(Buf *out, const Record *record)
{
	size_t failed = count_in(record, "failed_candidate"), others = 0;
	for (Words field = WORDS("baseline_only", "candidate_only", "excluded"); *field; field++)
		others += count_in(record, *field);
	size_t counts[] = {failed, count_in(record, "invalid_candidate"),
	                   others > failed ? others - failed : 0};
	Words what = WORDS("failed", "at 0 on one side", "left out");
	for (size_t i = 0, start = out->n; i < COUNT(counts); i++)
		if (counts[i])
			buf_printf(out, "%s%zu %s", out->n > start ? ", " : "", counts[i], what[i]);
}

static bool has_failures(const Record *record)
{
	return count_in(record, "failed_candidate") || count_in(record, "invalid_candidate");
}

static void remark_cell(ReportCell *cell, CellPlace at)
{
	enum { MOST_NAMED = 3 };
	add_losses(&cell->text, record_at(at));
	const Field *broken = record_get(record_at(at), "broken_rows");
	Str rows = broken && broken->type == VALUE_ARRAY ? broken->json : STR("[]"), row;
	for (size_t i = 0; i < MOST_NAMED && array_next(&rows, &row); i++) {
		buf_puts(&cell->text, i ? "; " : ". Broken: ");
		unescape_json(&cell->text, json_bare(row));
	}
	cell->tone = has_failures(record_at(at)) ? TONE_BAD : TONE_DOUBTFUL;
}

static void write_headline(Report *report, const Record *record, const char *subject,
                           const char *const sides[SIDES])
{
	Buf line = {0}, losses = {0};
	add_agreement(&line, sides, subject,
	              (Agreement){.n = count_in(record, "n"),
	                          .error_factor = record_number_or_nan(record, "error_factor"),
	                          .mape_pct = record_number_or_nan(record, "mape_pct")});
	add_losses(&losses, record);
	if (losses.n)
		buf_printf(&line, ". %s", buf_str(&losses).p);
	if (count_in(record, "choices"))
		buf_printf(&line, ". Wrong in %zu of %zu choices",
		           count_in(record, "choices") - count_in(record, "right_choices"),
		           count_in(record, "choices"));
	buf_puts(&report->headline, capitalised(buf_keep(&line)));
	buf_release(&losses);
}

typedef VEC(WrongChoice) WrongChoices;

static WrongChoices wrong_choices_in(const Record *record)
{
	WrongChoices wrong = {0};
	const Field *list = record_get(record, "wrong_choices");
	Str items = list && list->type == VALUE_ARRAY ? list->json : STR("[]");
	Record choice = {0};
	for (Str item; array_next(&items, &item) && str_starts(item, "{");) {
		record_rescan(&choice, keep(item));
		PUSH(wrong, (WrongChoice){.regret_pct = record_number_or_nan(&choice, "regret_pct")});
		for (size_t i = 0; choice_fields[i]; i++)
			LAST(wrong).texts[i] = field_keep(record_get(&choice, choice_fields[i]));
	}
	record_release(&choice);
	return wrong;
}

static void choice_cell(ReportCell *cell, CellPlace at)
{
	buf_puts(&cell->text, ((const WrongChoice *)at.source)[at.row].texts[at.which]);
}

static void regret_cell(ReportCell *cell, CellPlace at)
{
	set_figure(cell, ((const WrongChoice *)at.source)[at.row].regret_pct, "%");
}

static int by_regret(const void *left, const void *right)
{
	double a = ((const WrongChoice *)left)->regret_pct,
	       b = ((const WrongChoice *)right)->regret_pct;
	return (a < b) - (a > b);
}

static void report_choices(Report *report, WrongChoices wrong, const char *chooser)
{
	static const ReportColumn columns[] = {
	    {"Workload", COLUMN_NAME, NEED_UTMOST, choice_cell, 0},
	    {"Loss", COLUMN_ANSWER, NEED_UTMOST, regret_cell, 0},
	    {"Chosen", COLUMN_TEXT, NEED_UTMOST, choice_cell, 1},
	    {"Best", COLUMN_TEXT, NEED_UTMOST, choice_cell, 2},
	};
	if (!wrong.n)
		return;
	qsort(wrong.at, wrong.n, sizeof *wrong.at, by_regret);
	size_t bytes = wrong.n * sizeof *wrong.at;
	for (size_t i = 0; i < COUNT(columns) && report->groups.n == 1; i++)
		report_add_column(report, columns[i]);
	report_add_group(
	    report, (ReportGroup){.heading = keepf("Wrong choices%s%s", *chooser ? ": " : "", chooser),
	                          .tone = TONE_BAD,
	                          .source = memcpy(keep_alloc(bytes), wrong.at, bytes),
	                          .count = wrong.n});
	free(wrong.at);
}

void report_agreement(Report *report, Table *table, RowNames *names, const char *const sides[SIDES])
{
	size_t *order = keep_alloc(table->rows * sizeof *order);
	double *calm = xcalloc(table->rows, sizeof *calm);
	Cautions cautions = {0};
	for (size_t row = 0; row < table->rows; row++) {
		const Record *record = table_record(table, row);
		row_names_add(names, record, NULL, STR(""));
		cautions_take(&cautions, field_json(record_get(record, "cautions")));
		order[row] = row;
		calm[row] = has_failures(record) ? -INFINITY
		                                 : -fmax(record_number_or_nan(record, "error_factor"), 0);
	}
	sort_sequence(order, calm, table->rows);
	const char *subject = row_name_whole(names, order[0]);
	write_headline(report, table_record(table, order[0]),
	               table->rows > 1 ? keepf("%s; the worst of %zu", subject, table->rows) : subject,
	               sides);
	report_add_cautions(report, &cautions);
	report_add_name_columns(report, names, 0, "name");
	for (size_t i = 0; i < COUNT(figures); i++) {
		report_add_column(report,
		                  (ReportColumn){figures[i].title, i ? COLUMN_NUMBER : COLUMN_ANSWER,
		                                 figures[i].need, figure_cell, i});
		if (!i)
			report_add_column(report, (ReportColumn){"95% interval", COLUMN_NUMBER, NEED_MIDDLE,
			                                         interval_cell, 0});
	}
	report_add_column(report, (ReportColumn){"Remark", COLUMN_REMARK, NEED_UTMOST, remark_cell, 0});
	report_add_group(
	    report,
	    (ReportGroup){.source = table, .count = table->rows, .rows = order, .names = names});
	for (size_t i = 0; i < table->rows; i++)
		report_choices(report, wrong_choices_in(table_record(table, order[i])),
		               row_name(names, order[i], varying_labels(names)));
	map_release(&cautions);
	free(calm);
}
