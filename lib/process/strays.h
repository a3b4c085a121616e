/* Descendants that outlive their parent, as daemons do. */
#pragma once

#include "process/child.h"

typedef VEC(pid_t) Pids;

/* From now on, orphaned descendants become our children. */
void adopt_strays(void);
/* Kills them. Call it with no child of our own running. */
void kill_strays(void);

/* The process groups of our children. The caller frees `at`. */
Pids groups_of_children(void);
/* Waits for what `child`, which has ended, left running: our children outside the `earlier` groups.
 * Their time and usage are added to its own. False if any still runs at `deadline`. */
bool await_strays(Child *child, Pids earlier, double deadline);
