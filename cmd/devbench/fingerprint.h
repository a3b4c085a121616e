/* What must not change between a study's start and its resumption. */
#pragma once

#include "study.h"

/* The commands and the layout of the blocks. Stored studies hold it, so its text is fixed. */
const char *digest_of_plan(const Study *study);
/* All else that bears on what a sample means. `counter` may be NULL. */
const char *digest_of_settings(const Study *study, const char *counter);
/* For a study of release 0.1.0, which has no digest of its settings: the name of an option of that
 * kind in which two command lines differ, or NULL. */
const char *differing_option(const char *line, const char *const *argv);
