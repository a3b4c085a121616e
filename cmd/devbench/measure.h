/* Warms a workload up and takes one block's samples. */
#pragma once

#include "io/spool.h"
#include "study.h"

/* Each entry of `samples` has a sample's own fields: "sample", "status" and what was measured. */
typedef struct {
	Spool samples;
	size_t count, good, failed, warmups;
	bool timed_out, still_cold;
	double seconds; /* from the first sample's start to the last one's end */
} Measurement;

/* What commands print goes to `log`, or nowhere for 0. */
Measurement measure(const Trial *trial, int log);
/* A block that has no result: every sample has `status` and `reason`. */
Measurement measure_nothing(const Trial *trial, const char *status, const char *reason);
