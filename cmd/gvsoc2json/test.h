/* A test: one log, or an ARES test folder with several. Each call writes its records. */
#pragma once

#include "run.h"

typedef struct {
	LogOptions options;
	size_t incomplete; /* records that lack a log or a number */
} TestCollector;

void collect_log(TestCollector *collector, const char *name, const char *path);
void collect_test_folder(TestCollector *collector, const char *name, const char *folder);
void collect_absent(TestCollector *collector, const char *name, RunStatus status);
