#include "process/child.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "io/output.h"
#include "process/groups.h"

static volatile sig_atomic_t interrupted;
static void (*interrupt_hook)(void);
static int wake_pipe[2], null_device;
static bool has_terminal;

static void wake(int number)
{
	int saved = errno;
	if (number != SIGCHLD && interrupted)
		die_of_signal(number); /* asked twice; the guardian sees to the children */
	if (number != SIGCHLD)
		interrupted = number;
	if (write(wake_pipe[1], "", 1) < 0)
		errno = saved; /* a full pipe wakes the reader just as well */
}

static void end_children(const char *message)
{
	(void)message;
	groups_end_all();
}

void children_init(double grace)
{
	static const int caught[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
	/* If another standard stream is closed, its number must not go to a pipe. */
	do
		null_device = open("/dev/null", O_RDWR | O_CLOEXEC);
	while (null_device >= 0 && null_device <= STDERR_FILENO);
	int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	has_terminal = terminal >= 0;
	if (has_terminal)
		close(terminal);
	groups_init(grace);
	if (null_device < 0 || pipe2(wake_pipe, O_CLOEXEC | O_NONBLOCK) != 0)
		die("cannot prepare to run commands: %s", strerror(errno));
	on_failure(end_children);
	signal(SIGPIPE, SIG_IGN); /* so that a closed pipe runs the hooks too */
	for (size_t i = 0; i < COUNT(caught); i++) {
		struct sigaction old, action = {.sa_handler = wake, .sa_flags = SA_RESTART | SA_NOCLDSTOP};
		sigaction(caught[i], NULL, &old);
		if (caught[i] != SIGHUP || old.sa_handler != SIG_IGN) /* nohup means it */
			sigaction(caught[i], &action, NULL);
	}
}

void on_interrupt(void (*hook)(void))
{
	interrupt_hook = hook;
}

static void obey_interrupt(void)
{
	if (!interrupted)
		return;
	if (interrupt_hook)
		interrupt_hook();
	inform("interrupted");
	unwind(keepf("%s: interrupted", program_name()));
	die_of_signal(interrupted);
}

bool await_event(int fd, double deadline)
{
	struct pollfd watched[] = {{.fd = wake_pipe[0], .events = POLLIN},
	                           {.fd = fd, .events = POLLIN}};
	double milliseconds = ceil((deadline - monotonic_seconds()) * MS_PER_SECOND);
	char drained[64];
	/* A signal that cuts the wait short has left a byte in the pipe for the next call. */
	if (poll(watched, COUNT(watched), (int)fmax(0, fmin(milliseconds, INT_MAX))) > 0 &&
	    watched[0].revents)
		while (read(wake_pipe[0], drained, sizeof drained) == sizeof drained)
			continue;
	obey_interrupt();
	return watched[1].revents != 0;
}

void sleep_seconds(double seconds)
{
	for (double deadline = monotonic_seconds() + seconds; monotonic_seconds() < deadline;)
		await_event(-1, deadline);
}

bool child_start(Child *child, const Command *command)
{
	obey_interrupt();
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	const int streams[] = {command->in, command->out, command->err};
	for (int fd = 0; fd < (int)COUNT(streams); fd++)
		posix_spawn_file_actions_adddup2(&actions, streams[fd] ? streams[fd] : null_device, fd);
	if (command->third)
		posix_spawn_file_actions_adddup2(&actions, command->third, STDERR_FILENO + 1);
	if (command->folder)
		posix_spawn_file_actions_addchdir_np(&actions, command->folder);

	posix_spawnattr_t attributes;
	sigset_t ignored_here;
	sigemptyset(&ignored_here);
	sigaddset(&ignored_here, SIGXFSZ);
	sigaddset(&ignored_here, SIGPIPE);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigdefault(&attributes, &ignored_here);
	/* A group alone would keep our terminal, and be stopped for good when it read from it. A
	 * session is kept for that case, since Linux may schedule it apart, whatever our niceness. */
	int leadership = has_terminal ? POSIX_SPAWN_SETSID : POSIX_SPAWN_SETPGROUP;
	posix_spawnattr_setflags(&attributes, (short)(leadership | POSIX_SPAWN_SETSIGDEF));

	*child = (Child){.started = monotonic_seconds()};
	pid_t pid;
	int error = posix_spawnp(&pid, command->argv[0], &actions, &attributes,
	                         (char *const *)command->argv, environ);
	if (!error) {
		group_register(pid);
		child->pid = pid;
		child->running = true;
	}
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	errno = error;
	return !error;
}

static void collect(Child *child, int flags)
{
	if (child->running && wait4(child->pid, &child->status, flags, &child->usage) == child->pid) {
		child->ended = monotonic_seconds();
		child->running = false;
		if (group_forget_if_empty(child->pid))
			child->pid = 0;
	}
}

bool child_is_running(Child *child)
{
	collect(child, WNOHANG);
	return child->running;
}

bool child_wait(Child *child, double deadline)
{
	while (child_is_running(child) && monotonic_seconds() < deadline)
		await_event(-1, deadline);
	return !child->running;
}

void child_finish(Child *child)
{
	if (!child->pid)
		return;
	group_end(child->pid);
	if (child->running) {
		child->ended = monotonic_seconds();
		child->status = SIGKILL;
	}
	child->running = false;
	child->pid = 0;
}

bool child_succeeded(const Child *child)
{
	return !child->running && child->status == 0;
}

void child_describe(Buf *out, const Child *child)
{
	if (WIFEXITED(child->status))
		buf_printf(out, "exited with status %d", WEXITSTATUS(child->status));
	else
		buf_printf(out, "was killed by signal %d (%s)", WTERMSIG(child->status),
		           strsignal(WTERMSIG(child->status)));
}
