/* A simulator as the command line describes it: a back end, a cache, logs, and how jobs are run. */
#pragma once

#include "records/builder.h"
#include "sim/polaris.h"
#include "sim/runner.h"

typedef struct {
	const char *cache, *logs, *launcher, *version;
	Strings depends;
	PolarisOptions polaris;
	Runner runner;
} Simulator;

#define SIMULATOR_DEFAULTS                             \
	{                                                  \
		.polaris.batch_size = 16, .runner.parallel = 1 \
	}

/* Rows for a tool's option table. Those from --polaris on are Polaris's, and end the table. */
/* clang-format off */
#define SIMULATOR_OPTIONS(s) \
	{"jobs", 'j', "N", OPT_POSITIVE, &(s).runner.parallel, "run N processes at once (default 1)"}, \
	{"timeout", 0, "T", OPT_DURATION, &(s).runner.timeout, "end a job, and all it started, after this long"}, \
	{"retries", 0, "N", OPT_COUNT, &(s).runner.retries, "try a failed job N more times (default 0)"}, \
	{"cache", 0, "DIR", OPT_TEXT, &(s).cache, "keep results here, and run only what is left"}, \
	{"depends", 0, "FILE", OPT_LIST, &(s).depends, "cached results also depend on this file or folder"}, \
	{"sim-version", 0, "TEXT", OPT_TEXT, &(s).version, "cached results also depend on this text"}, \
	{"log-dir", 0, "DIR", OPT_TEXT, &(s).logs, "keep every job's output here"}, \
	{"launcher", 0, "CMD", OPT_TEXT, &(s).launcher, "start each job through this, such as srun"}, \
	{"polaris", 0, "DIR", OPT_TEXT, &(s).polaris.root, "run the Polaris checked out here"}, \
	{"workloads-config", 0, "FILE", OPT_TEXT, &(s).polaris.workloads, "Polaris's workloads"}, \
	{"arch-config", 0, "FILE", OPT_TEXT, &(s).polaris.architecture, "Polaris's devices"}, \
	{"arch-set", 0, "PATH=VALUE", OPT_LIST, &(s).polaris.arch_settings, "override a value in that file"}, \
	{"arch-name", 0, "NAME", OPT_TEXT, &(s).polaris.arch_name, "simulate only the devices of this package"}, \
	{"mapping-config", 0, "FILE", OPT_TEXT, &(s).polaris.mapping, "Polaris's mapping of workloads to devices"}, \
	{"model-map", 0, "FILE", OPT_TEXT, &(s).polaris.model_map, "which instance simulates which model"}, \
	{"workload-filter", 0, "A,...", OPT_COMMAS, &(s).polaris.filter, "simulate only these workloads"}, \
	{"workload-group", 0, "API,...", OPT_COMMAS, &(s).polaris.groups, "simulate only workloads of these APIs, such as TTNN"}, \
	{"precision", 0, "TYPE", OPT_TEXT, &(s).polaris.precision, "use the mapping for this data type"}, \
	{"python", 0, "FILE", OPT_TEXT, &(s).polaris.python, "the interpreter for Polaris (default python)"}, \
	{"batch-size", 0, "N", OPT_POSITIVE, &(s).polaris.batch_size, "most jobs in one Polaris process (default 16)"}
/* clang-format on */

/* Checks the options, and takes the command off the operands. Returns those that name files. */
Operands simulator_open(Simulator *simulator, const Option *table, Operands operands);
/* Dies unless `name` could stand in a placeholder. `option` is for the message. */
void simulator_check_name(const char *option, Str name);
/* Says so if a parameter of this name would reach the simulator in no argument or setting. */
void simulator_expect_parameter(const Simulator *simulator, const char *name);
/* Sets a parameter in a job's record, in place of any field of that name. */
void set_parameter(Builder *record, const char *name, const char *value);

/* A job for the record: pending, skipped, or finished from the cache. */
Job simulator_plan(const Simulator *simulator, const Record *record);
/* After the last record is planned: dies if the input cannot have been what was meant. */
void simulator_check_input(const Simulator *simulator, const Feed *feed);
/* Makes the folders that run_jobs() needs; simulator_close() removes any that is temporary. */
void simulator_start(const Simulator *simulator);
void simulator_close(void);
