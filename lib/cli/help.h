/* The option table, shown to people and to the completion generators. */
#pragma once

#include "base/buf.h"
#include "cli/tool.h"

void help_print(Buf *out, const Tool *tool, const Option *common);
/* A line for each option: name, letter, argument and help, with tabs between. */
void help_list_options(Buf *out, const Tool *tool, const Option *common);
