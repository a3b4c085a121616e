/* Turns the records that were noted into timelines. */
#include <math.h>

#include "history/intake.h"
#include "records/comparison.h"
#include "stats/sort.h"
#include "stats/summary.h"

/* Each metric has a place at each revision of its subject, so names that keep changing would take
 * memory by the square. */
enum { FREE_GAPS = 1000000, GAPS_PER_POINT = 100 };

/* A timeline that is being made. */
typedef struct {
	size_t metric;
	MetricRange range;
	Doubles samples;   /* of the revision at hand */
	bool reached_zero; /* some value was 0 or less */
} TimelineDraft;

/* Makes the timelines of one subject on one branch at a time. */
typedef struct {
	History *history;
	const HistoryIntake *intake;
	bool several_branches;
	const Subject *subject;
	VEC(TimelineDraft) drafts;
	size_t first_timeline; /* that of the first draft */
	size_t *draft_of;      /* each metric, or NOT_FOUND */
	size_t points, gaps;
} TimelineMaker;

static const Stop *stop_at(const TimelineMaker *maker, const NotedRecord *noted)
{
	return &maker->intake->stops.at[noted->stop];
}

static Str text_at(const TimelineMaker *maker, uint32_t number)
{
	return maker->intake->texts.keys.at[number];
}

static Timeline *timeline_at(const TimelineMaker *maker, size_t draft)
{
	return &maker->history->timelines.at[maker->first_timeline + draft];
}

static void add_draft(TimelineMaker *maker, size_t metric, size_t branch)
{
	const HistoryIntake *intake = maker->intake;
	const char *name = intake->metrics.names.n ? intake->metrics.names.at[metric] : "value";
	maker->draft_of[metric] = maker->drafts.n;
	PUSH(maker->drafts, (TimelineDraft){.metric = metric, .range = metric_range(str(name))});
	PUSH(maker->history->timelines,
	     (Timeline){.identity = maker->subject->identity,
	                .metric = name,
	                .branch =
	                    maker->several_branches ? intake->branch_names.keys.at[branch].p : NULL});
}

static void start_drafts(TimelineMaker *maker, const NotedRecord *records, size_t n)
{
	size_t branch = stop_at(maker, records)->branch;
	bool troubled = false;
	maker->first_timeline = maker->history->timelines.n;
	for (size_t v = 0; v < n; v++) {
		for (size_t i = 0; i < records[v].readings; i++) {
			const MetricReading *reading =
			    &maker->subject->readings.at[records[v].first_reading + i];
			if (maker->draft_of[reading->metric] == NOT_FOUND)
				add_draft(maker, reading->metric, branch);
			Timeline *timeline = timeline_at(maker, maker->draft_of[reading->metric]);
			timeline->better = reconcile_better(timeline->better, reading->stated);
		}
		troubled |=
		    !records[v].readings && status_is_lost(STR(""), text_at(maker, records[v].status));
	}
	/* What has never given a value must still be seen to fail. */
	troubled |= maker->subject->has_nulls && maker->intake->options.keeps_nulls;
	if (!maker->drafts.n && troubled)
		add_draft(maker, maker->subject->null_metric, branch);
	for (size_t i = 0; i < maker->drafts.n; i++) {
		Timeline *timeline = timeline_at(maker, i);
		timeline->better = settle_better(timeline->better, str(timeline->metric));
	}
}

/* A first 0 where higher is better is a run that did no work, and must not pass for a spike. */
static bool is_credible(const TimelineDraft *draft, const Timeline *timeline, double value)
{
	double previous = timeline->values.n ? LAST(timeline->values) : NAN;
	bool stopped =
	    value == 0 && previous > 0 && !draft->reached_zero && timeline->better == BETTER_HIGHER;
	return !stopped && is_measurement(draft->range, value, previous);
}

static void take_readings(TimelineMaker *maker, const NotedRecord *noted, bool of_last_run)
{
	for (size_t i = 0; i < noted->readings; i++) {
		const MetricReading *reading = &maker->subject->readings.at[noted->first_reading + i];
		size_t number = maker->draft_of[reading->metric];
		TimelineDraft *draft = &maker->drafts.at[number];
		Timeline *timeline = timeline_at(maker, number);
		RevisionOutcome *outcome = &LAST(timeline->outcomes);
		if (is_credible(draft, timeline, reading->value)) {
			PUSH(draft->samples, reading->value);
			draft->reached_zero |= reading->value <= 0;
			outcome->measured |= of_last_run;
			outcome->setup = text_at(maker, noted->setup);
		} else if (of_last_run) {
			outcome->impossible++;
		}
	}
}

/* What holds for every metric at one revision. */
static RevisionOutcome outcome_of_run(const TimelineMaker *maker, const NotedRecord *records,
                                      size_t n, uint32_t run)
{
	const Stop *stop = stop_at(maker, records);
	RevisionOutcome outcome = {.revision = &maker->intake->revisions.at[stop->revision],
	                           .age = maker->history->has_revisions ? stop->age : 0,
	                           .value = NAN};
	Str gravest = STR("");
	for (size_t i = 0; i < n; i++) {
		if (records[i].logged != run || !records[i].status)
			continue;
		Str word = text_at(maker, records[i].status);
		gravest = gravest.n ? status_of_both(gravest, word) : word;
		if (status_parse(word) == STATUS_FAILED)
			outcome.failures++;
		if (records[i].reason && gravest.p == word.p)
			outcome.reason = text_at(maker, records[i].reason).p;
	}
	outcome.status = gravest.n ? gravest.p : NULL;
	return outcome;
}

