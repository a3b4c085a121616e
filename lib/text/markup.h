/* Users' text in HTML, SVG and XML. */
#pragma once

#include <stdint.h>

#include "base/buf.h"

/* Whether the character would act on a terminal or a page, or break XML, instead of showing. */
bool is_unshowable(uint32_t code);

/* Safe between tags and in a quoted attribute. A control code, or one that turns the direction of
 * writing, is spelt out, as \u001b. */
void add_markup_text(Buf *out, Str text);
