/*
 * usage: telemetry-monitor light|contending STATUS DEVICE INTERVAL
 *        telemetry-monitor check STATUS
 *
 * Polls the load average into STATUS. The contending mode also takes a snapshot of the device's
 * memory at each poll, and holds the device while it does. "check" succeeds while a monitor is
 * polling.
 */
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/digest.h"
#include "device.h"
#include "units/duration.h"

enum { SNAPSHOT_BYTES = 1 << 20, STALE_SECONDS = 5 };

static bool is_healthy(int status)
{
	struct stat written;
	bool running = flock(status, LOCK_SH | LOCK_NB) != 0;
	return running && fstat(status, &written) == 0 && written.st_size > 0 &&
	       time(NULL) - written.st_mtime <= STALE_SECONDS;
}

/* Asks again at once, since a workload that is running takes the lock back before a
 * sleeper wakes. */
static Digest take_snapshot(int device, const char *memory)
{
	Digest checksum = digest_start();
	while (flock(device, LOCK_EX | LOCK_NB) != 0)
		continue;
	digest_bytes(&checksum, (Str){memory, SNAPSHOT_BYTES});
	flock(device, LOCK_UN);
	return checksum;
}

int main(int argc, char **argv)
{
	diag_init("telemetry-monitor", NORMAL);
	if (argc == 3 && strcmp(argv[1], "check") == 0)
		return is_healthy(open_shared(argv[2])) ? EXIT_SUCCESS : EXIT_NO;
	double interval;
	if (argc != 5 || !is_one_of(str(argv[1]), WORDS("light", "contending")) ||
	    !duration_parse(str(argv[4]), &interval) || interval >= 1)
		die("usage: telemetry-monitor light|contending STATUS DEVICE INTERVAL (under 1s)");
	int status = open_shared(argv[2]), device = open_shared(argv[3]);
	const char *memory = strcmp(argv[1], "contending") == 0 ? keep_alloc(SNAPSHOT_BYTES) : NULL;
	if (ftruncate(status, 0) != 0 || flock(status, LOCK_EX) != 0)
		die_errno("cannot write", argv[2]);
	for (;;) {
		double load = 0;
		getloadavg(&load, 1);
		char line[64];
		int length = snprintf(line, sizeof line, "load %8.2f memory %016llx\n", load,
		                      memory ? (unsigned long long)take_snapshot(device, memory).low : 0);
		if (pwrite(status, line, (size_t)length, 0) != length)
			die_errno("cannot write", argv[2]);
		nanosleep(&(struct timespec){.tv_nsec = (long)(interval * 1e9)}, NULL);
	}
}
