#include "base/digest.h"

Digest digest_start(void)
{
	return (Digest){0x6c62272e07bb0142U, 0x62b821756295c58dU};
}

void digest_bytes(Digest *digest, Str bytes)
{
	const uint64_t small = 0x13b; /* the prime is 2^88 + 0x13b */
	uint64_t high = digest->high, low = digest->low;
	for (size_t i = 0; i < bytes.n; i++) {
		low ^= (unsigned char)bytes.p[i];
		uint64_t carry = ((low >> 32) * small + ((low & UINT32_MAX) * small >> 32)) >> 32;
		high = high * small + carry + (low << 24);
		low *= small;
	}
	*digest = (Digest){high, low};
}

void digest_item(Digest *digest, Str text)
{
	digest_bytes(digest, text);
	digest_bytes(digest, STR("\0"));
}

void digest_format(Buf *out, Digest digest)
{
	buf_printf(out, "%016llx%016llx", (unsigned long long)digest.high,
	           (unsigned long long)digest.low);
}

void digest_abbreviate(Buf *out, Digest digest, size_t digits)
{
	size_t start = out->n;
	/* A byte takes several more to reach the highest bits. */
	digest_item(&digest, STR("................"));
	digest_format(out, digest);
	out->n = start + digits;
}
