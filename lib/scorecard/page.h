/* The tables that Polaris reads, in each of the layouts that tt-metal has published. */
#pragma once

#include "ndjson/backlog.h"
#include "schema/tables.h"

/* All but the first are for md2metrics, which leaves a cell that it cannot read as text. */
typedef enum {
	POLARIS_LAYOUTS, /* only a table whose headers show it to be one of those */
	POLARIS_RATES,   /* also any that has one of their rates, such as fps */
	POLARIS_ALL,
} PolarisTables;

bool has_polaris_table(const Document *document, PolarisTables which);
/* The records of all of the document's grids, with those of one identity numbered in `run`. Those
 * of Polaris's tables get the fields of put_scorecard(). */
Backlog read_polaris_page(TableReader *reader, Document *document, PolarisTables which);
