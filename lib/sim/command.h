/* The back end for any program: a record in, and the last JSON object that it prints out. */
#pragma once

#include "sim/job.h"

/* With `caching`, a job also depends on its program and on each argument that names a file or
 * a folder. */
const Backend *command_backend(const char *const *argv, bool caching, bool runs_here);
