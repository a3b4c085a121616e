#include "base/str.h"

#include "base/arithmetic.h"
#include "base/utf8.h"

enum { EXCERPT_BYTES = 120 };

bool str_eq_nocase(Str a, Str b)
{
	if (a.n != b.n)
		return false;
	for (size_t i = 0; i < a.n; i++)
		if (to_lower(a.p[i]) != to_lower(b.p[i]))
			return false;
	return true;
}

int str_compare(Str a, Str b)
{
	size_t common = size_min(a.n, b.n);
	int order = common ? memcmp(a.p, b.p, common) : 0;
	return order ? order : compare_sizes(a.n, b.n);
}

bool str_starts(Str s, const char *prefix)
{
	for (size_t i = 0; prefix[i]; i++)
		if (i == s.n || s.p[i] != prefix[i])
			return false;
	return true;
}

bool str_ends(Str s, const char *suffix)
{
	size_t n = strlen(suffix);
	return s.n >= n && str_is(str_skip(s, s.n - n), suffix);
}

bool str_starts_nocase(Str s, const char *prefix)
{
	Str start = str(prefix);
	return s.n >= start.n && str_eq_nocase((Str){s.p, start.n}, start);
}

bool str_ends_nocase(Str s, const char *suffix)
{
	Str end = str(suffix);
	return s.n >= end.n && str_eq_nocase(str_skip(s, s.n - end.n), end);
}

const char *str_find(Str s, const char *needle)
{
	return s.n ? memmem(s.p, s.n, needle, strlen(needle)) : NULL;
}

const char *str_find_nocase(Str s, const char *needle)
{
	for (; s.n; s = str_skip(s, 1))
		if (to_lower(*s.p) == to_lower(*needle) && str_starts_nocase(s, needle))
			return s.p;
	return NULL;
}

const char *str_last(Str s, char c)
{
	while (s.n--)
		if (s.p[s.n] == c)
			return s.p + s.n;
	return NULL;
}

size_t str_count(Str s, char c)
{
	size_t count = 0;
	for (size_t i = 0; i < s.n; i++)
		if (s.p[i] == c)
			count++;
	return count;
}

Str str_trim(Str s)
{
	while (s.n && is_space(*s.p))
		s = str_skip(s, 1);
	while (s.n && is_space(s.p[s.n - 1]))
		s.n--;
	return s;
}

bool str_take(Str *s, const char *prefix)
{
	if (!str_starts(*s, prefix))
		return false;
	*s = str_skip(*s, strlen(prefix));
	return true;
}

Str str_cut(Str *rest, char separator)
{
	if (!rest->n)
		return STR("");
	const char *end = memchr(rest->p, separator, rest->n);
	Str piece = end ? str_between(rest->p, end) : *rest;
	*rest = str_skip(*rest, end ? piece.n + 1 : piece.n);
	return piece;
}

Str str_cut_line(Str *rest)
{
	/* In pieces, or a file with only one kind of line end would be searched whole for the other. */
	enum { PIECE = 256 };
	Str line = {rest->p, 0};
	for (const char *end = NULL; !end && line.n < rest->n;) {
		Str piece = {line.p + line.n, size_min(rest->n - line.n, PIECE)};
		const char *feed = memchr(piece.p, '\n', piece.n);
		end = memchr(piece.p, '\r', feed ? (size_t)(feed - piece.p) : piece.n);
		end = end ? end : feed;
		line = str_between(line.p, end ? end : str_end(piece));
	}
	*rest = str_skip(*rest, line.n);
	str_take(rest, "\r");
	str_take(rest, "\n");
	return line;
}

bool is_one_of(Str s, Words words)
{
	for (; words && *words; words++) {
		size_t same = 0;
		while (same < s.n && (*words)[same] && to_lower((*words)[same]) == to_lower(s.p[same]))
			same++;
		if (same == s.n && !(*words)[same])
			return true;
	}
	return false;
}

Str str_excerpt(Str s)
{
	if (s.n <= EXCERPT_BYTES)
		return s;
	s.n = EXCERPT_BYTES;
	while (s.n && utf8_continues(s.p[s.n]))
		s.n--;
	return s;
}
