/* 128-bit FNV-1a: tells whether settings or files have changed. It is no defence
 * against forgery. */
#pragma once

#include <stdint.h>

#include "base/buf.h"

typedef struct {
	uint64_t high, low;
} Digest;

Digest digest_start(void);
void digest_bytes(Digest *digest, Str bytes);
/* Adds `text` and an end mark, so that "ab", "c" differs from "a", "bc". */
void digest_item(Digest *digest, Str text);
/* The first few digits of it, which depend on all that was added. */
void digest_abbreviate(Buf *out, Digest digest, size_t digits);
void digest_format(Buf *out, Digest digest);
