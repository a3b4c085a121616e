#include "base/utf8.h"
#include "io/path.h"
#include "sim/polaris.h"

static const char shipped_models[] =
#include "polaris-models.inc"
    ;

const char *model_key(Str model)
{
	Buf bare = {0}, key = {0};
	while (model.n) {
		if (str_starts_nocase(model, "(dp=") || str_starts_nocase(model, "(tp=")) {
			str_cut(&model, ')');
		} else {
			buf_char(&bare, to_lower(*model.p));
			model = str_skip(model, 1);
		}
	}
	utf8_fold_spaces(&key, buf_str(&bare));
	buf_release(&bare);
	return buf_keep(&key);
}

const Node *find_workload(const PolarisConfig *config, const char *name)
{
	for (size_t i = 0; i < config->workloads->count; i++)
		if (str_eq_nocase(str(node_text(config->workloads->items[i].value, "name")), str(name)))
			return config->workloads->items[i].value;
	return NULL;
}

const Device *find_device(const PolarisConfig *config, Str name)
{
	for (size_t i = 0; i < config->devices.n; i++)
		if (str_eq_nocase(str(config->devices.at[i].name), name))
			return &config->devices.at[i];
	return NULL;
}

const ModelRow *find_model(const PolarisConfig *config, const char *key)
{
	for (size_t i = 0; i < config->models.n; i++)
		if (strcmp(config->models.at[i].model, key) == 0)
			return &config->models.at[i];
	return NULL;
}

static const char *required_text(const Node *mapping, const char *key)
{
	return node_require(mapping, key, NODE_SCALAR)->text;
}

static void load_workloads(PolarisConfig *config)
{
	config->workloads = node_require(yaml_load(config->workloads_path), "workloads", NODE_LIST);
	for (size_t i = 0; i < config->workloads->count; i++) {
		const Node *workload =
		    node_expect(config->workloads->items[i].value, NODE_MAPPING, "a workload");
		required_text(workload, "name");
		required_text(workload, "basedir");
		if (is_one_of(str(required_text(workload, "api")), WORDS("ttsim", "ttnn")))
			required_text(workload, "module");
		node_expect(node_get(workload, "params"), NODE_MAPPING, "\"params\"");
		const Node *instances = node_require(workload, "instances", NODE_MAPPING);
		for (size_t j = 0; j < instances->count; j++)
			node_expect(instances->items[j].value, NODE_MAPPING, "an instance");
	}
}

static void load_devices(PolarisConfig *config)
{
	config->architecture.file = yaml_load(config->architecture_path);
	const Node *packages = node_require(config->architecture.file, "packages", NODE_LIST);
	for (size_t i = 0; i < packages->count; i++) {
		const Node *package = packages->items[i].value,
		           *instances = node_require(package, "instances", NODE_LIST);
		for (size_t j = 0; j < instances->count; j++)
			PUSH(config->devices, (Device){required_text(instances->items[j].value, "name"),
			                               required_text(package, "name")});
	}
}

static void check_arch_name(const PolarisConfig *config, const char *name)
{
	Map packages = {0};
	for (size_t i = 0; i < config->devices.n; i++) {
		if (str_eq_nocase(str(config->devices.at[i].package), str(name))) {
			map_release(&packages);
			return;
		}
		map_intern(&packages, str(config->devices.at[i].package));
	}
	die("%s: no package is named '%s'; the packages are: %s", config->architecture_path, name,
	    map_list(&packages));
}

static void load_models(PolarisConfig *config, const Node *file)
{
	node_allow_keys(file, WORDS("models"));
	const Node *rows = node_require(file, "models", NODE_LIST);
	for (size_t i = 0; i < rows->count; i++) {
		const Node *row = rows->items[i].value;
		node_allow_keys(row, WORDS("model", "workload", "instance"));
		PUSH(config->models,
		     (ModelRow){model_key(str(required_text(row, "model"))), required_text(row, "workload"),
		                required_text(row, "instance")});
	}
}

static const char *precision_in(const char *mapping_path)
{
	return node_text(node_get(yaml_load(mapping_path), "op_data_type_spec"), "global_type");
}

/* Polaris has no bf8 type: its own correlation sets int8 runs against bf8 measurements. */
static bool stands_for(const char *simulated, const char *wanted)
{
	if (!str_eq_nocase(str(wanted), STR("bf8")) || !str_eq_nocase(str(simulated), STR("int8")))
		return str_eq_nocase(str(simulated), str(wanted));
	warn("bf8 is simulated as int8, which has its size");
	return true;
}

static void choose_mapping(PolarisConfig *config, const PolarisOptions *options)
{
	const char *special =
	    keepf("%s/config/wl2archmapping_%s.yaml", options->root, str(options->precision).p);
	bool use_special = !options->mapping && options->precision && is_file(special);
	const char *in_checkout =
	    use_special ? special : path_join(options->root, "config/wl2archmapping.yaml");
	config->mapping_path = path_absolute(options->mapping ? options->mapping : in_checkout);
	config->precision = precision_in(config->mapping_path);
	if (options->precision && !use_special && !stands_for(config->precision, options->precision))
		die("no mapping for the precision '%s': '%s' is for %s, and '%s' %s", options->precision,
		    config->mapping_path, config->precision ? config->precision : "no single type", special,
		    options->mapping ? "is overridden" : "does not exist");
	if (!config->precision)
		config->precision = options->precision;
}

static void check_filter(const PolarisConfig *config, Strings filter)
{
	for (size_t i = 0; i < filter.n; i++) {
		if (find_workload(config, filter.at[i]))
			continue;
		Buf names = {0};
		for (size_t w = 0; w < config->workloads->count; w++) {
			buf_separate(&names, ", ");
			buf_puts(&names, node_text(config->workloads->items[w].value, "name"));
		}
		die("%s: no workload is named '%s'; the workloads are: %s", config->workloads_path,
		    filter.at[i], buf_keep(&names));
	}
}

static void check_groups(Strings groups)
{
	for (size_t i = 0; i < groups.n; i++) {
		Str group = str(groups.at[i]);
		if (!str_eq_nocase(group, STR("TTSIM")) && !str_eq_nocase(group, STR("TTNN")) &&
		    !str_eq_nocase(group, STR("ONNX")))
			usage_error("--workload-group takes TTSIM, TTNN or ONNX, got '%s'", group.p);
	}
}

void polaris_config_load(PolarisConfig *config, const PolarisOptions *options)
{
	config->root = path_absolute(options->root);
	config->workloads_path = path_absolute(
	    options->workloads ? options->workloads
	                       : path_join(options->root, "config/ttsi_correlation_workloads.yaml"));
	config->architecture_path =
	    path_absolute(options->architecture ? options->architecture
	                                        : path_join(options->root, "config/tt_wh.yaml"));
	load_workloads(config);
	load_devices(config);
	if (options->arch_name)
		check_arch_name(config, options->arch_name);
	for (size_t i = 0; i < options->arch_settings.n; i++)
		architecture_set(&config->architecture, options->arch_settings.at[i]);
	choose_mapping(config, options);
	check_filter(config, options->filter);
	check_groups(options->groups);
	if (options->model_map)
		load_models(config, yaml_load(options->model_map));
	load_models(config, yaml_load_text("polaris-models.yaml", STR(shipped_models)));
}
