/* Standard output. A failed write ends the program; a failed program marks its output. */
#pragma once

#include "base/buf.h"

/* With `writes_records`, dying or being killed ends the output with an error record. */
void output_init(bool writes_records);
/* The buffer to append to. */
Buf *output(void);
/* Says that what was appended is whole and may be written. */
void output_commit(void);
/* Commits and writes now, but leaves the last record open, so that a kill shows as a cut. */
void output_push(void);
/* Commits and writes all of it now. */
void output_flush(void);
void output_close(void);
/* No error record will be written: what is there already shows that it is unfinished. */
void output_leave_unmarked(void);

/* A text that the stages of one pipeline share if their errors go to one place; empty unless `fd`
 * is a pipe. It lets a stage know that an earlier one's error has been shown. */
const char *error_audience(int fd);

/* Removes temporary files, marks the output, and dies of the signal. Safe in a handler. */
NORETURN void die_of_signal(int number);
