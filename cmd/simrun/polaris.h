/* The back end for Tenstorrent's Polaris simulator. */
#pragma once

#include "config/node.h"
#include "job.h"

typedef struct {
	const char *root, *python, *workloads, *architecture, *mapping, *model_map, *precision;
	Strings filter;
	size_t batch_size;
} PolarisOptions;

const Backend *polaris_backend(const PolarisOptions *options);

typedef struct {
	const char *model, *workload, *instance; /* the model as model_key() gives it */
} ModelRow;

typedef struct {
	const char *name, *package;
} Device;

/* Polaris's configuration, validated. Paths are absolute. */
typedef struct {
	const char *workloads_path, *architecture_path, *mapping_path, *precision;
	const Node *workloads;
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
