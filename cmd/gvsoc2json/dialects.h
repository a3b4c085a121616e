/* What each toolchain prints, as a table of line patterns. */
#pragma once

#include "base/str.h"

typedef enum { NO_DIALECT, ARES, DORY_OLD, DORY_NEW, AUTOTILER, DEEPLOY, TRAINLIB } Dialect;

typedef enum {
	CYCLES,         /* # cycles */
	CLUSTER_CYCLES, /* # cycles, which outrank the others */
	MACS,           /* # MACs */
	TABLE_ROW,      /* # cycles, # MACs, of the layer or the total named before it on the line */
	BLOCK_TITLE,    /* the next cycles and MACs are of the layer named before it, or "Final" */
	LAYER,          /* @ name, # cycles, # MACs */
	PERF_LAYER,     /* @ name, # cycles, then the perf_columns */
	MAX_ERROR,      /* ~, of which the last counts */
	MAX_DIFF,       /* ~, of which the largest counts */
	PASSED,
	FAILED,
	ERROR_COUNT, /* # errors of # values */
	LAYER_OK,
	LAYER_FAILED,
	CRASHED,
	KILLED, /* as a shell or make reports it, in this letter case alone */
} LineMeaning;

/*
 * In a pattern, a space is any run of blanks, even none; # is a count; ~ is any number; @ is a
 * name, up to a colon and a blank; * skips to where the rest matches; and $ is the end of a
 * message. The first four characters are literal, spaces too: they are what the search looks for.
 * Patterns that mean FAILED or CRASHED match in any letter case.
 */
typedef struct {
	Dialect dialect;
	const char *pattern;
	LineMeaning meaning;
} LinePattern;

typedef struct {
	const char *name;
	Dialect toolchain; /* versions of one toolchain mix their lines */
	bool one_run;      /* a repeated figure replaces the earlier one, and starts no new run */
	bool needs_cycles, needs_macs; /* without them, a pass is a log that was cut off */
	bool checks_layers;
} DialectTraits;

extern const LinePattern rules[];
extern const size_t rule_count;
extern const DialectTraits dialects[];
extern const Words perf_columns;
