#include "process/shell.h"

#include "io/path.h"

enum { MAX_NESTING = 32 };

typedef enum { UNQUOTED, IN_SINGLE_QUOTES, IN_DOUBLE_QUOTES, UNSURE } Quoting;

static bool is_plain(Str word)
{
	for (size_t i = 0; i < word.n; i++)
		if (!is_alnum(word.p[i]) && !strchr("_-+.,/:@%", word.p[i]))
			return false;
	return word.n > 0;
}

static void add_in_single_quotes(Buf *out, Str text)
{
	for (size_t i = 0; i < text.n; i++)
		buf_add(out, text.p[i] == '\'' ? STR("'\\''") : (Str){text.p + i, 1});
}

static void add_in_double_quotes(Buf *out, Str text)
{
	for (size_t i = 0; i < text.n; i++) {
		if (strchr("\"$`\\", text.p[i]))
			buf_char(out, '\\');
		buf_char(out, text.p[i]);
	}
}

void quote_for_shell(Buf *out, Str word)
{
	if (is_plain(word)) {
		buf_add(out, word);
		return;
	}
	buf_char(out, '\'');
	add_in_single_quotes(out, word);
	buf_char(out, '\'');
}

bool is_shell_script(const char *const *argv, size_t at)
{
	static const char *const shells[] = {"sh", "bash", "dash", "ash", "ksh", "zsh", NULL};
	bool takes_script = false;
	for (size_t i = at; i--;) {
		Str word = str(argv[i]);
		if (is_one_of(path_name(argv[i]), shells))
			return takes_script;
		if (str_starts(word, "-"))
			takes_script |= !str_starts(word, "--") && str_find(word, "c");
		else if (!i || argv[i - 1][0] != '-' || !str_ends(str(argv[i - 1]), "o"))
			return false;
	}
	return false;
}

/* Syntax inside which quotes do not mean what they usually do, or whose end is hard to find. */
static bool loses_track(Str rest, bool quoted, bool nested)
{
	if (str_starts(rest, "`") || str_is(rest, "$") || str_is(rest, "\\"))
		return true;
	if (str_starts(rest, "$((") || (!quoted && str_starts(rest, "((")))
		return !str_find(rest, "))");
	if (str_starts(rest, "${"))
		return !str_find(rest, "}");
	return !quoted && (str_starts(rest, "<<") || str_starts(rest, "$'") ||
	                   (nested && str_starts(rest, "case ")));
}

static Quoting quoting_at_end(Str script)
{
	Quoting open[MAX_NESTING] = {UNQUOTED};
	size_t depth = 0;
	for (size_t i = 0; i < script.n; i++) {
		Str rest = str_skip(script, i);
		Quoting *now = &open[depth];
		bool quoted = *now == IN_DOUBLE_QUOTES;
		if (*now == IN_SINGLE_QUOTES) {
			*now = *rest.p == '\'' ? UNQUOTED : IN_SINGLE_QUOTES;
		} else if (loses_track(rest, quoted, depth > 0) || depth + 1 == MAX_NESTING) {
			return UNSURE;
		} else if (*rest.p == '\\') {
			i++;
		} else if (*rest.p == '"') {
			*now = quoted ? UNQUOTED : IN_DOUBLE_QUOTES;
		} else if (*rest.p == '(' && (!quoted || rest.p[-1] == '$')) {
			open[++depth] = UNQUOTED;
		} else if (quoted) {
			continue;
		} else if (*rest.p == '\'') {
			*now = IN_SINGLE_QUOTES;
		} else if (*rest.p == ')' && depth) {
			depth--;
		} else if (*rest.p == '#' && (!i || is_space(rest.p[-1]))) {
			if (!str_find(rest, "\n"))
				return UNSURE;
			i += str_cut(&rest, '\n').n;
		}
	}
	return open[depth];
}

const char *add_to_script(Buf *script, Str value)
{
	switch (is_plain(value) ? UNQUOTED : quoting_at_end(buf_str(script))) {
	case UNQUOTED:
		quote_for_shell(script, value);
		return NULL;
	case IN_SINGLE_QUOTES:
		add_in_single_quotes(script, value);
		return NULL;
	case IN_DOUBLE_QUOTES:
		add_in_double_quotes(script, value);
		return NULL;
	case UNSURE:
		break;
	}
	return "its value cannot be quoted safely at that place in the script; start the script with "
	       "v={NAME}; and use \"$v\" there";
}
