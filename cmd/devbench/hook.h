/* Runs a trial's commands other than its workload. Each function returns what went wrong, or NULL.
 * What a command prints goes to `log`, or nowhere for 0. */
#pragma once

#include "process/child.h"
#include "study.h"

/* Ends what `child` was running before. */
const char *hook_start(Child *child, const Trial *trial, CommandKind kind, int log);
/* Waits for it, if the trial has such a command. What it leaves running stays until `child` is
 * finished. */
const char *hook_run(Child *child, const Trial *trial, CommandKind kind, int log);
const char *hook_describe_end(const Child *child, CommandKind kind);
