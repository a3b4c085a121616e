#include "recent.h"

#include <math.h>

#include "doubt.h"
#include "fields.h"
#include "history/known.h"
#include "history/newest.h"
#include "history/suite.h"
#include "ndjson/write.h"
#include "records/directions.h"
#include "stats/sort.h"

/* What is found of a timeline that has a newest value and something to hold it against. */
typedef struct {
	bool is_compared;
	Movement moved;
	Newest newest;
	double candidate;
	Shift step; /* that explains the candidate best; its `first` is 0 if there is none */
	Remarks remarks;
} Finding;

static bool is_measured(const Timeline *timeline)
{
	return !LAST(timeline->outcomes).age && LAST(timeline->outcomes).measured;
}

/* How the members scattered about each other, so many points before the newest. */
static double scatter_at(const Suite *suite, const History *history, size_t back)
{
	Doubles residuals = {0};
	for (const size_t *member = suite->members.at; member < END(suite->members); member++) {
		const Timeline *timeline = &history->timelines.at[*member];
		size_t n = timeline->values.n;
		if (n > back && timeline->fitted[n - 1 - back] > 0)
			PUSH(residuals, timeline->values.at[n - 1 - back] / timeline->fitted[n - 1 - back]);
	}
	double scatter = 0;
	if (residuals.n >= SMALLEST_SUITE) {
		double middle = median_of(residuals.at, residuals.n);
		for (size_t i = 0; i < residuals.n; i++)
			residuals.at[i] = fabs(residuals.at[i] - middle);
		scatter = median_of(residuals.at, residuals.n);
	}
	free(residuals.at);
	return scatter;
}

/* When a machine turns noisy, its suite shows it sooner than any one series does. The newest point
 * is left out, or a change to many benchmarks would excuse itself. */
static double scatter_lately(const Suite *suite, const History *history)
{
	double scatter = 0;
	for (size_t back = 1; back <= SETTLING_RUNS; back++)
		scatter = fmax(scatter, scatter_at(suite, history, back));
	return scatter;
}

static Finding find(const Timeline *timeline, const RecentWindow *window, double least_noise)
{
	if (!is_measured(timeline))
		return (Finding){0};
	Finding found = {.moved = movement_in(timeline, window),
	                 .newest = newest_of(timeline, window, least_noise)};
	Shift newest = step_at(found.newest.first);
	newest.latest = timeline->values.n - 1;
	bool counts = found.newest.kind >= NEWEST_SUSPECT;
	double level = found.newest.level, accepted = level;
	if (counts)
		accepted = accepted_level(level, found.newest.value, known_allowance(timeline, &newest));
	counts &= accepted != found.newest.value;
	found.is_compared = can_find_shifts(timeline->values.at, timeline->values.n);
	if (!found.is_compared && counts)
		found.moved.baseline = found.moved.candidate = level;
	if (counts && accepted != level) {
		accept_step(&found.moved, level, accepted);
		found.moved.candidate = accepted;
	}
	found.is_compared |= counts;
	found.candidate = found.moved.candidate;
	if (found.moved.largest)
		found.step = *found.moved.largest;
	if (found.newest.kind != NEWEST_USUAL)
		found.remarks.note = describe_newest(&found.newest);
	if (counts) {
		found.candidate = found.newest.value;
		if (fabs(found.candidate - found.moved.candidate) >
		    fabs(found.step.after - found.step.before))
			found.step = newest;
		found.remarks.settled = found.moved.candidate;
		found.remarks.undecided = found.newest.kind == NEWEST_SUSPECT ? found.remarks.note : NULL;
	} else if (found.moved.largest) {
		doubt_loss(timeline, &found.moved, least_noise, &found.remarks);
	} else if (found.newest.kind != NEWEST_USUAL) {
		found.candidate = found.newest.value;
		found.remarks.within_noise = true;
	}
	return found;
}

static double ratio_found(const Finding *found)
{
	bool has_moved = found->is_compared && found->step.first && found->moved.baseline > 0 &&
	                 !found->remarks.within_noise;
	return has_moved ? found->candidate / found->moved.baseline : 1;
}

static const Revision *revision_of_step(const Timeline *timeline, const Finding *found)
{
	return timeline_point(timeline, found->step.first)->revision;
}

static void put_recent_step(Buf *out, const Timeline *timeline, const Shift *step)
{
	put_shift(out, timeline, step);
	put_count(out, "commits_ago", timeline_point(timeline, step->first)->age);
}

static const char suspect_machine[] =
    "most benchmarks moved together, which may be the machine; --reference takes its speed out";

