/* The files whose names stand in a script, a program or an argument. For inputs.c alone. */
#pragma once

#include "base/mem.h"

/* Whether the name ends as a script's or a module's does. */
bool is_script_name(const char *path);
/* The caller frees `at`. Only code and configuration mention anything. */
Strings mentions_in_file(const char *path);
/* An argument may be a script itself, or name a module, as after "python -m". */
void add_mentions_in_argument(Strings *found, const char *argument);
