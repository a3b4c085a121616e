/* Finds the dialects' patterns in a log of any size, in constant memory. */
#pragma once

#include "base/buf.h"
#include "dialects.h"

enum { MAX_CAPTURES = 6, NUMBER_TEXT = 32 };

/* A number as JSON; empty for none. */
typedef struct {
	char json[NUMBER_TEXT];
	bool garbled; /* a count that is not whole, or that runs into other text */
} Number;

typedef struct {
	const LinePattern *rule;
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
/* Removes a count, such as "1,234", from the start of `text`. False if no digit is there. */
bool take_count(Str *text, Number *number);
