/* Each arm's mean, spread, range and histogram, best first. */
#include <math.h>

#include "arms.h"
#include "base/number.h"
#include "comparison/comparison.h"
#include "report/figure.h"
#include "stats/sort.h"
#include "stats/summary.h"
#include "units/display.h"
#include "views.h"

enum { BINS = 10, SPREAD_DIGITS = 2, MOST_SIDE_METRICS = 8 };
/* Below this, two decimals would leave a ratio one digit or none. */
static const double least_plain_ratio = 0.1;

/* An arm's place in the ranking by one metric. */
typedef struct {
	size_t arm, group;
	Measured measured;
	double mean;
	bool is_whole; /* its mean is a measurement, and none of its samples failed */
	double cost;   /* lower ranks first */
} ArmPlace;

typedef struct {
	const Arms *arms;
	size_t metric;
	Sizes side_metrics; /* whose means are shown if there is room */
	TextGrid grid;
} Ranking;

static int compare_standings(const void *left, const void *right)
{
	const ArmPlace *a = left, *b = right;
	if (a->group != b->group)
		return a->group < b->group ? -1 : 1;
	if (a->is_whole != b->is_whole)
		return a->is_whole ? -1 : 1;
	if (a->is_whole && a->cost != b->cost)
		return a->cost < b->cost ? -1 : 1;
	return a->arm < b->arm ? -1 : 1;
}

static bool has_best(Better better)
{
	return better == BETTER_LOWER || better == BETTER_HIGHER;
}

static double mean_or_nan(Doubles values)
{
	return values.n ? mean_of(values.at, values.n) : NAN;
}

static ArmPlace *rank(const Arms *arms, size_t metric)
{
	const ArmMetric *ranked = &arms->metrics.at[metric];
	ArmPlace *standings = xcalloc(arms->arms.n, sizeof *standings);
	for (size_t i = 0; i < arms->arms.n; i++) {
		Measured measured = arm_measured(arms, i, metric);
		double mean = mean_or_nan(measured.values);
		/* One sample of 0 may be a coarse timer, but a whole time of 0 beats nothing. */
		bool is_whole = isfinite(mean) && is_measurement(ranked->range, mean, INFINITY) &&
		                !measured.impossible && !arms->arms.at[i].subject->failed &&
		                !arms->arms.at[i].subject->unclear;
		standings[i] = (ArmPlace){i, arms->arms.at[i].group, measured, mean, is_whole, 0};
		if (has_best(ranked->better))
			standings[i].cost = ranked->better == BETTER_HIGHER ? -mean : mean;
	}
	qsort(standings, arms->arms.n, sizeof *standings, compare_standings);
	return standings;
}

static void add_histogram(Buf *out, const double *sorted, size_t n)
{
	double range = sorted[n - 1] - sorted[0];
	if (!(range > 0) || !isfinite(range))
		return;
	size_t counts[BINS] = {0}, fullest = 0;
	for (size_t i = 0; i < n; i++) {
		size_t bin = (size_t)fmin((sorted[i] - sorted[0]) / range * BINS, BINS - 1);
		if (++counts[bin] > fullest)
			fullest = counts[bin];
	}
	for (size_t bin = 0; bin < BINS; bin++)
		buf_puts(out, counts[bin] ? bar_glyph((double)counts[bin] / (double)fullest) : " ");
}

/* The cells from "mean" to "n". */
static void add_summary(TextGrid *grid, Str metric, const ArmPlace *standing)
{
	size_t n = standing->measured.values.n;
	double *sorted = n > 1 ? sorted_copy(standing->measured.values.at, n) : NULL;
	grid_add_figure(grid, metric, standing->mean, USUAL_DIGITS, INK_BOLD);
	if (sorted) {
		buf_puts(&grid->cell, glyph("± ", "+- "));
		add_figure_beside(&grid->cell, metric, sd_of(sorted, n), standing->mean, SPREAD_DIGITS);
	}
	grid_end_figure(grid, INK_PLAIN);
	grid_add_figure(grid, metric, sorted ? quantile_of_sorted(sorted, n, 0.5) : NAN, GLANCE_DIGITS,
	                INK_PLAIN);
	grid_add_figure(grid, metric, sorted ? sorted[0] : NAN, GLANCE_DIGITS, INK_PLAIN);
	if (sorted)
		add_histogram(&grid->cell, sorted, n);
	grid_end_cell(grid, INK_PLAIN);
	grid_add_figure(grid, metric, sorted ? sorted[n - 1] : NAN, GLANCE_DIGITS, INK_PLAIN);
	buf_printf(&grid->cell, "%zu", n);
	grid_end_cell(grid, INK_PLAIN);
	free(sorted);
}

