/* The median of different tests hides a change in one. */
#include <math.h>

#include "pairs.h"
#include "stats/sort.h"

/* Whether its quartiles are so far apart that the samples are likelier of different work. */
static bool is_scattered(const Series *series)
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

/* NULL if none of its speeds is. */
static const char *scattered_metric(const Gathering *all, const SampleCell *cell)
{
	for (size_t i = 0; i < cell->subject->series.n && !cell->has_rounds; i++) {
		const Series *series = &all->series.at[cell->subject->series.at[i]];
		Str name = series_name(all, series);
		bool is_speed =
		    metric_range(name) == RANGE_POSITIVE || metric_better(name) == BETTER_HIGHER;
		if (is_speed && is_scattered(series))
			return name.p;
	}
	return NULL;
}

/* How many values there are, if both sides have the same ones in the same shares; else 0. */
static size_t count_shared_values(const Series *baseline, const Series *candidate)
{
	size_t n = baseline->values.n, distinct = 0;
	if (!candidate || !n || !candidate->values.n)
		return 0;
	double *before = sorted_copy(baseline->values.at, n),
	       *after = sorted_copy(candidate->values.at, candidate->values.n);
	bool same = true;
	for (size_t i = 0; i < n && same; i++) {
		same = before[i] == after[i * candidate->values.n / n];
		distinct += i && before[i] == before[i - 1] ? 0 : 1;
	}
	free(before);
	free(after);
	return same ? distinct : 0;
}

static bool has_change(const Samples *samples, const CellPair *pair)
{
	Sizes numbers = pair->cells[BASELINE]->subject->series;
	for (size_t i = 0; i < numbers.n; i++) {
		const Series *series = &samples->all.series.at[numbers.at[i]];
		if (series->values.n &&
		    !count_shared_values(series,
		                         cell_series(samples, pair->cells[CANDIDATE], series->metric)))
			return true;
	}
	return false;
}

/* A number that was measured does not come out the same on both sides, value for value. One that
 * takes each value once may merely count the samples. */
static void refuse_swept_number(const Samples *samples, const CellPair *pair, bool scatters)
{
	const Gathering *all = &samples->all;
	const Subject *baseline = pair->cells[BASELINE]->subject;
	Buf names = {0};
	for (size_t i = 0; i < baseline->series.n; i++) {
		const Series *series = &all->series.at[baseline->series.at[i]];
		/* A load that comes before the results is read as one of them. */
		bool may_be_load = !i && scatters && is_scattered(series) && has_change(samples, pair);
		if (all->metrics.is_known.at[series->metric] && !may_be_load)
			continue;
		size_t values = count_shared_values(
		    series, cell_series(samples, pair->cells[CANDIDATE], series->metric));
		if (values > 1 && (values < series->values.n || scatters)) {
			buf_separate(&names, ",");
			buf_add(&names, series_name(all, series));
		}
	}
	const char *list = names.n ? buf_keep(&names) : NULL;
	if (list)
		die_at(baseline->place,
		       "samples of one test differ in \"%s\", alike on both sides; for a parameter, widen "
		       "the key with --on %s; for a result, pass --better NAME=lower|higher; or pass "
		       "--ignore %s",
		       list, key_widened(baseline->identity, list), list);
}

/* Among the samples of many commits, a change in the newest is lost. */
static void check_commits(Samples *samples, const SampleCell *before, const SampleCell *after)
{
	if (!after->spans_commits)
		return;
	if (cell_has_commit(samples, after, before->last_commit))
		die_at(after->subject->place,
		       "the candidate is a history that holds the baseline's commit %s; "
		       "give it to steptest --recent, or take one commit from it with benchlog --at",
		       before->last_commit.p);
	cautions_add(&samples->cautions,
	             "the candidate's samples are of several commits, and are taken together");
}

void check_pooling(CellPairs pairs, Samples *samples)
{
	for (const CellPair *pair = pairs.at; pair < pairs.at + pairs.n; pair++) {
		const SampleCell *before = pair->cells[BASELINE], *after = pair->cells[CANDIDATE];
		if (!before || !after)
			continue;
		check_commits(samples, before, after);
		const char *metric = scattered_metric(&samples->all, before);
		if (!metric)
			metric = scattered_metric(&samples->all, after);
		refuse_swept_number(samples, pair, metric != NULL);
		if (metric)
			cautions_add(&samples->cautions,
			             keepf("samples of one test differ severalfold in %s; if they are of "
			                   "different tests, give abtest their key with --on",
			                   metric));
	}
}
