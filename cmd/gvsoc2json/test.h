/* A test: one log, or an ARES test folder with several. Each call writes its records. */
#pragma once

#include "run.h"

typedef struct {
	LogOptions options;
	size_t incomplete; /* records that lack a log or a number */
} Collector;

void collect_log(Collector *collector, const char *name, const char *path);
void collect_test_folder(Collector *collector, const char *name, const char *folder);
void collect_absent(Collector *collector, const char *name, RunStatus status);
