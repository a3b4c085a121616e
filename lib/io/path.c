#include "io/path.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_join(const char *folder, const char *name)
{
	return keepf("%s%s%s", folder, str_ends(str(folder), "/") ? "" : "/", name);
}

const char *path_absolute(const char *path)
{
	if (*path == '/')
		return path;
	char *here = getcwd(NULL, 0);
	if (!here)
		die_errno("cannot find the folder of", path);
	path = path_join(here, path);
	free(here);
	return path;
}

Str path_name(const char *path)
{
	Str name = str(path);
	while (name.n > 1 && str_ends(name, "/"))
		name.n--;
	const char *slash = str_last(name, '/');
	return slash ? str_between(slash + 1, str_end(name)) : name;
}

Str path_stem(const char *path)
{
	Str name = path_name(path);
	const char *dot = str_last(name, '.');
	return dot && dot > name.p ? str_between(name.p, dot) : name;
}

Str path_extension(const char *path)
{
	Str extension = str_skip(path_name(path), path_stem(path).n);
	str_take(&extension, ".");
	return extension;
}

bool is_folder(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_file(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_same_file(const char *a, const char *b)
{
	struct stat first, second;
	return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
	       first.st_ino == second.st_ino;
}

static int by_bytes(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Strings folder_list(const char *folder)
{
	DIR *entries = opendir(folder);
	if (!entries)
		die_errno("cannot open", folder);
	Strings paths = {0};
	for (const struct dirent *entry; errno = 0, (entry = readdir(entries));)
		if (entry->d_name[0] != '.')
			PUSH(paths, path_join(folder, entry->d_name));
	if (errno)
		die_errno("cannot read", folder);
	closedir(entries);
	if (paths.n)
		qsort(paths.at, paths.n, sizeof *paths.at, by_bytes);
	return paths;
}

void folder_make(const char *folder)
{
	if (is_folder(folder))
		return;
	const char *name = path_name(folder).p;
	if (name > folder + 1)
		folder_make(keep(str_between(folder, name - 1)));
	if (mkdir(folder, 0777) != 0 && !(errno == EEXIST && is_folder(folder)))
		die_errno("cannot create", folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	(void)status, (void)kind, (void)walk;
	remove(path);
	return 0;
}

void folder_remove(const char *path)
{
	enum { OPEN_FOLDERS = 16 };
	nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
