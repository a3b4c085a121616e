/* Sorts the lines that a self-timed workload prints into its benchmarks' warm-ups and samples. */
#pragma once

#include "base/map.h"
#include "meter.h"
#include "records/key.h"

typedef struct {
	Quota quota;
	bool named;
	Buf identity, last_warmup, parameters; /* fields */
} PrintedBenchmark;

typedef struct {
	Meter meter;
	const Instruments *instruments;
	KeySpec spec;
	Map keys;
	VEC(PrintedBenchmark) benchmarks;
	Record record;
	Buf json, parameters;
} SampleListener;

SampleListener listener_for(const Trial *trial, const Instruments *instruments);
/* Takes the whole lines of `pending`, or with `all` the rest too. Returns whether any was
 * a sample. */
bool listener_take_lines(SampleListener *listener, Buf *pending, bool all);
/* A named benchmark that ended within its warm-up has its last value for a sample. */
void listener_keep_last_warmups(SampleListener *listener);
/* A workload of one benchmark that owes samples has them as failures. Returns whether it did. */
bool listener_fail_shortfall(SampleListener *listener, const Child *child, bool timed_out);
/* Frees all but the meter. */
void listener_release(SampleListener *listener);
