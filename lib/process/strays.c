#include "process/strays.h"

#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "process/linux.h"

/* Children of the shell that became us, such as the far end of >(...). They are not ours
 * to kill. */
static Pids inherited;

static ProcessList list_children(void)
{
	siginfo_t unused;
	if (waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) != 0)
		return (ProcessList){0};
	ProcessList processes = list_processes();
	size_t children = 0;
	for (size_t i = 0; i < processes.n; i++)
		if (processes.at[i].parent == getpid())
			processes.at[children++] = processes.at[i];
	processes.n = children;
	return processes;
}

static bool is_among(Pids pids, pid_t pid)
{
	for (size_t i = 0; i < pids.n; i++)
		if (pids.at[i] == pid)
			return true;
	return false;
}

void adopt_strays(void)
{
	ProcessList children = list_children();
	for (size_t i = 0; i < children.n; i++)
		PUSH(inherited, children.at[i].pid);
	free(children.at);
	become_subreaper();
}

void kill_strays(void)
{
	/* Each one killed leaves us its own children. */
	for (bool found = true; found;) {
		ProcessList children = list_children();
		found = false;
		for (size_t i = 0; i < children.n; i++) {
			pid_t pid = children.at[i].pid;
			found |= !is_among(inherited, pid) && kill(pid, SIGKILL) == 0 &&
			         waitpid(pid, NULL, 0) == pid;
		}
		free(children.at);
	}
}

Pids groups_of_children(void)
{
	ProcessList children = list_children();
	Pids groups = {0};
	for (size_t i = 0; i < children.n; i++)
		PUSH(groups, children.at[i].group);
	free(children.at);
	return groups;
}

static bool reap_into(Child *child, pid_t pid)
{
	struct rusage usage;
	if (wait4(pid, NULL, WNOHANG, &usage) != pid)
		return false;
	timeradd(&child->usage.ru_utime, &usage.ru_utime, &child->usage.ru_utime);
	timeradd(&child->usage.ru_stime, &usage.ru_stime, &child->usage.ru_stime);
	if (usage.ru_maxrss > child->usage.ru_maxrss)
		child->usage.ru_maxrss = usage.ru_maxrss;
	return true;
}

bool await_strays(Child *child, Pids earlier, double deadline)
{
	for (;;) {
		ProcessList children = list_children();
		size_t strays = 0, reaped = 0;
		for (size_t i = 0; i < children.n; i++) {
			if (is_among(earlier, children.at[i].group))
				continue;
			strays++;
			if (reap_into(child, children.at[i].pid))
				reaped++;
		}
		free(children.at);
		if (!strays)
			return true;
		/* One that has ended may have left us its own children. */
		if (reaped)
			continue;
		if (monotonic_seconds() >= deadline)
			return false;
		await_event(-1, deadline);
		child->ended = monotonic_seconds();
	}
}
