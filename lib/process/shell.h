/* Putting a value into a shell's script so that it stays data. */
#pragma once

#include "base/buf.h"

/* Appends `word` so that sh reads it back unchanged. */
void quote_for_shell(Buf *out, Str word);
/* Whether argv[at] is the script of "sh -c", "bash -ec" or the like. */
bool is_shell_script(const char *const *argv, size_t at);
/* Appends `value`, quoted to suit the quotes that are open at the script's end. Returns NULL, or
 * why no quoting is safe there. */
const char *add_to_script(Buf *script, Str value);
