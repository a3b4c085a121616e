/* Which workload, instance and device simulate a row, and with what settings. */
#include <math.h>

#include "ndjson/write.h"
#include "scorecard/scorecard.h"
#include "sim/polaris.h"
#include "sim/pyyaml.h"

static const NodeItem *find_item(const Node *mapping, const char *key)
{
	for (size_t i = 0; mapping && i < mapping->count; i++)
		if (strcmp(mapping->items[i].key->text, key) == 0)
			return &mapping->items[i];
	return NULL;
}

/* Several workloads may share a name; the first that has the instance is taken. Returns how many
 * workloads of any name have it. */
static size_t find_instance(PolarisJob *simulation, const PolarisConfig *config, Strings groups,
                            const char *name, const char *instance)
{
	size_t namesakes = 0;
	for (size_t i = 0; i < config->workloads->count; i++) {
		const Node *workload = config->workloads->items[i].value;
		const NodeItem *item = find_item(node_get(workload, "instances"), instance);
		if (!item)
			continue;
		namesakes++;
		bool is_wanted = !groups.n || is_listed_nocase(groups, str(node_text(workload, "api")));
		if (is_wanted && !simulation->instance &&
		    str_eq_nocase(str(node_text(workload, "name")), str(name))) {
			simulation->workload = workload;
			simulation->instance = item;
		}
	}
	return namesakes;
}

static const char *choose_instance(PolarisJob *simulation, const PolarisConfig *config,
                                   const PolarisOptions *options, const char *model)
{
	const char *key = model_key(str(model));
	const ModelRow *row = find_model(config, key);
	const char *instance = row ? row->instance : "corr";
	const Node *workload = find_workload(config, row ? row->workload : key);
	if (!workload)
		return row ? keepf("the configuration has no workload %s", row->workload)
		           : "no workload simulates this model";
	const char *name = node_text(workload, "name");
	if (options->filter.n && !is_listed_nocase(options->filter, str(name)))
		return keepf("--workload-filter leaves out %s", name);
	size_t namesakes = find_instance(simulation, config, options->groups, name, instance);
	if (!simulation->instance && namesakes && options->groups.n)
		return keepf("--workload-group leaves out %s", name);
	if (!simulation->instance)
		return keepf("the workload %s has no instance %s", name, instance);
	simulation->label = namesakes > 1 || !row ? keepf("%s_%s", name, instance) : instance;
	return NULL;
}

static const char *choose_device(PolarisJob *simulation, const PolarisConfig *config,
                                 const char *only_package, const Record *row)
{
	Str devname, archname;
	split_hardware(str(field_keep(record_get(row, "hardware"))), &devname, &archname);
	if (!field_is_null(record_get(row, "devname")))
		devname = str(field_keep(record_get(row, "devname")));
	if (!devname.n)
		return "the row names no hardware";
	/* The tables say p150 for the card that Polaris knows as p150a. */
	if (!(simulation->device = find_device(config, devname)) &&
	    !(simulation->device = find_device(config, str(keepf("%.*sa", STR_ARG(devname))))))
		return keepf("the architecture has no device %.*s", STR_ARG(devname));
	const char *package = simulation->device->package;
	if (archname.n && !str_eq_nocase(archname, str(package)))
		return keepf("the architecture's %.*s is %s, not %.*s", STR_ARG(devname), package,
		             STR_ARG(archname));
	if (only_package && !str_eq_nocase(str(only_package), str(package)))
		return keepf("--arch-name leaves out %s", package);
	return NULL;
}

static void put_settings(Buf *out, const Node *mapping, const Node *overriding)
{
	for (size_t i = 0; mapping && i < mapping->count; i++) {
		const Node *key = mapping->items[i].key;
		if (strcmp(key->text, "bs") != 0 && !find_item(overriding, key->text)) {
			pyyaml_put_key(out, key);
			pyyaml_add(out, mapping->items[i].value);
		}
	}
}

static const char *merged_settings(const PolarisJob *simulation)
{
	Buf settings = {0};
	buf_char(&settings, '{');
	put_settings(&settings, node_get(simulation->workload, "params"), simulation->instance->value);
	put_settings(&settings, simulation->instance->value, NULL);
	put_number(&settings, "bs", simulation->batch);
	buf_char(&settings, '}');
	return buf_keep(&settings);
}

static bool is_per_user(const Record *row)
{
	const Field *stated = record_get(row, "score_metric");
	const Headline *headline = headline_of(row);
	return str_ends(stated || !headline ? field_bare(stated) : str(headline->metric), "_per_user");
}

const char *polaris_choose(PolarisJob *simulation, const PolarisConfig *config,
                           const PolarisOptions *options, const Record *row)
{
	const char *model = field_keep(record_get(row, "model")), *obstacle;
	if (!*model)
		return "the row names no model";
	if ((obstacle = choose_instance(simulation, config, options, model)) ||
	    (obstacle = choose_device(simulation, config, options->arch_name, row)))
		return obstacle;
	simulation->batch = record_number_or_nan(row, "batch");
	if (!(simulation->batch >= 1 && simulation->batch == floor(simulation->batch)))
		return "the row has no whole batch size";
	simulation->per_user = is_per_user(row);
	simulation->settings = merged_settings(simulation);
	return NULL;
}
