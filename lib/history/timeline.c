/* Turns the ledger's visits into timelines. */
#include <math.h>

#include "history/ledger.h"
#include "records/comparison.h"
#include "stats/sort.h"
#include "stats/summary.h"

/* A timeline that is being made. */
typedef struct {
	size_t metric;
	MetricRange range;
	Doubles samples;   /* of the revision at hand */
	bool reached_zero; /* some value was 0 or less */
} Strand;

/* Makes the timelines of one subject on one branch at a time. */
typedef struct {
	History *history;
	const struct Ledger *ledger;
	bool several_branches;
	const Subject *subject;
	VEC(Strand) strands;
	size_t first_timeline; /* that of the first strand */
	size_t *strand_of;     /* each metric, or NOT_FOUND */
} Loom;

static const Stop *stop_at(const Loom *loom, const Visit *visit)
{
	return &loom->ledger->stops.at[visit->stop];
}

static Str text_at(const Loom *loom, uint32_t number)
{
	return loom->ledger->texts.keys.at[number];
}

static Timeline *timeline_at(const Loom *loom, size_t strand)
{
	return &loom->history->timelines.at[loom->first_timeline + strand];
}

static void add_strand(Loom *loom, size_t metric, size_t branch)
{
	const struct Ledger *ledger = loom->ledger;
	const char *name = ledger->metrics.names.n ? ledger->metrics.names.at[metric] : "value";
	loom->strand_of[metric] = loom->strands.n;
	PUSH(loom->strands, (Strand){.metric = metric, .range = metric_range(str(name))});
	PUSH(loom->history->timelines,
	     (Timeline){.identity = loom->subject->identity,
	                .metric = name,
	                .branch =
	                    loom->several_branches ? ledger->branch_names.keys.at[branch].p : NULL});
}

static void start_strands(Loom *loom, const Visit *visits, size_t n)
{
	size_t branch = stop_at(loom, visits)->branch;
	bool troubled = false;
	loom->first_timeline = loom->history->timelines.n;
	for (size_t v = 0; v < n; v++) {
		for (size_t i = 0; i < visits[v].readings; i++) {
			const MetricReading *reading = &loom->subject->readings.at[visits[v].first_reading + i];
			if (loom->strand_of[reading->metric] == NOT_FOUND)
				add_strand(loom, reading->metric, branch);
			Timeline *timeline = timeline_at(loom, loom->strand_of[reading->metric]);
			timeline->better = reconcile_better(timeline->better, reading->stated);
		}
		troubled |= !visits[v].readings && status_is_lost(STR(""), text_at(loom, visits[v].status));
	}
	if (!loom->strands.n &&
	    troubled) /* it has never given a value, and must still be seen to fail */
		add_strand(loom, 0, branch);
	for (size_t i = 0; i < loom->strands.n; i++) {
		Timeline *timeline = timeline_at(loom, i);
		timeline->better = settle_better(timeline->better, str(timeline->metric));
	}
}

/* A first 0 where higher is better is a run that did no work, and must not pass for a spike. */
static bool is_credible(const Strand *strand, const Timeline *timeline, double value)
{
	double previous = timeline->values.n ? LAST(timeline->values) : NAN;
	bool stopped =
	    value == 0 && previous > 0 && !strand->reached_zero && timeline->better == BETTER_HIGHER;
	return !stopped && is_measurement(strand->range, value, previous);
}

static void take_readings(Loom *loom, const Visit *visit, bool of_last_run)
{
	for (size_t i = 0; i < visit->readings; i++) {
		const MetricReading *reading = &loom->subject->readings.at[visit->first_reading + i];
		size_t number = loom->strand_of[reading->metric];
		Strand *strand = &loom->strands.at[number];
		Timeline *timeline = timeline_at(loom, number);
		Outcome *outcome = &LAST(timeline->outcomes);
		if (is_credible(strand, timeline, reading->value)) {
			PUSH(strand->samples, reading->value);
			strand->reached_zero |= reading->value <= 0;
			outcome->measured |= of_last_run;
			outcome->setup = text_at(loom, visit->setup);
		} else if (of_last_run) {
			outcome->impossible++;
		}
	}
}

/* What holds for every metric at one revision. */
static Outcome outcome_of_run(const Loom *loom, const Visit *visits, size_t n, uint32_t run)
{
	const Stop *stop = stop_at(loom, visits);
	Outcome outcome = {.revision = &loom->ledger->revisions.at[stop->revision],
	                   .age = loom->history->has_revisions ? stop->age : 0,
	                   .value = NAN};
	Str gravest = STR("");
	for (size_t i = 0; i < n; i++) {
		if (visits[i].logged != run || !visits[i].status)
			continue;
		Str word = text_at(loom, visits[i].status);
		gravest = gravest.n ? status_of_both(gravest, word) : word;
		if (status_parse(word) == STATUS_FAILED)
			outcome.failures++;
		if (visits[i].reason && gravest.p == word.p)
			outcome.reason = text_at(loom, visits[i].reason).p;
	}
	outcome.status = gravest.n ? gravest.p : NULL;
	return outcome;
}

