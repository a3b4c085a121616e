#include "choice.h"

#include <math.h>

#include "stats/sort.h"

static Str name_of(const Samples *samples, const SampleSeries *series)
{
	return str(samples->metrics.names.at[series->metric]);
}

static bool has_values_of(const Samples *samples, const SampleCell *cell, const char *metric)
{
	for (size_t i = 0; i < cell->series.n; i++) {
		const SampleSeries *series = &samples->series.at[cell->series.at[i]];
		if (series->values.n && metric_same_quantity(name_of(samples, series), str(metric)))
			return true;
	}
	return false;
}

typedef enum { EVERY_METRIC, TIME_ALONE, WATCHED_ALONE } DefaultChoice;

/* A harness records CPU times, memory and the like beside the time that it was asked for. Each
 * column of a table is there because somebody wanted it. */
static DefaultChoice default_choice(const Samples *samples, const SampleCell *cell)
{
	const char *watched = cell->stopping.metric;
	if (watched && has_values_of(samples, cell, watched))
		return WATCHED_ALONE;
	return !cell->from_table && has_values_of(samples, cell, "time_us") ? TIME_ALONE : EVERY_METRIC;
}

static bool is_compared_by_default(const Samples *samples, const SampleCell *cell,
                                   const SampleSeries *series, DefaultChoice choice)
{
	Str name = name_of(samples, series);
	if (choice == WATCHED_ALONE)
		return metric_same_quantity(name, str(cell->stopping.metric));
	return choice == EVERY_METRIC || is_main_time(name) || !series->beside_time;
}

/* The baseline decides, so that a metric which the candidate has lost is missed. */
void choose_metrics(Sizes *metrics, const CellPair *pair, const Samples *samples,
                    const AbOptions *options)
{
	metrics->n = 0;
	for (size_t i = 0; i < options->metrics.n; i++)
		PUSH(*metrics, i);
	const SampleCell *leading = pair->cells[BASELINE];
	if (!leading || !leading->series.n)
		leading = pair->cells[CANDIDATE];
	if (options->metrics.n || !leading)
		return;
	DefaultChoice choice = options->all_metrics ? EVERY_METRIC : default_choice(samples, leading);
	for (size_t i = 0; i < leading->series.n; i++) {
		const SampleSeries *series = &samples->series.at[leading->series.at[i]];
		if (is_compared_by_default(samples, leading, series, choice) ||
		    metric_declared_better(name_of(samples, series)))
			PUSH(*metrics, series->metric);
	}
}

static void add_unchosen(Map *uncompared, const Samples *samples, const SampleCell *cell,
                         const size_t *chosen_in, size_t pair)
{
	for (size_t i = 0; cell && i < cell->series.n; i++) {
		const SampleSeries *series = &samples->series.at[cell->series.at[i]];
		if (series->values.n && chosen_in[series->metric] != pair)
			map_intern(uncompared, name_of(samples, series));
	}
}

static bool is_in_key(const Samples *samples, const AbOptions *options, Str name)
{
	for (size_t i = 0; i < samples->key.n; i++)
		if (str_eq_nocase(name, str(samples->key.at[i])))
			return true;
	return str_eq_nocase(name, str(options->arm_field));
}

static void check_pooling(const Samples *samples, const AbOptions *options)
{
	for (size_t i = 0; i < samples->cells.n; i++) {
		const SampleCell *cell = &samples->cells.at[i];
		if (!cell->varying)
			continue;
		alert_at(cell->place,
		         "samples that differ in \"%s\" are taken together; if it tells tests apart, add "
		         "it to the key with --on",
		         cell->varying);
		if (options->strict)
			die("--strict: samples that may not belong together");
		return;
	}
}

