/* What a report on comparisons opens with. */
#include <math.h>

#include "base/number.h"
#include "report/builders.h"
#include "report/figure.h"

enum { MOST_NAMED = 5, LONGEST_LIST = 160, MOST_SERIES = 10, MOST_SETUPS = 3 };

/* Names, as far as they are few and short, and a count of them all. */
typedef struct {
	Buf text;
	size_t count, named;
} NameList;

static void list_add(NameList *list, const Findings *all, size_t row, LabelSet labels)
{
	if (list->count++ > list->named || list->named == MOST_NAMED)
		return;
	const char *name = row_name(&all->names, row, labels);
	if (!*name || list->text.n + strlen(name) > LONGEST_LIST)
		return;
	buf_separate(&list->text, strchr(name, ',') ? "; " : ", ");
	buf_puts(&list->text, name);
	list->named++;
}

/* ": a, b and 3 more", or nothing if none was named. */
static void list_finish(NameList *list, Buf *out)
{
	if (list->named)
		buf_printf(out, ": %s", buf_str(&list->text).p);
	if (list->named && list->named < list->count)
		buf_printf(out, " and %zu more", list->count - list->named);
	buf_release(&list->text);
}

/* The name, and what else tells rows apart but for `except`. Failing that, the arm. */
static LabelSet telling_labels(const Findings *all, LabelSet except)
{
	const RowNames *names = &all->names;
	LabelSet labels = varying_labels(names) & ~except;
	if (names->labels.at[0].filled)
		labels |= labels_of(names, WORDS("name"));
	return labels ? labels : labels_of(names, WORDS("arm")) & ~except;
}

/* A benchmark is counted once, whatever its metrics and however many steps it has. */
static void add_failed_benchmarks(Buf *out, const Findings *all)
{
	LabelSet labels = telling_labels(all, labels_of(&all->names, all->names.more) |
	                                          labels_of(&all->names, WORDS("metric")));
	Map benchmarks = {0};
	Buf key = {0};
	NameList failed = {0};
	for (size_t i = 0; i < all->order.n; i++) {
		size_t row = all->order.at[i];
		key.n = 0;
		add_row_key(&key, &all->names, row, labels);
		if (map_add(&benchmarks, buf_str(&key)) && topic_meaning(all->rows.at[row].topic)->fails)
			list_add(&failed, all, row, labels);
	}
	buf_printf(out, "%zu of %zu benchmark%s", failed.count, benchmarks.keys.n,
	           plural(benchmarks.keys.n));
	list_finish(&failed, out);
	buf_release(&key);
	map_release(&benchmarks);
}

static void answer_for_gate(Report *report, const Findings *all)
{
	Buf counts = {0};
	bool fails = false;
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
		size_t count = all->counts[topic];
		if (!count)
			continue;
		fails |= topic_meaning(topic)->fails;
		buf_separate(&counts, ", ");
		buf_printf(&counts, "%zu %s", count, topic_counted_as(topic, count));
	}
	report->tone = TONE_BAD;
	if (fails) {
		report->answer = "FAIL";
		add_failed_benchmarks(&report->headline, all);
		PUSH(report->details, keepf("Comparisons: %s", buf_keep(&counts)));
		return;
	}
	buf_puts(&report->headline, buf_keep(&counts));
	if (all->counts[TOPIC_UNJUDGED]) {
		report->tone = TONE_DOUBTFUL;
	} else if (gate_passes(&all->gate)) {
		report->answer = "PASS";
		report->tone = TONE_GOOD;
	} else {
		report->answer = "NOTHING COMPARED";
	}
}

static void answer_for_changes(Report *report, const Findings *all)
{
	size_t n = all->rows.n, row = all->order.at[0];
	const Finding *worst = &all->rows.at[row];
	const char *name = row_name_own(&all->names, row);
	buf_printf(&report->headline, "%zu comparison%s", n, plural(n));
	if (!worst->failed && isnan(worst->change_pct))
		return;
	const char *rank = worst->better ? ", the worst" : ", the largest";
	buf_printf(&report->headline, "%s: %s%s%s", n > 1 ? rank : "", name, *name ? ", " : "",
	           worst->failed ? "failed" : change_text(worst->change_pct));
}

