/* What kind of records a writer was given, which decides how they are shown. */
#pragma once

#include "listing/table.h"

typedef enum {
	INPUT_TABLE,       /* none of the others */
	INPUT_COMPARISONS, /* judged or not */
	INPUT_MIXED,       /* judged comparisons, and records that are no comparisons */
	INPUT_AGREEMENT,   /* from joincorr --stats */
	INPUT_FIT,         /* from simfit */
	INPUT_SAMPLES,     /* a known metric, measured more than once for some identity */
	INPUT_HISTORY,     /* the same, at different commits or dates */
	INPUT_POINTS,      /* a history whose levels have been found */
} InputKind;

/* Reads the table through, and returns to its start. The fields in `metrics` count as known. */
InputKind input_kind(Table *table, Strings metrics);
