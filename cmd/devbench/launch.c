#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/clock.h"
#include "io/file.h"

enum { TAIL_BYTES = 2000, TAIL_LINES = 10, MOST_KEPT_BYTES = 1 << 24 };

Witness witness_open(int log)
{
	if (log)
		return (Witness){log, lseek(log, 0, SEEK_END)};
	int fd = anonymous_file();
	fcntl(fd, F_SETFL, O_APPEND);
	return (Witness){fd, 0};
}

void witness_show(const Witness *witness)
{
	Buf tail = {0};
	off_t end = lseek(witness->fd, 0, SEEK_END), size = end - witness->start;
	size_t wanted = size > 0 ? size_min((size_t)size, TAIL_BYTES) : 0;
	if (wanted && invocation.log)
		file_read_tail(invocation.log, wanted, &tail);
	else if (wanted && pread(witness->fd, buf_room(&tail, wanted), wanted, end - (off_t)wanted) > 0)
		tail.n = wanted;
	Str rest = str_trim(buf_str(&tail));
	/* A line whose start is cut off may have lost what marks a secret. */
	if (size > TAIL_BYTES)
		str_cut(&rest, '\n');
	while (str_count(rest, '\n') >= TAIL_LINES)
		str_cut(&rest, '\n');
	while (rest.n)
		relay(keep(str_cut(&rest, '\n')));
	buf_release(&tail);
}

void witness_close(const Witness *witness)
{
	if (!invocation.log)
		close(witness->fd);
}

/* A pipe would be empty from the second run on. */
static int open_input(const char *path)
{
	struct stat about;
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0 || fstat(fd, &about) != 0)
		die_errno("--input: cannot read", path);
	if (S_ISDIR(about.st_mode) || lseek(fd, 0, SEEK_SET) != 0)
		die("--input '%s' is no file that each run can read from its start; save it in one", path);
	return fd;
}

static double cpu_us_of(pid_t pid)
{
	clockid_t clock;
	return clock_getcpuclockid(pid, &clock) == 0 ? round(clock_seconds(clock) * US_PER_SECOND) : 0;
}

/* The shell says when it is up, and waits for the clock to start. Subtracting a mean start-up
 * instead would add its noise, and could leave a time below 0. */
static bool start_behind_shell(Run *run, Command command, double timeout)
{
	int ends[2];
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
		return false;
	Buf script = {0};
	Strings words = {0};
	for (; command.argv[1]; command.argv++)
		PUSH(words, *command.argv);
	buf_printf(&script, "echo >&3; read -r _ <&3; exec 3>&-; %s", *command.argv);
	PUSH(words, buf_str(&script).p);
	PUSH(words, NULL);
	command.argv = words.at;
	command.third = ends[1];
	bool started = child_start(&run->child, &command);
	int error = errno;
	close(ends[1]);
	double deadline = timeout > 0 ? run->child.started + timeout : INFINITY;
	char byte;
	while (started && monotonic_seconds() < deadline) {
		if (!await_event(ends[0], deadline))
			continue;
		if (read(ends[0], &byte, 1) == 1) {
			run->shell_cpu_us = cpu_us_of(run->child.pid);
			run->child.started = monotonic_seconds();
			write_all(ends[0], STR("\n"));
		}
		break;
	}
	close(ends[0]);
	buf_release(&script);
	free(words.at);
	errno = error;
	return started;
}

const char *run_start(Run *run, const Trial *trial, const Instruments *instruments, Launch launch)
{
	int log = instruments->log;
	int seen = launch.is_first && instruments->witness ? instruments->witness->fd : log;
	Command command = {launch.argv, .in = trial->input ? open_input(trial->input) : 0,
	                   .out = launch.is_timed ? log : seen, .err = seen};
	if (launch.out)
		command.out = launch.out;
	*run = (Run){0};
	bool started = launch.skips_shell ? start_behind_shell(run, command, trial->settings.timeout)
	                                  : child_start(&run->child, &command);
	const char *problem =
	    started ? NULL : keepf("cannot run '%s': %s", launch.argv[0], strerror(errno));
	if (command.in)
		close(command.in);
	return problem;
}

bool run_wait(Run *run, const Instruments *instruments, double deadline)
{
	static const double glance_seconds = 0.1;
	/* A command that unpacks gigabytes must not fill the disk. */
	int fd = instruments->witness && !instruments->log ? instruments->witness->fd : 0;
	while (fd && monotonic_seconds() < deadline &&
	       !child_wait(&run->child, fmin(deadline, monotonic_seconds() + glance_seconds)))
		if (lseek(fd, 0, SEEK_END) > MOST_KEPT_BYTES && ftruncate(fd, 0) != 0)
			break;
	return child_wait(&run->child, deadline);
}