/* Whether its quartiles are so far apart that the samples are likelier of different work. */
static bool is_scattered(const SampleSeries *series)
{
	enum { MIN_SAMPLES = 3, MAX_RATIO = 3 };
	size_t n = series->values.n;
	double least = INFINITY, most = 0;
	for (size_t i = 0; i < n; i++) {
		least = series->values.at[i] < least ? series->values.at[i] : least;
		most = series->values.at[i] > most ? series->values.at[i] : most;
	}
	if (n < MIN_SAMPLES || least <= 0 || most <= MAX_RATIO * least)
		return false;
	double *sorted = sorted_copy(series->values.at, n);
	bool is_wide = sorted[n - 1 - n / 4] > MAX_RATIO * sorted[n / 4];
	free(sorted);
	return is_wide;
}

/* The median of different tests hides a change in one of them. */
static void check_scatter(const Samples *samples)
{
	for (size_t i = 0; i < samples->cells.n; i++) {
		const SampleCell *cell = &samples->cells.at[i];
		for (size_t k = 0; k < cell->series.n && !cell->has_rounds && !cell->varying; k++) {
			const SampleSeries *series = &samples->series.at[cell->series.at[k]];
			Str name = name_of(samples, series);
			bool is_speed =
			    metric_range(name) == RANGE_POSITIVE || metric_better(name) == BETTER_HIGHER;
			if (!is_speed || !is_scattered(series))
				continue;
			alert_at(cell->place,
			         "the samples of one test differ severalfold in \"%.*s\"; if they are "
			         "different tests, add what tells them apart to the key with --on",
			         STR_ARG(name));
			return;
		}
	}
}

/* Among the samples of many commits, a change in the newest is lost. */
static void check_commits(CellPairs pairs, const Samples *samples)
{
	const SampleCell *first = NULL;
	for (size_t i = 0; i < pairs.n; i++) {
		const SampleCell *before = pairs.at[i].cells[BASELINE],
		                 *after = pairs.at[i].cells[CANDIDATE];
		if (!after || !after->spans_commits)
			continue;
		if (before && cell_has_commit(samples, after, before->last_commit))
			die_at(after->place,
			       "the candidate is a history that holds the baseline's commit %s; "
			       "give it to steptest, or take one commit from it with benchlog --at",
			       before->last_commit.p);
		first = first ? first : after;
	}
	if (first)
		alert_at(first->place,
		         "the candidate's samples are of several commits, and are taken together");
}

void check_choices(CellPairs pairs, const Samples *samples, const AbOptions *options)
{
	Map uncompared = {0}, compared = {0};
	Sizes metrics = {0};
	size_t *chosen_in =
	    xcalloc(samples->metrics.names.n, sizeof *chosen_in); /* pairs count from 1 */
	for (size_t pair = 1; pair <= pairs.n; pair++) {
		choose_metrics(&metrics, &pairs.at[pair - 1], samples, options);
		for (size_t i = 0; i < metrics.n; i++) {
			chosen_in[metrics.at[i]] = pair;
			map_intern(&compared, str(samples->metrics.names.at[metrics.at[i]]));
		}
		for (Side side = BASELINE; side < SIDES; side++)
			add_unchosen(&uncompared, samples, pairs.at[pair - 1].cells[side], chosen_in, pair);
	}
	const char *advice =
	    uncompared.keys.n ? "--all-metrics compares every known metric of the baseline; --better "
	                        "NAME=lower|higher|equal makes one known"
	                      : "to compare one, pass --metric NAME, or --better "
	                        "NAME=lower|higher|equal; if one tells "
	                        "tests apart, add it to the key with --on";
	for (size_t i = 0; i < samples->metrics.left_out.keys.n; i++)
		if (!is_in_key(samples, options, samples->metrics.left_out.keys.at[i]))
			map_intern(&uncompared, samples->metrics.left_out.keys.at[i]);
	if (samples->good && check_declared_metrics(&compared) && options->strict)
		die("--strict: a --better matched nothing");
	check_pooling(samples, options);
	check_scatter(samples);
	check_commits(pairs, samples);
	report_left_out("not compared", &uncompared, advice, options->strict);
	map_release(&uncompared);
	map_release(&compared);
	free(metrics.at);
	free(chosen_in);
}
