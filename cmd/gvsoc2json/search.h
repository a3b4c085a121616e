/* Finds the dialects' patterns in a log of any size, in constant memory. */
#pragma once

#include "base/buf.h"
#include "dialects.h"

enum { MAX_CAPTURES = 6, NUMBER_TEXT = 32 };

/* A number as JSON; empty for none. */
typedef struct {
	char json[NUMBER_TEXT];
} Number;

typedef struct {
	const Rule *rule;
	Str before, text; /* the line up to the match, and the match */
	Str word;         /* what @ matched */
	Number numbers[MAX_CAPTURES];
	bool coloured;
	bool cut_off; /* the log ends in the last number, which may have had more digits */
} Hit;

typedef struct {
	void (*on_hit)(const Hit *hit, void *context);
	void (*on_line)(const char *line,
	                void *context); /* for every line; may be NULL, which is faster */
	void *context;
} Listener;

void search_log(const char *path, const Listener *listener);
/* Removes a number from the start of `text`: "1,234", "0.5", "1e-3"; "inf" and "nan" give an empty
 * one. */
bool take_number(Str *text, Number *number);
