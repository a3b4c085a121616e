/* Gives records their `arm`. Whether several paths are arms shows only once all have been read. */
#pragma once

#include "format.h"

/* Starts the records of one path of the command line. `arm` may be NULL. Unless `arm_is_certain`,
 * it is written only if each path has an identity that another has. Otherwise the paths are the
 * parts of one run. */
void arms_begin_path(const char *arm, bool arm_is_certain);
/* `members` is all of a record but for `case` and `arm`. */
void write_with_arm(Str members, Str case_text);
/* Takes the paths for arms, whatever they hold. */
void arms_require(void);
/* Writes what still waits, after the last path. */
void arms_finish(void);

/* What tells the record from others, as bytes that last until the next call. */
Str identity_key(const Record *record);
