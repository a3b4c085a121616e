/* UTF-8. */
#pragma once

#include <stdint.h>

#include "base/buf.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

/* Removes and returns the first character; a malformed byte reads as REPLACEMENT_CHARACTER. */
uint32_t utf8_next(Str *text);
void utf8_encode(Buf *out, uint32_t code);
/* How many leading bytes are well formed. */
size_t utf8_valid_prefix(Str text);
/* Whether `text` is too short to hold the character that its first byte promises. */
bool utf8_is_unfinished(Str text);
/* Columns on a terminal. */
size_t utf8_width(Str text);
/* The longest start of `text` within `limit` UTF-16 units, which is how spreadsheets count. */
Str utf8_truncate(Str text, size_t limit);
/* Replaces no-break spaces, which come with text pasted from a web page, by plain ones. */
void utf8_plain_spaces(Buf *text);
/* Copies `text` trimmed, with each run of blanks, no-break spaces included, as one space. */
void utf8_fold_spaces(Buf *out, Str text);
