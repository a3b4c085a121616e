/* Reads histories for the tools that judge them. */
#pragma once

#include "history/history.h"

typedef struct {
	Operands files;
	size_t commits; /* of a folder, only so many of the newest of each branch are read; 0 for all */
	Operands runs;  /* with the options' `new_run`: one a file, or standard input */
	bool strict;
} HistoryInput;

/* Starts, fills and finishes it, and dies if it has nothing to judge. Adds to `cautions` what may
 * make the series other than the user expects. */
void history_read(History *history, HistoryOptions options, HistoryInput input, Cautions *cautions);

#define REFERENCE_OPTION(pattern)                            \
	{                                                        \
		"reference", 0, "PATTERN", OPT_TEXT, &(pattern),     \
		    "divide each run by its benchmarks of this name" \
	}
