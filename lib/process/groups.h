/* The process groups that are alive, in memory shared with the guardian. For child.c alone. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

void groups_init(double grace);
void group_register(pid_t group);
/* The number of an empty group may be given to a stranger, so it must not be signalled later. */
bool group_forget_if_empty(pid_t group);
/* SIGTERM, then after the grace SIGKILL. Returns when the group is gone. */
void group_end(pid_t group);
void groups_end_all(void);
