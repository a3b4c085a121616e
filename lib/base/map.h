/*
 * Numbers distinct texts 0, 1, 2... in the order they first appear. Callers keep what belongs to a
 * key in an array under the same number. All zero is empty; keys are copied, and end in NUL.
 */
#pragma once

#include <stdint.h>

#include "base/mem.h"

#define NOT_FOUND SIZE_MAX

typedef struct {
	VEC(Str) keys;
	struct MapSlot *slots;
	size_t mask;
	Arena text;
} Map;

size_t map_find(const Map *map, Str key);
/* The key's number, which for a new key is the count of keys before the call. */
size_t map_intern(Map *map, Str key);
/* The same for a key that is two numbers. */
size_t map_intern_pair(Map *map, size_t first, size_t second);
size_t map_find_pair(const Map *map, size_t first, size_t second);
/* The same for a text that belongs to something with a number. */
size_t map_intern_under(Map *map, size_t owner, Str text);
size_t map_find_under(const Map *map, size_t owner, Str text);
/* Interns the key, and returns whether it was new. */
bool map_add(Map *map, Str key);
/* Interns up to MAP_BATCH keys, and several times faster in a map too large for the cache. */
enum { MAP_BATCH = 32 };
void map_intern_batch(Map *map, const Str *keys, size_t count, size_t *numbers);
/* The keys with commas between, for a message. */
const char *map_list(const Map *map);
void map_release(Map *map);

/* How often each text has come. All zero is empty. */
typedef struct {
	Map texts;
	Sizes counts;
} Occurrences;

/* Returns how often it has come, this time included. */
size_t occurrences_add(Occurrences *all, Str text);
/* Leaves it empty. */
void occurrences_release(Occurrences *all);

/* The first that is there for a second time, or NULL. */
static inline const char *first_repeated(Strings names)
{
	Map seen = {0};
	size_t i = 0;
	while (i < names.n && map_add(&seen, str(names.at[i])))
		i++;
	map_release(&seen);
	return i < names.n ? names.at[i] : NULL;
}
