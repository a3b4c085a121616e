/* UTF-8. */
#pragma once

#include <stdint.h>

#include "base/buf.h"

enum {
	REPLACEMENT_CHARACTER = 0xfffd,
	/* UTF-16 and JSON write a character from FIRST_ASTRAL on as a high and a low surrogate. */
	FIRST_HIGH_SURROGATE = 0xd800,
	FIRST_LOW_SURROGATE = 0xdc00,
	LAST_SURROGATE = 0xdfff,
	FIRST_ASTRAL = 0x10000
};
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static inline bool is_surrogate(uint32_t code)
{
	return code >= FIRST_HIGH_SURROGATE && code <= LAST_SURROGATE;
}

/* Whether the byte is 10xxxxxx, and so not the first of its character. */
static inline bool utf8_continues(char byte)
{
	return (byte & 0xc0) == 0x80;
}

/* Removes and returns the first character; a malformed byte reads as REPLACEMENT_CHARACTER. */
uint32_t utf8_next(Str *text);
void utf8_encode(Buf *out, uint32_t code);
/* How many leading bytes are well formed. */
size_t utf8_valid_prefix(Str text);
/* Whether `text` is the start of a character, and no more. */
bool utf8_is_unfinished(Str text);
/* Appends U+FFFD and the byte in hex. The digits keep two names apart, and unlike "\xE9" the whole
 * may stand in a JSON string. */
void utf8_add_stray_byte(Buf *out, char byte);
/* Appends bytes of no stated encoding, such as a file's name or a child's output: what is UTF-8 as
 * it is, and the rest as stray bytes. */
void utf8_add_bytes(Buf *out, Str bytes);
/* Appends `text` in lower case, in every script. */
void utf8_add_lower(Buf *out, Str text);
/* Columns on a terminal. */
size_t utf8_width(Str text);
/* The longest start of `text` within `limit` UTF-16 units, which is how spreadsheets count. */
Str utf8_truncate(Str text, size_t limit);
/* Replaces no-break spaces, which come with text pasted from a web page, by plain ones. */
void utf8_plain_spaces(Buf *text);
/* Copies `text` trimmed, with each run of blanks, no-break spaces included, as one space. */
void utf8_fold_spaces(Buf *out, Str text);
