/* The back end for Tenstorrent's Polaris simulator. */
#pragma once

#include "config/node.h"
#include "records/cautions.h"
#include "sim/job.h"
#include "sim/polaris_arch.h"

typedef struct {
	const char *root, *python, *workloads, *architecture, *mapping, *model_map, *precision;
	const char *arch_name;
	Strings filter, groups, arch_settings;
	size_t batch_size;
} PolarisOptions;

const Backend *polaris_backend(const PolarisOptions *options, bool caching);

typedef struct {
	const char *model, *workload, *instance; /* the model as model_key() gives it */
} ModelRow;

typedef struct {
	const char *name, *package;
} Device;

/* Polaris's configuration, validated. Paths are absolute. */
typedef struct {
	const char *root, *workloads_path, *architecture_path, *mapping_path, *precision;
	const Node *workloads;
	Architecture architecture;
	VEC(Device) devices;
	VEC(ModelRow) models;
} PolarisConfig;

void polaris_config_load(PolarisConfig *config, const PolarisOptions *options);
/* These three give NULL if there is none, and ignore case. */
const Node *find_workload(const PolarisConfig *config, const char *name);
const Device *find_device(const PolarisConfig *config, Str name);
const ModelRow *find_model(const PolarisConfig *config, const char *key);
/* A model's name in lower case, without a (DP=n) or (TP=n). */
const char *model_key(Str model);

/* What one job simulates. */
typedef struct {
	const Node *workload;
	const NodeItem *instance;
	const Device *device;
	const char *label; /* the workload's name in the specification that we write */
	double batch;
	bool per_user;
	const char *settings;     /* a mapping, as PyYAML will read it */
	const char **arch_values; /* one for each --arch-set */
} PolarisJob;

/* Fills in all but `arch_values`. Returns why the row cannot be simulated, or NULL. */
const char *polaris_choose(PolarisJob *simulation, const PolarisConfig *config,
                           const PolarisOptions *options, const Record *row);

void polaris_add_warnings(Cautions *cautions, const PolarisJob *simulation, Str log);
void polaris_check_batch(Cautions *cautions, const PolarisJob *simulation, const char *op_stats);

/* For the cache. The last two add only the files that the first does not. */
void polaris_digest_checkout(Digest *digest, const PolarisConfig *config);
void polaris_digest_workload(Digest *digest, const PolarisConfig *config, const Node *workload,
                             const Node *instance);
void polaris_digest_named_file(Digest *digest, const PolarisConfig *config, const char *folder,
                               const char *name);
