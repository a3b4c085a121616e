#include "speed.h"

#include "base/arithmetic.h"
#include "history/suite.h"
#include "stats/sort.h"

typedef VEC(Doubles) Columns;

static void add_to_column(Columns *columns, size_t column, double value)
{
	while (columns->n <= column)
		PUSH(*columns, (Doubles){0});
	PUSH(columns->at[column], value);
}

static void columns_release(Columns *columns)
{
	for (size_t i = 0; i < columns->n; i++)
		free(columns->at[i].at);
	free(columns->at);
}

static size_t rank_of(const Track *track, size_t point)
{
	return timeline_point(track->timeline, track->first + point)->revision->rank;
}

double past_speed(const PastSpeeds *past, const Track *track, size_t point)
{
	size_t rank = rank_of(track, point);
	return rank < past->n && !isnan(past->at[rank]) ? past->at[rank] : 0;
}

/* Tukey's median polish: each series' own size is taken out, then each revision's, and again. */
PastSpeeds past_speeds_of(Tracks tracks)
{
	enum { ROUNDS = 2 };
	PastSpeeds past = {0};
	for (int round = 0; round < ROUNDS; round++) {
		Columns columns = {0};
		for (size_t t = 0; t < tracks.n; t++) {
			const Track *track = tracks.at[t];
			double levelled[LEVEL_POINTS];
			for (size_t i = 0; i < track->points; i++)
				levelled[i] = track->past[i] - past_speed(&past, track, i);
			double usual = select_rank(levelled, track->points, track->points / 2);
			for (size_t i = 0; i < track->points; i++)
				add_to_column(&columns, rank_of(track, i), track->past[i] - usual);
		}
		past.n = 0;
		for (const Doubles *column = columns.at; column < END(columns); column++)
			PUSH(past, column->n >= SMALLEST_SUITE ? median_of(column->at, column->n) : NAN);
		columns_release(&columns);
	}
	return past;
}

size_t past_speeds_in_order(const PastSpeeds *past, double *speeds)
{
	size_t n = 0, start = past->n;
	while (start && n < LEVEL_POINTS)
		n += isnan(past->at[--start]) ? 0 : 1;
	for (size_t i = 0; i < n; start++)
		if (!isnan(past->at[start]))
			speeds[i++] = past->at[start];
	return n;
}

RunSpeeds run_speeds_of(Tracks tracks)
{
	static const double most = 0.75;
	Columns columns = {0};
	for (size_t t = 0; t < tracks.n; t++)
		for (const Rerun *run = tracks.at[t]->runs; run < tracks.at[t]->runs + tracks.at[t]->n_runs;
		     run++)
			add_to_column(&columns, run->run, log(run->value) - tracks.at[t]->level.level);
	RunSpeeds found = {0};
	for (size_t run = 0; run < columns.n; run++) {
		const Doubles *column = &columns.at[run];
		if ((double)column->n > most * (double)tracks.n) {
			PUSH(found.runs, run);
			PUSH(found.speeds, median_of(column->at, column->n));
		}
	}
	columns_release(&columns);
	return found;
}

double run_speed(const RunSpeeds *speeds, size_t run)
{
	for (size_t i = 0; i < speeds->runs.n; i++)
		if (speeds->runs.at[i] == run)
			return speeds->speeds.at[i];
	return median_of(speeds->speeds.at, speeds->speeds.n);
}

void run_speeds_release(RunSpeeds *speeds)
{
	free(speeds->runs.at);
	free(speeds->speeds.at);
}
