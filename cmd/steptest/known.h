/* The file of what is known already: accepted steps, and benchmarks that were renamed or removed.
 */
#pragma once

#include "history/history.h"

void known_load(const char *path);
/* For HistoryOptions. */
const Record *known_rename(const Record *identity);
bool known_accepts(const Timeline *timeline, const Shift *shift);
/* Whether a step at the newest of two or more points would be accepted. */
bool known_accepts_newest(const Timeline *timeline);
bool known_as_removed(const Timeline *timeline);
/* Warns of each accepted step that was not found, and of each old name that no record has. */
void known_report_unused(void);
