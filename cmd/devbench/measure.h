/* Warms a workload up and takes one block's samples. */
#pragma once

#include "counter.h"
#include "io/spool.h"
#include "process/child.h"
#include "study.h"

/* Each entry of `samples` has a sample's own fields: its case and whatever else the workload says
 * of its identity, "sample", "status" and what was measured. */
typedef struct {
	Spool samples;
	size_t count, good, failed, warmups, attempt;
	bool timed_out, still_cold;
	const char *first_failure; /* how the block's very first run ended, if badly; else NULL */
	double seconds;            /* from the first sample's start to the last one's end */
	/* The background's own use over the warm-up and the samples, where `has_background`. */
	bool has_background;
	double background_cpu_us, background_cpu_pct, background_peak_memory_kb;
} Measurement;

/* What a measurement needs besides its trial. */
typedef struct {
	int log; /* where commands print, or 0 for nowhere */
	RunCounter *counter;
	Child *preparer;
	bool drops_identity;
	const struct Witness *witness; /* unless NULL, a first run that fails ends the block */
} Instruments;

Measurement measure_runs(const Trial *trial, const Instruments *instruments);
Measurement measure_self_timed(const Trial *trial, const Instruments *instruments);
Measurement measure_profiles(const Trial *trial, const Instruments *instruments);
/* Dies, naming the remedy, unless the profiler of --profile works here. */
void check_profiler(void);
/* A block that has no result: every sample has `status` and `reason`. */
Measurement measure_nothing(const Trial *trial, const char *status, const char *reason);
