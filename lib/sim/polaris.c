#include "sim/polaris.h"

#include <math.h>

#include "io/file.h"
#include "io/path.h"
#include "ndjson/write.h"
#include "process/words.h"
#include "sim/formula.h"
#include "sim/placeholders.h"

#define STUDY "SIMPLE"

enum { MAX_SUMMARY_BYTES = 64 << 20 };

static const PolarisOptions *options;
static PolarisConfig config;
static const char *python;
static bool caching;

static void put_workload_head(Buf *out, const PolarisJob *simulation)
{
	static const char *const copied[] = {"api", "basedir", "module"};
	put_string(out, "name", simulation->label);
	for (size_t i = 0; i < COUNT(copied); i++)
		if (node_get(simulation->workload, copied[i]))
			put_string(out, copied[i], node_text(simulation->workload, copied[i]));
}

/* The device, with what --arch-set makes of it; NULL if the job had to be skipped. */
static const char *plan_device(Job *job, PolarisJob *simulation, const Record *record)
{
	const char *device = simulation->device->name;
	size_t count = config.architecture.settings.n;
	simulation->arch_values = keep_alloc(count * sizeof *simulation->arch_values);
	for (size_t i = 0; i < count; i++) {
		const ArchSetting *setting = &config.architecture.settings.at[i];
		const char *value = placeholders_fill(job, setting->value, record);
		if (!value)
			return NULL;
		double number;
		if (formula_value(setting->value, record, &number)) {
			if (!isfinite(number)) {
				job_skip(job, keepf("--arch-set %s=%s is no number", setting->path, value));
				return NULL;
			}
			value = keepf("%.15g", number);
		}
		simulation->arch_values[i] = value;
		device = keepf("%s %s=%s", device, setting->path, value);
		if (caching)
			polaris_digest_named_file(&job->settings, &config, config.root, value);
	}
	return device;
}

static void plan(Job *job, const Record *record)
{
	PolarisJob *simulation = keep_alloc(sizeof *simulation);
	const char *obstacle = polaris_choose(simulation, &config, options, record);
	if (obstacle) {
		job_skip(job, obstacle);
		return;
	}
	/* Polaris runs every instance on every device that it is given. */
	if (!(job->group = plan_device(job, simulation, record)))
		return;
	job->plan = simulation;
	job->description = keepf("%s %s on %s: %s", node_text(simulation->workload, "name"),
	                         simulation->instance->key->text, job->group, simulation->settings);
	Buf head = {0};
	put_workload_head(&head, simulation);
	digest_item(&job->settings, str(buf_keep(&head)));
	digest_item(&job->settings, str(job->description));
	digest_item(&job->settings, simulation->per_user ? STR("per user") : STR("whole batch"));
	if (caching)
		polaris_digest_workload(&job->settings, &config, simulation->workload,
		                        simulation->instance->value);
}

static bool uses_field(const char *name)
{
	for (size_t i = 0; i < config.architecture.settings.n; i++)
		if (placeholders_mention(config.architecture.settings.at[i].value, name))
			return true;
	return is_one_of(str(name), WORDS("model", "devname", "batch"));
}

static void fingerprint(Digest *digest)
{
	polaris_digest_checkout(digest, &config);
}

static const PolarisJob *simulation_at(const Batch *batch, size_t i)
{
	return batch->jobs[i]->plan;
}

static bool first_of_its_kind(const Batch *batch, size_t i, bool by_batch_size)
{
	for (size_t j = 0; j < i; j++)
		if (simulation_at(batch, j)->instance == simulation_at(batch, i)->instance &&
		    (!by_batch_size || simulation_at(batch, j)->batch == simulation_at(batch, i)->batch))
			return false;
	return true;
}

/* A workload for each instance, and under it an instance "bN" for each batch size. */
static void add_specification(Buf *out, const Batch *batch)
{
	buf_puts(out, "{\"workloads\":[");
	for (size_t i = 0; i < batch->count; i++) {
		if (!first_of_its_kind(batch, i, false))
			continue;
		buf_puts(out, i ? ",\n{" : "\n{");
		put_workload_head(out, simulation_at(batch, i));
		put_json(out, "instances", STR("{"));
		for (size_t j = i; j < batch->count; j++)
			if (simulation_at(batch, j)->instance == simulation_at(batch, i)->instance &&
			    first_of_its_kind(batch, j, true))
				put_json(out, keepf("b%.0f", simulation_at(batch, j)->batch),
				         str(simulation_at(batch, j)->settings));
		buf_puts(out, "}}");
	}
	buf_puts(out, "\n]}\n");
}

/* Writes `text` to a file in the batch's folder, empties it, and returns the path. */
static const char *save(const Batch *batch, const char *name, Buf *text)
{
	const char *path = path_join(batch->stem, name);
	Draft file;
	draft_open(&file, path);
	draft_write(&file, buf_str(text));
	draft_commit(&file);
	buf_release(text);
	return path;
}

