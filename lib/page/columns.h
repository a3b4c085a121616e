/* What the columns of a page's table mean, beyond what they would in any table. */
#pragma once

#include "page/document.h"
#include "tabular/grid.h"

typedef struct {
	Strings renames; /* HEADER=FIELD */
	int decimal;
	/* As md2metrics has always done: the caller numbers the rows of one identity, so a count of
	 * repeats is part of a name, and a cell that cannot be read stays text. */
	bool numbers_rows;
} TableRules;

typedef enum { USE_VALUE, USE_MODEL, USE_NAME, USE_HARDWARE, USE_BATCH, USE_TEXT } ColumnUse;

typedef struct {
	ColumnUse use;
	const char *hardware; /* if the header names it */
	bool ends_labels;     /* the columns left of the first such one name a row */
	bool is_measured;     /* a metric, or it holds numbers and is no label */
} PageColumn;

typedef struct {
	Grid grid;
	const TableRules *rules;
	VEC(PageColumn) columns; /* one for each of the grid's */
	bool has_model, has_labels, has_measurements;
	bool mark_in_doubt; /* some cells use the other decimal mark, and none this one */
	Str hardware;       /* from the heading */
} Layout;

PageColumn read_page_header(GridColumn *column, Str header, const TableRules *rules);
Layout layout_of(const TextTable *table, const char *file, const TableRules *rules);
void layout_release(Layout *layout);
/* Dies if a --map was for a header that no table had. */
void check_renames_used(const TableRules *rules);