/* `best` is NULL if there is nothing to rank against. */
static void add_rank(TextGrid *grid, const ArmPlace *standing, const ArmPlace *best)
{
	if (best && standing == best) {
		buf_puts(&grid->cell, "best");
	} else if (best && standing->is_whole && standing->mean > 0 && best->mean > 0) {
		double ratio = standing->mean / best->mean;
		if (ratio < least_plain_ratio)
			number_format_rounded(&grid->cell, ratio, SPREAD_DIGITS);
		else
			buf_printf(&grid->cell, "%.2f", ratio);
		buf_puts(&grid->cell, glyph("×", "x"));
	}
	grid_end_cell(grid, standing == best ? INK_GOOD : INK_BOLD);
}

static void add_losses(TextGrid *grid, const Subject *arm, const ArmPlace *standing)
{
	size_t impossible = standing->measured.impossible;
	size_t records = subject_records(arm);
	size_t known = arm->failed + arm->skipped + impossible + standing->measured.values.n;
	size_t counts[] = {arm->failed, arm->skipped, impossible, arm->unclear, records - known};
	const char *fates[COUNT(counts)] = {"failed", "skipped", "with an impossible value",
	                                    "of unclear status", "with no value"};
	for (size_t i = 0; i < COUNT(counts); i++) {
		if (counts[i]) {
			buf_separate(&grid->cell, ", ");
			buf_printf(&grid->cell, "%zu of %zu %s", counts[i], records, fates[i]);
		}
	}
	if (!grid->cell.n)
		return;
	if (!status_reports_success(json_bare(arm->status))) {
		buf_puts(&grid->cell, ": ");
		unescape_json(&grid->cell, json_bare(arm->reason.n ? arm->reason : arm->status));
	}
	grid_end_note(grid, arm->failed || arm->unclear ? INK_BAD : INK_WARY);
}

static void add_row(Ranking *ranking, const ArmPlace *standing, const ArmPlace *best)
{
	TextGrid *grid = &ranking->grid;
	const Arms *arms = ranking->arms;
	grid_add_text(grid, str(arms->arms.at[standing->arm].label), INK_PLAIN);
	add_summary(grid, str(arms->metrics.at[ranking->metric].name), standing);
	add_rank(grid, standing, best);
	for (size_t i = 0; i < ranking->side_metrics.n; i++) {
		size_t metric = ranking->side_metrics.at[i];
		Doubles values = arm_measured(arms, standing->arm, metric).values;
		grid_add_figure(grid, str(arms->metrics.at[metric].name), mean_or_nan(values),
		                GLANCE_DIGITS, INK_PLAIN);
	}
	add_losses(grid, arms->arms.at[standing->arm].subject, standing);
}

/* Without the field's unit, which is not the one that its values are shown in. */
static Str heading_for(const ArmMetric *metric)
{
	Str name = str(metric->name);
	return *display_unit(name, 1).label ? display_name(name) : name;
}

static void add_columns(Ranking *ranking)
{
	TextGrid *grid = &ranking->grid;
	const ArmMetric *metric = &ranking->arms->metrics.at[ranking->metric];
	grid_add_column(grid, heading_for(metric), COLUMN_LABEL, NEED_UTMOST);
	grid_add_column(grid, STR("mean"), COLUMN_NUMBER, NEED_UTMOST);
	grid_add_column(grid, STR("  sd"), COLUMN_PICTURE, NEED_UTMOST);
	grid_add_column(grid, STR("median"), COLUMN_NUMBER, NEED_MIDDLE);
	grid_add_column(grid, STR("min"), COLUMN_NUMBER, NEED_UTMOST);
	grid_add_column(grid, STR(""), COLUMN_PICTURE, NEED_UTMOST);
	grid_add_column(grid, STR("max"), COLUMN_PICTURE, NEED_UTMOST);
	grid_add_column(grid, STR("n"), COLUMN_NUMBER, NEED_HIGH);
	grid_add_column(grid, STR("ratio"), COLUMN_NUMBER, NEED_UTMOST);
	for (size_t i = 0; i < ranking->side_metrics.n; i++)
		grid_add_column(grid, heading_for(&ranking->arms->metrics.at[ranking->side_metrics.at[i]]),
		                COLUMN_NUMBER, NEED_LOW);
}

