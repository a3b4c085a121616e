/* What several of the formats in this folder need. */
#pragma once

#include "../format.h"

/* A GPU kernel's function, without its namespace, types and arguments, from a C++ name that may be
 * mangled. A simulator and a profiler agree on this much. */
Str kernel_function(Str name);

/* Sets `layer` and `op` for a simulator, where each launch of a name is a test of its own. */
void set_kernel(Input *input, Str name, size_t launch);
/* Sets `launch`: how often the result's `op` has been launched in this run, this time included. */
void count_launch(Input *input, Str run);
void set_verbatim(Input *input, const char *field, Str text);

/* Adds a member to an object for "parameters", unless the text is empty. */
void put_parameter(json_t *parameters, const char *name, Str text);
/* Sets "parameters", and frees the object. */
void set_parameters(Input *input, json_t *parameters);

/* For a format that names no workload, since the files of a folder are not samples of one thing.
 * `path` goes to `case` for a file in a subfolder, and otherwise to `file`. */
void state_path(Input *input, Str path);
/* Sets `workload`: the file's subfolder or else its stem, which a profiler's and a
 * simulator's files can share. */
void state_workload(Input *input);
