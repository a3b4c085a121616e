#include "process/strays.h"

#ifdef __linux__
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/mem.h"

typedef VEC(pid_t) Pids;

/* Children of the shell that became us, such as the far end of >(...). They are not ours
 * to kill. */
static Pids inherited;

/* /proc/PID/stat reads "PID (NAME) STATE PARENT ...". */
static long parent_of(pid_t pid)
{
	char path[64], line[256] = "";
	snprintf(path, sizeof path, "/proc/%ld/stat", (long)pid);
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return 0;
	const char *name_end = read(fd, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
	close(fd);
	return name_end && strlen(name_end) > 4 ? strtol(name_end + 4, NULL, 10) : 0;
}

static Pids list_children(void)
{
	Pids children = {0};
	siginfo_t unused;
	DIR *processes =
	    waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) == 0 ? opendir("/proc") : NULL;
	if (!processes)
		return children;
	for (const struct dirent *entry; (entry = readdir(processes));) {
		pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
		if (pid > 0 && parent_of(pid) == getpid())
			PUSH(children, pid);
	}
	closedir(processes);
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
