/* Runs a simulator for each record. */
#include "command.h"
#include "io/path.h"
#include "logs.h"
#include "polaris.h"
#include "process/words.h"
#include "records/metric.h"
#include "records/write.h"
#include "runner.h"

static RunOptions run = {.parallel = 1};
static PolarisOptions polaris = {.batch_size = 16};
static struct {
	const char *cache, *logs, *launcher, *version;
	Strings keep, depends;
	bool dry_run;
} settings;

static const Option options[] = {
    {"jobs", 'j', "N", OPT_POSITIVE, &run.parallel, "run N processes at once (default 1)"},
    {"timeout", 0, "T", OPT_DURATION, &run.timeout,
     "end a job, and all it started, after this long"},
    {"retries", 0, "N", OPT_COUNT, &run.retries, "try a failed job N more times (default 0)"},
    {"dry-run", 'n', NULL, OPT_FLAG, &settings.dry_run, "show what would run, and run nothing"},
    {"keep", 0, "F,...", OPT_COMMAS, &settings.keep,
     "copy these input fields as well as the identity"},
    {"cache", 0, "DIR", OPT_TEXT, &settings.cache, "keep results here, and run only what is left"},
    {"depends", 0, "FILE", OPT_LIST, &settings.depends,
     "cached results also depend on this file or folder"},
    {"sim-version", 0, "TEXT", OPT_TEXT, &settings.version,
     "cached results also depend on this text"},
    {"log-dir", 0, "DIR", OPT_TEXT, &settings.logs, "keep every job's output here"},
    {"launcher", 0, "CMD", OPT_TEXT, &settings.launcher,
     "start each job through this, such as srun"},
    {"polaris", 0, "DIR", OPT_TEXT, &polaris.root, "run the Polaris checked out here"},
    {"workloads-config", 0, "FILE", OPT_TEXT, &polaris.workloads, "Polaris's workloads"},
    {"arch-config", 0, "FILE", OPT_TEXT, &polaris.architecture, "Polaris's devices"},
    {"mapping-config", 0, "FILE", OPT_TEXT, &polaris.mapping,
     "Polaris's mapping of workloads to devices"},
    {"model-map", 0, "FILE", OPT_TEXT, &polaris.model_map, "which instance simulates which model"},
    {"workload-filter", 0, "A,...", OPT_COMMAS, &polaris.filter, "simulate only these workloads"},
    {"precision", 0, "TYPE", OPT_TEXT, &polaris.precision, "use the mapping for this data type"},
    {"python", 0, "FILE", OPT_TEXT, &polaris.python,
     "the interpreter for Polaris (default python)"},
    {"batch-size", 0, "N", OPT_POSITIVE, &polaris.batch_size,
     "most jobs in one Polaris process (default 16)"},
    {0},
};

static const Tool tool = {
    "simrun",
    "[OPTION...] [FILE...] -- CMD [ARG...]\n[OPTION...] --polaris DIR [FILE...]",
    "Run a simulator for each record, and write its result under the record's identity.",
    "simrun -j 4 -- ./model --batch {batch} < hw.ndjson",
    options,
    true};

typedef VEC(Job) Jobs;

static const Backend *choose_backend(Operands operands)
{
	bool has_command = operands.n > operands.before_dashes;
	if (has_command == (polaris.root != NULL))
		usage_error("give either --polaris DIR or a command after --");
	const Option *option = options;
	while (option->target != &polaris.root)
		option++;
	for (; has_command && option->name; option++)
		if (option_given(option->name))
			usage_error("--%s needs --polaris", option->name);
	return has_command ? command_backend(operands.at + operands.before_dashes, settings.cache,
	                                     !settings.launcher)
	                   : polaris_backend(&polaris);
}

