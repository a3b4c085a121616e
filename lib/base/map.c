#include "base/map.h"

#include "base/buf.h"
#include "base/span.h"

/* Open addressing with linear probing. `entry` is the key's number plus one; 0 marks a
 * free slot. */
struct MapSlot {
	uint32_t hash, entry;
};

enum { FIRST_SIZE = 16 };

/* A word at a time. Multiplying carries each bit upward, and the shifts bring the top back down.
 * The last word may overlap the one before it. */
static uint32_t hash_text(Str key)
{
	const uint64_t odd = 0x9e3779b97f4a7c15U; /* 2^64 over the golden ratio */
	uint64_t hash = key.n, tail = 0;
	if (key.n >= 8) {
		for (size_t i = 0; i + 8 < key.n; i += 8) {
			hash = (hash ^ load_word(key.p + i)) * odd;
			hash ^= hash >> 29;
		}
		tail = load_word(key.p + key.n - 8);
	} else {
		for (size_t i = 0; i < key.n; i++)
			tail = tail << 8 | (unsigned char)key.p[i];
	}
	hash = (hash ^ tail) * odd;
	return (uint32_t)(((hash ^ hash >> 32) * odd) >> 32);
}

static struct MapSlot *probe(const Map *map, Str key, uint32_t hash)
{
	for (size_t i = hash;; i++) {
		struct MapSlot *slot = &map->slots[i & map->mask];
		if (!slot->entry || (slot->hash == hash && str_eq(map->keys.at[slot->entry - 1], key)))
			return slot;
	}
}

static void grow(Map *map)
{
	size_t old_size = map->slots ? map->mask + 1 : 0, size = old_size ? old_size * 2 : FIRST_SIZE;
	if (size > UINT32_MAX)
		die("too many distinct keys");
	struct MapSlot *slots = xcalloc(size, sizeof *slots);
	for (size_t i = 0; i < old_size; i++) {
		if (!map->slots[i].entry)
			continue;
		size_t at = map->slots[i].hash & (size - 1);
		while (slots[at].entry)
			at = (at + 1) & (size - 1);
		slots[at] = map->slots[i];
	}
	free(map->slots);
	map->slots = slots;
	map->mask = size - 1;
}

size_t map_find(const Map *map, Str key)
{
	return map->slots ? (size_t)probe(map, key, hash_text(key))->entry - 1 : NOT_FOUND;
}

static size_t intern(Map *map, Str key, uint32_t hash)
{
	if (!map->slots || map->keys.n * 2 > map->mask)
		grow(map);
	struct MapSlot *slot = probe(map, key, hash);
	if (!slot->entry) {
		PUSH(map->keys, arena_copy(&map->text, key));
		*slot = (struct MapSlot){hash, (uint32_t)map->keys.n};
	}
	return slot->entry - 1;
}

size_t map_intern(Map *map, Str key)
{
	return intern(map, key, hash_text(key));
}

size_t map_intern_pair(Map *map, size_t first, size_t second)
{
	const size_t pair[] = {first, second};
	return map_intern(map, BYTES_OF(pair));
}

size_t map_find_pair(const Map *map, size_t first, size_t second)
{
	const size_t pair[] = {first, second};
	return map_find(map, BYTES_OF(pair));
}

static Str key_under(size_t owner, Str text)
{
	static Buf key;
	key.n = 0;
	buf_add(&key, BYTES_OF(owner));
	buf_add(&key, text);
	return buf_str(&key);
}

size_t map_intern_under(Map *map, size_t owner, Str text)
{
	return map_intern(map, key_under(owner, text));
}

size_t map_find_under(const Map *map, size_t owner, Str text)
{
	return map_find(map, key_under(owner, text));
}

bool map_add(Map *map, Str key)
{
	size_t before = map->keys.n;
	return map_intern(map, key) == before;
}

/* A look-up is three loads, each waiting for the last: slot, key, text. Here each is asked for
 * early. */
void map_intern_batch(Map *map, const Str *keys, size_t count, size_t *numbers)
{
	uint32_t hashes[MAP_BATCH], entries[MAP_BATCH] = {0};
	for (size_t i = 0; i < count; i++) {
		hashes[i] = hash_text(keys[i]);
		if (map->slots)
			__builtin_prefetch(&map->slots[hashes[i] & map->mask]);
	}
	for (size_t i = 0; i < count && map->slots; i++) {
		size_t at = hashes[i] & map->mask;
		while (map->slots[at].entry && map->slots[at].hash != hashes[i])
			at = (at + 1) & map->mask;
		if ((entries[i] = map->slots[at].entry))
			__builtin_prefetch(&map->keys.at[entries[i] - 1]);
	}
	for (size_t i = 0; i < count; i++) {
		if (entries[i]) {
			__builtin_prefetch(map->keys.at[entries[i] - 1].p);
			__builtin_prefetch(str_end(map->keys.at[entries[i] - 1]));
		}
	}
	for (size_t i = 0; i < count; i++)
		numbers[i] = intern(map, keys[i], hashes[i]);
}

const char *map_list(const Map *map)
{
	enum { LISTED = 60 };
	Buf list = {0};
	for (size_t i = 0; i < map->keys.n && i <= LISTED; i++) {
		buf_separate(&list, ", ");
		buf_add(&list, i < LISTED ? map->keys.at[i] : STR("..."));
	}
	return buf_keep(&list);
}

void map_release(Map *map)
{
	free(map->keys.at);
	free(map->slots);
	arena_release(&map->text);
	*map = (Map){0};
}

size_t occurrences_add(Occurrences *all, Str text)
{
	size_t number = map_intern(&all->texts, text);
	if (number == all->counts.n)
		PUSH(all->counts, 0);
	return ++all->counts.at[number];
}

void occurrences_release(Occurrences *all)
{
	map_release(&all->texts);
	free(all->counts.at);
	*all = (Occurrences){0};
}
