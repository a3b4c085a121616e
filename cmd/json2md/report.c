/* Judged records as a report for a pull request: the verdict, then what matters most. */
#include <math.h>

#include "base/number.h"
#include "page.h"
#include "records/comparison.h"
#include "stats/sort.h"

enum { BAR_LENGTH = 10 };

typedef enum {
	REGRESSED,
	MISSING,
	INCONCLUSIVE,
	IMPROVED,
	NEW,
	EXCUSED,
	UNCHANGED,
	PART_COUNT
} Part;

static const struct {
	const char *verdict, *heading, *counted_as;
} parts[PART_COUNT] = {
    {"regression", "Regressions", "regressed"},
    {"missing", "Missing", "missing"},
    {"inconclusive", "Inconclusive", "inconclusive"},
    {"improved", "Improvements", "improved"},
    {"new", "New", "new"},
    {"", "Excused", "excused"},
    {"pass", "Unchanged", "unchanged"},
};

typedef struct {
	VEC(TableMark) rows;
	Doubles order; /* lower comes first */
} PartRows;

typedef struct {
	PartRows parts[PART_COUNT];
	size_t compared;
	double largest_change;
	bool has_interval;
	const char *p_field;
} Survey;

static Part part_of(const Record *record)
{
	if (field_is_true(record_get(record, "excused")))
		return EXCUSED;
	const Field *verdict = record_get(record, "verdict");
	for (Part part = REGRESSED; part < PART_COUNT; part++)
		if (part != EXCUSED && str_is(field_bare(verdict), parts[part].verdict))
			return part;
	die("a record has the verdict %.*s, which is not one of benchgate's; pass --plain for a plain "
	    "table",
	    STR_ARG(str_excerpt(field_json(verdict))));
}

static Survey survey_rows(Table *table)
{
	/* A full bar is at least 10%, so that a small change looks small. */
	Survey survey = {.largest_change = 10, .has_interval = feed_saw(&table->feed, "ci_high_pct")};
	survey.p_field = feed_saw(&table->feed, "p_adj") ? "p_adj"
	                 : feed_saw(&table->feed, "p")   ? "p"
	                                                 : NULL;
	for (TableMark mark = table_mark(table); table_next(table); mark = table_mark(table)) {
		const Record *record = &table->record;
		Part part = part_of(record);
		double size = fabs(record_number_or_nan(record, "change_pct"));
		bool failed = status_is_lost(field_bare(record_get(record, "baseline_status")),
		                             field_bare(record_get(record, "candidate_status")));
		PUSH(survey.parts[part].rows, mark);
		PUSH(survey.parts[part].order, part == UNCHANGED       ? 0
		                               : failed || isnan(size) ? -INFINITY
		                                                       : -size);
		survey.compared += part != EXCUSED &&
		                   (!isnan(size) || (!isnan(record_number_or_nan(record, "baseline")) &&
		                                     !isnan(record_number_or_nan(record, "candidate"))));
		survey.largest_change = fmax(survey.largest_change, size);
	}
	return survey;
}

static void add_verdict(Buf *out, const Survey *survey)
{
	bool failed = false;
	Buf counts = {0};
	for (Part part = REGRESSED; part < PART_COUNT; part++) {
		size_t count = survey->parts[part].rows.n;
		if (!count)
			continue;
		failed |= part <= INCONCLUSIVE;
		buf_separate(&counts, ", ");
		if (part == REGRESSED)
			buf_printf(&counts, "%zu regression%s", count, plural(count));
		else
			buf_printf(&counts, "%zu %s", count, parts[part].counted_as);
	}
	buf_printf(out, "%s**%s**: %s.\n", out->n ? "\n" : "",
	           failed             ? "FAIL"
	           : survey->compared ? "PASS"
	                              : "NOTHING COMPARED",
	           buf_str(&counts).p);
	buf_release(&counts);
}

static bool has_bar(Part part)
{
	return part == REGRESSED || part == INCONCLUSIVE || part == IMPROVED;
}

static Section *open_part(Page *page, const Survey *survey, Part part)
{
	static const char *const titles[] = {"Name", "Metric", "Baseline", "Candidate", "Change"};
	const char *before =
	    part == UNCHANGED
	        ? keepf("<details>\n<summary>%zu unchanged</summary>\n\n", survey->parts[part].rows.n)
	        : keepf("### %s\n\n", parts[part].heading);
	Section *section = page_add_section(page, before, part == UNCHANGED ? "\n</details>\n" : "",
	                                    parts[part].counted_as);
	for (size_t i = 0; i < COUNT(titles); i++)
		section_add_column(section, str(titles[i]));
	if (has_bar(part))
		section_add_column(section, STR(""));
	if (survey->has_interval)
		section_add_column(section, STR("95% interval"));
	if (survey->p_field)
		section_add_column(section,
		                   strcmp(survey->p_field, "p") == 0 ? STR("p") : STR("Corrected p"));
	if (part != UNCHANGED)
		section_add_column(section, STR("Reason"));
	return section;
}

static void add_name(Page *page, const Record *record)
{
	Buf name = {0};
	if (record_get(record, "geomean"))
		buf_printf(&name, "geomean of %.*s ", STR_ARG(field_bare(record_get(record, "n"))));
	describe_identity(&name, record);
	add_escaped(&page->cell, str_trim(buf_str(&name)));
	buf_release(&name);
}

static void add_bar(Buf *out, double change, double largest)
{
	size_t length = fabs(change) > 0 ? (size_t)ceil(fabs(change) / largest * BAR_LENGTH) : 0;
	while (length--)
		buf_puts(out, "█");
}

static void add_interval(Buf *out, double low, double high)
{
	if (isnan(low) || isnan(high))
		return;
	number_format_change(out, low);
	buf_puts(out, " to ");
	number_format_change(out, high);
}

static void add_row(Page *page, Section *section, const Survey *survey, Part part,
                    const Record *record)
{
	static const char *const fields[] = {"metric", "baseline", "candidate", "change_pct"};
	add_name(page, record);
	section_add_cell(page, section, true);
	for (size_t i = 0; i < COUNT(fields); i++)
		section_add_field(page, section, record_get(record, fields[i]));
	if (has_bar(part)) {
		add_bar(&page->cell, record_number_or_nan(record, "change_pct"), survey->largest_change);
		section_add_cell(page, section, true);
	}
	if (survey->has_interval) {
		add_interval(&page->cell, record_number_or_nan(record, "ci_low_pct"),
		             record_number_or_nan(record, "ci_high_pct"));
		section_add_cell(page, section, false);
	}
	if (survey->p_field)
		section_add_field(page, section, record_get(record, survey->p_field));
	if (part != UNCHANGED)
		section_add_field(page, section, record_get(record, "reason"));
}

void build_report(Page *page, Table *table)
{
	Survey survey = survey_rows(table);
	add_verdict(&page->lead, &survey);
	for (Part part = REGRESSED; part < PART_COUNT; part++) {
		PartRows *rows = &survey.parts[part];
		Section *section = open_part(page, &survey, part);
		Ranked *order = sorted_with_places(rows->order.at, rows->order.n);
		for (size_t i = 0; i < rows->rows.n; i++) {
			table_return(table, rows->rows.at[order[i].index]);
			table_next(table);
			add_row(page, section, &survey, part, &table->record);
		}
		free(order);
		free(rows->rows.at);
		free(rows->order.at);
	}
}
