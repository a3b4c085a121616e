/* Turns the records that were noted into timelines. */
#include <math.h>

#include "comparison/comparison.h"
#include "history/intake.h"
#include "stats/sort.h"
#include "stats/summary.h"

/* Each metric has a place at each revision of its subject, so names that keep changing would take
 * memory by the square. */
enum { FREE_GAPS = 1000000, GAPS_PER_POINT = 100 };

/* The records of one subject at one revision, as a range of those in order. */
typedef struct {
	size_t start, end;
	uint32_t last_run; /* the latest "logged" among them */
	bool has_reruns;
	RevisionOutcome common; /* what holds for every metric */
} RevisionRecords;

/* Makes the timelines of one subject in one lane at a time. */
typedef struct {
	History *history;
	const HistoryIntake *intake;
	bool several_branches;
	const Subject *subject;
	const NotedRecords *noted;
	size_t lane;
	Ranked *order;  /* of its records, by lane and revision */
	double *values; /* of the series at hand, for each record; NAN for none */
	VEC(RevisionRecords) revisions;
	size_t inherited; /* how many of those are of the parent lane */
	Doubles samples, of_run;
	size_t points, gaps;
} TimelineMaker;

static const NotedRecord *record_at(const TimelineMaker *maker, size_t place)
{
	return &maker->noted->at[maker->order[place].index];
}

static const Stop *stop_at(const TimelineMaker *maker, size_t place)
{
	return &maker->intake->stops.at[record_at(maker, place)->stop];
}

static Str text_at(const TimelineMaker *maker, uint32_t number)
{
	return maker->intake->texts.keys.at[number];
}

/* Logging a commit again can mend a failure. Among new runs, a failure in any one stands. */
static bool has_last_word(const RevisionRecords *revision, const NotedRecord *noted)
{
	return noted->logged == revision->last_run || revision->common.revision->is_new;
}

static RevisionRecords revision_records(const TimelineMaker *maker, size_t start, size_t end)
{
	const Stop *stop = stop_at(maker, start);
	RevisionRecords found = {.start = start,
	                         .end = end,
	                         .last_run = record_at(maker, start)->logged,
	                         .common = {.revision = &maker->intake->revisions.at[stop->revision],
	                                    .age = maker->history->has_revisions ? stop->age : 0,
	                                    .value = NAN}};
	for (size_t i = start + 1; i < end; i++) {
		uint32_t run = record_at(maker, i)->logged;
		found.has_reruns |= run != found.last_run;
		if (str_compare(text_at(maker, run), text_at(maker, found.last_run)) > 0)
			found.last_run = run;
	}
	Str gravest = STR("");
	for (size_t i = start; i < end; i++) {
		const NotedRecord *noted = record_at(maker, i);
		if (!has_last_word(&found, noted) || !noted->status)
			continue;
		Str word = text_at(maker, noted->status);
		gravest = gravest.n ? status_of_both(gravest, word) : word;
		if (status_parse(word) == STATUS_FAILED)
			found.common.failures++;
		if (noted->reason && gravest.p == word.p)
			found.common.reason = text_at(maker, noted->reason).p;
	}
	found.common.status = gravest.n ? gravest.p : NULL;
	return found;
}

/* A first 0 where higher is better is a run that did no work, and must not pass for a spike. */
static bool is_credible(const Timeline *timeline, MetricRange range, bool reached_zero,
                        double value)
{
	double previous = timeline->values.n ? LAST(timeline->values) : NAN;
	bool stopped = value == 0 && previous > 0 && !reached_zero && timeline->better == BETTER_HIGHER;
	return !stopped && is_measurement(range, value, previous);
}

/* Between two runs that are far apart lies a value that neither gave. Since a run is repeated when
 * it looks wrong, the median is then the one that is nearer to the point before. */
static double median_of_point(const Timeline *timeline, Doubles *samples)
{
	double median = samples->n == 1 ? samples->at[0] : median_of(samples->at, samples->n);
	const Rerun *runs;
	if (!timeline->values.n || timeline_reruns(timeline, timeline->values.n, &runs) != 2 || !runs)
		return median;
	double before = LAST(timeline->values);
	double nearer = runs[fabs(runs[1].value - before) <= fabs(runs[0].value - before)].value;
	return fabs(runs[1].value - runs[0].value) > 2 * fabs(nearer - before) ? nearer : median;
}

static void add_outcome(TimelineMaker *maker, Timeline *timeline, RevisionOutcome outcome)
{
	Doubles *samples = &maker->samples;
	outcome.index = timeline->values.n;
	outcome.samples = samples->n;
	if (samples->n) {
		maker->points++;
		outcome.value = median_of_point(timeline, samples);
		PUSH(timeline->values, outcome.value);
		PUSH(timeline->points, timeline->outcomes.n);
	} else if (++maker->gaps > FREE_GAPS + GAPS_PER_POINT * maker->points) {
		die_at(outcome.revision->place,
		       "past the limit of %d gaps for each value; the names of the metrics keep changing, "
		       "so choose some by name",
		       GAPS_PER_POINT);
	}
	PUSH(timeline->outcomes, outcome);
}

