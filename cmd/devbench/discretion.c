#include "discretion.h"

#include "base/secret.h"
#include "process/shell.h"
#include "process/words.h"
#include "study.h"

const char *shown_hook(const char *line)
{
	Str whole = str_trim(str(line)), program = {whole.p, strcspn(whole.p, " \t\r\n=<>")};
	return without_secrets(keepf("%.*s%s", STR_ARG(program), program.n < whole.n ? " ***" : ""));
}

static bool names_a_hook(Str option)
{
	for (CommandKind kind = WORKLOAD; kind < COMMAND_KINDS; kind++)
		if (is_hook(kind) && str_is(option, command_names[kind]))
			return true;
	return false;
}

/* A plan's variable may end up among a hook's arguments. */
static const char *shown_argument(Str option, const char *argument)
{
	Str rest = str(argument);
	if (!str_take(&option, "--"))
		return without_secrets(argument);
	if (str_is(option, "set")) {
		Str name = str_cut(&rest, '=');
		return keepf("%.*s=***", STR_ARG(name));
	}
	return names_a_hook(option) ? shown_hook(argument) : without_secrets(argument);
}

const char *shown_invocation(const char *const *argv)
{
	Buf line = {0};
	for (size_t i = 0; argv[i]; i++) {
		Str value = str(argv[i]), option = str_cut(&value, '=');
		buf_separate(&line, " ");
		if (str_starts(option, "--") && value.n) {
			buf_printf(&line, "%.*s=", STR_ARG(option));
			quote_for_shell(&line, str(shown_argument(option, value.p)));
		} else {
			quote_for_shell(&line, str(shown_argument(str(i ? argv[i - 1] : NULL), argv[i])));
		}
	}
	return buf_keep(&line);
}

const char *shown_stored_invocation(const char *line)
{
	Strings words = {0};
	split_words(str(line), &words);
	PUSH(words, NULL);
	const char *shown = shown_invocation(words.at);
	free(words.at);
	return shown;
}

const char *shown_value(const char *name, const char *value)
{
	const char *whole = keepf("%s=%s", name, value), *shown = without_secrets(whole);
	return shown == whole ? value : shown + strlen(name) + strlen("=");
}
