/* A run, checked and given its place in the history. */
#pragma once

#include "base/buf.h"
#include "cli/tool.h"

/* NULL where it is not known. */
typedef struct {
	const char *commit, *date, *branch;
} Origin;

/* Adds to `lines` the records of `files`, with commit, date and branch from `given`, else their
 * own, else git's. A run that is broken or empty is fatal. */
void run_prepare(Buf *lines, Operands files, Origin given, bool partial);
