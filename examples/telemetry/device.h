/*
 * The stand-in for an accelerator, shared by the workload and the monitor: a file whose lock is
 * the right to use the device.
 */
#pragma once

#include <fcntl.h>
#include <sys/file.h>

#include "base/diag.h"

static inline int open_shared(const char *path)
{
	int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
	if (fd < 0)
		die_errno("cannot open", path);
	return fd;
}
