#include "cli/tool.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/duration.h"
#include "base/number.h"
#include "cli/help.h"
#include "io/output.h"

static struct {
	bool help, version, quiet, verbose, list;
} asked;

static const Option common[] = {
    {"quiet", 'q', NULL, OPT_FLAG, &asked.quiet, "print only errors on stderr"},
    {"verbose", 'v', NULL, OPT_FLAG, &asked.verbose, "say more on stderr"},
    {"help", 'h', NULL, OPT_FLAG, &asked.help, "print this help"},
    {"version", 'V', NULL, OPT_FLAG, &asked.version, "print the version"},
    {"list-options", 0, NULL, OPT_FLAG, &asked.list, NULL},
    {0},
};

static Strings given;

void usage_error(const char *format, ...)
{
	char problem[1024];
	va_list args;
	va_start(args, format);
	vsnprintf(problem, sizeof problem, format, args);
	va_end(args);
	die("%s (see '%s --help')", problem, program_name());
}

bool option_given(const char *name)
{
	return is_listed(given, name);
}

static const char *parse_count(Str text, double least, size_t *count)
{
	double value;
	if (!number_parse(text, &value) || value != floor(value) || value < least || value > 4e9)
		return least > 0 ? "a whole number from 1 to 4e9" : "a whole number from 0 to 4e9";
	*count = (size_t)value;
	return NULL;
}

static const char *parse_choice(const char *choices, Str text, int *index)
{
	Str rest = str(choices);
	for (*index = 0; rest.n; ++*index)
		if (str_eq_nocase(str_cut(&rest, '|'), text))
			return NULL;
	return keepf("one of %s", choices);
}

static const char *parse_commas(Str text, Strings *list)
{
	do {
		Str item = str_trim(str_cut(&text, ','));
		if (!item.n)
			return "names with commas between them";
		PUSH(*list, keep(item));
	} while (text.n);
	return NULL;
}

const char *option_parse(const Option *option, const char *text, void *target)
{
	Str value = str_trim(str(text));
	double *number = target;
	switch (option->type) {
	case OPT_FLAG:
		*(bool *)target = is_one_of(value, WORDS("true", "yes", "on"));
		return *(bool *)target || is_one_of(value, WORDS("false", "no", "off")) ? NULL
		                                                                        : "true or false";
	case OPT_TEXT:
		*(const char **)target = text;
		return NULL;
	case OPT_LIST:
		PUSH(*(Strings *)target, text);
		return NULL;
	case OPT_COMMAS:
		return parse_commas(value, target);
	case OPT_COUNT:
	case OPT_POSITIVE:
		return parse_count(value, option->type == OPT_POSITIVE, target);
	case OPT_NUMBER:
		return number_parse(value, number) && *number >= 0 ? NULL : "a number, 0 or more";
	case OPT_FRACTION:
		return number_parse(value, number) && *number > 0 && *number < 1
		           ? NULL
		           : "a number between 0 and 1";
	case OPT_DURATION:
		return duration_parse_setting(value, number) ? NULL
		                                             : "a duration such as 100us, 1.5s or 5m";
	case OPT_CHOICE:
		return parse_choice(option->argument, value, target);
	}
	abort();
}

static const Option *find_option(const Tool *tool, Str name, char letter)
{
	const Option *tables[] = {tool->options, common};
	for (size_t i = 0; i < COUNT(tables); i++)
		for (const Option *option = tables[i]; option->name; option++)
			if (letter ? option->letter == letter : str_is(name, option->name))
				return option;
	if (letter)
		usage_error("unknown option '-%c'", letter);
	usage_error("unknown option '--%.*s'", STR_ARG(name));
}

static void apply(const Option *option, const char *text)
{
	if (!text)
		usage_error("--%s needs %s", option->name, option->argument);
	const char *expected = option_parse(option, text, option->target);
	if (expected)
		usage_error("--%s must be %s, got '%s'", option->name, expected, text);
	PUSH(given, option->name);
}

/* These two return the last argument that they used. */
static char **take_long(const Tool *tool, char **arg)
{
	const char *name = *arg + 2, *equals = strchr(name, '=');
	const Option *option = find_option(tool, equals ? str_between(name, equals) : str(name), 0);
	apply(option, equals ? equals + 1 : option->type == OPT_FLAG ? "true" : *++arg);
	return arg;
}

static char **take_letters(const Tool *tool, char **arg)
{
	for (const char *letter = *arg + 1; *letter; letter++) {
		const Option *option = find_option(tool, STR(""), *letter);
		if (option->type != OPT_FLAG) {
			apply(option, letter[1] ? letter + 1 : *++arg);
			break;
		}
		apply(option, "true");
	}
	return arg;
}

static Operands parse_arguments(const Tool *tool, int argc, char **argv)
{
	Operands operands = {.at = keep_alloc((size_t)(argc + 1) * sizeof *operands.at)};
	char **arg = argv + (argc > 0);
	size_t stdins = 0;
	for (; *arg && strcmp(*arg, "--") != 0; arg++) {
		stdins += strcmp(*arg, "-") == 0;
		if (**arg != '-' || !(*arg)[1])
			operands.at[operands.n++] = *arg;
		else
			arg = (*arg)[1] == '-' ? take_long(tool, arg) : take_letters(tool, arg);
	}
	if (stdins > 1)
		usage_error("standard input can be read only once");
	operands.before_dashes = operands.n;
	while (*arg && *++arg)
		operands.at[operands.n++] = *arg;
	return operands;
}

Operands tool_start(const Tool *tool, int argc, char **argv)
{
	diag_init(tool->name, NORMAL);
	output_init(tool->writes_records);
	Operands operands = parse_arguments(tool, argc, argv);
	diag_init(tool->name, asked.quiet ? QUIET : asked.verbose ? VERBOSE : NORMAL);
	if (asked.help)
		help_print(output(), tool, common);
	else if (asked.list)
		help_list_options(output(), tool, common);
	else if (asked.version)
		buf_printf(output(), "%s (perfpipe) %s\n", tool->name, VERSION);
	else
		return operands;
	exit(tool_finish(EXIT_SUCCESS));
}

int tool_finish(int status)
{
	output_close();
	return status;
}

Operands operands_or_stdin(Operands operands)
{
	static const char *standard_input[] = {"-", NULL};
	return operands.n ? operands : (Operands){standard_input, 1, 1};
}
