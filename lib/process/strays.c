#include "process/strays.h"

#ifdef __linux__
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process/procfs.h"

typedef VEC(pid_t) Pids;

/* Children of the shell that became us, such as the far end of >(...). They are not ours
 * to kill. */
static Pids inherited;

static Pids list_children(void)
{
	Pids children = {0};
	siginfo_t unused;
	if (waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) != 0)
		return children;
	ProcessList processes = list_processes();
	for (size_t i = 0; i < processes.n; i++)
		if (processes.at[i].parent == getpid())
			PUSH(children, processes.at[i].pid);
	free(processes.at);
	return children;
}

static bool was_inherited(pid_t pid)
{
	for (size_t i = 0; i < inherited.n; i++)
		if (inherited.at[i] == pid)
			return true;
	return false;
}

void adopt_strays(void)
{
	inherited = list_children();
	prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void kill_strays(void)
{
	/* Each one killed leaves us its own children. */
	for (bool found = true; found;) {
		Pids children = list_children();
		found = false;
		for (size_t i = 0; i < children.n; i++) {
			pid_t pid = children.at[i];
			found |= !was_inherited(pid) && kill(pid, SIGKILL) == 0 && waitpid(pid, NULL, 0) == pid;
		}
		free(children.at);
	}
}
#else
void adopt_strays(void)
{
}
void kill_strays(void)
{
}
#endif
