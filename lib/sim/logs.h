/* Where jobs' output goes, and what it says about a failure. */
#pragma once

#include "sim/job.h"

/* With NULL, logs go to a temporary folder, and only those of failures outlast the run. */
void logs_open(const char *folder);
/* A new name for the files of `batch`, with none of them there. */
const char *logs_new_stem(const Batch *batch);
/* Opens STEM.ENDING for writing. */
int logs_create(const char *stem, const char *ending);
/* The end of STEM.ENDING. */
Buf logs_read(const char *stem, const char *ending);
/* Says that nothing in the batch failed for good, so that its files matter only if a folder was
 * named. */
void logs_discard(const char *stem);
/* The line that best says why the batch failed (empty if it printed nothing), and the file that it
 * is in. */
const char *logs_telling_line(const char *stem, const char **path);
/* Whether the files of a batch that succeeded outlast the run. */
bool logs_are_kept(void);
/* Whether Slurm says that it cancelled the batch, which may have exited 0 all the same. */
bool logs_show_cancellation(const char *stem);
void logs_close(void);
