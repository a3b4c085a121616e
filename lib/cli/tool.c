#include "cli/tool.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/number.h"
#include "cli/help.h"
#include "io/output.h"
#include "io/source.h"
#include "units/duration.h"

static struct {
	bool help, version, quiet, verbose, list;
	const char *encoding;
} asked;

static const Option common[] = {
    {"encoding", 0, "NAME", OPT_TEXT, &asked.encoding,
     "of tables, pages, logs and YAML; records are UTF-8"},
    {"quiet", 'q', NULL, OPT_FLAG, &asked.quiet, "print only errors on stderr"},
    {"verbose", 'v', NULL, OPT_FLAG, &asked.verbose, "say more on stderr"},
    {"help", 'h', NULL, OPT_FLAG, &asked.help, "print this help"},
    {"version", 'V', NULL, OPT_FLAG, &asked.version, "print the version"},
    {"list-options", 0, NULL, OPT_FLAG, &asked.list, NULL},
    {0},
};

typedef struct {
	const char *name, *value;
} OptionUse;

/* The first use of each option. */
static VEC(OptionUse) given;

static const char *first_value(const char *name)
{
	for (size_t i = 0; i < given.n; i++)
		if (strcmp(given.at[i].name, name) == 0)
			return given.at[i].value;
	return NULL;
}

bool option_given(const char *name)
{
	return first_value(name) != NULL;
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
		return parse_count(value, option->type == OPT_POSITIVE ? 1 : 0, target);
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

/* The option tables in the form that getopt_long takes. */
typedef struct {
	VEC(const Option *) options;
	VEC(struct option) names; /* in the same order */
	Buf letters;
} Spellings;

/* What getopt_long returns besides letters. */
enum { AN_OPERAND = 1, LACKS_VALUE = ':', UNKNOWN = '?', FIRST_LONG = 256 };

static void add_spellings(Spellings *spellings, const Option *table)
{
	for (const Option *option = table; option->name; option++) {
		bool flag = option->type == OPT_FLAG; /* which may yet be written --flag=false */
		int code = FIRST_LONG + (int)spellings->options.n;
		PUSH(spellings->names,
		     (struct option){option->name, flag ? optional_argument : required_argument, NULL,
		                     code});
		PUSH(spellings->options, option);
		if (option->letter)
			buf_printf(&spellings->letters, flag ? "%c" : "%c:", option->letter);
	}
}

/* NULL if there is none. An abbreviation does not count: a later option could make it ambiguous. */
static const Option *option_for(const Spellings *spellings, int code, Str long_name)
{
	for (size_t i = 0; i < spellings->options.n; i++) {
		const Option *option = spellings->options.at[i];
		if (long_name.n ? str_is(long_name, option->name)
		                : option->letter && option->letter == code)
			return option;
	}
	return NULL;
}

static void note_use(const Option *option, const char *value)
{
	if (option->type == OPT_FLAG)
		value = *(bool *)option->target ? "true" : "false";
	const char *first = first_value(option->name);
	if (!first)
		PUSH(given, (OptionUse){option->name, value});
	if (!first || option->type == OPT_LIST || option->type == OPT_COMMAS ||
	    strcmp(first, value) == 0)
		return;
	/* A command's arguments may be secret. */
	if (str_is(str(option->argument), "CMD"))
		usage_error("--%s takes one command, and is given two; join them with &&", option->name);
	usage_error("--%s takes one value, got '%s' and '%s'; drop one", option->name, first, value);
}

static void take_option(const Spellings *spellings, int result, const char *argument)
{
	Str rest = str(argument), long_name = str_take(&rest, "--") ? str_cut(&rest, '=') : STR("");
	int code = result == LACKS_VALUE || result == UNKNOWN ? optopt : result;
	const Option *option = option_for(spellings, code, long_name);
	if (!option && str_starts(str(argument), "--"))
		usage_error("unknown option '--%.*s'", STR_ARG(long_name));
	if (!option)
		usage_error("unknown option '-%c'", code);
	if (result == LACKS_VALUE)
		usage_error("--%s needs %s", option->name, option->argument);
	const char *text = optarg ? optarg : "true";
	const char *expected = option_parse(option, text, option->target);
	if (expected)
		usage_error("--%s must be %s, got '%s'", option->name, expected, text);
	note_use(option, text);
}

static Operands parse_arguments(const Tool *tool, int argc, char **argv)
{
	Spellings spellings = {0};
	buf_puts(&spellings.letters,
	         "-:"); /* operands come in their order, and errors are ours to say */
	add_spellings(&spellings, tool->options);
	add_spellings(&spellings, common);
	PUSH(spellings.names, (struct option){0});
	const char *letters = buf_str(&spellings.letters).p;
	Operands operands = {.at = keep_alloc((size_t)(argc + 1) * sizeof *operands.at)};
	size_t stdins = 0;
	optind = 0; /* start afresh */
	for (int at = 1, result;
	     (result = getopt_long(argc, argv, letters, spellings.names.at, NULL)) != -1; at = optind) {
		if (result != AN_OPERAND) {
			take_option(&spellings, result, argv[at]);
			continue;
		}
		operands.at[operands.n++] = argv[at];
		if (strcmp(argv[at], "-") == 0 && stdins++)
			usage_error("standard input can be read only once");
	}
	operands.before_dashes = operands.n;
	for (int at = optind; at < argc; at++)
		operands.at[operands.n++] = argv[at];
	free(spellings.options.at);
	free(spellings.names.at);
	buf_release(&spellings.letters);
	return operands;
}

Operands tool_start(const Tool *tool, int argc, char **argv)
{
	diag_init(tool->name, NORMAL);
	output_init(tool->writes_records);
	Operands operands = parse_arguments(tool, argc, argv);
	if (asked.quiet && asked.verbose)
		usage_error("--quiet and --verbose contradict each other; drop one");
	if (asked.quiet || asked.verbose)
		diag_init(tool->name, asked.quiet ? QUIET : VERBOSE);
	if (asked.encoding && !source_use_encoding(asked.encoding))
		usage_error(
		    "--encoding must be a name that 'iconv -l' lists, such as WINDOWS-1252, got '%s'",
		    asked.encoding);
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
