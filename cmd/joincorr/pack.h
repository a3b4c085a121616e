/*
 * The form in which a million records fit in memory: a line number, then slots with their JSON
 * text. Numbers take seven bits a byte. A record may link to the earlier one with the same key.
 */
#pragma once

#include "base/buf.h"

void pack_begin(Buf *out, size_t line, const char *earlier);
/* The NUL that follows any Buf or Arena text ends the slots. */
void pack_slot(Buf *out, size_t slot, Str json);

typedef struct {
	size_t line;
	const char *earlier;
	const char *next;
} Unpacker;

Unpacker unpack_begin(const char *packed);
bool unpack_slot(Unpacker *unpacker, size_t *slot, Str *json);
