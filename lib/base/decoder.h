/* Text in another encoding as UTF-8, by iconv(3). */
#pragma once

#include <iconv.h>

#include "base/buf.h"

/* What files that are not UTF-8 are read as: the superset of Latin-1 that Windows saves. */
#define LATIN_1 "WINDOWS-1252"

iconv_t decoder_open(const char *encoding);
/* Appends as much of `bytes` as is whole characters, and returns how many bytes that was. A `unit`
 * of bytes that is no character becomes U+FFFD. */
size_t decode(iconv_t decoder, Buf *out, Str bytes, size_t unit);
/* Appends a name or a line that states no encoding: as it is if it is UTF-8, else as Latin-1. */
void add_as_utf8(Buf *out, Str bytes);
