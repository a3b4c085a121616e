/* How the commits of a history descend from one another, as far as the repository here knows. A
 * name that it does not know, or no repository at all, leaves the order of dates standing. */
#pragma once

#include "base/mem.h"

typedef VEC(Str) Commits;

/* `sequence` numbers the commits, oldest first by date. Moves each to after its ancestors. */
void order_by_ancestry(Commits commits, size_t *sequence);
/* `commits` are in that order. Flags the one numbered `last` and those that lead up to it. The
 * caller frees the flags. */
bool *lineage_of(Commits commits, size_t last);
/* For each name, the number of the first of `commits` that has it, or is it. HEAD is the one after
 * the last, and NOT_FOUND is none. The caller frees them. */
size_t *first_to_have(Commits commits, Commits names);
bool is_any_in_repository(Commits commits);
