/* Settings that stay out of `case` because they are their producer's defaults. Importers and the
 * migration must agree on these. */
#pragma once

#include "base/str.h"

/* Whether llama-bench's setting names a test when it has this value, which may be empty. */
bool llama_setting_is_case(Str name, Str value);
/* BenchmarkDotNet's job when none is asked for. */
bool dotnet_job_is_default(Str job);
/* Whether a person named the job. The letters of "Job-ABCDEF" can change from run to run. */
bool dotnet_job_is_named(Str job);
/* Whether it is one word, as --command-name gives. Such a name stands for its parameters too. */
bool hyperfine_command_is_name(Str command);
