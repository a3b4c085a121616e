/*
 * Labels are the text fields of the user's own. Samples of one arm that differ in a label are of
 * different tests, unless no test has any of its values twice: then it only numbers the samples.
 */
#pragma once

#include "records/key.h"

typedef struct {
	bool varies, repeats;
} LabelUse;

typedef struct {
	KeySpec test, arm;
	Map names;
	VEC(LabelUse) uses; /* for each of `names` */

	uint64_t shape;
	VEC(const Field *) fields;
	Map tests, cells, owners, first_keys, values;
	Sizes first_values;
	Buf key;
} Labels;

Labels labels_start(Strings key, const char *arm_field);
/* Returns a label that this sample is the first to show to vary, or NULL. */
const char *labels_add(Labels *labels, const Record *sample, size_t file);
void labels_release(Labels *labels);
