#include "series/gather.h"

#include <math.h>

#include "comparison/comparison.h"

size_t gather_subject(Gathering *all, const Record *identity, size_t part)
{
	key_of(&all->key, identity);
	buf_add(&all->key.key, BYTES_OF(part));
	Str key = buf_str(&all->key.key);
	/* Samples come in blocks, so the subject is usually the last one's. */
	if (all->subjects.n && str_eq(key, all->subject_keys.keys.at[all->last_subject]))
		return all->last_subject;
	size_t number = map_intern(&all->subject_keys, key);
	if (number == all->subjects.n)
		PUSH(all->subjects,
		     (Subject){.identity = key_keep_fields(&all->key), .place = identity->place});
	return number;
}

static void keep_gravest(Subject *subject, RunOutcome outcome)
{
	Str before = json_bare(subject->status), word = json_bare(outcome.status);
	Str both = before.n ? status_of_both(before, word) : word;
	if (both.p == before.p)
		return;
	subject->status = str(both.p == word.p ? keep(outcome.status) : keepf("\"%s\"", both.p));
	subject->reason = str(keep(outcome.reason));
}

static bool count_outcome(Subject *subject, RunOutcome outcome)
{
	Status status = status_parse(json_bare(outcome.status));
	if (status != STATUS_NONE && !str_eq(outcome.status, subject->status))
		keep_gravest(subject, outcome);
	if (status == STATUS_SKIPPED) {
		subject->skipped++;
	} else if (status_voids_values(status)) {
		subject->failed++;
	} else if (status_is_unclear(status)) {
		subject->unclear++;
		map_intern(&subject->unclear_words, str_trim(json_bare(outcome.status)));
	} else if (status == STATUS_GOOD) {
		subject->passed++;
	}
	return !status_voids_values(status);
}

static void find_series(Gathering *all, size_t subject)
{
	for (size_t i = 0; i < all->metrics.present.n; i++) {
		const MetricField *found = &all->metrics.present.at[i];
		size_t number = map_intern_pair(&all->series_keys, subject, found->number);
		if (number == all->series.n) {
			PUSH(all->series, (Series){.metric = found->number});
			PUSH(all->subjects.at[subject].series, number);
		}
		Better *stated = &all->series.at[number].stated;
		*stated =
		    reconcile_better(*stated, stated_better(all->metrics.directions, found->field->name));
		PUSH(all->last_series, number);
	}
}

static void add_value(Gathering *all, size_t place, const Record *record, Tag tag)
{
	const MetricField *found = &all->metrics.present.at[place];
	Series *series = &all->series.at[all->last_series.at[place]];
	bool is_skipped = all->takes_text_for_null && isnan(field_number_or_nan(found->field));
	double value = is_skipped ? NAN : metric_set_value(&all->metrics, record, found);
	if (isnan(value)) {
		series->nulls++;
		return;
	}
	PUSH(series->values, value);
	if (tag != NO_TAG)
		PUSH(series->tags, tag);
}

bool gather_values(Gathering *all, size_t number, const Record *record, Tag tag)
{
	Subject *subject = &all->subjects.at[number];
	if (metric_set_update(&all->metrics, record) || number != all->last_subject)
		all->last_series.n = 0;
	all->last_subject = number;
	all->cautions.name = "cautions";
	if (look_up(&all->cautions, record))
		cautions_take(&subject->cautions, all->cautions.field->json);
	if (!count_outcome(subject, outcome_of(&all->outcome, record)))
		return false;
	if (!subject->usable++)
		subject->setup = str(keep(setup_of(&all->setup, record)));
	if (!all->metrics.present.n)
		subject->blank++;
	if (!all->last_series.n)
		find_series(all, number);
	for (size_t i = 0; i < all->last_series.n; i++)
		add_value(all, i, record, tag);
	return true;
}

size_t gather(Gathering *all, const Record *record)
{
	size_t subject = gather_subject(all, record, 0);
	gather_values(all, subject, record, NO_TAG);
	return subject;
}

const Series *series_of(const Gathering *all, const Subject *subject, size_t metric)
{
	if (!subject)
		return NULL;
	size_t number = map_find_pair(&all->series_keys, (size_t)(subject - all->subjects.at), metric);
	return number == NOT_FOUND ? NULL : &all->series.at[number];
}

bool has_only_nulls(const Gathering *all, const Subject *subject)
{
	bool has_metric = false;
	for (size_t i = 0; i < subject->series.n; i++) {
		const Series *series = &all->series.at[subject->series.at[i]];
		if (!all->metrics.is_known.at[series->metric])
			continue;
		if (series->values.n)
			return false;
		has_metric = true;
	}
	return has_metric;
}

void gathering_drop_impossible(Gathering *all)
{
	for (Series *series = all->series.at; series < all->series.at + all->series.n; series++) {
		MetricRange range = metric_range(series_name(all, series));
		size_t kept = 0;
		for (size_t i = 0; i < series->values.n; i++)
			if (is_measurement(range, series->values.at[i], NAN))
				series->values.at[kept++] = series->values.at[i];
		series->impossible = series->values.n - kept;
		series->values.n = kept;
	}
}

void gathering_release(Gathering *all)
{
	for (size_t i = 0; i < all->subjects.n; i++) {
		map_release(&all->subjects.at[i].unclear_words);
		map_release(&all->subjects.at[i].cautions);
		free(all->subjects.at[i].series.at);
	}
	for (size_t i = 0; i < all->series.n; i++) {
		free(all->series.at[i].values.at);
		free(all->series.at[i].tags.at);
	}
	free(all->subjects.at);
	free(all->series.at);
	free(all->last_series.at);
	key_spec_release(&all->key);
	metric_set_release(&all->metrics);
	map_release(&all->subject_keys);
	map_release(&all->series_keys);
	setup_reader_release(&all->setup);
}
