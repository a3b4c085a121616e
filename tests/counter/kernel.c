/*
 * Preloaded, it stands in for the kernel's counters. /sys and /proc/sys are read from the working
 * folder. An event reads as the file "event-CONFIG" there, and is refused if there is none.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *redirected(const char *path)
{
	return strstr(path, "/sys/") == path || strstr(path, "/proc/sys/") == path ? path + 1 : path;
}

int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
	__typeof__(glob) *real;
	*(void **)&real = dlsym(RTLD_NEXT, "glob64");
	return real(redirected(pattern), flags, on_error, found);
}

FILE *fopen(const char *path, const char *mode)
{
	__typeof__(fopen) *real;
	*(void **)&real = dlsym(RTLD_NEXT, "fopen64");
	return real(redirected(path), mode);
}

long syscall(long number, ...)
{
	if (number != SYS_perf_event_open) {
		errno = ENOSYS;
		return -1;
	}
	va_list arguments;
	va_start(arguments, number);
	char name[32];
	snprintf(name, sizeof name, "event-%llx", va_arg(arguments, struct perf_event_attr *)->config);
	va_end(arguments);
	int event = open(name, O_RDONLY | O_CLOEXEC);
	errno = EACCES;
	return event;
}