static Launch launch(const Batch *batch)
{
	const PolarisJob *first = simulation_at(batch, 0);
	Buf text = {0};
	folder_make(batch->stem);
	add_specification(&text, batch);
	const char *workloads = save(batch, "wlspec.json", &text);
	const char *architecture = config.architecture_path;
	if (config.architecture.settings.n) {
		architecture_add(&text, &config.architecture, first->arch_values);
		architecture = save(batch, "archspec.yaml", &text);
	}
	const char *argv[] = {python,         "polaris.py",        "-w", workloads,
	                      "-a",           architecture,        "-m", config.mapping_path,
	                      "-o",           batch->stem,         "-s", STUDY,
	                      "--filterarch", first->device->name, NULL};
	return (Launch){memcpy(keep_alloc(sizeof argv), argv, sizeof argv), options->root, STR("")};
}

static void check_fit(Job *job, const Record *row)
{
	const PolarisJob *simulation = job->plan;
	if (str_is(field_json(record_get(row, "fits_device")), "false"))
		job_add_caution(
		    job,
		    keepf("%s at batch %.0f does not fit the memory of %s; its score assumes that it does",
		          simulation->label, simulation->batch, simulation->device->name));
}

static void take_row(Job *job, const Record *row, const char *folder, Str log)
{
	const PolarisJob *simulation = job->plan;
	if (!str_is(str(field_keep(record_get(row, "wlname"))), simulation->label) ||
	    record_number_or_nan(row, "bs") != simulation->batch ||
	    !str_is(str(field_keep(record_get(row, "devname"))), simulation->device->name))
		return;
	double projection = record_number_or_nan(row, "perf_projection"),
	       users = simulation->per_user ? simulation->batch : 1;
	if (!(projection > 0)) {
		job->reason = "Polaris's summary has no positive perf_projection";
		return;
	}
	Buf result = {0};
	buf_char(&result, '{');
	put_number(&result, "score", projection / users);
	put_number(&result, "ideal_score", record_number_or_nan(row, "ideal_throughput") / users);
	put_string(&result, "score_metric",
	           simulation->per_user ? "samples_per_sec_per_user" : "samples_per_sec");
	put_field(&result, record_get(row, "perf_projection"));
	put_field(&result, record_get(row, "ideal_throughput"));
	put_field(&result, record_get(row, "fits_device"));
	put_string(&result, "archname", simulation->device->package);
	put_string(&result, "devname", simulation->device->name);
	put_string(&result, "workload", node_text(simulation->workload, "name"));
	put_string(&result, "instance", simulation->instance->key->text);
	put_string(&result, "precision", config.precision);
	const char *op_stats = path_join(folder, field_keep(record_get(row, "stat_filename")));
	job->op_stats = is_file(op_stats) ? op_stats : NULL;
	Cautions cautions = {0};
	if (job->op_stats)
		polaris_check_batch(&cautions, simulation, op_stats);
	polaris_add_warnings(&cautions, simulation, log);
	put_cautions(&result, &cautions);
	map_release(&cautions);
	buf_char(&result, '}');
	job->result = str(buf_keep(&result));
	check_fit(job, row);
	job->status = JOB_OK;
}

static void collect(const Batch *batch, Str output)
{
	Buf text = {0};
	Record file = {0}, row = {0};
	ScanError error;
	file_read_tail(path_join(batch->stem, STUDY "/SUMMARY/study-summary.json"), MAX_SUMMARY_BYTES,
	               &text);
	const Field *rows = record_scan(&file, str_trim(buf_str(&text)).p, &error)
	                        ? record_get(&file, "summary")
	                        : NULL;
	bool readable = rows && rows->type == VALUE_ARRAY;
	for (size_t i = 0; i < batch->count; i++)
		batch->jobs[i]->reason = readable
		                             ? "Polaris exited 0, but its summary is empty for this job"
		                             : "Polaris exited 0, but left no readable summary";
	for (Str items = field_json(rows), item;
	     readable && array_next(&items, &item) && record_scan(&row, item.p, &error);)
		for (size_t i = 0; i < batch->count; i++)
			take_row(batch->jobs[i], &row, batch->stem, output);
	record_release(&row);
	record_release(&file);
	buf_release(&text);
}

static void recall(Job *job, const Record *result)
{
	if (record_number_or_nan(result, "score") > 0) {
		job->status = JOB_OK;
		job->result = str(keep(result->text));
		check_fit(job, result);
	}
}

static void review(const Job *job, const Record *result)
{
	static Cautions said;
	size_t known = said.keys.n;
	for (cautions_take(&said, field_json(record_get(result, "cautions"))); known < said.keys.n;
	     known++)
		warn_at(job->place, "%.*s", STR_ARG(json_bare(said.keys.at[known])));
}

const Backend *polaris_backend(const PolarisOptions *chosen, bool with_cache)
{
	static Backend backend = {.plan = plan,
	                          .uses_field = uses_field,
	                          .fingerprint = fingerprint,
	                          .launch = launch,
	                          .collect = collect,
	                          .recall = recall,
	                          .review = review};
	options = chosen;
	caching = with_cache;
	if (!is_file(path_join(options->root, "polaris.py")))
		die("'%s' is not a Polaris checkout: it has no polaris.py", options->root);
	python = options->python;
	if (!python)
		python = find_program("python") ? "python" : "python3";
	if (strchr(python, '/'))
		python = path_absolute(python);
	polaris_config_load(&config, options);
	backend.batch_size = options->batch_size;
	return &backend;
}
