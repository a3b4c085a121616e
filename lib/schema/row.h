/* A grid's rows as the members of records. */
#pragma once

#include "schema/label.h"
#include "schema/value.h"

typedef struct {
	Schema *schema;
	size_t occurrence; /* among the tables of its heading and header, from 1 */
	Map fields;        /* of the columns */
	const Column *metric_column, *unit_column;
	bool reads_labels, has_label_with_direction; /* the second in any row so far */

	/* Of the row that was written last. */
	const GridRow *row;
	Label label;
	Buf members, case_text;
	bool has_result; /* a cell under a result is not blank */
	Map derived;     /* fields that no column has */
	Buf failures, doubts, directions, verbatim, cautions, scratch;
	Str status;
} RowWriter;

void row_writer_open(RowWriter *writer, Schema *schema, size_t occurrence);
/* Fills `members` with all but `case`, `source` and `line`. `caution` may be NULL. */
void row_write(RowWriter *writer, const GridRow *row, const char *caution);
void row_writer_close(RowWriter *writer);
