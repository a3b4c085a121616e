/*
 * Children that cannot outlive us. Each leads a process group of its own, which is ended with it,
 * and has no terminal.
 * An interrupt or a fatal error ends every group first; after SIGKILL, a guardian process does.
 */
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include "base/buf.h"

enum { MAX_CHILDREN = 4096 };

typedef struct {
	const char *const *argv;
	const char *folder; /* where it runs; NULL for here */
	int in, out, err;   /* 0 stands for /dev/null */
	int third;          /* becomes its descriptor 3, unless it is 0 */
} Command;

typedef struct {
	pid_t pid; /* 0 once its group is gone */
	bool running;
	int status;
	struct rusage usage;
	double started, ended;
} Child;

/* Call once, first.  A group that is told to end has `grace`
 * seconds before it is killed. */
void children_init(double grace);
/* Runs on an interrupt, before the groups are ended: a last chance to save finished work. */
void on_interrupt(void (*hook)(void));

/* False, with errno set, if it could not be started. */
bool child_start(Child *child, const Command *command);
/* Collects its status if it has ended. */
bool child_is_running(Child *child);
/* False if it is still running at `deadline`, a time on the monotonic clock or INFINITY. */
bool child_wait(Child *child, double deadline);
/* Ends it if it is running, and whatever is left of its group. */
void child_finish(Child *child);
bool child_succeeded(const Child *child);
/* As "exited with status 3". */
void child_describe(Buf *out, const Child *child);

/* Returns when a child may have ended, at `deadline`, or, with true, when `fd` (-1 for none) can be
 * read. */
bool await_event(int fd, double deadline);
void sleep_seconds(double seconds);
