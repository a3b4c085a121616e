/* Anyone's own tables, which lib/grid and lib/schema read. */
#pragma once

#include "format.h"
#include "schema/tables.h"

/* The command line fills its first members. */
extern TableReader table_reader;

/* Whether it is one of the formats of such tables. */
bool reads_table(const Format *format);
/* The tables of results that stand amid a harness's output, and are none of its own. Other figures
 * set the input's `doubt`. */
Document tables_beside(Input *input);
/* Releases `document`. */
void import_tables_beside(Input *input, Document *document);
