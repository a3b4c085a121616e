/* A column's names, unit and type of cells, and what follows from giving it a role. */
#pragma once

#include "schema/schema.h"

/* Adds a column for each header, with no role yet. */
void add_columns(Schema *schema, int decimal);
/* Gives the column a role, and the field and unit that go with it. `unit` may be NULL. */
void column_set_role(Column *column, ColumnRole role, Better better, const char *unit);
/* The first whose field, or header in snake case, is among `names`; NULL if there is none. */
const Column *column_among(const Schema *schema, Words names);
/* Fills `fields` with the columns' fields, to ask lib/records how a comparer would take them. */
const Record *record_of_fields(Builder *fields, const Schema *schema);
/* Whether perfpipe has a use for a field of this name, outside a study. */
bool has_own_meaning(Str field);
/* Renames the fields that clash, or that a comparer would mistake. */
void settle_fields(Schema *schema);
/* What a correction calls it: its header, unless that is empty or an earlier column's. */
Str column_name(const Schema *schema, const Column *column);
