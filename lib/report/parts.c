/* profdiff's records among the findings. A part's change is shown as a share of its whole. */
#include <math.h>

#include "report/builders.h"
#include "report/figure.h"
#include "report/remark.h"

Topic topic_of_part(const Record *record)
{
	Str finding = field_bare(record_get(record, "finding"));
	if (str_is(field_bare(record_get(record, "op")), "(total)"))
		return TOPIC_TOTAL;
	if (str_is(finding, "moved"))
		return TOPIC_MOVED;
	if (!finding.n)
		return TOPIC_OTHER_PARTS;
	return str_is(finding, "grew") ? TOPIC_GREW : TOPIC_SHRANK;
}

void describe_part(Buf *remark, const Record *record)
{
	const Field *callers = record_get(record, "callers"), *from = record_get(record, "moved_from");
	Str metric = field_bare(record_get(record, "metric"));
	Record each = {0};
	if (callers && callers->type == VALUE_OBJECT)
		record_rescan(&each, keep(callers->json));
	for (size_t i = 0; i < each.fields.n; i++)
		buf_printf(remark, "%s%s", i ? ", " : "under ", each.fields.at[i].name.p);
	record_release(&each);
	double moved = record_number_or_nan(record, "moved");
	if (moved > 0)
		add_clause(remark,
		           str(keepf("%s moved %s %s", quantity_text(metric, moved), from ? "from" : "to",
		                     field_keep(from ? from : record_get(record, "moved_to")))));
}

/* Each whole's total comes after its parts. */
void relate_parts_to_wholes(Findings *all)
{
	double whole = NAN;
	for (size_t i = all->rows.n; i--;) {
		Finding *row = &all->rows.at[i];
		whole = row->topic == TOPIC_TOTAL ? row->values[BASELINE] : whole;
		row->change_pct = 100 * (row->values[CANDIDATE] - row->values[BASELINE]) / whole;
		row->low_pct *= 100 / whole;
		row->high_pct *= 100 / whole;
	}
}

static bool is_sure(const Finding *row)
{
	return row->low_pct > 0 || row->high_pct < 0;
}

static void add_whole(Buf *line, const Findings *all, size_t first, size_t total)
{
	enum { MOST_NAMED = 5, LONGEST_LINE = 200 };
	const Finding *whole = &all->rows.at[total];
	LabelSet part = labels_of(&all->names, WORDS("name"));
	Str benchmark = label_value(all->names.labels.at, total);
	const char *end = str_find(benchmark, " / (total)");
	buf_add(line, end ? str_between(benchmark.p, end) : STR(""));
	add_clause(line, str(row_name(&all->names, total, varying_labels(&all->names) & ~part)));
	buf_separate(line, ": ");
	buf_printf(line, "%s %s in all", metric_title(label_value(all->metrics, total)),
	           change_text(whole->change_pct));
	if (isnan(whole->low_pct)) {
		buf_puts(line, ", which may be noise");
		return;
	}
	buf_puts(line, is_sure(whole) || whole->change_pct == 0 ? "" : ", within the noise");
	size_t grown = 0, named = 0;
	for (size_t row = first; row < total; row++) {
		if (all->rows.at[row].topic != TOPIC_GREW || grown++ > named || named == MOST_NAMED ||
		    line->n > LONGEST_LINE)
			continue;
		Str name = label_value(all->names.labels.at, row);
		for (const char *joint; (joint = str_find(name, " / "));)
			name = str_between(joint + strlen(" / "), str_end(name));
		buf_printf(line, "%s%.*s", named++ ? ", " : ". Grew: ", STR_ARG(name));
	}
	if (grown > named)
		buf_printf(line, " and %zu more", grown - named);
	buf_puts(line, grown ? "" : ". No part is shown to have grown");
}

void answer_for_parts(Report *report, const Findings *all)
{
	enum { MOST_WHOLES = 10 };
	for (size_t row = 0, first = 0; row < all->rows.n && report->details.n < MOST_WHOLES; row++) {
		if (all->rows.at[row].topic != TOPIC_TOTAL)
			continue;
		Buf line = {0};
		add_whole(first ? &line : &report->headline, all, first, row);
		if (first)
			PUSH(report->details, buf_keep(&line));
		first = row + 1;
	}
}
