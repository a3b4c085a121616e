/* What a user, or a schema that is shipped, says of columns. It outranks the guess. */
#pragma once

#include "config/node.h"
#include "schema/schema.h"

typedef struct {
	const char *pattern;
	size_t table; /* the only one that it is for, counted from 1 in its file; else 0 */
	bool has_role;
	ColumnRole role;
	Better better;
	const char *field, *unit; /* NULL leaves them to the guess */
	const char *origin;       /* for a message, if it must match a column */
	bool has_matched;
} Correction;

/* Later ones outrank earlier ones. All zero is none. */
typedef struct {
	VEC(Correction) list;
	const Node *when; /* the tables that they are for; NULL for all */
} Corrections;

/* "key", "lower" and so on. */
const char *role_word(const Column *column);

/* Reads YAML as --show-schema prints it. */
void corrections_load(Corrections *corrections, const Node *root);
/* A schema that is part of the program. `corrections` starts as all zero, and keeps it. */
Corrections *shipped_schema(Corrections *corrections, const char *yaml);
/* Take the arguments of --column and of --map. */
void corrections_add_role(Corrections *corrections, const char *argument);
void corrections_add_field(Corrections *corrections, const char *argument);

/* Whether the grid has the headers that `when` asks for. */
bool corrections_are_for(const Corrections *corrections, const Grid *grid);
/* Whether they make a metric of any of its columns. */
bool corrections_find_metric(const Corrections *corrections, const Grid *grid);
/* Returns whether anything changed. */
bool corrections_apply(Corrections *corrections, Schema *schema, size_t table);
