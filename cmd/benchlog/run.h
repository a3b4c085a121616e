/* A run, checked and given its place in the history. */
#pragma once

#include "base/buf.h"
#include "cli/tool.h"

/* NULL where it is not known. */
typedef struct {
	const char *commit, *date, *branch;
} Origin;

/* Adds to `lines` the records of `files`, with commit, date and branch from `given`, else their
 * own, else git's. A run that is broken or empty, or would pass an edited tree for HEAD, is fatal.
 */
void run_prepare(Buf *lines, const char *history, Operands files, Origin given, bool partial);
/* Prints the commit that a run with none of its own would get, or says why there is none. */
bool run_show_commit(const char *history, const char *given);
