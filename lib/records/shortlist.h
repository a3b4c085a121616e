/*
 * Among many entries that select records by shell patterns and by metric, finds the few that may
 * select a given one. The caller still tests each of those.
 *
 * An entry is filed under one clue, which is something that whatever it selects must have: a
 * metric, a whole text, or a run of plain characters from a pattern. Of its clues, that with the
 * fewest entries so far is taken. A text is then searched for each form of clue that is in use, at
 * a cost that does not grow with the number of entries.
 */
#pragma once

#include "base/buf.h"
#include "base/map.h"

/* A field's text must match the pattern, or be the pattern's own text. */
typedef struct {
	const char *field, *pattern;
} Condition;

typedef struct {
	size_t length;
	size_t last_start;  /* where in a text the run may start: only at 0, or anywhere */
	size_t text_length; /* of all that the pattern matches; ANY_LENGTH if it has a star */
} ClueForm;

/* All zero is empty. */
typedef struct {
	Sizes found; /* in no order, and perhaps more than once */

	Map clues, form_keys;
	VEC(Sizes) entries; /* under each clue */
	VEC(ClueForm) forms;
	Sizes unconditional;
	bool has_metrics;
	Buf key;
} Shortlist;

/* The entry selects only what meets all the conditions, and is of `metric` unless that is NULL. */
void shortlist_add(Shortlist *list, size_t entry, const Condition *conditions, size_t count,
                   const char *metric);
/* Starts `found` afresh, for something of this metric. */
void shortlist_begin(Shortlist *list, Str metric);
/* Adds to `found`, for one of its fields. */
void shortlist_find(Shortlist *list, Str field, Str text);
void shortlist_release(Shortlist *list);
