/* A baseline and a candidate that come from two files, and the key that they have in common. */
#pragma once

#include "feed/feed.h"
#include "records/comparison.h"

/* The first this many records of each side decide. */
enum { DECIDING_RECORDS = 1000 };

typedef struct {
	Strings shared;    /* identity that both sides or neither have, and stand-ins for the rest */
	Strings one_sided; /* identity that only one side has */
	bool any_in_both;
} CommonKey;

/*
 * Call it on two feeds that nothing has read yet. Where only one side has "case" or "name", the
 * plain fields that it was made from stand in for it, so that an older baseline still joins.
 */
CommonKey common_key(Feed *feeds);
/* The same for one stream, if its first arm lacks the "case" or "name" of the others. Else it is
 * empty. */
CommonKey common_key_of_arms(Feed *feed, const char *arm_field);
void common_key_release(CommonKey *key);

/* Whether every test is meant to be in every arm. If nearly all of that grid is empty, the arms are
 * rather labels of the tests, and to list the gaps would bury the answer. */
static inline bool arms_form_grid(size_t tests, size_t arms, size_t filled)
{
	enum { MOST_GAPS_FOR_EACH = 32 };
	return (double)tests * (double)arms <= (double)MOST_GAPS_FOR_EACH * (double)(filled + tests);
}
