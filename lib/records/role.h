/* What a field is for. Names that perfpipe gives a meaning stand in one table, in role.c. */
#pragma once

#include "base/map.h"
#include "ndjson/field.h"

typedef enum {
	ROLE_UNKNOWN,     /* the user's own: if it is a number, nothing says which way is better */
	ROLE_IDENTITY,    /* part of the default key */
	ROLE_CONTEXT,     /* where and when it was measured: never a key, never a metric */
	ROLE_BOOKKEEPING, /* how the measuring went */
	ROLE_COMPARISON,  /* written by a tool that compares, and read by the gate */
	ROLE_METRIC,
	ROLE_SPREAD,   /* the error or deviation of a metric */
	ROLE_VERBATIM, /* repeats another field: a metric only where an earlier record made it one */
	ROLE_IGNORED,  /* set aside by --ignore */
} Role;

#define IGNORE_OPTION(list)                                                                      \
	{                                                                                            \
		"ignore", 0, "PATTERN,...", OPT_COMMAS, &(list), "set aside the fields with these names" \
	}

/* Takes the arguments of --ignore. */
void ignore_fields(Strings patterns);
bool is_ignored(Str name);
/* Whether the record's CPU time holds this metric. The kernel only estimates how that divides. */
bool is_part_of_sum(const Record *record, Str name);

/* The role of a name in the table, in any letter case; ROLE_UNKNOWN for any other. */
Role reserved_role(Str name);
/* The role of a field of this record, by the table, --better, "directions" and the grammar. */
Role role_in(const Record *record, Str name);

/* In the order in which they are written and shown. */
Words identity_fields(void);
/* The part of the identity that says what was run, which is what a rule's name is held against. */
Words naming_fields(void);
/* The part that places a row within a whole, as a layer is in a network. */
Words part_fields(void);
Words context_fields(void);
/* Fields that say what machine or counter gave a number: two sides should agree on them. */
Words setup_fields(void);

static inline bool is_identity_field(Str name)
{
	return reserved_role(name) == ROLE_IDENTITY;
}
/* Whether the record is a part of a whole, as a layer is of a network. */
bool is_part(const Record *record);
/* Whether a column of this name counts repeats, and so makes samples of its rows. */
bool counts_repeats(Str name);
/* Whether it is one of the figures of joincorr --stats that are not compared by default. */
bool is_agreement_field(Str name);

/* Adds, in lower case, the names in a field such as "case", which reads "N=1000 size=large". */
void add_parameters_in(Map *names, const Record *record, const char *field);

/* The one rule for a name that clashes: where a tool writes a field itself, the input's field of
 * that name is kept as input_NAME. The text lasts as long as the program. */
const char *displaced_name(Str name);
