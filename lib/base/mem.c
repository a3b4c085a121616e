#include "base/mem.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/arithmetic.h"

enum { FIRST_BLOCK = 4096, LARGEST_BLOCK = 8 << 20, HUGE_ALLOCATION = 8 << 20, ALIGNMENT = 16 };

struct ArenaBlock {
	struct ArenaBlock *older;
	size_t size;
};

static Arena lasting;

/* In a large table, small pages cost faults and TLB misses: about a tenth of a large join. */
static void *advise_huge_pages(void *memory, size_t bytes)
{
#ifdef MADV_HUGEPAGE
	if (bytes >= HUGE_ALLOCATION) {
		size_t into_page = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
		madvise((char *)memory - into_page, bytes + into_page, MADV_HUGEPAGE);
	}
#else
	(void)bytes;
#endif
	return memory;
}

void *xcalloc(size_t count, size_t size)
{
	void *memory = calloc(count ? count : 1, size ? size : 1);
	if (!memory)
		die("out of memory");
	return advise_huge_pages(memory, count * size);
}

void *xrealloc(void *old, size_t count, size_t size)
{
	size_t bytes;
	void *memory =
	    __builtin_mul_overflow(count, size, &bytes) ? NULL : realloc(old, bytes ? bytes : 1);
	if (!memory)
		die("out of memory");
	return advise_huge_pages(memory, bytes);
}

void *xcopy(const void *items, size_t count, size_t size)
{
	void *copy = xrealloc(NULL, count, size);
	return count ? memcpy(copy, items, count * size) : copy;
}

void *vec_grow(void *items, size_t *capacity, size_t size)
{
	*capacity = *capacity ? *capacity * 2 : 4;
	return xrealloc(items, *capacity, size);
}

static void add_block(Arena *arena, size_t size)
{
	size_t usual = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK;
	usual = size_min(usual, LARGEST_BLOCK);
	arena->left = size_max(size, usual);
	struct ArenaBlock *block = xcalloc(1, sizeof *block + arena->left + TEXT_PADDING);
	*block = (struct ArenaBlock){arena->newest, arena->left};
	arena->newest = block;
	arena->next = (char *)(block + 1);
}

static inline char *arena_take(Arena *arena, size_t size)
{
	if (size > arena->left || !arena->newest)
		add_block(arena, size);
	arena->left -= size;
	arena->next += size;
	return arena->next - size;
}

Str arena_copy(Arena *arena, Str text)
{
	char *copy = arena_take(arena, text.n + 1);
	if (text.n)
		memcpy(copy, text.p, text.n);
	return (Str){copy, text.n};
}

void arena_clear(Arena *arena)
{
	struct ArenaBlock *kept = arena->newest;
	if (!kept)
		return;
	char *start = (char *)(kept + 1);
	memset(start, 0, (size_t)(arena->next - start)); /* texts rely on the zero that follows them */
	arena->newest = kept->older;
	arena_release(arena);
	kept->older = NULL;
	*arena = (Arena){kept, start, kept->size};
}

void arena_release(Arena *arena)
{
	while (arena->newest) {
		struct ArenaBlock *older = arena->newest->older;
		free(arena->newest);
		arena->newest = older;
	}
	*arena = (Arena){0};
}

void *keep_alloc(size_t size)
{
	char *start = arena_take(&lasting, size + ALIGNMENT - 1);
	return start + (-(uintptr_t)start & (ALIGNMENT - 1));
}

const char *keep(Str text)
{
	return arena_copy(&lasting, text).p;
}

const char *keepf(const char *format, ...)
{
	va_list args;
	va_start(args, format);
	size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
	va_end(args);
	char *text = arena_take(&lasting, size);
	va_start(args, format);
	vsnprintf(text, size, format, args);
	va_end(args);
	return text;
}
