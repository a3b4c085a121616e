/*
 * Labels are the text fields of the user's own. Records of one run that differ in a label are of
 * different tests, unless no test has any of its values twice: then it only numbers the samples.
 * The fields that a record lists in "key_fields" always tell tests apart.
 */
#pragma once

#include "feed/feed.h"
#include "records/cautions.h"
#include "records/key.h"

/* The first so many records of a side show which fields it has, and which labels vary. */
enum { DECIDING_RECORDS = 1000, MOST_SURVEYED = 200000 };

typedef struct {
	bool varies, repeats;
} LabelUse;

/* Of a label, in the run that a test was last seen in. */
typedef struct {
	size_t run, value;
} FirstValue;

typedef struct {
	KeySpec test, cell;
	KeySpec run; /* may be set for a history, where a record with none of it is a run of its own */
	Map names;
	VEC(LabelUse) uses; /* for each of `names` */

	uint64_t shape;
	VEC(const Field *) fields;
	const Field *key_fields;
	Map tests, cells, runs, owners, first_keys, values;
	VEC(FirstValue) first_values;
	Buf key;
} Labels;

/* `arm_field` tells the runs of one file apart. */
Labels labels_start(Strings key, const char *arm_field);
/* Returns a label that this record is the first to show to vary, or NULL. */
const char *labels_add(Labels *labels, const Record *record, size_t file);
/* Adds the first records of a feed that nothing has read yet: up to `most`, if there are labels.
 * Returns how many. */
size_t labels_survey(Labels *labels, Feed *feed, size_t file, size_t most);
/* The names of its fields and then `more`, as an option that replaces the key takes them. */
const char *key_widened(const Record *identity, const char *more);
/* For a record past the survey: dies if it shows another label to vary. `option` widens the key. */
void labels_check(Labels *labels, const Record *record, size_t file, const char *option);
void widen_key(Strings *key, const char *name);
/* Appends those that tell tests apart. The others that vary go to `cautions`, unless it is NULL. */
void labels_widen_key(const Labels *labels, Strings *key, Cautions *cautions);
/* Puts "key_fields": those that any key of this program was widened by, if there are any. */
void put_key_fields(Buf *out);
void labels_release(Labels *labels);
