#include "process/procfs.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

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
