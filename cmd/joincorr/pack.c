#include "pack.h"

static inline void pack_number(Buf *out, size_t number)
{
	for (; number >= 0x80; number >>= 7)
		buf_char(out, (char)(number | 0x80));
	buf_char(out, (char)number);
}

static inline size_t unpack_number(const char **p)
{
	size_t number = 0;
	for (unsigned shift = 0;; shift += 7) {
		size_t byte = (unsigned char)*(*p)++;
		number |= (byte & 0x7f) << shift;
		if (byte < 0x80)
			return number;
	}
}

void pack_begin(Buf *out, size_t line, const char *earlier)
{
	out->n = 0;
	pack_number(out, line * 2 + (earlier != NULL));
	if (earlier)
		buf_add(out, (Str){(const char *)&earlier, sizeof earlier});
}

void pack_slot(Buf *out, size_t slot, Str json)
{
	pack_number(out, slot + 1);
	pack_number(out, json.n);
	buf_add(out, json);
}

Unpacker unpack_begin(const char *packed)
{
	size_t head = unpack_number(&packed);
	Unpacker unpacker = {head / 2, NULL, packed};
	if (head % 2) {
		memcpy(&unpacker.earlier, packed, sizeof unpacker.earlier);
		unpacker.next += sizeof unpacker.earlier;
	}
	return unpacker;
}

bool unpack_slot(Unpacker *unpacker, size_t *slot, Str *json)
{
	if (!*unpacker->next)
		return false;
	*slot = unpack_number(&unpacker->next) - 1;
	json->n = unpack_number(&unpacker->next);
	json->p = unpacker->next;
	unpacker->next += json->n;
	return true;
}
