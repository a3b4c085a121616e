/*
 * The files that a command's result rests on, so that a stored result is not taken for a new one's.
 *
 * They are the program and the files that its arguments name, and then whatever those mention:
 * the modules, helper programs and data files that lie beside a script, and the libraries that lie
 * beside a program. This reads words, not syntax, so it serves every language, and errs towards
 * too many files. A file that changes while we run is an output, and is left out of stamps.
 */
#pragma once

#include "base/buf.h"

typedef struct {
	Sizes files;  /* the caller frees `at` */
	size_t named; /* the first so many stand in the command itself */
} Inputs;

/* What the command uses. `argv` ends in NULL; `others` are files that it is told of in another way.
 */
Inputs inputs_of(const char *const *argv, Strings others);
/* The file that an argument names as PATH, NAME=PATH, -cPATH or @PATH, or a folder; else NULL. */
const char *path_in_argument(const char *argument);

/* Appends a word for each file from `first` on that is as it was when we first saw it. */
void inputs_stamp(Buf *out, Inputs inputs, size_t first);
/* NULL if each file in `stamp` is among `inputs` and the same. Else the path of one that is not, or
 * empty text if it is gone. */
const char *inputs_differ(Inputs inputs, Str stamp);
/* The program or a script, if it has changed since we first saw it; else NULL. */
const char *inputs_changed_code(Inputs inputs);
/* Adds the files of `more` that `inputs` lacks. */
void inputs_merge(Inputs *inputs, Inputs more);
