/* The file of what is known already: accepted steps, and benchmarks that were renamed or removed.
 */
#pragma once

#include "history/history.h"

void known_load(const char *path);
/* For HistoryOptions. */
const Record *known_rename(const Record *identity);
/* Finds where in the history each accepted commit arrived. Needed before known_allowance. */
void known_locate(const History *history);
/* By how much of its level the timeline may move there: 0 if nothing accepts it, or INFINITY. */
double known_allowance(const Timeline *timeline, const Shift *shift);
/* The line that would accept a step of this size; NULL if the revision has no name. */
const char *known_entry_for(const Timeline *timeline, const Revision *revision, double pct);
bool known_as_removed(const Timeline *timeline);
/* Warns of each accepted step that was not found, and of each old name that no record has. */
void known_report_unused(void);

#define KNOWN_OPTION(path)                                               \
	{                                                                    \
		"known", 0, "FILE", OPT_TEXT, &(path),                           \
		    "accepted steps, and renamed or removed benchmarks, in YAML" \
	}
