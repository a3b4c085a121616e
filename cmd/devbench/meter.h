/* Collects a block's samples, whoever timed them. */
#pragma once

#include "measure.h"

/* How far one benchmark has come in this block. All zero is the start. */
typedef struct {
	size_t warmups, samples;
	bool warm;
	Doubles warmup_values;
} Quota;

typedef struct {
	const Trial *trial;
	const Settings *settings;
	Measurement result;
	double started;
	Buf fields;
} Meter;

Meter meter_for(const Trial *trial);
Measurement meter_finish(Meter *meter);
bool meter_has_enough(const Meter *meter, const Quota *quota);
bool meter_is_warming_up(const Meter *meter, const Quota *quota);
/* Returns whether this value was part of the warm-up. */
bool meter_take_as_warmup(Meter *meter, Quota *quota, double value);
/* Returns where to put the sample's values. `identity` is its fields, or NULL for the trial's. */
Buf *meter_begin_sample(Meter *meter, Quota *quota, const char *identity, const char *status);
void meter_end_sample(Meter *meter);
/* A sample with no value. It takes a sample's place even during the warm-up. */
void meter_add_unmeasured(Meter *meter, Quota *quota, const char *identity, const char *status,
                          const char *reason);
void meter_add_child_failure(Meter *meter, Quota *quota, const char *identity, const Child *child,
                             bool timed_out);
/* When a run that starts at `start` has taken too long. */
double meter_deadline(const Meter *meter, double start);