/* Of the first in a group: whether it has a rival, on a metric that has a better side. */
static bool wins_its_group(const Ranking *ranking, const ArmPlace *standings, size_t first)
{
	const Arms *arms = ranking->arms;
	size_t second = first + 1;
	return second < arms->arms.n && standings[second].group == standings[first].group &&
	       standings[second].is_whole && has_best(arms->metrics.at[ranking->metric].better);
}

/* Returns whether any arm was set against another. */
static bool write_ranking(Ranking *ranking)
{
	const Arms *arms = ranking->arms;
	ArmPlace *standings = rank(arms, ranking->metric);
	const ArmPlace *best = NULL;
	bool ranked = false;
	add_columns(ranking);
	for (size_t i = 0; i < arms->arms.n; i++) {
		const ArmPlace *standing = &standings[i];
		if (!i || standing->group != standings[i - 1].group) {
			best = wins_its_group(ranking, standings, i) ? standing : NULL;
			ranked = ranked || best;
			if (arms->groups.keys.n > 1)
				buf_add(&ranking->grid.cell, arms->groups.keys.at[standing->group]);
			if (ranking->grid.cell.n)
				grid_end_heading(&ranking->grid, INK_BOLD);
		}
		add_row(ranking, standing, best);
	}
	grid_write(&ranking->grid);
	grid_release(&ranking->grid);
	free(standings);
	return ranked;
}

/* The time, if every arm that measured anything has one: then it alone gets a ranking. */
static size_t leading_metric(const Arms *arms)
{
	for (size_t metric = 0; metric < arms->metrics.n; metric++) {
		if (!metric_same_quantity(str(arms->metrics.at[metric].name), STR("time_us")))
			continue;
		for (size_t i = 0; i < arms->arms.n; i++)
			if (arms->arms.at[i].subject->series.n &&
			    !has_only_nulls(&arms->all, arms->arms.at[i].subject) &&
			    !arm_measured(arms, i, metric).values.n)
				return NOT_FOUND;
		return metric;
	}
	return NOT_FOUND;
}

static void write_context(const Arms *arms)
{
	Buf title = {0};
	if (arms->groups.keys.n == 1)
		buf_add(&title, arms->groups.keys.at[0]);
	if (*arms->common.title)
		buf_separate(&title, ", ");
	buf_puts(&title, arms->common.title);
	write_title(buf_str(&title));
	buf_release(&title);
}

static bool rank_by_leading(const Arms *arms, size_t leading)
{
	Ranking ranking = {.arms = arms, .metric = leading};
	for (size_t i = 0; i < arms->metrics.n && ranking.side_metrics.n < MOST_SIDE_METRICS; i++)
		if (i != leading)
			PUSH(ranking.side_metrics, i);
	bool ranked = write_ranking(&ranking);
	free(ranking.side_metrics.at);
	return ranked;
}

static bool rank_by_each(const Arms *arms)
{
	bool ranked = false;
	for (size_t metric = 0; metric < arms->metrics.n; metric++) {
		if (metric)
			write_blank_line();
		ranked |= write_ranking(&(Ranking){.arms = arms, .metric = metric});
	}
	return ranked;
}

static void write_rankings(const Arms *arms, size_t leading)
{
	write_context(arms);
	if (leading == NOT_FOUND ? rank_by_each(arms) : rank_by_leading(arms, leading)) {
		write_blank_line();
		write_wrapped(STR("Ratios are of means, to the best. abtest tells which are real."), 0,
		              INK_FAINT);
	}
}

bool show_samples(Table *table, Strings metrics)
{
	Arms arms = {0};
	arms_gather(&arms, table, metrics);
	bool are_samples = arms.metrics.n && (arms.has_repeats || feed_saw(&table->feed, "sample"));
	if (are_samples)
		write_rankings(&arms, metrics.n ? NOT_FOUND : leading_metric(&arms));
	arms_release(&arms);
	return are_samples;
}
