#include "process/groups.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "process/child.h"
#include "process/strays.h"

static volatile pid_t *groups; /* 0 marks a free slot */
static double grace_seconds;

static void signal_groups(volatile const pid_t *slots, size_t count, int number)
{
	for (size_t i = 0; i < count; i++)
		if (slots[i])
			kill(-slots[i], number);
}

/* Frees each slot as its group goes. */
static void await_groups(volatile pid_t *slots, size_t count, double seconds)
{
	for (double deadline = monotonic_seconds() + seconds;;) {
		bool alive = false;
		for (size_t i = 0; i < count; i++) {
			while (slots[i] && waitpid(-slots[i], NULL, WNOHANG) > 0)
				continue;
			if (slots[i] && kill(-slots[i], 0) != 0)
				slots[i] = 0;
			alive |= slots[i] != 0;
		}
		if (!alive || monotonic_seconds() > deadline)
			return;
		nanosleep(&(struct timespec){.tv_nsec = NS_PER_SECOND / MS_PER_SECOND}, NULL);
	}
}

static void end_groups(volatile pid_t *slots, size_t count)
{
	signal_groups(slots, count, SIGTERM);
	signal_groups(slots, count, SIGCONT);
	await_groups(slots, count, grace_seconds);
	signal_groups(slots, count, SIGKILL);
	await_groups(slots, count, 1);
}

/* Sleeps until the pipe closes, which it does however its owner dies. */
NORETURN static void guard(int lifeline)
{
	enum { USUAL_DESCRIPTORS = 256 }; /* a shell hands on none higher */
	char byte;
	for (int fd = 0; fd < USUAL_DESCRIPTORS; fd++)
		if (fd != lifeline)
			close(fd); /* or a pipeline would wait for the guardian */
	for (int number = SIGHUP; number <= SIGTERM; number++)
		signal(number,
		       number == SIGHUP || number == SIGINT || number == SIGTERM ? SIG_IGN : SIG_DFL);
	while (read(lifeline, &byte, 1) < 0 && errno == EINTR)
		continue;
	end_groups(groups, MAX_CHILDREN);
	_exit(0);
}

void groups_init(double grace)
{
	int lifeline[2], status = 1;
	grace_seconds = grace;
	signal(SIGCHLD, SIG_DFL);
	void *shared = mmap(NULL, MAX_CHILDREN * sizeof *groups, PROT_READ | PROT_WRITE,
	                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	pid_t go_between = shared == MAP_FAILED || pipe2(lifeline, O_CLOEXEC) != 0 ? -1 : fork();
	groups = shared;
	if (!go_between) {
		/* Forked twice, the guardian is no child of ours, and out of reach of a signal to our
		 * group. */
		close(lifeline[1]);
		setsid();
		pid_t guardian = fork();
		if (!guardian)
			guard(lifeline[0]);
		_exit(guardian < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
	}
	if (go_between < 0 || waitpid(go_between, &status, 0) < 0 || status)
		die("cannot start the process that cleans up: %s", strerror(errno));
	close(lifeline[0]);
	adopt_strays();
}

static volatile pid_t *slot_of(pid_t group)
{
	for (size_t i = 0; i < MAX_CHILDREN; i++)
		if (groups[i] == group)
			return &groups[i];
	return NULL;
}

void group_register(pid_t group)
{
	volatile pid_t *slot = slot_of(0);
	if (!slot) {
		kill(-group, SIGKILL);
		die("more than %d commands at once", MAX_CHILDREN);
	}
	*slot = group;
}

bool group_forget_if_empty(pid_t group)
{
	volatile pid_t *slot = slot_of(group);
	if (slot && kill(-group, 0) != 0)
		*slot = 0;
	return !slot || !*slot;
}

void group_end(pid_t group)
{
	volatile pid_t *slot = slot_of(group);
	if (!slot)
		return;
	end_groups(slot, 1);
	*slot = 0;
}

void groups_end_all(void)
{
	end_groups(groups, MAX_CHILDREN);
	kill_strays();
}
