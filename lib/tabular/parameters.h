/* Which columns may be parameters, for identity.c to choose from. */
#pragma once

#include "tabular/grid.h"

/* In the order in which they are tried. All but the first join `case` only if they split rows. */
typedef enum {
	NO_PARAMETER,
	SURE_PARAMETER,     /* Threads */
	LIKELY_PARAMETER,   /* text left of the results */
	NAMED_PARAMETER,    /* numbers there under a header such as "Max depth" */
	POSSIBLE_PARAMETER, /* round numbers there, or text right of the results */
	BALANCED_PARAMETER, /* round numbers right of the results, if each has as many rows */
	DOUBTFUL_PARAMETER, /* uneven numbers left of the results, or named ones right of them */
	NOTE_ON_ROW,        /* "small input", if no column counts repeats */
	ROW_NUMBER,         /* if the rows have no identity at all */
} Likelihood;

Likelihood likelihood_of(const Grid *grid, const GridColumn *column, bool precedes_results);
/* Whether it is part of the identity without being in `case`. */
bool column_is_identity(const GridColumn *column);
/* Whether it says when or how a run went. */
bool is_outcome(const GridColumn *column);
