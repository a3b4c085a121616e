/* Samples of a study that ran until it was sure: devbench --until. */
#pragma once

#include "ndjson/field.h"

/* What a cell's samples say of the study's stopping. All zero is a study of fixed size. */
typedef struct {
	const char *metric;
	double limit_pct;
	size_t family;
	double elapsed; /* seconds, up to the cell's last sample */
} StoppingRule;

/* Where they stand in samples of one shape. */
typedef struct {
	const Field *metric, *limit, *family, *elapsed;
} StoppingFields;

StoppingFields stopping_fields(const Record *sample);
/* Adds what a good sample says. */
void stopping_read(const StoppingFields *fields, const Record *sample, StoppingRule *rule);
