/* Records that release 0.1.0 or 0.2.0 made of the rows of anyone's table. */
#pragma once

#include "schema/schema.h"

typedef struct {
	Grid grid;
	Schema schema;
	Map in_case; /* the fields that the old `case` named */
	size_t next_row;
} OldTable;

/* Records with the same fields make one table. All zero but for the document's file is empty. */
typedef struct {
	Document document;
	Map headers;
	VEC(OldTable) tables;
	Sizes table_of_record; /* NOT_FOUND for one that is no row of a table */
	size_t next_record;
} OldTables;

/* Takes every record of a file, in order. */
void old_tables_add(OldTables *old, const Record *record);
/* Takes them again, and gives each that was a row the identity that the row would get today.
 * Returns whether that changed it. */
bool old_tables_migrate_next(OldTables *old, Builder *record);
void old_tables_release(OldTables *old);
