/* {field} in an argument or a setting, filled from the record that a job is for. */
#pragma once

#include "sim/job.h"

/* NULL if the record cannot fill it; the job is then skipped. */
const char *placeholders_fill(Job *job, const char *text, const Record *record);
/* The same for a shell's script, in which values stay data, unless one is the whole script. */
const char *placeholders_fill_script(Job *job, const char *script, const Record *record);
bool placeholders_mention(const char *text, const char *name);
/* Dies if a placeholder went unfilled because no record at all has the field. */
void placeholders_check(const Feed *feed);
