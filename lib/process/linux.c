#include "process/linux.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libgen.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "io/path.h"

/* The fields of /proc/PID/stat, numbered as in proc(5). */
enum {
	STAT_STATE = 3,
	STAT_PARENT = 4,
	STAT_GROUP = 5,
	STAT_SESSION = 6,
	STAT_REAPED_USER = 16,
	STAT_REAPED_SYSTEM = 17
};

enum { MOST_BYTES = 4096 };

/* Empty text if there is no such file. */
static void read_start(const char *path, char text[MOST_BYTES])
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t length = fd < 0 ? 0 : read(fd, text, MOST_BYTES - 1);
	text[length > 0 ? length : 0] = '\0';
	if (fd >= 0)
		close(fd);
}

static void read_file_of(pid_t pid, const char *name, char text[MOST_BYTES])
{
	snprintf(text, MOST_BYTES, "/proc/%ld/%s", (long)pid, name);
	read_start(text, text);
}

const char *processor_name(void)
{
	static const char *name;
	char text[MOST_BYTES];
	if (name)
		return name;
	read_start("/proc/cpuinfo", text);
	Str rest = str(strstr(text, "model name")), line = str_cut_line(&rest);
	str_cut(&line, ':');
	return name = line.n ? keep(str_trim(line)) : NULL;
}

static bool read_entry(pid_t pid, ProcessEntry *entry)
{
	char text[MOST_BYTES];
	long fields[STAT_REAPED_SYSTEM + 1];
	read_file_of(pid, "stat", text);
	/* The name before it may hold anything, even spaces and brackets. */
	const char *name_end = strrchr(text, ')');
	if (!name_end)
		return false;
	Str rest = str_trim(str(name_end + 1));
	for (size_t field = STAT_STATE; field < COUNT(fields); field++)
		fields[field] = strtol(str_cut(&rest, ' ').p, NULL, 10);
	long ticks = fields[STAT_REAPED_USER] + fields[STAT_REAPED_SYSTEM];
	*entry =
	    (ProcessEntry){pid, (pid_t)fields[STAT_PARENT], (pid_t)fields[STAT_GROUP],
	                   (pid_t)fields[STAT_SESSION], (double)ticks / (double)sysconf(_SC_CLK_TCK)};
	return true;
}

ProcessList list_processes(void)
{
	ProcessList list = {0};
	DIR *folder = opendir("/proc");
	if (!folder)
		return list;
	for (const struct dirent *file; (file = readdir(folder));) {
		pid_t pid = (pid_t)strtol(file->d_name, NULL, 10);
		ProcessEntry entry;
		if (pid > 0 && read_entry(pid, &entry))
			PUSH(list, entry);
	}
	closedir(folder);
	return list;
}

double process_peak_memory_kb(pid_t pid)
{
	static const char label[] = "\nVmHWM:";
	char text[MOST_BYTES];
	read_file_of(pid, "status", text);
	const char *line = strstr(text, label);
	return line ? strtod(line + strlen(label), NULL) : 0;
}

void become_subreaper(void)
{
	prctl(PR_SET_CHILD_SUBREAPER, 1);
}

/* 0 if the file has none. */
static int kernel_number(const char *path)
{
	char line[32] = "";
	FILE *file = fopen(path, "re");
	if (!file)
		return 0;
	int number = fgets(line, sizeof line, file) ? (int)strtol(line, NULL, 10) : 0;
	fclose(file);
	return number;
}

/* A hardware event counts on one kind of core. Where there are several, such as cpu_core and
 * cpu_atom, each lists its "cpus". */
Sizes event_core_kinds(KernelEvent event)
{
	Sizes kinds = {0};
	glob_t lists = {0};
	if (event == EVENT_INSTRUCTIONS)
		glob("/sys/bus/event_source/devices/*/cpus", 0, NULL, &lists);
	for (size_t i = 0; lists.gl_pathc > 1 && i < lists.gl_pathc; i++)
		PUSH(kinds, (size_t)kernel_number(path_join(dirname(lists.gl_pathv[i]), "type")));
	globfree(&lists);
	if (!kinds.n)
		PUSH(kinds, 0);
	return kinds;
}

int event_open(KernelEvent event, uint64_t core_kind)
{
	enum { KIND_SHIFT = 32 }; /* PERF_PMU_TYPE_SHIFT, which headers before Linux 5.13 lack */
	bool hardware = event == EVENT_INSTRUCTIONS;
	struct perf_event_attr attributes = {
	    .size = sizeof attributes,
	    .type = hardware ? PERF_TYPE_HARDWARE : PERF_TYPE_SOFTWARE,
	    .config = hardware ? core_kind << KIND_SHIFT | PERF_COUNT_HW_INSTRUCTIONS
	                       : PERF_COUNT_SW_PAGE_FAULTS,
	    .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
	    .disabled = 1,
	    .inherit = 1,
	    .enable_on_exec = 1,
	    .exclude_kernel = 1,
	    .exclude_hv = 1};
	const int this_process = 0, any_cpu = -1, no_group = -1;
	return (int)syscall(SYS_perf_event_open, &attributes, this_process, any_cpu, no_group,
	                    PERF_FLAG_FD_CLOEXEC);
}

const char *event_why_refused(int error)
{
	enum { MOST_THAT_ALLOWS = 2 }; /* a user to count their own programs */
	int paranoid = kernel_number("/proc/sys/kernel/perf_event_paranoid");
	if ((error == EACCES || error == EPERM) && paranoid > MOST_THAT_ALLOWS)
		return keepf("kernel.perf_event_paranoid is %d, and 'sudo sysctl "
		             "kernel.perf_event_paranoid=%d' would allow counters",
		             paranoid, MOST_THAT_ALLOWS);
	return keepf("perf_event_open: %s", strerror(error));
}
