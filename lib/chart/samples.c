#include "chart/samples.h"

#include <math.h>

#include "base/arithmetic.h"
#include "records/comparison.h"
#include "records/key.h"
#include "records/metric_set.h"
#include "records/status.h"
#include "stats/sort.h"

typedef struct {
	SampleSets samples;
	MetricSet metrics;
	KeySpec subject_spec;
	Map subject_keys, set_keys, distribution_keys;
	Buf arm, scratch;
} SampleGatherer;

static const Words arm_fields = WORDS("arm", "level");

static size_t set_of(SampleGatherer *gatherer, const Record *record)
{
	SampleSets *samples = &gatherer->samples;
	size_t subject = map_intern(&gatherer->subject_keys, key_of(&gatherer->subject_spec, record));
	if (subject == samples->subjects.ends.n)
		row_names_add(&samples->subjects, record, arm_fields, STR(""));
	gatherer->arm.n = 0;
	for (Words field = arm_fields; *field; field++) {
		Str text = field_text(record_get(record, *field), &gatherer->scratch);
		if (text.n)
			buf_separate(&gatherer->arm, " · ");
		buf_add(&gatherer->arm, text);
	}
	size_t arm = map_intern(&samples->arms, buf_str(&gatherer->arm));
	size_t set = map_intern_pair(&gatherer->set_keys, subject, arm);
	if (set == samples->sets.n)
		PUSH(samples->sets, (SampleSet){.subject = subject,
		                                .arm = arm,
		                                .control = field_is_true(record_get(record, "control"))});
	return set;
}

static Distribution *distribution_of(SampleGatherer *gatherer, size_t set, size_t metric)
{
	SampleSets *samples = &gatherer->samples;
	size_t number = map_intern_pair(&gatherer->distribution_keys, set, metric);
	if (number == samples->distributions.n)
		PUSH(samples->distributions, (Distribution){.set = set, .metric = metric});
	return &samples->distributions.at[number];
}

static void add_sample(SampleGatherer *gatherer, const Record *record)
{
	size_t set = set_of(gatherer, record);
	Status status = record_status(record);
	bool counts = !status_voids_values(status);
	if (status == STATUS_SKIPPED)
		gatherer->samples.sets.at[set].skipped++;
	else if (!counts)
		gatherer->samples.sets.at[set].failed++;
	else if (status_is_unclear(status))
		gatherer->samples.sets.at[set].unclear++;
	metric_set_update(&gatherer->metrics, record);
	for (size_t i = 0; i < gatherer->metrics.present.n; i++) {
		const MetricField *metric = &gatherer->metrics.present.at[i];
		Distribution *distribution = distribution_of(gatherer, set, metric->number);
		double value = counts ? metric_set_value(&gatherer->metrics, record, metric) : NAN;
		if (value < 0 &&
		    !is_measurement(metric_range(str(gatherer->metrics.names.at[metric->number])), value,
		                    NAN))
			distribution->impossible++;
		else if (isfinite(value))
			PUSH(distribution->values, value);
	}
}

/* Arms are run in shuffled order, so the order in which they appear means nothing. */
static int compare_distributions(const void *left, const void *right, void *context)
{
	const SampleSets *samples = context;
	const Distribution *a = left, *b = right;
	const SampleSet *set_a = &samples->sets.at[a->set], *set_b = &samples->sets.at[b->set];
	if (set_a->subject != set_b->subject)
		return compare_sizes(set_a->subject, set_b->subject);
	if (a->metric != b->metric)
		return compare_sizes(a->metric, b->metric);
	if (set_a->control != set_b->control)
		return set_a->control ? -1 : 1;
	return strverscmp(samples->arms.keys.at[set_a->arm].p, samples->arms.keys.at[set_b->arm].p);
}

static void put_in_order(SampleSets *samples)
{
	for (size_t i = 0; i < samples->distributions.n; i++)
		sort_doubles(samples->distributions.at[i].values.at, samples->distributions.at[i].values.n);
	if (samples->distributions.n)
		qsort_r(samples->distributions.at, samples->distributions.n, sizeof(Distribution),
		        compare_distributions, samples);
}

SampleSets samples_gather(ChartInput *input, Strings metrics)
{
	SampleGatherer gatherer = {.metrics = {.wanted = metrics}};
	SampleSets *samples = &gatherer.samples;
	key_spec_identity(&gatherer.subject_spec, arm_fields);
	for (size_t i = 0; i < input->records.n; i++)
		add_sample(&gatherer, input_record(input, i));
	for (size_t i = 0; i < gatherer.metrics.names.n; i++)
		map_intern(&samples->metrics, str(gatherer.metrics.names.at[i]));
	report_left_out("not shown", &gatherer.metrics.left_out, "to show one, pass --metric NAME",
	                false);
	/* An arm whose every run failed has no metric, and must be shown all the same. */
	for (size_t set = 0; samples->metrics.keys.n && set < samples->sets.n; set++)
		if (samples->sets.at[set].failed || samples->sets.at[set].skipped)
			distribution_of(&gatherer, set, 0);
	put_in_order(samples);
	key_spec_release(&gatherer.subject_spec);
	map_release(&gatherer.subject_keys);
	map_release(&gatherer.set_keys);
	map_release(&gatherer.distribution_keys);
	metric_set_release(&gatherer.metrics);
	buf_release(&gatherer.arm);
	buf_release(&gatherer.scratch);
	return *samples;
}

bool samples_have_arms(const SampleSets *samples)
{
	return samples->arms.keys.n > 1 || (samples->arms.keys.n && samples->arms.keys.at[0].n);
}

void samples_release(SampleSets *samples)
{
	for (size_t i = 0; i < samples->distributions.n; i++)
		free(samples->distributions.at[i].values.at);
	free(samples->distributions.at);
	free(samples->sets.at);
	row_names_release(&samples->subjects);
	map_release(&samples->arms);
	map_release(&samples->metrics);
}
