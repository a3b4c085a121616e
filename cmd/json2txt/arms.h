/* Samples, gathered by what was run and by arm. */
#pragma once

#include "common_fields.h"
#include "series/gather.h"

/* What was measured of one metric. */
typedef struct {
	Doubles values;
	size_t impossible; /* values that are left out, such as a negative time */
} Measured;

typedef struct {
	const char *label;
	size_t group; /* arms of one group are ranked against each other */
	const Subject *subject;
} Arm;

typedef struct {
	const char *name; /* values in other units are converted to this one's */
	Better better;
	MetricRange range;
} ArmMetric;

typedef struct {
	Gathering all;
	VEC(Arm) arms; /* one for each subject */
	Map groups;    /* their titles */
	VEC(ArmMetric) metrics;
	bool has_repeats;
	CommonFields common;

	Strings unnamed; /* the fields that go into no title, and then NULL */
} Arms;

/* Takes the metrics named, or else those that are known. Records with no arm are ranked by name. */
void arms_gather(Arms *arms, Table *table, Strings metrics);
/* Empty if the arm has nothing of it. */
Measured arm_measured(const Arms *arms, size_t arm, size_t metric);
void arms_release(Arms *arms);
