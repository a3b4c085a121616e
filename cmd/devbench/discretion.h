/* What records and messages may say of the commands. A hook often logs in, so it shows only its
 * program; any other command shows all but its secrets. The text lasts as long as the program. */
#pragma once

#include "base/mem.h"

const char *shown_hook(const char *line);
/* Our own command line, whose words end in NULL. */
const char *shown_invocation(const char *const *argv);
/* The same for one that an earlier run recorded, perhaps whole. */
const char *shown_stored_invocation(const char *line);
/* The value of a parameter, as a sample's identity has it. */
const char *shown_value(const char *name, const char *value);
