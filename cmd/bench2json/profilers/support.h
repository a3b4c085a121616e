/* What several of the formats in this folder need. */
#pragma once

#include "../format.h"

/* A GPU kernel's function, without its namespace, types and arguments, from a C++ name that may be
 * mangled. A simulator and a profiler agree on this much. */
Str kernel_function(Str name);

/* Adds a member to an object for "parameters", unless the text is empty. */
void put_parameter(json_t *parameters, const char *name, Str text);
/* Sets "parameters", and frees the object. */
void set_parameters(Input *input, json_t *parameters);

/* For a format that names no workload, since the files of a folder are not samples of one thing.
 * `path` goes to `case` for a file in a subfolder, and otherwise to `file`. */
void state_path(Input *input, Str path);
