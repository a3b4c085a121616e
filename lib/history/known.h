/* The file of what is known already: accepted steps, and benchmarks that were renamed or removed.
 */
#pragma once

#include "history/history.h"

void known_load(const char *path);
/* For HistoryOptions. */
const Record *known_rename(const Record *identity);
bool known_accepts(const Timeline *timeline, const Shift *shift);
/* Whether a step at this revision would be accepted. */
bool known_accepts_at(const Timeline *timeline, const Revision *revision);
/* The line that would accept it; NULL if the revision has no name. */
const char *known_entry_for(const Timeline *timeline, const Revision *revision);
bool known_as_removed(const Timeline *timeline);
/* Warns of each accepted step that was not found, and of each old name that no record has. */
void known_report_unused(void);

#define KNOWN_OPTION(path)                                               \
	{                                                                    \
		"known", 0, "FILE", OPT_TEXT, &(path),                           \
		    "accepted steps, and renamed or removed benchmarks, in YAML" \
	}