static void add_outcomes(Loom *loom, const Visit *visits, size_t n)
{
	uint32_t last_run = visits[0].logged;
	for (size_t i = 1; i < n; i++)
		if (str_compare(text_at(loom, visits[i].logged), text_at(loom, last_run)) > 0)
			last_run = visits[i].logged;
	Outcome common = outcome_of_run(loom, visits, n, last_run);
	for (size_t i = 0; i < loom->strands.n; i++)
		PUSH(timeline_at(loom, i)->outcomes, common);
	for (size_t i = 0; i < n; i++)
		take_readings(loom, &visits[i], visits[i].logged == last_run);
	for (size_t i = 0; i < loom->strands.n; i++) {
		Doubles *samples = &loom->strands.at[i].samples;
		Timeline *timeline = timeline_at(loom, i);
		Outcome *outcome = &LAST(timeline->outcomes);
		outcome->index = timeline->values.n;
		outcome->samples = samples->n;
		if (!samples->n)
			continue;
		outcome->value = samples->n == 1 ? samples->at[0] : median_of(samples->at, samples->n);
		PUSH(timeline->values, outcome->value);
		PUSH(timeline->points, timeline->outcomes.n - 1);
		samples->n = 0;
	}
}

static void weave_branch(Loom *loom, const Visit *visits, size_t n)
{
	start_strands(loom, visits, n);
	for (size_t start = 0, end = 0; start < n; start = end) {
		size_t position = stop_at(loom, &visits[start])->position;
		while (end < n && stop_at(loom, &visits[end])->position == position)
			end++;
		add_outcomes(loom, visits + start, end - start);
	}
	for (size_t i = 0; i < loom->strands.n; i++) {
		loom->strand_of[loom->strands.at[i].metric] = NOT_FOUND;
		free(loom->strands.at[i].samples.at);
	}
	loom->strands.n = 0;
}

static void weave_subject(Loom *loom, Subject *subject)
{
	size_t n = subject->visits.n;
	double *positions = xcalloc(n, sizeof *positions);
	for (size_t i = 0; i < n; i++)
		positions[i] = (double)stop_at(loom, &subject->visits.at[i])->position;
	Ranked *sorted = sorted_with_places(positions, n);
	Visit *visits = xcalloc(n, sizeof *visits);
	for (size_t i = 0; i < n; i++)
		visits[i] = subject->visits.at[sorted[i].index];
	loom->subject = subject;
	for (size_t start = 0, end = 0; start < n; start = end) {
		size_t branch = stop_at(loom, &visits[start])->branch;
		while (end < n && stop_at(loom, &visits[end])->branch == branch)
			end++;
		weave_branch(loom, visits + start, end - start);
	}
	free(visits);
	free(sorted);
	free(positions);
	free(subject->visits.at);
	free(subject->readings.at);
	*subject = (Subject){0};
}

/* A field that orders the records or tells series apart is in use, and not left out. */
static void note_names(History *history)
{
	const struct Ledger *ledger = history->ledger;
	for (size_t i = 0; i < ledger->metrics.left_out.keys.n; i++) {
		Str name = ledger->metrics.left_out.keys.at[i];
		if (!str_is(name, ledger->x.name) && !is_listed(ledger->options.by, name.p))
			map_intern(&history->uncompared, name);
	}
	for (size_t i = 1; i < ledger->branch_names.keys.n; i++)
		map_intern(&history->branches, ledger->branch_names.keys.at[i]);
}

void history_finish(History *history)
{
	struct Ledger *ledger = history->ledger;
	note_names(history);
	if (!ledger->revisions.n)
		return;
	size_t metrics = ledger->metrics.names.n + 1;
	Loom loom = {.history = history,
	             .ledger = ledger,
	             .several_branches = order_stops(history),
	             .strand_of = xcalloc(metrics, sizeof *loom.strand_of)};
	for (size_t i = 0; i < metrics; i++)
		loom.strand_of[i] = NOT_FOUND;
	for (size_t i = 0; i < ledger->subjects.n; i++)
		weave_subject(&loom, &ledger->subjects.at[i]);
	free(loom.strands.at);
	free(loom.strand_of);
}

void timeline_find_levels(Timeline *timeline, LeastChange least)
{
	timeline->fitted = xcalloc(timeline->values.n, sizeof *timeline->fitted);
	timeline->shifts =
	    find_shifts(timeline->values.at, timeline->values.n, least, timeline->fitted);
}
