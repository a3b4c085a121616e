/* Which histories have changed lately, and which way. */
#include <math.h>

#include "chart/rank.h"
#include "chart/trace.h"
#include "comparison/comparison.h"
#include "records/directions.h"
#include "report/figure.h"
#include "stats/sort.h"
#include "stats/steps.h"

/* A level that ends this close to where it was has come back. */
static const double RETURNED_PCT = 0.5;

Turn turn_of(Better better, double before, double after)
{
	if (better == BETTER_UNKNOWN)
		return TURN_NEUTRAL;
	return is_improvement(better, before, after) ? TURN_BETTER : TURN_WORSE;
}

const char *turn_colour(Turn turn)
{
	static const char *const colours[] = {
	    [TURN_WORSE] = "bad", [TURN_BETTER] = "good", [TURN_NEUTRAL] = "soft"};
	return colours[turn];
}

const char *turn_text(double before, double after)
{
	double change = change_pct_of(before, after);
	return isnan(change) ? "from 0" : change_text(change);
}

bool trace_is_too_short(const Trace *trace)
{
	Doubles values = {0};
	for (size_t i = 0; i < trace->points.n; i++)
		if (!isnan(trace->points.at[i].value))
			PUSH(values, trace->points.at[i].value);
	bool too_short = !trace->steps.n && !(values.n && can_find_shifts(values.at, values.n));
	free(values.at);
	return too_short;
}

const char *trace_trouble(const Trace *trace)
{
	if (!trace->age)
		return trace->failure;
	return trace->age == 1 ? "absent from the newest run"
	                       : keepf("absent from the newest %s runs", count_text(trace->age));
}

/* Sets `after`, and returns the first point of the newest `recent` that have a level. */
static size_t recent_start(const Trace *trace, size_t recent, TraceNews *news)
{
	size_t start = trace->points.n;
	for (size_t seen = 0; start && seen < recent;) {
		double level = trace->points.at[--start].level;
		if (!isnan(level) && !seen++)
			news->after = level;
	}
	return start;
}

static void find_change(const Trace *trace, size_t recent, TraceNews *news)
{
	size_t start = recent_start(trace, recent, news), steps = 0;
	news->before = news->after;
	for (size_t i = trace->steps.n; i-- > 0 && trace->steps.at[i].last >= start; steps++)
		news->before = trace->steps.at[i].before;
	if (steps > 1 && fabs(change_pct_of(news->before, news->after)) < RETURNED_PCT)
		return;
	double way = news->after > news->before ? 1 : -1, largest = 0;
	for (size_t i = trace->steps.n - steps; i < trace->steps.n; i++) {
		const TraceStep *step = &trace->steps.at[i];
		if ((step->after - step->before) * way > largest) {
			largest = (step->after - step->before) * way;
			news->step = step;
		}
	}
}

static TraceNews news_of(const Traces *traces, size_t number, size_t recent)
{
	static const News of_turn[] = {
	    [TURN_WORSE] = NEWS_WORSE, [TURN_BETTER] = NEWS_BETTER, [TURN_NEUTRAL] = NEWS_CHANGED};
	const Trace *trace = &traces->traces.at[number];
	TraceNews news = {number, NEWS_NONE, NAN, NAN, NULL};
	find_change(trace, recent, &news);
	if (trace->age >= recent)
		news.news = NEWS_ENDED;
	else if (trace_trouble(trace))
		news.news = NEWS_FAILED;
	else if (news.step)
		news.news = of_turn[turn_of(trace->better, news.before, news.after)];
	else if (trace_is_too_short(trace))
		news.news = NEWS_TOO_SHORT;
	return news;
}

TraceNews *traces_news(const Traces *traces, size_t recent)
{
	size_t n = traces->traces.n;
	TraceNews *unsorted = xcalloc(n, sizeof *unsorted), *sorted = xcalloc(n, sizeof *sorted);
	double *keys = xcalloc(n, sizeof *keys);
	for (size_t i = 0; i < n; i++) {
		TraceNews news = unsorted[i] = news_of(traces, i, recent);
		double size = news.step ? fabs(log(fabs(news.after / news.before))) : 0;
		keys[i] = rank_key(news.news, isnan(size) ? INFINITY : size);
	}
	Ranked *order = sorted_with_places(keys, n);
	for (size_t i = 0; i < n; i++)
		sorted[i] = unsorted[order[i].index];
	free(order);
	free(keys);
	free(unsorted);
	return sorted;
}
