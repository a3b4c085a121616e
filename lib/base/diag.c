#include "base/diag.h"

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/secret.h"

enum { MAX_HOOKS = 8, MESSAGE_BYTES = 4096 };

static struct {
	const char *program;
	Verbosity level;
	size_t warnings, hook_count;
	void (*hooks[MAX_HOOKS])(const char *);
	bool line_open;
	char message[MESSAGE_BYTES]; /* static, so that running out of memory can be reported */
} diag = {.program = "perfpipe", .level = NORMAL};

void diag_init(const char *program, Verbosity level)
{
	diag.program = program;
	diag.level = level;
}

const char *program_name(void)
{
	return diag.program;
}
Verbosity verbosity(void)
{
	return diag.level;
}
size_t warning_count(void)
{
	return diag.warnings;
}
void diag_line_is_open(void)
{
	diag.line_open = true;
}

void on_failure(void (*hook)(const char *message))
{
	if (diag.hook_count == MAX_HOOKS)
		abort();
	diag.hooks[diag.hook_count++] = hook;
}

static void report(Place place, const char *kind, const char *format, va_list args)
{
	char line[32] = "";
	if (place.line)
		snprintf(line, sizeof line, ":%zu", place.line);
	int used = snprintf(diag.message, MESSAGE_BYTES, "%.64s: %.1024s%s%s%s", diag.program,
	                    place.file ? place.file : "", line, place.file ? ": " : "", kind);
	vsnprintf(diag.message + used, MESSAGE_BYTES - (size_t)used, format, args);
	const char *shown = without_secrets(diag.message);
	if (shown != diag.message)
		snprintf(diag.message, MESSAGE_BYTES, "%s", shown);
	/* Quoted input must not break the line or drive the terminal. */
	for (char *p = diag.message; *p; p++)
		if ((unsigned char)*p < ' ')
			*p = ' ';
	fprintf(stderr, "%s%s\n", diag.line_open ? "\r\033[K" : "", diag.message);
	diag.line_open = false;
}

#define REPORT(place, kind, format)        \
	do {                                   \
		va_list args;                      \
		va_start(args, format);            \
		report(place, kind, format, args); \
		va_end(args);                      \
	} while (0)

static const Place nowhere = {NULL, 0};

void unwind(const char *message)
{
	while (diag.hook_count)
		diag.hooks[--diag.hook_count](message);
}

NORETURN static void give_up(void)
{
	unwind(diag.message);
	_Exit(EXIT_TROUBLE);
}

void die(const char *format, ...)
{
	REPORT(nowhere, "", format);
	give_up();
}

void die_at(Place place, const char *format, ...)
{
	REPORT(place, "", format);
	give_up();
}

PRINTF_LIKE(2) static void complain_at(Place place, const char *format, ...)
{
	REPORT(place, "", format);
}

void relay(const char *line)
{
	complain_at(nowhere, "| %s", line);
}

void die_in_turn(Place place, const char *message, bool shown)
{
	if (!shown)
		complain_at(place, "an earlier stage failed: %s", message);
	unwind(message);
	_Exit(EXIT_TROUBLE);
}

void die_errno(const char *what, const char *path)
{
	die("%s '%s': %s", what, path, strerror(errno));
}

void warn(const char *format, ...)
{
	diag.warnings++;
	if (diag.level >= NORMAL)
		REPORT(nowhere, "warning: ", format);
}

void warn_at(Place place, const char *format, ...)
{
	diag.warnings++;
	if (diag.level >= NORMAL)
		REPORT(place, "warning: ", format);
}

void alert(const char *format, ...)
{
	diag.warnings++;
	REPORT(nowhere, "warning: ", format);
}

void alert_at(Place place, const char *format, ...)
{
	diag.warnings++;
	REPORT(place, "warning: ", format);
}

void inform(const char *format, ...)
{
	if (diag.level >= NORMAL)
		REPORT(nowhere, "", format);
}

void explain(const char *format, ...)
{
	if (diag.level >= VERBOSE)
		REPORT(nowhere, "", format);
}

void usage_error(const char *format, ...)
{
	char problem[1024];
	va_list args;
	va_start(args, format);
	vsnprintf(problem, sizeof problem, format, args);
	va_end(args);
	die("%s (see '%s --help')", problem, program_name());
}
