/*
 * The form in which a million records fit in memory: a line number, then slots with their JSON
 * text. Numbers take seven bits a byte. A record may link to the earlier one with the same key.
 * It is all inline, since a join spends a tenth of its time here.
 */
#pragma once

#include "base/buf.h"

enum { PACKED_BITS = 7, PACKED_MORE = 1 << PACKED_BITS, LONGEST_PACKED_NUMBER = 10 };

static inline char *pack_number(char *to, size_t number)
{
	for (; number >= PACKED_MORE; number >>= PACKED_BITS)
		*to++ = (char)(number | PACKED_MORE);
	*to++ = (char)number;
	return to;
}

static inline size_t unpack_number(const char **from)
{
	size_t number = 0;
	for (unsigned shift = 0;; shift += PACKED_BITS) {
		size_t byte = (unsigned char)*(*from)++;
		if (byte < PACKED_MORE)
			return number | byte << shift;
		number |= (byte - PACKED_MORE) << shift;
	}
}

/* The line is doubled, and is odd if a link follows. */
static inline void pack_begin(Buf *out, size_t line, const char *earlier)
{
	out->n = 0;
	char *start = buf_room(out, LONGEST_PACKED_NUMBER);
	out->n = (size_t)(pack_number(start, earlier ? line * 2 + 1 : line * 2) - start);
	if (earlier)
		buf_add(out, BYTES_OF(earlier));
}

/* Slots count from 1 here, so that the NUL after any Buf or Arena text ends them. `json` is not
 * empty. */
static inline void pack_slot(Buf *out, size_t slot, Str json)
{
	char *to = buf_room(out, (size_t)2 * LONGEST_PACKED_NUMBER + json.n);
	to = pack_number(pack_number(to, slot + 1), json.n);
	out->n = (size_t)(to - out->p) + json.n;
	memcpy(to, json.p, json.n);
}

typedef struct {
	size_t line;
	const char *earlier;
	const char *next;
} Unpacker;

static inline Unpacker unpack_begin(const char *packed)
{
	size_t head = unpack_number(&packed);
	Unpacker unpacker = {head / 2, NULL, packed};
	if (head % 2) {
		memcpy(&unpacker.earlier, packed, sizeof unpacker.earlier);
		unpacker.next += sizeof unpacker.earlier;
	}
	return unpacker;
}

static inline bool unpack_slot(Unpacker *unpacker, size_t *slot, Str *json)
{
	if (!*unpacker->next)
		return false;
	*slot = unpack_number(&unpacker->next) - 1;
	json->n = unpack_number(&unpacker->next);
	json->p = unpacker->next;
	unpacker->next += json->n;
	return true;
}

static inline Str slot_json(const char *packed, size_t wanted)
{
	Unpacker unpacker = unpack_begin(packed);
	size_t slot;
	for (Str json; unpack_slot(&unpacker, &slot, &json);)
		if (slot == wanted)
			return json;
	return STR("");
}
