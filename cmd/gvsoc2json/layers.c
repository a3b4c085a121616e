#include "layers.h"

enum { MAX_LAYERS = 30000, MAX_LAYER_NAME = 120 };

Layer *layers_add(Layers *layers, Str name, const char *path)
{
	if (layers->list.n == MAX_LAYERS)
		die_at((Place){path, 0}, "a run has more layers than the limit of %d", MAX_LAYERS);
	name = str_trim(name);
	name = str_skip(name, name.n > MAX_LAYER_NAME ? name.n - MAX_LAYER_NAME : 0);
	size_t stem = map_intern(&layers->stems, name);
	if (stem >= layers->stem_counts.n)
		PUSH(layers->stem_counts, 0);
	Buf unique = {0};
	do {
		unique.n = 0;
		buf_add(&unique, name);
		if (++layers->stem_counts.at[stem] > 1)
			buf_printf(&unique, " #%zu", layers->stem_counts.at[stem]);
	} while (map_intern(&layers->names, buf_str(&unique)) < layers->list.n);
	buf_release(&unique);
	PUSH(layers->list, (Layer){0});
	return &LAST(layers->list);
}

void layers_release(Layers *layers)
{
	free(layers->list.at);
	free(layers->stem_counts.at);
	map_release(&layers->names);
	map_release(&layers->stems);
}
