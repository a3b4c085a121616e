#include "polaris.h"

#include <math.h>

#include "base/number.h"
#include "cache.h"
#include "io/file.h"
#include "io/path.h"
#include "process/words.h"
#include "records/write.h"
#include "scorecard/scorecard.h"

#define STUDY "SIMPLE"

enum { MAX_SUMMARY_BYTES = 64 << 20 };

typedef struct {
	const Node *workload;
	const NodeItem *instance;
	const Device *device;
	const char *label; /* the workload's name in the specification that we write */
	double batch;
	bool per_user;
	const char *settings; /* a JSON object */
} Simulation;

static const PolarisOptions *options;
static PolarisConfig config;
static const char *python;

static const NodeItem *find_instance(const Node *workload, const char *name)
{
	const Node *instances = node_get(workload, "instances");
	for (size_t i = 0; i < instances->count; i++)
		if (strcmp(instances->items[i].key->text, name) == 0)
			return &instances->items[i];
	return NULL;
}

static bool passes_filter(const Node *workload)
{
	for (size_t i = 0; i < options->filter.n; i++)
		if (find_workload(&config, options->filter.at[i]) == workload)
			return true;
	return !options->filter.n;
}

/* These two return why the row cannot be simulated, or NULL. */
static const char *choose_instance(Simulation *simulation, const char *model)
{
	const char *key = model_key(str(model));
	const ModelRow *row = find_model(&config, key);
	const char *instance = row ? row->instance : "corr";
	if (!(simulation->workload = find_workload(&config, row ? row->workload : key)))
		return row ? keepf("the configuration has no workload %s", row->workload)
		           : "no workload simulates this model";
	const char *name = node_text(simulation->workload, "name");
	if (!passes_filter(simulation->workload))
		return keepf("--workload-filter leaves out %s", name);
	if (!(simulation->instance = find_instance(simulation->workload, instance)))
		return keepf("the workload %s has no instance %s", name, instance);
	size_t namesakes = 0;
	for (size_t i = 0; i < config.workloads->count; i++)
		namesakes += find_instance(config.workloads->items[i].value, instance) != NULL;
	simulation->label = namesakes > 1 || !row ? keepf("%s_%s", name, instance) : instance;
	return NULL;
}

static const char *choose_device(Simulation *simulation, const Record *record)
{
	Str devname, archname;
	split_hardware(str(field_keep(record_get(record, "hardware"))), &devname, &archname);
	if (!field_is_null(record_get(record, "devname")))
		devname = str(field_keep(record_get(record, "devname")));
	if (!devname.n)
		return "the row names no hardware";
	if (!(simulation->device = find_device(&config, devname)))
		return keepf("the architecture has no device %.*s", STR_ARG(devname));
	if (archname.n && !str_eq_nocase(archname, str(simulation->device->package)))
		return keepf("the architecture's %.*s is %s, not %.*s", STR_ARG(devname),
		             simulation->device->package, STR_ARG(archname));
	return NULL;
}

static bool has_key(const Node *mapping, const char *key)
{
	for (size_t i = 0; mapping && i < mapping->count; i++)
		if (strcmp(mapping->items[i].key->text, key) == 0)
			return true;
	return false;
}

static void put_settings(Buf *out, const Node *mapping, const Node *overriding)
{
	for (size_t i = 0; mapping && i < mapping->count; i++) {
		const char *key = mapping->items[i].key->text;
		if (strcmp(key, "bs") != 0 && !has_key(overriding, key)) {
			put_name(out, str(key));
			node_to_json(out, mapping->items[i].value);
		}
	}
}

static const char *merged_settings(const Simulation *simulation)
{
	Buf json = {0};
	buf_char(&json, '{');
	put_settings(&json, node_get(simulation->workload, "params"), simulation->instance->value);
	put_settings(&json, simulation->instance->value, NULL);
	put_number(&json, "bs", simulation->batch);
	buf_char(&json, '}');
	return buf_keep(&json);
}

static void put_workload_head(Buf *out, const Simulation *simulation)
{
	static const char *const copied[] = {"api", "basedir", "module"};
	put_string(out, "name", simulation->label);
	for (size_t i = 0; i < COUNT(copied); i++)
		if (node_get(simulation->workload, copied[i]))
			put_string(out, copied[i], node_text(simulation->workload, copied[i]));
}

