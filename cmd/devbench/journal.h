/* The study's samples on standard output, and going on from a file of them. */
#pragma once

#include "files.h"
#include "measure.h"
#include "tallies.h"

typedef struct {
	Study *study;
	Tallies tallies;
	const char *const *argv; /* ours, which the study's first sample shows */
	StudyFiles files;
	size_t blocks; /* whole ones */
	size_t good, failed;
	double spent;   /* seconds of measuring, up to the last whole block */
	double started; /* on the monotonic clock, as if the study had never been interrupted */
} Journal;

/* Writes the next block's samples. Under a time limit, the end of a round lays out the next. */
void journal_add(Journal *journal, Measurement *measurement);

/*
 * Takes the study's seed and id from the file and starts its schedule, cuts off what follows its
 * last whole block, and makes it standard output. A file that is not this study's is left as it is.
 */
void journal_resume(Journal *journal, const char *path);

typedef struct {
	const char *invocation;  /* NULL if the file has no study */
	bool by_earlier_release; /* as in Study */
} StudyStart;

/* What the first sample of a stored study says. */
StudyStart journal_peek(const char *path);
