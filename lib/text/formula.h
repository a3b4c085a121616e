/* Text that a spreadsheet would run as a formula travels in CSV behind an apostrophe. */
#pragma once

#include "base/str.h"

/* Text that already looks guarded needs a guard too, or reading it back would lose
 * an apostrophe. */
static inline bool needs_formula_guard(Str text)
{
	size_t at = 0;
	while (at < text.n && (text.p[at] == '\'' || text.p[at] == ' '))
		at++;
	if (at == text.n)
		return false;
	char c = text.p[at];
	return c == '=' || c == '+' || c == '-' || c == '@' || c == '\t' || c == '\r';
}

static inline Str without_formula_guard(Str text)
{
	return text.n && *text.p == '\'' && needs_formula_guard(text) ? str_skip(text, 1) : text;
}
