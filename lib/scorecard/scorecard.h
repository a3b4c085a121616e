/* What follows from a row of published model performance, whether it came from a page or a
 * snapshot. */
#pragma once

#include "ndjson/field.h"

typedef struct {
	const char *metric, *category;
	bool inverted; /* lower is better, so the score is its reciprocal */
} Headline;

enum { HEADLINE_COUNT = 5 };
extern const Headline headlines[HEADLINE_COUNT];

/* The first of them that the row has a number for, or NULL. */
const Headline *headline_of(const Record *row);
/* Whether it has the fields of such a row, with or without a score. */
bool is_scorecard_row(const Record *row);
/* Puts devname, archname, category, score, target_score and score_metric, where the row gives them
 * and lacks them. */
void put_scorecard(Buf *out, const Record *row);
/* Splits "n150 (Wormhole)". `archname` is empty if there is none. */
void split_hardware(Str hardware, Str *devname, Str *archname);
