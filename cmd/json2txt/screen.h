/* What the terminal can show, and text for it. */
#pragma once

#include "base/buf.h"

typedef enum { INK_PLAIN, INK_BOLD, INK_FAINT, INK_BAD, INK_GOOD, INK_WARY, INK_COUNT } TextInk;

enum { LEAST_SCREEN_WIDTH = 20 };

/* With `width` 0, it is the terminal's. */
void screen_open(size_t width);
size_t screen_width(void);
/* The first of these if the locale is UTF-8, else the second. */
const char *glyph(const char *unicode, const char *ascii);

/* Copies text with its control codes spelt out, so that it stays on one line and moves nothing. */
void add_visible(Buf *out, Str text);
/* Rewrites the units that this program has put in `text` for a terminal without UTF-8. */
void spell_units(Buf *text);
/* The longest start of `text` that fills at most `width` columns. */
Str start_within(Str text, size_t width);
void add_inked(Buf *out, Str text, TextInk ink);
/* Writes any text, folded at blanks or else at the joints of a name, each line after `indent`
 * blanks. */
void write_wrapped(Str text, size_t indent, TextInk ink);
void write_blank_line(void);
