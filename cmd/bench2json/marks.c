/*
 * Whether a text has a mark, such as a title that a program prints. Every format asks, and nearly
 * every answer is no. So one pass notes a hash of each run of three bytes, and the text is searched
 * only for a mark whose runs have all been noted. Plain searches made a large Go log a fifth
 * slower to import.
 */
#include "format.h"

enum { RUN_BYTES = 3, HASH_BITS = 16 };

/* `recent` has the latest bytes of a text, the last of them lowest. Letter case is dropped. */
static size_t hash_of_run(uint32_t recent)
{
	const uint32_t case_bits = 0x202020, run_bits = 0xffffff, golden_ratio = 0x9e3779b1;
	return ((recent | case_bits) & run_bits) * golden_ratio >> (32 - HASH_BITS);
}

static bool *note_runs(Str text)
{
	bool *noted = xcalloc((size_t)1 << HASH_BITS, sizeof *noted);
	uint32_t recent = 0;
	for (size_t i = 0; i < text.n; i++) {
		recent = recent << 8 | (unsigned char)text.p[i];
		noted[hash_of_run(recent)] = true;
	}
	return noted;
}

bool text_may_have(Input *input, const char *mark)
{
	if (!input->noted_runs)
		input->noted_runs = note_runs(plain_text(input));
	uint32_t recent = 0;
	for (size_t i = 0; mark[i]; i++) {
		recent = recent << 8 | (unsigned char)mark[i];
		if (i + 1 >= RUN_BYTES && !input->noted_runs[hash_of_run(recent)])
			return false;
	}
	return true;
}

bool text_has(Input *input, const char *mark)
{
	return text_may_have(input, mark) && str_find(plain_text(input), mark);
}

bool any_line_is(Input *input, bool (*is_wanted)(Str line), Words marks)
{
	while (*marks && !text_has(input, *marks))
		marks++;
	for (Lines at = lines_of(input); *marks && next_line(&at);)
		if (is_wanted(at.line))
			return true;
	return false;
}
