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
typedef struct {
	Map seen;
	Buf key;
	NameList failed;
	bool suite_fails;
} Benchmarks;

static void benchmarks_add(Benchmarks *benchmarks, const Findings *all, size_t row, LabelSet labels)
{
	bool fails = topic_meaning(all->rows.at[row].topic)->fails;
	benchmarks->key.n = 0;
	add_row_key(&benchmarks->key, &all->names, row, labels);
	if (all->rows.at[row].is_suite)
		benchmarks->suite_fails |= fails;
	else if (map_add(&benchmarks->seen, buf_str(&benchmarks->key)) && fails)
		list_add(&benchmarks->failed, all, row, labels);
}

/* "the whole suite, and 2 of 30 benchmarks: a, b". */
static void benchmarks_finish(Benchmarks *benchmarks, bool says_total, Buf *out)
{
	size_t failed = benchmarks->failed.count, total = says_total ? benchmarks->seen.keys.n : failed;
	if (benchmarks->suite_fails)
		buf_puts(out, failed ? "the whole suite, and " : "the whole suite");
	if (failed && says_total)
		buf_printf(out, "%zu of ", failed);
	if (failed)
		buf_printf(out, "%zu benchmark%s", total, plural(total));
	list_finish(&benchmarks->failed, out);
	buf_release(&benchmarks->key);
	map_release(&benchmarks->seen);
}

static LabelSet benchmark_labels(const Findings *all)
{
	return telling_labels(all, labels_of(&all->names, all->names.more) |
	                               labels_of(&all->names, WORDS("metric")));
}

static void add_failed_benchmarks(Buf *out, const Findings *all)
{
	LabelSet labels = benchmark_labels(all);
	Benchmarks benchmarks = {0};
	for (size_t i = 0; i < all->order.n; i++)
		benchmarks_add(&benchmarks, all, all->order.at[i], labels);
	benchmarks_finish(&benchmarks, true, out);
}

/* A line for each commit at which a failing step lies, the newest first. */
static void add_alarms(Report *report, const Findings *all)
{
	LabelSet labels = benchmark_labels(all),
	         place = labels_of(&all->names, WORDS("commit", "date"));
	Sizes rows = {0};
	double *ages = xcalloc(all->rows.n, sizeof *ages);
	for (const size_t *row = all->order.at; row < END(all->order); row++)
		if ((ages[*row] = all->rows.at[*row].step_age) > 0)
			PUSH(rows, *row);
	sort_sequence(rows.at, ages, rows.n);
	Map commits = {0};
	VEC(Benchmarks) failed = {0};
	Sizes firsts = {0};
	for (const size_t *row = rows.at; row < END(rows); row++) {
		size_t commit = map_intern(&commits, str(row_name(&all->names, *row, place)));
		if (commit >= failed.n) {
			PUSH(failed, (Benchmarks){0});
			PUSH(firsts, *row);
		}
		benchmarks_add(&failed.at[commit], all, *row, labels);
	}
	for (size_t i = 0; i < failed.n; i++) {
		size_t ago = all->rows.at[firsts.at[i]].step_age - 1;
		Buf line = {0};
		buf_printf(&line, "%s %s (%s): ", ago ? "Since" : "New at", commits.keys.at[i].p,
		           ago ? keepf("%zu commit%s ago", ago, plural(ago)) : "the newest");
		benchmarks_finish(&failed.at[i], false, &line);
		const char *text = buf_keep(&line);
		if (i < MOST_SERIES && commits.keys.at[i].n && all->rows.n > 1)
			PUSH(report->details, text);
	}
	map_release(&commits);
	free(firsts.at);
	free(failed.at);
	free(ages);
	free(rows.at);
}

static void add_accepts(Report *report, const Map *accepts)
{
	enum { MOST_LINES = 20 };
	if (!accepts->keys.n)
		return;
	report->snippet_title = "If a change is meant, add its line to the file of --known";
	PUSH(report->snippet, "accept:");
	for (size_t i = 0; i < accepts->keys.n && i < MOST_LINES; i++)
		PUSH(report->snippet, keepf("  %s", accepts->keys.at[i].p));
	if (accepts->keys.n > MOST_LINES)
		PUSH(report->snippet, keepf("  # and %zu more; {commit: HASH} accepts all of one commit",
		                            accepts->keys.n - MOST_LINES));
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
		add_alarms(report, all);
		PUSH(report->details, keepf("Comparisons: %s", buf_keep(&counts)));
		add_accepts(report, &all->accepts);
		return;
	}
	buf_puts(&report->headline, buf_keep(&counts));
	if (all->counts[TOPIC_UNJUDGED]) {
		report->tone = TONE_DOUBTFUL;
	} else if (gate_passes(&all->gate)) {
		report->answer = "PASS";
		report->tone = TONE_GOOD;
		if (all->stall_one_in > 0)
			PUSH(report->details,
			     keepf("A stall rarer than 1 sample in %.0f could have been missed",
			           all->stall_one_in));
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
	if (!agreement.n || !isfinite(agreement.mape_pct))
		return "no error factor";
	Buf text = {0};
	if (isfinite(agreement.error_factor))
		buf_printf(&text, "error factor %s, ", ratio_text(agreement.error_factor));
	buf_puts(&text, "MAPE ");
	number_format_rounded(&text, agreement.mape_pct, GLANCE_DIGITS);
	buf_char(&text, '%');
	return buf_keep(&text);
}

void add_agreement(Buf *out, const char *const sides[SIDES], const char *subject,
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

/* Those of a series that count in none of its figures, and that have failed or not. */
static void add_rows_left(Buf *line, const Findings *all, size_t series, LabelSet labels,
                          bool failed)
{
	NameList left = {0};
	for (size_t row = all->series.at[series].first; row < all->rows.n; row++) {
		const Finding *one = &all->rows.at[row];
		if (one->series == series && one->no_ratio && !one->is_zero && one->failed == failed)
			list_add(&left, all, row, labels);
	}
	if (left.count)
		buf_printf(line, ". %zu %s", left.count, failed ? "failed" : "left out");
	list_finish(&left, line);
}

static void answer_for_correlation(Report *report, const Findings *all)
{
	LabelSet labels = telling_labels(all, all->series_labels);
	for (size_t number = 0; number < all->series.n && number < MOST_SERIES; number++) {
		const FindingSeries *series = &all->series.at[number];
		Buf line = {0};
		add_agreement(&line, all->sides, row_name(&all->names, series->first, all->series_labels),
		              series->agreement);
		if (series->agreement.error_factor > 1) {
			size_t row = series->agreement.furthest;
			const char *name = row_name(&all->names, row, labels);
			buf_printf(&line, ". Furthest off: %s%s%s", name, *name ? ", at " : "",
			           series->agreement.zeros ? "0"
			                                   : ratio_text(finding_ratio(&all->rows.at[row])));
		}
		add_rows_left(&line, all, number, labels, true);
		add_rows_left(&line, all, number, labels, false);
		end_line(report, &line);
	}
	if (all->series.n > MOST_SERIES)
		PUSH(report->details,
		     keepf("And %zu more; joincorr --stats has them all", all->series.n - MOST_SERIES));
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
	else if (all->counts[TOPIC_TOTAL])
		answer_for_parts(report, all);
	else if (all->is_correlation)
		answer_for_correlation(report, all);
	else
		answer_for_changes(report, all);
	add_setup_caution(report, &all->setups);
	report_add_cautions(report, &all->cautions);
}
