/* Messages on stderr, and the way out when the work cannot be done. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define NORETURN __attribute__((noreturn))

enum { EXIT_NO = 1, EXIT_TROUBLE = 2 };

typedef enum { QUIET, NORMAL, VERBOSE } Verbosity;

/* Where something was read. Line 0 stands for the whole file. */
typedef struct {
	const char *file;
	size_t line;
} Place;

void diag_init(const char *program, Verbosity level);
const char *program_name(void);
Verbosity verbosity(void);
size_t warning_count(void);

/* die() calls the hooks, newest first, with its whole message, then exits with EXIT_TROUBLE. */
void on_failure(void (*hook)(const char *message));
/* Calls the hooks as die() would. */
void unwind(const char *message);
/* Says that an unfinished line is on the terminal, for the next message to erase. */
void diag_line_is_open(void);

NORETURN void die(const char *format, ...) PRINTF_LIKE(1);
NORETURN void die_at(Place place, const char *format, ...) PRINTF_LIKE(2);
/* Dies of an earlier stage's failure, whose own message goes to the hooks. It is not printed again
 * if it has been `shown`. */
NORETURN void die_in_turn(Place place, const char *message, bool shown);
/* Dies, and points to --help. */
NORETURN void usage_error(const char *format, ...) PRINTF_LIKE(1);
/* Dies with "WHAT 'PATH': " and the text of errno. */
NORETURN void die_errno(const char *what, const char *path);
void warn(const char *format, ...) PRINTF_LIKE(1);
void warn_at(Place place, const char *format, ...) PRINTF_LIKE(2);
/* A warning that -q does not hide: for what may make a result wrong. */
void alert(const char *format, ...) PRINTF_LIKE(1);
void alert_at(Place place, const char *format, ...) PRINTF_LIKE(2);
/* Shown unless -q is given. */
void inform(const char *format, ...) PRINTF_LIKE(1);
/* A line that another program printed, to go with an error. */
void relay(const char *line);
/* Shown with -v. */
void explain(const char *format, ...) PRINTF_LIKE(1);

static inline const char *plural(size_t n)
{
	return n == 1 ? "" : "s";
}