static void add_reruns(TimelineMaker *maker, Timeline *timeline, const RevisionRecords *revision)
{
	size_t before = timeline->reruns.n;
	for (size_t i = revision->start; i < revision->end; i++) {
		if (!isnan(maker->values[maker->order[i].index]))
			PUSH(maker->of_run, maker->values[maker->order[i].index]);
		bool goes_on =
		    i + 1 < revision->end && record_at(maker, i + 1)->logged == record_at(maker, i)->logged;
		if (goes_on || !maker->of_run.n)
			continue;
		PUSH(timeline->reruns, (Rerun){timeline->values.n, record_at(maker, i)->logged,
		                               median_of(maker->of_run.at, maker->of_run.n)});
		maker->of_run.n = 0;
	}
	if (timeline->reruns.n == before + 1 && !revision->common.revision->is_new)
		timeline->reruns.n--;
}

static void add_timeline(TimelineMaker *maker, size_t metric, Better stated)
{
	const MetricSet *metrics = maker->history->metrics;
	bool is_named = metric < metrics->names.n;
	const char *name = is_named ? metrics->names.at[metric] : "value";
	const Lane *lane = &maker->intake->lanes.at[maker->lane];
	PUSH(maker->history->timelines,
	     (Timeline){.identity = maker->subject->identity,
	                .metric = name,
	                .branch = maker->several_branches
	                              ? maker->intake->branch_names.keys.at[lane->branch].p
	                              : NULL,
	                .host = lane->host ? maker->intake->host_names.keys.at[lane->host].p : NULL,
	                .is_reference = is_reference(maker->intake,
	                                             (size_t)(maker->noted - maker->intake->noted.at)),
	                .suite_size = maker->intake->noted.n,
	                .better = settle_better(stated, str(name)),
	                .is_known = !is_named || metrics->is_known.at[metric]});
	Timeline *timeline = &LAST(maker->history->timelines);
	MetricRange range = metric_range(str(name));
	bool reached_zero = false;
	for (size_t r = 0; r < maker->revisions.n; r++) {
		const RevisionRecords *revision = &maker->revisions.at[r];
		RevisionOutcome outcome = revision->common;
		maker->samples.n = 0;
		for (size_t i = revision->start; i < revision->end; i++) {
			const NotedRecord *noted = record_at(maker, i);
			double value = maker->values[maker->order[i].index];
			if (isnan(value))
				continue;
			if (is_credible(timeline, range, reached_zero, value)) {
				PUSH(maker->samples, value);
				reached_zero |= value <= 0;
				outcome.measured |= has_last_word(revision, noted);
				outcome.setup = text_at(maker, noted->setup);
				outcome.cautions = text_at(maker, noted->cautions);
			} else {
				maker->values[maker->order[i].index] = NAN;
				outcome.impossible += has_last_word(revision, noted) ? 1 : 0;
			}
		}
		if (revision->has_reruns || outcome.revision->is_new)
			add_reruns(maker, timeline, revision);
		add_outcome(maker, timeline, outcome);
		if (r < maker->inherited)
			timeline->inherited = timeline->values.n;
	}
}

/* Returns whether the series has a value in the lane. */
static bool lay_out_values(TimelineMaker *maker, const Series *series)
{
	bool any = false;
	for (size_t i = 0; i < maker->noted->n; i++)
		maker->values[i] = NAN;
	for (size_t i = 0; series && i < series->values.n; i++) {
		maker->values[series->tags.at[i]] = series->values.at[i];
		any |=
		    maker->intake->stops.at[maker->noted->at[series->tags.at[i]].stop].lane == maker->lane;
	}
	return any;
}

/* Of the subject's own, or else of any. */
static size_t first_known_metric(const Gathering *all, const Subject *subject)
{
	for (size_t i = 0; i < subject->series.n; i++)
		if (all->metrics.is_known.at[all->series.at[subject->series.at[i]].metric])
			return all->series.at[subject->series.at[i]].metric;
	size_t metric = 0;
	while (metric < all->metrics.names.n && !all->metrics.is_known.at[metric])
		metric++;
	return metric;
}

static void add_revisions(TimelineMaker *maker, size_t start, size_t end)
{
	for (size_t first = start, i = start; i < end; i++) {
		if (i + 1 < end && stop_at(maker, i + 1)->position == stop_at(maker, i)->position)
			continue;
		PUSH(maker->revisions, revision_records(maker, first, i + 1));
		first = i + 1;
	}
}

/* `age` is that of the lane's own oldest revision. */
static void inherit_revisions(TimelineMaker *maker, size_t age)
{
	const Lane *lane = &maker->intake->lanes.at[maker->lane];
	size_t start = lane->parent == NOT_FOUND ? maker->noted->n : 0;
	while (start < maker->noted->n && stop_at(maker, start)->lane != lane->parent)
		start++;
	size_t end = start;
	while (end < maker->noted->n && stop_at(maker, end)->lane == lane->parent &&
	       maker->intake->revisions.at[stop_at(maker, end)->revision].rank < lane->fork)
		end++;
	add_revisions(maker, start, end);
	maker->inherited = maker->revisions.n;
	for (size_t i = 0; i < maker->inherited; i++)
		maker->revisions.at[i].common.age = age + maker->inherited - i;
}

