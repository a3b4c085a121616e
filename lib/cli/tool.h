/* A program's start and end. One table of options drives parsing, --help and the completions. */
#pragma once

#include "base/mem.h"

typedef enum {
	OPT_FLAG,     /* bool */
	OPT_TEXT,     /* const char * */
	OPT_LIST,     /* Strings: one for each use */
	OPT_COMMAS,   /* Strings: each use split at commas */
	OPT_COUNT,    /* size_t, 0 or more */
	OPT_POSITIVE, /* size_t, 1 or more */
	OPT_NUMBER,   /* double, 0 or more */
	OPT_FRACTION, /* double, between 0 and 1 */
	OPT_DURATION, /* double, in seconds */
	OPT_CHOICE,   /* int: the place of the value in `argument`, which reads "a|b|c" */
} OptionType;

/* The members are in the order that reads best in a table's rows. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding) */
	const char *name;
	char letter;          /* 0 if it has none */
	const char *argument; /* FILE and DIR are completed as such */
	OptionType type;
	void *target;
	const char *help;
} Option;

typedef struct {
	const char *name, *usage, *purpose, *example;
	const Option *options; /* ends with a row that has no name */
	bool writes_records;
} Tool;

typedef struct {
	const char **at; /* ends in NULL */
	size_t n;
	size_t before_dashes; /* how many came before "--" */
} Operands;

/* Sets up messages and output, and parses the command line. -h and -V do not return. */
Operands tool_start(const Tool *tool, int argc, char **argv);
/* Closes the output, and returns `status` if that went well. */
int tool_finish(int status);

/* Whether the option with this long name was on the command line. */
bool option_given(const char *name);
/* Stores `text` in `target` as `option` prescribes. Returns NULL, or what was expected. */
const char *option_parse(const Option *option, const char *text, void *target);
/* The operands, or "-" if there are none. */
Operands operands_or_stdin(Operands operands);
