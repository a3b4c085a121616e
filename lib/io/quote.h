/* Text as a JSON string, and back. */
#pragma once

#include <stdint.h>

#include "base/buf.h"

/* What is not UTF-8, as a file name or a log may be, is written as by utf8_add_bytes(). */
void quote_json(Buf *out, Str text);
/* Decodes the inside of a string that has been scanned. */
void unescape_json(Buf *out, Str inside);
/* `p` is at a backslash. Returns the end of the escape, or NULL if it is malformed. */
const char *read_json_escape(const char *p, uint32_t *code);