static void add_outcomes(TimelineMaker *maker, const NotedRecord *records, size_t n)
{
	uint32_t last_run = records[0].logged;
	for (size_t i = 1; i < n; i++)
		if (str_compare(text_at(maker, records[i].logged), text_at(maker, last_run)) > 0)
			last_run = records[i].logged;
	RevisionOutcome common = outcome_of_run(maker, records, n, last_run);
	for (size_t i = 0; i < maker->drafts.n; i++)
		PUSH(timeline_at(maker, i)->outcomes, common);
	for (size_t i = 0; i < n; i++)
		take_readings(maker, &records[i], records[i].logged == last_run);
	for (size_t i = 0; i < maker->drafts.n; i++) {
		Doubles *samples = &maker->drafts.at[i].samples;
		Timeline *timeline = timeline_at(maker, i);
		RevisionOutcome *outcome = &LAST(timeline->outcomes);
		outcome->index = timeline->values.n;
		outcome->samples = samples->n;
		if (!samples->n) {
			if (++maker->gaps > FREE_GAPS + GAPS_PER_POINT * maker->points)
				die_at(outcome->revision->place,
				       "past the limit of %d gaps for each value; the names of the metrics keep "
				       "changing, so choose some by name",
				       GAPS_PER_POINT);
			continue;
		}
		maker->points++;
		outcome->value = samples->n == 1 ? samples->at[0] : median_of(samples->at, samples->n);
		PUSH(timeline->values, outcome->value);
		PUSH(timeline->points, timeline->outcomes.n - 1);
		samples->n = 0;
	}
}

static void make_for_branch(TimelineMaker *maker, const NotedRecord *records, size_t n)
{
	start_drafts(maker, records, n);
	for (size_t start = 0, end = 0; start < n; start = end) {
		size_t position = stop_at(maker, &records[start])->position;
		while (end < n && stop_at(maker, &records[end])->position == position)
			end++;
		add_outcomes(maker, records + start, end - start);
	}
	for (size_t i = 0; i < maker->drafts.n; i++) {
		maker->draft_of[maker->drafts.at[i].metric] = NOT_FOUND;
		free(maker->drafts.at[i].samples.at);
	}
	maker->drafts.n = 0;
}

static void make_for_subject(TimelineMaker *maker, Subject *subject)
{
	size_t n = subject->records.n;
	double *positions = xcalloc(n, sizeof *positions);
	for (size_t i = 0; i < n; i++)
		positions[i] = (double)stop_at(maker, &subject->records.at[i])->position;
	Ranked *sorted = sorted_with_places(positions, n);
	NotedRecord *records = xcalloc(n, sizeof *records);
	for (size_t i = 0; i < n; i++)
		records[i] = subject->records.at[sorted[i].index];
	maker->subject = subject;
	for (size_t start = 0, end = 0; start < n; start = end) {
		size_t branch = stop_at(maker, &records[start])->branch;
		while (end < n && stop_at(maker, &records[end])->branch == branch)
			end++;
		make_for_branch(maker, records + start, end - start);
	}
	free(records);
	free(sorted);
	free(positions);
	free(subject->records.at);
	free(subject->readings.at);
	*subject = (Subject){0};
}

/* A field that orders the records or tells series apart is in use, and not left out. */
static void note_names(History *history)
{
	const HistoryIntake *intake = history->intake;
	for (size_t i = 0; i < intake->metrics.left_out.keys.n; i++) {
		Str name = intake->metrics.left_out.keys.at[i];
		if (!str_is(name, intake->x.name) && !is_listed(intake->options.by, name.p))
			map_intern(&history->uncompared, name);
	}
	for (size_t i = 1; i < intake->branch_names.keys.n; i++)
		map_intern(&history->branches, intake->branch_names.keys.at[i]);
}

void history_finish(History *history)
{
	HistoryIntake *intake = history->intake;
	note_names(history);
	if (!intake->revisions.n)
		return;
	size_t metrics = intake->metrics.names.n + 1;
	TimelineMaker maker = {.history = history,
	                       .intake = intake,
	                       .several_branches = order_stops(history),
	                       .draft_of = xcalloc(metrics, sizeof *maker.draft_of)};
	for (size_t i = 0; i < metrics; i++)
		maker.draft_of[i] = NOT_FOUND;
	for (size_t i = 0; i < intake->subjects.n; i++)
		make_for_subject(&maker, &intake->subjects.at[i]);
	free(maker.drafts.at);
	free(maker.draft_of);
}

void timeline_find_levels(Timeline *timeline, LeastChange least)
{
	timeline->fitted = xcalloc(timeline->values.n, sizeof *timeline->fitted);
	timeline->shifts =
	    find_shifts(timeline->values.at, timeline->values.n, least, timeline->fitted);
}
