#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/file.h"
#include "io/quote.h"

enum { FLUSH_BYTES = 1 << 16, PATIENCE_MS = 1000, SIGNAL_STATUS = 128 };

static struct {
	Buf text;
	size_t committed;
	bool terminal, marks_failure;
	volatile sig_atomic_t in_mid_line;
} out;

void die_of_signal(int number)
{
	remove_temporary_files();
	signal(number, SIG_DFL);
	struct pollfd room = {.fd = STDOUT_FILENO, .events = POLLOUT};
	/* A reader that has stalled must not keep us alive. */
	if (out.marks_failure && number != SIGPIPE && poll(&room, 1, PATIENCE_MS) == 1) {
		write_all(STDOUT_FILENO, out.in_mid_line ? STR("\n") : STR(""));
		write_all(STDOUT_FILENO, STR("{\"perfpipe_error\":\""));
		write_all(STDOUT_FILENO, str(program_name()));
		write_all(STDOUT_FILENO, STR(": ended by a signal\"}\n"));
	}
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	raise(number);
	_exit(SIGNAL_STATUS + number);
}

static bool is_pipe(int fd)
{
	struct stat file;
	return fstat(fd, &file) == 0 && (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode));
}

const char *error_audience(int fd)
{
	static char text[64]; /* static, since memory may have run out */
	struct stat file;
	if (!is_pipe(fd) || fstat(STDERR_FILENO, &file) != 0)
		return "";
	snprintf(text, sizeof text, "%jx:%jx:%jx", (uintmax_t)getpgrp(), (uintmax_t)file.st_dev,
	         (uintmax_t)file.st_ino);
	return text;
}

static void mark_failure(const char *message)
{
	remove_temporary_files();
	if (!out.marks_failure)
		return;
	write_all(STDOUT_FILENO, (Str){out.text.p, out.committed});
	out.text.n = 0;
	buf_puts(&out.text, "{\"perfpipe_error\":");
	quote_json(&out.text, str(message));
	if (*error_audience(STDOUT_FILENO))
		buf_printf(&out.text, ",\"shown_to\":\"%s\"", error_audience(STDOUT_FILENO));
	buf_puts(&out.text, "}\n");
	write_all(STDOUT_FILENO, buf_str(&out.text));
	out.marks_failure = false;
}

void output_leave_unmarked(void)
{
	out.marks_failure = false;
}

void output_init(bool writes_records)
{
	static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
	                            SIGXCPU, SIGABRT, SIGBUS,  SIGFPE,  SIGSEGV};
	/* Else the first file opened would take its place, and get the output. */
	if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
		die("standard output is closed");
	out.terminal = isatty(STDOUT_FILENO);
	out.marks_failure = writes_records && !out.terminal;
	buf_room(&out.text, FLUSH_BYTES); /* so that the error record needs no memory */
	on_failure(mark_failure);
	signal(SIGXFSZ, SIG_IGN); /* the write then fails, and is reported like a full disk */
	for (size_t i = 0; i < COUNT(fatal); i++) {
		struct sigaction old;
		if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
			sigaction(fatal[i], &(struct sigaction){.sa_handler = die_of_signal}, NULL);
	}
}

Buf *output(void)
{
	return &out.text;
}

NORETURN static void write_failed(void)
{
	if (errno == EPIPE) {
		output_leave_unmarked();
		unwind("");
		die_of_signal(SIGPIPE);
	}
	out.committed = 0;
	die("cannot write to standard output: %s", strerror(errno));
}

static void write_front(size_t count)
{
	if (!count)
		return;
	out.in_mid_line = true;
	if (!write_all(STDOUT_FILENO, (Str){out.text.p, count}))
		write_failed();
	out.in_mid_line = out.text.p[count - 1] != '\n';
	buf_drop_front(&out.text, count);
	out.committed = out.text.n;
}

void output_commit(void)
{
	out.committed = out.text.n;
	if (out.terminal || out.text.n >= FLUSH_BYTES)
		output_push();
}

void output_push(void)
{
	/* The closing "}\n" waits for the next write, so that even SIGKILL leaves a cut-off record. */
	size_t held_back = out.marks_failure ? strlen("}\n") : 0;
	out.committed = out.text.n;
	if (out.text.n > held_back)
		write_front(out.text.n - held_back);
}

void output_flush(void)
{
	write_front(out.text.n);
}

void output_close(void)
{
	output_flush();
	out.marks_failure = false;
	if (close(STDOUT_FILENO) != 0 && errno != EBADF)
		write_failed();
}
