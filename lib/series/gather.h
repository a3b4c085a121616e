/*
 * Records, gathered by identity into subjects, and each subject's values by metric into series.
 *
 *     Gathering all = {.metrics.wanted = names};
 *     key_spec_identity(&all.key, NULL);
 *     for each record: gather(&all, record);
 *     gathering_release(&all);
 *
 * Subjects and series are numbered in the order in which they appear, so a caller keeps what else
 * it knows of one in an array of its own. A value is left out if its record failed or was skipped.
 */
#pragma once

#include "records/key.h"
#include "records/outcome.h"
#include "records/setup.h"
#include "series/metric_set.h"

/* A number of the caller's that goes with a value, such as its round. */
typedef uint32_t Tag;
#define NO_TAG UINT32_MAX

typedef struct {
	size_t metric;
	Doubles values; /* in the order of reading, and the unit of the metric's name */
	VEC(Tag) tags;  /* of the values that have one */
	size_t nulls, impossible;
	Better stated; /* by the records' "directions" */
} Series;

typedef struct {
	const Record *identity;
	Place place; /* of its first record */
	size_t usable, failed, skipped;
	size_t passed, unclear,
	    blank;          /* of the usable: with a good status, an unclear one, no metric */
	Str status, reason; /* the gravest, as JSON; empty for none */
	Map unclear_words;
	Str setup; /* of its first usable record */
	Cautions cautions;
	Sizes series;
} Subject;

/* All zero gathers every known metric of all records into one subject. */
typedef struct {
	KeySpec key;
	MetricSet metrics;
	bool takes_text_for_null; /* where it would be fatal, since a report must show what it can */
	VEC(Subject) subjects;
	VEC(Series) series;

	Map subject_keys, series_keys;
	size_t last_subject;
	Sizes last_series; /* for each metric that is present; empty once either has changed */
	OutcomeReader outcome;
	SetupReader setup;
	Lookup cautions;
} Gathering;

/* The number of the subject with the key of `identity`, which is added if it is new. Keys are alike
 * only within one `part`, such as a file. */
size_t gather_subject(Gathering *all, const Record *identity, size_t part);
/* Adds the record to that subject. Returns whether its values count. */
bool gather_values(Gathering *all, size_t subject, const Record *record, Tag tag);
/* Both of those. Returns the subject. */
size_t gather(Gathering *all, const Record *record);
void gathering_release(Gathering *all);

/* NULL if the subject is NULL, or has no such field. */
const Series *series_of(const Gathering *all, const Subject *subject, size_t metric);
/* Whether it has metrics, and nothing but nulls under them. */
bool has_only_nulls(const Gathering *all, const Subject *subject);
/* Moves what no measurement can give, such as a negative time, from untagged values to their count.
 */
void gathering_drop_impossible(Gathering *all);

static inline Str series_name(const Gathering *all, const Series *series)
{
	return str(all->metrics.names.at[series->metric]);
}

static inline size_t subject_records(const Subject *subject)
{
	return subject->usable + subject->failed + subject->skipped;
}