const char *agreement_text(Agreement agreement)
{
	if (!agreement.n || !isfinite(agreement.error_factor) || !isfinite(agreement.mape_pct))
		return "no error factor";
	Buf text = {0};
	buf_printf(&text, "error factor %s, MAPE ", ratio_text(agreement.error_factor));
	number_format_rounded(&text, agreement.mape_pct, GLANCE_DIGITS);
	buf_char(&text, '%');
	return buf_keep(&text);
}

/* "Simulated against measured (cycles): error factor 1.25×, MAPE 21.3%, over 4 rows". */
static void add_agreement(Buf *out, const char *const sides[SIDES], const char *subject,
                          Agreement agreement)
{
	buf_printf(out, "%s against %s", sides[CANDIDATE], sides[BASELINE]);
	if (*subject)
		buf_printf(out, " (%s)", subject);
	buf_printf(out, ": %s, over %zu row%s", agreement_text(agreement), agreement.n,
	           plural(agreement.n));
}

/* Takes the line. The first is the headline. */
static void end_line(Report *report, Buf *line)
{
	const char *text = capitalised(buf_keep(line));
	if (report->headline.n)
		PUSH(report->details, text);
	else
		buf_puts(&report->headline, text);
}

static void note_other_series(Report *report, size_t count)
{
	if (count > MOST_SERIES)
		PUSH(report->details,
		     keepf("And %zu more; joincorr --stats has them all", count - MOST_SERIES));
}

static void answer_for_correlation(Report *report, const Findings *all)
{
	LabelSet labels = telling_labels(all, all->series_labels);
	for (size_t number = 0; number < all->series.n && number < MOST_SERIES; number++) {
		const FindingSeries *series = &all->series.at[number];
		Buf line = {0};
		add_agreement(&line, all->sides, row_name(&all->names, series->first, all->series_labels),
		              series->agreement);
		if (series->agreement.n) {
			size_t row = series->agreement.furthest;
			const char *name = row_name(&all->names, row, labels);
			buf_printf(&line, ". Furthest off: %s%s%s", name, *name ? ", at " : "",
			           ratio_text(finding_ratio(&all->rows.at[row])));
		}
		NameList left_out = {0};
		for (size_t row = series->first; row < all->rows.n; row++)
			if (all->rows.at[row].series == number && all->rows.at[row].no_ratio)
				list_add(&left_out, all, row, labels);
		if (left_out.count)
			buf_printf(&line, ". %zu left out", left_out.count);
		list_finish(&left_out, &line);
		end_line(report, &line);
	}
	note_other_series(report, all->series.n);
}

void report_agreement(Report *report, Table *table, const char *const sides[SIDES])
{
	for (size_t row = 0; row < table->rows && row < MOST_SERIES; row++) {
		const Record *record = table_record(table, row);
		RowNames names = {0};
		Buf line = {0};
		row_names_add(&names, record, NULL, STR(""));
		add_agreement(&line, sides, row_name_whole(&names, 0),
		              (Agreement){.n = field_count(record, record_get(record, "n")),
		                          .error_factor = record_number_or_nan(record, "error_factor"),
		                          .mape_pct = record_number_or_nan(record, "mape_pct")});
		size_t left_out = 0;
		for (Words field = WORDS("baseline_only", "candidate_only", "excluded"); *field; field++)
			left_out += field_count(record, record_get(record, *field));
		if (left_out)
			buf_printf(&line, ". %zu left out", left_out);
		end_line(report, &line);
		row_names_release(&names);
	}
	note_other_series(report, table->rows);
}

static void add_setup_caution(Report *report, const Map *setups)
{
	Buf text = {0};
	for (size_t i = 0; i < setups->keys.n && i < MOST_SETUPS; i++)
		buf_printf(&text, "%s%s",
		           i ? "; " : "the two sides were not measured alike: ", setups->keys.at[i].p);
	if (setups->keys.n > MOST_SETUPS)
		buf_printf(&text, "; and %zu more", setups->keys.n - MOST_SETUPS);
	if (text.n)
		PUSH(report->cautions, buf_keep(&text));
}

void report_answer(Report *report, const Findings *all)
{
	if (all->gate.judged)
		answer_for_gate(report, all);
	else if (all->is_correlation)
		answer_for_correlation(report, all);
	else
		answer_for_changes(report, all);
	add_setup_caution(report, &all->setups);
	report_add_cautions(report, &all->cautions);
}
