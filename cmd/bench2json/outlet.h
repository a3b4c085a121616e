/* The way out for records. Two fields depend on other records than their own, so some must wait. */
#pragma once

#include "format.h"

/* What tells the record from others, as bytes that last until the next call. */
Str identity_key(const Record *record);

/* Starts the records of one path of the command line. `arm` may be NULL. Unless `arm_is_certain`,
 * it is written only if the paths turn out to be rivals, each with an identity that another has.
 * Otherwise they are the parts of one run. */
void outlet_open(const char *arm, bool arm_is_certain);
/* `members` is all of a record but for `case` and `arm`. `offers` has the lines "NAME=value" of
 * offer_case(). */
void outlet_send(Str members, Str case_text, Str offers);
void outlet_close(void);
/* Takes the paths for rivals, whatever they hold. */
void outlet_use_arms(void);
/* Writes what still waits, after the last path. */
void outlet_finish(void);
