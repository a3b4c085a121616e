#include "process/words.h"

#include <unistd.h>

#include "io/path.h"
#include "process/shell.h"

static const char operators[] = "|&;<>`";

static bool starts_expansion(Str rest)
{
	return *rest.p == '`' || (*rest.p == '$' && rest.n > 1 &&
	                          (is_alnum(rest.p[1]) || strchr("_{(@*#?$!", rest.p[1])));
}

/* No file's name starts as an option or a URL does, so a shell would leave those as they are. */
static bool starts_pattern(Str rest, Str word)
{
	Str ahead = rest;
	bool is_bracket = *rest.p == '[' && str_find(str_cut(&ahead, ' '), "]");
	return (*rest.p == '*' || *rest.p == '?' || is_bracket) && !str_starts(word, "-") &&
	       !str_find(word, "://");
}

/* As in {a,b} and {1..9}. */
static bool starts_alternatives(Str rest)
{
	if (!str_take(&rest, "{"))
		return false;
	size_t length = 0;
	while (length < rest.n && !is_space(rest.p[length]) && !strchr("}'\"", rest.p[length]))
		length++;
	Str inside = {rest.p, length};
	return length < rest.n && rest.p[length] == '}' &&
	       (str_find(inside, ",") || str_find(inside, ".."));
}

/* Whether a shell would make more of the first character of `rest` than the character itself. */
static bool is_syntax(Str rest, char quote, const char *word_start)
{
	if (quote)
		return quote == '"' && starts_expansion(rest);
	return strchr(operators, *rest.p) || starts_expansion(rest) || starts_alternatives(rest) ||
	       starts_pattern(rest, str_between(word_start, rest.p)) ||
	       (rest.p == word_start && strchr("~#", *rest.p));
}

/* On shell syntax, `line` is left there. */
static const char *read_word(Str *line, Buf *word)
{
	const char *start = line->p;
	char quote = 0;
	for (; line->n && (quote || !is_space(*line->p)); *line = str_skip(*line, 1)) {
		char c = *line->p;
		if (c == '\\' && quote != '\'' && line->n > 1 &&
		    (!quote || strchr("\"\\$`\n", line->p[1]))) {
			*line = str_skip(*line, 1);
			if (*line->p != '\n')
				buf_char(word, *line->p);
		} else if (quote ? c == quote : c == '"' || c == '\'') {
			quote = (char)(quote ? 0 : c);
		} else if (is_syntax(*line, quote, start)) {
			return keepf("'%c' needs a shell, or %squotes", c,
			             starts_expansion(*line) ? "single " : "");
		} else {
			buf_char(word, c);
		}
	}
	return quote ? "a quote is not closed" : NULL;
}

static bool starts_with_assignment(Str line)
{
	return str_find(line, "=") && is_placeholder_name(str_cut(&line, '='));
}

/* On shell syntax, `line` is left there. */
static const char *read_words(Str *line, Strings *words)
{
	if (starts_with_assignment(*line))
		return "setting a variable needs a shell, or env";
	const char *problem = NULL;
	while (!problem && line->n) {
		Buf word = {0};
		if (*line->p == '\n')
			return "a second line needs a shell";
		if (is_space(*line->p)) {
			*line = str_skip(*line, 1);
		} else if (!str_take(line, "\\\n")) {
			problem = read_word(line, &word);
			PUSH(*words, buf_keep(&word));
		}
	}
	return problem;
}

const char *split_words(Str line, Strings *words)
{
	line = str_trim(line);
	return line.n ? read_words(&line, words) : "it is empty";
}

bool needs_shell(Str line)
{
	Strings words = {0};
	line = str_trim(line);
	read_words(&line, &words);
	free(words.at);
	return line.n > 0;
}

bool needs_bash(Str line)
{
	char quote = 0;
	for (; line.n; line = str_skip(line, 1)) {
		char c = *line.p;
		if (c == '\\' && quote != '\'' && line.n > 1)
			line = str_skip(line, 1);
		else if (quote ? c == quote : c == '"' || c == '\'')
			quote = (char)(quote ? 0 : c);
		else if (!quote && (str_starts(line, "&>") || starts_alternatives(line)))
			return true;
	}
	return false;
}

void join_words(Buf *out, const char *const *argv)
{
	for (size_t i = 0; argv[i]; i++) {
		buf_puts(out, i ? " " : "");
		quote_for_shell(out, str(argv[i]));
	}
}

static Str leading_name(Str text)
{
	Str name = {text.p, 0};
	while (name.n < text.n && (is_alnum(text.p[name.n]) || text.p[name.n] == '_'))
		name.n++;
	return name.n && is_digit(*name.p) ? STR("") : name;
}

bool is_placeholder_name(Str name)
{
	return name.n && leading_name(name).n == name.n;
}

/* The name between `open` and `close` at the start of `text`, or empty text. */
static Str enclosed_name(Str text, const char *open, const char *close)
{
	if (!str_take(&text, open))
		return STR("");
	Str name = leading_name(text);
	return str_starts(str_skip(text, name.n), close) ? name : STR("");
}

bool is_lone_placeholder(Str text)
{
	Str name = enclosed_name(text, "{", "}");
	return name.n && name.n + strlen("{}") == text.n;
}

Str expand_placeholders(Buf *out, Str text, Substitute substitute, void *context)
{
	while (text.n) {
		Str escaped = enclosed_name(text, "{{", "}}"), name = enclosed_name(text, "{", "}");
		if (escaped.n) {
			buf_printf(out, "{%.*s}", STR_ARG(escaped));
			text = str_skip(text, escaped.n + strlen("{{}}"));
		} else if (!name.n) {
			buf_char(out, *text.p);
			text = str_skip(text, 1);
		} else if (substitute(out, name, context)) {
			text = str_skip(text, name.n + strlen("{}"));
		} else {
			return name;
		}
	}
	return STR("");
}

static bool is_program(const char *path)
{
	return is_file(path) && access(path, X_OK) == 0;
}

const char *find_program(const char *name)
{
	if (strchr(name, '/'))
		return is_program(name) ? name : NULL;
	const char *search = getenv("PATH");
	for (Str rest = str(search ? search : "/bin:/usr/bin"); rest.n;) {
		Str folder = str_cut(&rest, ':');
		const char *path = path_join(folder.n ? keep(folder) : ".", name);
		if (is_program(path))
			return path;
	}
	return NULL;
}