static void plan(Job *job, const Record *record)
{
	Simulation *simulation = keep_alloc(sizeof *simulation);
	const char *model = field_keep(record_get(record, "model"));
	const char *obstacle = *model ? choose_instance(simulation, model) : "the row names no model";
	simulation->batch = record_number_or_nan(record, "batch");
	if (!obstacle && !(obstacle = choose_device(simulation, record)) &&
	    !(simulation->batch >= 1 && simulation->batch == floor(simulation->batch)))
		obstacle = "the row has no whole batch size";
	if (obstacle) {
		job_skip(job, obstacle);
		return;
	}
	const Headline *headline = headline_of(record);
	Str metric = record_get(record, "score_metric") || !headline
	                 ? field_bare(record_get(record, "score_metric"))
	                 : str(headline->metric);
	simulation->per_user = str_ends(metric, "_per_user");
	simulation->settings = merged_settings(simulation);
	job->plan = simulation;
	job->group =
	    simulation->device->name; /* Polaris runs every instance on every device that it is given */
	job->description = keepf("%s %s on %s: %s", node_text(simulation->workload, "name"),
	                         simulation->instance->key->text, job->group, simulation->settings);
	Buf head = {0};
	put_workload_head(&head, simulation);
	digest_item(&job->settings, str(buf_keep(&head)));
	digest_item(&job->settings, str(job->description));
	digest_item(&job->settings, simulation->per_user ? STR("per user") : STR("whole batch"));
}

static void check_input(const Feed *feed)
{
	feed_require(feed, "model");
}

/* Polaris has no version number, and a checkout may be edited, so its source is its version. */
static void fingerprint(Digest *digest)
{
	digest_folder(digest, options->root, "py");
	if (is_folder(path_join(options->root, "config")))
		digest_folder(digest, path_join(options->root, "config"), NULL);
	digest_file(digest, config.workloads_path);
	digest_file(digest, config.architecture_path);
	digest_file(digest, config.mapping_path);
}

static const Simulation *simulation_at(const Batch *batch, size_t i)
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

static Launch launch(const Batch *batch)
{
	const char *specification = path_join(batch->stem, "wlspec.json");
	Buf json = {0};
	Draft file;
	add_specification(&json, batch);
	folder_make(batch->stem);
	draft_open(&file, specification);
	draft_write(&file, buf_str(&json));
	draft_commit(&file);
	buf_release(&json);
	const char *argv[] = {
	    python,         "polaris.py",          "-w", specification, "-a", config.architecture_path,
	    "-m",           config.mapping_path,   "-o", batch->stem,   "-s", STUDY,
	    "--filterarch", batch->jobs[0]->group, NULL};
	return (Launch){memcpy(keep_alloc(sizeof argv), argv, sizeof argv), options->root, STR("")};
}

static void take_row(Job *job, const Record *row)
{
	const Simulation *simulation = job->plan;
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
	buf_char(&result, '}');
	job->result = str(buf_keep(&result));
	job->status = JOB_OK;
}

static void collect(const Batch *batch, Str output)
{
	(void)output;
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
			take_row(batch->jobs[i], &row);
	record_release(&row);
	record_release(&file);
	buf_release(&text);
}

static void review(const Job *job, const Record *result)
{
	const Simulation *simulation = job->plan;
	if (str_is(field_json(record_get(result, "fits_device")), "false"))
		warn_at(job->place,
		        "%s at batch %.0f does not fit the memory of %s; its score assumes that it does",
		        simulation->label, simulation->batch, simulation->device->name);
}

const Backend *polaris_backend(const PolarisOptions *chosen)
{
	static Backend backend = {.plan = plan,
	                          .check_input = check_input,
	                          .fingerprint = fingerprint,
	                          .launch = launch,
	                          .collect = collect,
	                          .review = review};
	options = chosen;
	if (!is_file(path_join(options->root, "polaris.py")))
		die("'%s' is not a Polaris checkout: it has no polaris.py", options->root);
	python = options->python ? options->python : find_program("python") ? "python" : "python3";
	if (strchr(python, '/'))
		python = path_absolute(python);
	polaris_config_load(&config, options);
	backend.batch_size = options->batch_size;
	return &backend;
}
