/* The study's samples on standard output, and going on from a file of them. */
#pragma once

#include "measure.h"

typedef struct {
	size_t blocks; /* whole ones */
	size_t good, failed;
} Journal;

/*
 * Takes the study's seed and id from the file, cuts off what follows its last whole block, and
 * makes it standard output. A file that is not this study's is left as it is.
 */
void journal_resume(Journal *journal, Study *study, const char *path);
/* `invoked_as` goes into the study's first sample. */
void journal_add(Journal *journal, const Study *study, Measurement *measurement, size_t attempt,
                 const char *invoked_as);
/* The command line that a stored study was started with, or NULL. */
const char *journal_invocation(const char *path);