static void read_launcher(void)
{
	const char *problem = split_words(str(settings.launcher), &run.launcher);
	if (problem)
		usage_error("--launcher: %s", problem);
	if (!find_program(run.launcher.at[0]))
		die("cannot run the launcher '%s': no such program", run.launcher.at[0]);
	if (strchr(run.launcher.at[0], '/'))
		run.launcher.at[0] = path_absolute(run.launcher.at[0]);
}

static Str fields_to_keep(const Record *record)
{
	Buf fields = {0};
	for (size_t i = 0; i < record->fields.n; i++) {
		Str name = record->fields.at[i].name;
		bool kept = is_identity_field(name);
		for (size_t k = 0; k < settings.keep.n; k++)
			kept |= str_eq_nocase(name, str(settings.keep.at[k]));
		if (kept)
			put_field(&fields, &record->fields.at[i]);
	}
	return str(buf_keep(&fields));
}

static Jobs plan_jobs(const Backend *backend, Operands files)
{
	/* A kept metric would come back as the simulator's, and compare as a perfect match. */
	for (size_t i = 0; i < settings.keep.n; i++)
		if (metric_is_known(str(settings.keep.at[i])) ||
		    is_one_of(str(settings.keep.at[i]), WORDS("status", "reason", "log")))
			usage_error("--keep cannot take \"%s\": it would pass for the simulator's own",
			            settings.keep.at[i]);
	Jobs jobs = {0};
	Feed feed;
	feed_open(&feed, files, false);
	for (const Record *record; (record = feed_next(&feed));) {
		PUSH(jobs, (Job){.place = record->place,
		                 .fields = fields_to_keep(record),
		                 .settings = digest_start()});
		backend->plan(&LAST(jobs), record);
	}
	feed_require_all(&feed, settings.keep);
	backend->check_input(&feed);
	feed_close(&feed);
	return jobs;
}

static Digest shared_digest(const Backend *backend)
{
	Digest digest = digest_start();
	digest_item(&digest, str(settings.version));
	for (size_t i = 0; i < settings.depends.n; i++) {
		if (is_folder(settings.depends.at[i]))
			digest_folder(&digest, settings.depends.at[i], NULL);
		else
			digest_file(&digest, settings.depends.at[i]);
	}
	if (backend->fingerprint)
		backend->fingerprint(&digest);
	return digest;
}

int main(int argc, char **argv)
{
	Operands operands = tool_start(&tool, argc, argv);
	if (run.parallel > MAX_CHILDREN)
		usage_error("-j must be at most %d", MAX_CHILDREN);
	if (settings.launcher)
		read_launcher();
	const Backend *backend = choose_backend(operands);
	operands.n = operands.before_dashes;
	Jobs jobs = plan_jobs(backend, operands);
	if (settings.cache)
		run.cache = cache_at(settings.cache, shared_digest(backend));
	size_t cached = 0;
	for (size_t i = 0; i < jobs.n; i++) {
		Job *job = &jobs.at[i];
		cached += job->status == JOB_PENDING && cache_fetch(&run.cache, job);
		if (job->status == JOB_PENDING && settings.dry_run)
			job_skip(job, keepf("dry run: would run %s", job->description));
	}

	Results results = {.backend = backend, .jobs = jobs.at, .count = jobs.n};
	if (!settings.dry_run) {
		if (settings.cache)
			folder_make(run.cache.folder);
		logs_open(settings.logs || !settings.cache ? settings.logs
		                                           : path_join(settings.cache, "logs"));
		run_jobs(&results, &run);
		logs_close();
	}
	results_write(&results, true);
	const size_t *count = results.with_status;
	inform("%zu ok (%zu from the cache), %zu failed, %zu timed out, %zu skipped", count[JOB_OK],
	       cached, count[JOB_FAILED], count[JOB_TIMEOUT], count[JOB_SKIPPED]);
	free(jobs.at);
	return tool_finish(count[JOB_FAILED] || count[JOB_TIMEOUT] ? EXIT_NO : EXIT_SUCCESS);
}
