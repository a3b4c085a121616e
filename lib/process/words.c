#include "process/words.h"

#include <unistd.h>

#include "io/path.h"

static const char shell_syntax[] = "|&;<>`";

/* On shell syntax, `line` is left there. */
static const char *read_word(Str *line, Buf *word)
{
	char quote = 0;
	for (; line->n && (quote || !is_space(*line->p)); *line = str_skip(*line, 1)) {
		char c = *line->p;
		if (c == '\\' && quote != '\'' && line->n > 1 && (!quote || strchr("\"\\$`", line->p[1]))) {
			*line = str_skip(*line, 1);
			buf_char(word, *line->p);
		} else if (quote ? c == quote : c == '"' || c == '\'') {
			quote = (char)(quote ? 0 : c);
		} else if (!quote && strchr(shell_syntax, c)) {
			return keepf("'%c' needs a shell, or quotes", c);
		} else {
			buf_char(word, c);
		}
	}
	return quote ? "a quote is not closed" : NULL;
}

const char *split_words(Str line, Strings *words)
{
	if (!str_trim(line).n)
		return "it is empty";
	const char *problem = NULL;
	while (!problem && line.n) {
		Buf word = {0};
		if (is_space(*line.p)) {
			line = str_skip(line, 1);
			continue;
		}
		problem = read_word(&line, &word);
		PUSH(*words, buf_keep(&word));
	}
	return problem;
}

bool needs_shell(Str line)
{
	Buf word = {0};
	while (line.n && !read_word(&line, &word))
		line = str_trim(line);
	buf_release(&word);
	return line.n > 0;
}

void quote_for_shell(Buf *out, Str word)
{
	bool plain = word.n > 0;
	for (size_t i = 0; i < word.n; i++)
		plain &= is_alnum(word.p[i]) || strchr("_-+.,/:@%", word.p[i]);
	if (plain) {
		buf_add(out, word);
		return;
	}
	buf_char(out, '\'');
	for (size_t i = 0; i < word.n; i++)
		buf_add(out, word.p[i] == '\'' ? STR("'\\''") : (Str){word.p + i, 1});
	buf_char(out, '\'');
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
