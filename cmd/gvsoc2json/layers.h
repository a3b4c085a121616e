/* The layers of a run, in order and each under a name of its own. */
#pragma once

#include "base/map.h"
#include "search.h"

typedef struct {
	Number numbers[MAX_CAPTURES];
	bool has_perf_columns; /* else the second number is MACs */
} Layer;

/* All zero is empty. */
typedef struct {
	VEC(Layer) list;
	Map names;
	Map stems;
	Sizes stem_counts;
} Layers;

/* A name that comes again gets a number. `path` is for the message when there are too many. */
Layer *layers_add(Layers *layers, Str name, const char *path);
void layers_release(Layers *layers);
