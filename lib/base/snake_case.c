#include "base/snake_case.h"

#include "base/utf8.h"

/* Stored records have these names, so the list never grows: the grammar knows other spellings. */
static const struct {
	Words spellings;
	const char *in_brackets, *after_slash;
} respellings[] = {
    {WORDS("s", "sec", "secs", "second", "seconds"), "s", "sec"},
    {WORDS("msec", "millisecond", "milliseconds"), "ms", "ms"},
    {WORDS("usec", "µs", "μs", "microsecond", "microseconds"), "us", "us"},
    {WORDS("nsec", "nanosecond", "nanoseconds"), "ns", "ns"},
    {WORDS("b", "byte"), "bytes", "byte"},
    {WORDS("kib"), "kb", "kb"},
    {WORDS("mib"), "mb", "mb"},
};

static bool is_word_byte(char c)
{
	return is_alnum(c) || !is_ascii(c);
}

static void add_word(Buf *out, size_t start, Str word)
{
	if (out->n > start)
		buf_char(out, '_');
	buf_add_lower(out, word);
}

/* A unit in brackets or after a slash is written one way, so that "(sec)" and "(s)" are alike. */
static Str spell_unit(Str word, char before, char after)
{
	bool bracketed = (before == '(' || before == '[') && after != '/';
	for (size_t i = 0; i < COUNT(respellings) && (bracketed || before == '/'); i++)
		if (is_one_of(word, respellings[i].spellings))
			return str(bracketed ? respellings[i].in_brackets : respellings[i].after_slash);
	return is_one_of(word, WORDS("µs", "μs")) ? STR("us") : word;
}

void snake_case(Buf *out, Str header)
{
	Buf folded = {0};
	Buf narrow = {0};
	while (header.n) { /* full-width forms, as East Asian keyboards type brackets */
		uint32_t code = utf8_next(&header);
		utf8_encode(&narrow, code > 0xff00 && code < 0xff5f ? code - 0xfee0 : code);
	}
	utf8_fold_spaces(&folded, buf_str(&narrow));
	buf_release(&narrow);
	size_t start = out->n;
	char before = 0;
	for (const char *p = buf_str(&folded).p; *p;) {
		Str word = {p, 0};
		while (is_word_byte(p[word.n]))
			word.n++;
		if (word.n)
			add_word(out, start, spell_unit(word, before, p[word.n]));
		else if (*p == '%' || *p == '/')
			add_word(out, start, *p == '%' ? STR("pct") : STR("per"));
		if (*p != ' ')
			before = *p;
		p += word.n ? word.n : 1;
	}
	buf_release(&folded);
}