/* If most members moved one way, writes that as one finding, and marks those that it speaks for. */
static void write_suite(const Suite *suite, const History *history, Finding *findings,
                        const Cautions *cautions)
{
	enum { TIMES_AS_FAR = 2 };
	Doubles ratios = {0};
	Geomean usual = {0};
	Sizes members = {0};
	for (const size_t *member = suite->members.at; member < END(suite->members); member++) {
		if (findings[*member].is_compared && findings[*member].moved.baseline > 0) {
			PUSH(members, *member);
			PUSH(ratios, ratio_found(&findings[*member]));
			geomean_add(&usual, findings[*member].moved.baseline);
		}
	}
	Ranked *sorted = sorted_with_places(ratios.at, ratios.n);
	/* Of the middle two, the one that moved less. */
	size_t middle = ratios.n && sorted[ratios.n / 2].value > 1 ? (ratios.n - 1) / 2 : ratios.n / 2;
	if (ratios.n >= SMALLEST_SUITE && sorted[middle].value != 1 && sorted[middle].value > 0) {
		double ratio = sorted[middle].value, baseline = geomean_value(&usual);
		const Timeline *timeline = &history->timelines.at[members.at[sorted[middle].index]];
		const Finding *typical = &findings[members.at[sorted[middle].index]];
		bool gains = is_improvement(suite->whole.better, 1, ratio);
		bool is_exact = typical->step.exact;
		if (!gains || !is_exact) {
			double furthest = 0;
			for (size_t i = 0; i < members.n; i++) {
				double share = log(ratios.at[i]) / log(ratio);
				findings[members.at[i]].remarks.with_suite = share > 0 && share <= TIMES_AS_FAR;
				if (findings[members.at[i]].remarks.with_suite)
					furthest = fmax(furthest, 100 * fabs(ratios.at[i] - 1));
			}
			Remarks remarks = {
			    .undecided = typical->remarks.undecided,
			    .settled = baseline * typical->moved.candidate / typical->moved.baseline,
			    .with_suite = gains,
			    .accept =
			        gains ? NULL
			              : suite_entry_for(suite, revision_of_step(timeline, typical), furthest)};
			Cautions all = {0};
			cautions_merge(&all, cautions);
			if (!is_exact)
				cautions_add(&all, suspect_machine);
			Buf *out = begin_suite_record(suite, ratios.n, baseline, baseline * ratio);
			put_recent_step(out, timeline, &typical->step);
			end_suite_record(out, &remarks, &all);
			map_release(&all);
		}
	}
	free(sorted);
	free(members.at);
	free(ratios.at);
}

static LevelSpans spans_around(const Timeline *timeline, const RecentWindow *window, size_t first)
{
	size_t n = timeline->values.n;
	if (first < timeline->shifts.n)
		return spans_of(timeline, first, timeline->shifts.n - 1);
	size_t from = first ? timeline->shifts.at[first - 1].last : 0;
	size_t split = n > window->points ? window_start(timeline, window) + 1 : n / 2;
	return (LevelSpans){from, split, split, n};
}

static void put_creep(Buf *out, const Timeline *timeline, Creep creep)
{
	const Revision *since = timeline_point(timeline, creep.first->first - 1)->revision;
	put_number(out, "creep_pct", creep.change_pct);
	put_or_null(out, "creep_since", since->commit.n ? since->commit : since->date);
}

static void write_finding(const Timeline *timeline, const RecentWindow *window, Finding *found,
                          const Cautions *cautions)
{
	const Movement *moved = &found->moved;
	LevelSpans spans = spans_around(timeline, window, moved->first_shift);
	Buf *out = begin_timeline_record(timeline);
	const char *note = put_levels(out, timeline, moved->baseline, found->candidate, MATCH_BOTH);
	found->remarks.note = found->remarks.note ? found->remarks.note : note;
	Interval interval = change_interval(timeline, spans, moved->baseline, moved->candidate);
	double change = change_pct_of(moved->baseline, found->candidate);
	interval = (Interval){fmin(interval.low, change), fmax(interval.high, change)};
	put_support(out, spans, interval);
	if (found->step.first)
		put_recent_step(out, timeline, &found->step);
	if (found->step.first && !found->remarks.within_noise &&
	    !is_improvement(timeline->better, moved->baseline, found->candidate))
		found->remarks.accept = known_entry_for(timeline, revision_of_step(timeline, found),
		                                        fmax(-interval.low, interval.high));
	if (moved->accepted)
		put_count(out, "accepted", moved->accepted);
	Creep creep = creep_before(timeline, window, moved);
	if (creep.first && !found->remarks.within_noise && !found->remarks.undecided)
		put_creep(out, timeline, creep);
	Pair pair = pair_of_points(timeline, spans.before_end - 1, spans.to - 1, cautions);
	end_recent_record(out, timeline, window, &pair, &found->remarks);
}

size_t write_recent(const History *history, const RecentWindow *window, const Cautions *cautions)
{
	size_t n = history->timelines.n, ended = 0;
	Finding *findings = xcalloc(n, sizeof *findings);
	Suites suites = suites_of(history, window);
	write_broken_suites(&suites, history, cautions);
	for (const Suite *suite = suites.all.at; suite < END(suites.all); suite++) {
		double scatter = scatter_lately(suite, history);
		for (const size_t *member = suite->members.at; member < END(suite->members); member++)
			findings[*member] = find(&history->timelines.at[*member], window, scatter);
		write_suite(suite, history, findings, cautions);
	}
	for (size_t i = 0; i < n; i++) {
		const Timeline *timeline = &history->timelines.at[i];
		Finding *found = &findings[i];
		if (!timeline->is_known) {
			/* A number that nothing explains is written only if it has moved. */
			*found = find(timeline, window, 0);
			if (!found->is_compared || found->candidate == found->moved.baseline)
				continue;
		}
		bool broke = broke_with_suite(&suites, history, i);
		found->remarks.with_suite |= broke;
		if (found->is_compared)
			write_finding(timeline, window, found, cautions);
		else if (timeline_has_ended(timeline, window))
			ended++;
		else
			write_one_sided(timeline, window,
			                timeline->values.n ? timeline->fitted[timeline->values.n - 1] : NAN,
			                broke, cautions);
	}
	suites_release(&suites);
	free(findings);
	return ended;
}
