/* Borrowed text. A Str owns nothing and need not end in NUL. Letter case means ASCII case. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
	const char *p;
	size_t n;
} Str;

#define STR_INIT(literal)              \
	{                                  \
		(literal), sizeof(literal) - 1 \
	}
#define STR(literal) ((Str)STR_INIT(literal))
#define STR_ARG(s) (int)(s).n, (s).p /* for "%.*s" */
#define BYTES_OF(object) ((Str){(const char *)&(object), sizeof(object)})
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A set of words: an array that ends in NULL. Inside a function, WORDS lasts as long as its block.
 */
typedef const char *const *Words;
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}
static inline bool is_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}
static inline char to_lower(char c)
{
	return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}
static inline bool is_capital(char c)
{
	return to_lower(c) != c;
}
static inline bool is_letter(char c)
{
	return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}
static inline bool is_alnum(char c)
{
	return is_digit(c) || is_letter(c);
}
static inline bool is_ascii(char c)
{
	return (unsigned char)c < 0x80;
}

/* NULL gives the empty text. */
static inline Str str(const char *s)
{
	return s ? (Str){s, strlen(s)} : STR("");
}
static inline Str str_between(const char *start, const char *end)
{
	return (Str){start, (size_t)(end - start)};
}
static inline const char *str_end(Str s)
{
	return s.n ? s.p + s.n : s.p;
}
static inline Str str_skip(Str s, size_t n)
{
	return (Str){s.p + n, s.n - n};
}
/* The longest start of `s` whose bytes are all of one kind, such as is_digit. */
static inline Str str_span(Str s, bool (*is_of_kind)(char c))
{
	size_t n = 0;
	while (n < s.n && is_of_kind(s.p[n]))
		n++;
	return (Str){s.p, n};
}
static inline bool str_eq(Str a, Str b)
{
	return a.n == b.n && (!a.n || memcmp(a.p, b.p, a.n) == 0);
}
static inline bool str_is(Str a, const char *b)
{
	return str_eq(a, str(b));
}

bool str_eq_nocase(Str a, Str b);
int str_compare(Str a, Str b);
bool str_starts(Str s, const char *prefix);
bool str_ends(Str s, const char *suffix);
bool str_starts_nocase(Str s, const char *prefix);
bool str_ends_nocase(Str s, const char *suffix);
const char *str_find(Str s, const char *needle);
const char *str_find_nocase(Str s, const char *needle);
const char *str_last(Str s, char c);
size_t str_count(Str s, char c);
Str str_trim(Str s);

/* Removes `prefix` from `s` if it is there. */
bool str_take(Str *s, const char *prefix);
/* Removes and returns the text before the first `separator`, or all that is left. */
Str str_cut(Str *rest, char separator);
/* Like str_cut, for lines that end in LF, CRLF or CR. */
Str str_cut_line(Str *rest);
/* Whether `s` is, in any case, one of `words`, which may be NULL. */
bool is_one_of(Str s, Words words);
/* The start of `s`, short enough to quote in a message. */
Str str_excerpt(Str s);
