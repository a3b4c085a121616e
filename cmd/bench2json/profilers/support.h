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

/* For a format that names no workload: the files of a folder are not samples of one thing. */
void offer_path(Input *input);
/* offer_case() for a number; NAN offers nothing. */
void offer_number(Input *input, const char *name, double value);
/* Says once what to pass, if neither the file nor the name tells which way `metric` is better. */
void advise_direction(Input *input, const char *metric);
