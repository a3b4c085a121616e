#include "chart/samples.h"

#include "base/arithmetic.h"
#include "stats/sort.h"

static const Words arm_fields = WORDS("arm", "level");

static void add_set(SampleSets *samples, KeySpec *subject_key, Map *subjects, const Record *record)
{
	size_t subject = map_intern(subjects, key_of(subject_key, record));
	if (subject == samples->subjects.rows)
		row_names_add(&samples->subjects, record, arm_fields, STR(""));
	Buf arm = {0}, scratch = {0};
	for (Words field = arm_fields; *field; field++) {
		Str text = field_text(record_get(record, *field), &scratch);
		if (text.n)
			buf_separate(&arm, " · ");
		buf_add(&arm, text);
	}
	PUSH(samples->sets, (SampleSet){.subject = subject,
	                                .arm = map_intern(&samples->arms, buf_str(&arm)),
	                                .control = field_is_true(record_get(record, "control"))});
	buf_release(&arm);
	buf_release(&scratch);
}

static void add_distributions(SampleSets *samples, size_t number)
{
	const Gathering *all = &samples->all;
	const Subject *runs = &all->subjects.at[number];
	SampleSet *set = &samples->sets.at[number];
	set->failed = runs->failed;
	set->skipped = runs->skipped;
	set->unclear = runs->unclear;
	for (size_t i = 0; i < runs->series.n; i++) {
		const Series *series = &all->series.at[runs->series.at[i]];
		PUSH(samples->distributions,
		     (Distribution){number, series->metric, series->values, series->impossible});
	}
	/* An arm whose every run failed has no metric, and must be shown all the same. */
	if (all->metrics.names.n && (runs->failed || runs->skipped) && !series_of(all, runs, 0))
		PUSH(samples->distributions, (Distribution){.set = number});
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

SampleSets samples_gather(Table *input, Strings metrics)
{
	SampleSets samples = {.all.metrics.wanted = metrics};
	KeySpec subject_key = {0};
	Map subjects = {0};
	key_spec_identity(&subject_key, arm_fields);
	key_spec_identity(&samples.all.key, NULL);
	for (size_t i = 0; i < input->rows; i++) {
		const Record *record = table_record(input, i);
		if (gather(&samples.all, record) == samples.sets.n)
			add_set(&samples, &subject_key, &subjects, record);
	}
	gathering_drop_impossible(&samples.all);
	for (size_t i = 0; i < samples.all.metrics.names.n; i++)
		map_intern(&samples.metrics, str(samples.all.metrics.names.at[i]));
	metric_set_report(&samples.all.metrics, false, NULL);
	for (size_t set = 0; set < samples.sets.n; set++)
		add_distributions(&samples, set);
	put_in_order(&samples);
	key_spec_release(&subject_key);
	map_release(&subjects);
	return samples;
}

bool samples_have_arms(const SampleSets *samples)
{
	return samples->arms.keys.n > 1 || (samples->arms.keys.n && samples->arms.keys.at[0].n);
}

void samples_release(SampleSets *samples)
{
	gathering_release(&samples->all);
	free(samples->distributions.at);
	free(samples->sets.at);
	row_names_release(&samples->subjects);
	map_release(&samples->arms);
	map_release(&samples->metrics);
}
