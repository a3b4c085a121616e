/* Allocation that dies rather than fails, growing arrays, and arenas. */
#pragma once

#include <stdlib.h>

#include "base/diag.h"
#include "base/str.h"

/* Text in a Buf or an Arena is followed by NUL and this many readable bytes, so that scanners may
 * load whole words. */
enum { TEXT_PADDING = 32 };

void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xrealloc(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
void *xcopy(const void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* A growing array. All zero is empty; free(vec.at) releases it. */
#define VEC(Type)           \
	struct {                \
		Type *at;           \
		size_t n, capacity; \
	}

void *vec_grow(void *items, size_t *capacity, size_t size) __attribute__((returns_nonnull));

/* Appends an element, which must not be computed from `vec` itself. */
#define PUSH(vec, ...)                                                                     \
	do {                                                                                   \
		if ((vec).n == (vec).capacity || !(vec).at)                                        \
			(vec).at = vec_grow((vec).at, &(vec).capacity, sizeof(__typeof__(*(vec).at))); \
		(vec).at[(vec).n++] = (__VA_ARGS__);                                               \
	} while (0)

#define LAST(vec) ((vec).at[(vec).n - 1])
/* Past the last element. An empty array may be NULL, to which not even 0 may be added. */
#define END(vec) ((vec).n ? (vec).at + (vec).n : (vec).at)

typedef VEC(double) Doubles;
typedef VEC(size_t) Sizes;
typedef VEC(const char *) Strings;

static inline bool is_listed(Strings names, const char *name)
{
	for (size_t i = 0; i < names.n; i++)
		if (strcmp(names.at[i], name) == 0)
			return true;
	return false;
}

static inline bool is_listed_nocase(Strings names, Str name)
{
	for (size_t i = 0; i < names.n; i++)
		if (str_eq_nocase(str(names.at[i]), name))
			return true;
	return false;
}

/* Memory that never moves and is released all at once. All zero is empty. */
typedef struct {
	struct ArenaBlock *newest;
	char *next;
	size_t left;
} Arena;

Str arena_copy(Arena *arena, Str text);
/* Forgets the texts, and keeps the newest block for more. */
void arena_clear(Arena *arena);
void arena_release(Arena *arena);

/* These last as long as the program: for settings and names, not for each record. */
void *keep_alloc(size_t size) __attribute__((returns_nonnull)); /* zeroed, aligned */
const char *keep(Str text) __attribute__((returns_nonnull));
const char *keepf(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
