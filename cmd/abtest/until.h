/* Samples of a study that ran until it was sure: devbench --until. */
#pragma once

#include "records/field.h"

/* What a cell's samples say of the study's stopping. All zero is a study of fixed size. */
typedef struct {
	const char *metric;
	double limit_pct;
	size_t family;
	double elapsed; /* seconds, up to the cell's last sample */
} StoppingRule;

/* All zero is ready for use. */
typedef struct {
	uint64_t shape;
	const Field *metric, *limit, *family, *elapsed;
} StoppingReader;

/* Adds what a good sample says. */
void stopping_read(StoppingReader *reader, const Record *sample, StoppingRule *rule);
