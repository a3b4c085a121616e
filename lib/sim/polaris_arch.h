/*
 * --arch-set: values in Polaris's architecture file, overridden for a job.
 *
 * A value's trail is the keys that lead to it, with an item of a list known by its "name" or
 * "ipname", else by its place. A PATH picks each value whose trail ends with the PATH's last word,
 * and has its other words in order.
 */
#pragma once

#include "config/node.h"

typedef struct {
	const char *path, *value; /* the value may hold placeholders */
} ArchSetting;

typedef struct {
	const Node *file;
	VEC(ArchSetting) settings;
} Architecture;

/* Takes PATH=VALUE. Dies if the path picks nothing. */
void architecture_set(Architecture *architecture, const char *assignment);
/* The whole file, with values[i] wherever setting i applies. */
void architecture_add(Buf *out, const Architecture *architecture, const char *const *values);
