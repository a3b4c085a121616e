/* The words in which a table or a log says that a run went wrong. */
#pragma once

#include "base/str.h"

/* Whether all of the text is such as OOM or "timed out". */
bool is_failure_word(Str text);
/* Whether any of it is, even within a word. */
bool tells_of_failure(Str text);
/* The same for whole words, so not for "Bloom filter". */
bool has_failure_word(Str text);
/* Whether it is what a shell, make or a runtime prints when a program dies. */
bool is_crash_line(Str line);
