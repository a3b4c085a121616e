/* Records held in memory, and what kind they are: that decides how they are shown. */
#pragma once

#include "feed/feed.h"

typedef enum {
	INPUT_TABLE,       /* none of the others */
	INPUT_COMPARISONS, /* judged or not */
	INPUT_SAMPLES,     /* a known metric, measured more than once for some identity */
	INPUT_HISTORY,     /* the same, at different commits or dates */
	INPUT_POINTS,      /* a history whose levels have been found */
} InputKind;

typedef struct {
	Str text;
	Place place;
} HeldRecord;

/* All zero is empty. */
typedef struct {
	VEC(HeldRecord) records;
	Arena text;
	Record record;
} ChartInput;

/* Reads all of the files, while no run is appended to any. The caller closes `feed`. */
void input_read(ChartInput *input, Feed *feed, Operands files, bool partial);
/* Valid until the next call. */
const Record *input_record(ChartInput *input, size_t number);
/* The fields in `metrics` count as known metrics. */
InputKind input_kind(ChartInput *input, Strings metrics);
void input_release(ChartInput *input);