static void make_for_lane(TimelineMaker *maker, size_t start, size_t end)
{
	const Gathering *all = &maker->intake->all;
	bool has_known = false;
	bool troubled = maker->intake->options.keeps_nulls && has_only_nulls(all, maker->subject);
	for (size_t i = start; i < end && !troubled; i++)
		troubled = record_at(maker, i)->status &&
		           status_is_lost(STR(""), text_at(maker, record_at(maker, i)->status));
	maker->revisions.n = 0;
	inherit_revisions(maker, stop_at(maker, start)->age);
	add_revisions(maker, start, end);
	for (size_t i = 0; i < maker->subject->series.n; i++) {
		const Series *series = &all->series.at[maker->subject->series.at[i]];
		if (!str_eq_nocase(series_name(all, series), str(maker->intake->options.x)) &&
		    lay_out_values(maker, series)) {
			add_timeline(maker, series->metric, series->stated);
			has_known |= all->metrics.is_known.at[series->metric];
		}
	}
	/* What has never given a value must still be seen to fail. */
	if (!has_known && troubled) {
		lay_out_values(maker, NULL);
		add_timeline(maker, first_known_metric(all, maker->subject), BETTER_UNKNOWN);
	}
}

static void make_for_subject(TimelineMaker *maker)
{
	size_t n = maker->noted->n;
	maker->values = xcalloc(n, sizeof *maker->values);
	for (size_t i = 0; i < n; i++)
		maker->values[i] = (double)maker->intake->stops.at[maker->noted->at[i].stop].position;
	maker->order = sorted_with_places(maker->values, n);
	for (size_t start = 0, end = 0; start < n; start = end) {
		maker->lane = stop_at(maker, start)->lane;
		while (end < n && stop_at(maker, end)->lane == maker->lane)
			end++;
		if (maker->lane != NOT_FOUND && maker->intake->lanes.at[maker->lane].is_wanted)
			make_for_lane(maker, start, end);
	}
	free(maker->order);
	free(maker->values);
}

static void hand_over(History *history, const HistoryOptions *options)
{
	for (size_t i = 0; i < history->timelines.n; i++) {
		options->take(options->taker, &history->timelines.at[i]);
		timeline_release(&history->timelines.at[i]);
	}
	history->timelines.n = 0;
}

void history_finish(History *history)
{
	HistoryIntake *intake = history->intake;
	for (size_t i = 1; i < intake->branch_names.keys.n; i++)
		map_intern(&history->branches, intake->branch_names.keys.at[i]);
	if (!intake->revisions.n)
		return;
	rank_revisions(history);
	TimelineMaker maker = {
	    .history = history, .intake = intake, .several_branches = assign_lanes(history)};
	divide_by_references(intake);
	for (size_t i = 0; i < intake->noted.n; i++) {
		maker.subject = &intake->all.subjects.at[i];
		maker.noted = &intake->noted.at[i];
		make_for_subject(&maker);
		free(intake->noted.at[i].at);
		intake->noted.at[i] = (NotedRecords){0};
		if (intake->options.take)
			hand_over(history, &intake->options);
	}
	free(maker.revisions.at);
	free(maker.samples.at);
	free(maker.of_run.at);
}

void timeline_find_levels(Timeline *timeline, LeastChange least)
{
	timeline->fitted = xcalloc(timeline->values.n, sizeof *timeline->fitted);
	timeline->shifts =
	    find_shifts(timeline->values.at, timeline->values.n, least, timeline->fitted);
}

int timeline_worse_side(const Timeline *timeline)
{
	if (timeline->better == BETTER_LOWER)
		return 1;
	return timeline->better == BETTER_HIGHER ? -1 : 0;
}

size_t timeline_scaled(const Timeline *timeline, size_t end, double *scaled, bool *logarithmic)
{
	size_t start = end > LEVEL_POINTS ? end - LEVEL_POINTS : 0;
	*logarithmic = true;
	for (size_t i = start; i < timeline->values.n; i++)
		*logarithmic &= timeline->values.at[i] > 0;
	for (size_t i = timeline->reruns.n; i-- && timeline->reruns.at[i].point >= start;)
		*logarithmic &= timeline->reruns.at[i].value > 0;
	for (size_t i = start; i < end; i++)
		scaled[i - start] = *logarithmic ? log(timeline->values.at[i]) : timeline->values.at[i];
	return end - start;
}

size_t timeline_reruns(const Timeline *timeline, size_t point, const Rerun **first)
{
	size_t end = timeline->reruns.n;
	while (end && timeline->reruns.at[end - 1].point > point)
		end--;
	size_t start = end;
	while (start && timeline->reruns.at[start - 1].point == point)
		start--;
	*first = start < end ? &timeline->reruns.at[start] : NULL;
	return end - start;
}

void timeline_release(Timeline *timeline)
{
	free(timeline->outcomes.at);
	free(timeline->values.at);
	free(timeline->points.at);
	free(timeline->reruns.at);
	free(timeline->fitted);
	free(timeline->shifts.at);
}
