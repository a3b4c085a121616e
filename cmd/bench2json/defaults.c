#include "defaults.h"

/* Threads and backends are not here, since their defaults follow the machine and the build. */
static const struct {
	const char *name;
	Words defaults;
} llama_settings[] = {
    {"n_gpu_layers", WORDS("99", "999", "-1")}, /* each means all */
    {"n_batch", WORDS("2048")},
    {"n_ubatch", WORDS("512")},
    {"flash_attn", WORDS("0")},
    {"type_k", WORDS("f16")},
    {"type_v", WORDS("f16")},
};

bool llama_setting_is_case(Str name, Str value)
{
	for (size_t i = 0; i < COUNT(llama_settings); i++)
		if (str_is(name, llama_settings[i].name))
			return value.n && !is_one_of(value, llama_settings[i].defaults);
	return false;
}

bool dotnet_job_is_default(Str job)
{
	return !job.n || is_one_of(job, WORDS("DefaultJob", "Default"));
}

bool dotnet_job_is_named(Str job)
{
	return !dotnet_job_is_default(job) && !str_starts(job, "Job-");
}

bool hyperfine_command_is_name(Str command)
{
	return !str_find(command, " ") && !str_find(command, "/");
}
