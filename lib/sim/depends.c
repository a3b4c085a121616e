#include "sim/depends.h"

#include <dirent.h>

#include "base/map.h"
#include "io/file.h"
#include "io/path.h"

enum { MAX_FOLDER_DEPTH = 32, MAX_FOLDER_ENTRIES = 100000 };

/* These change with no effect on a result. */
static const char *const by_products[] = {".", "..", ".git", "__pycache__", NULL};

static Strings excluded;

void digest_part(Digest *digest, Digest part)
{
	Buf hex = {0};
	digest_format(&hex, part);
	digest_item(digest, buf_str(&hex));
	buf_release(&hex);
}

void digest_exclude(const char *folder)
{
	if (folder)
		PUSH(excluded, folder);
}

static void add_bytes(Str bytes, void *digest)
{
	digest_bytes(digest, bytes);
}

void digest_file(Digest *digest, const char *path)
{
	static Map paths;
	static VEC(Digest) contents;
	size_t file = map_intern(&paths, str(path));
	if (file >= contents.n) {
		explain("the cache depends on '%s'", path);
		PUSH(contents, digest_start());
		file_each_chunk(path, add_bytes, &LAST(contents));
	}
	digest_part(digest, contents.at[file]);
}

static bool is_among(const char *path, Strings others)
{
	for (size_t i = 0; i < others.n; i++)
		if (is_same_file(path, others.at[i]))
			return true;
	return false;
}

typedef struct {
	Digest *digest;
	const char *top;
	size_t entries;
	Strings ancestors; /* a link to one of them would lead in a circle */
} FolderDigest;

static int is_no_by_product(const struct dirent *entry)
{
	return !is_one_of(str(entry->d_name), by_products);
}

static void walk_folder(FolderDigest *walk, const char *folder, const char *prefix)
{
	struct dirent **entries;
	int count = scandir(folder, &entries, is_no_by_product, alphasort);
	if (count < 0)
		die_errno("cannot read", folder);
	Strings names = {0};
	for (int i = 0; i < count; i++) {
		PUSH(names, keepf("%s%s", prefix, entries[i]->d_name));
		free(entries[i]);
	}
	free(entries);
	walk->entries += names.n;
	if (walk->entries > MAX_FOLDER_ENTRIES)
		die("the cache cannot depend on '%s': it holds over %d files; name it inside a script "
		    "instead",
		    walk->top, MAX_FOLDER_ENTRIES);
	PUSH(walk->ancestors, folder);
	for (size_t i = 0; i < names.n; i++) {
		const char *path = path_join(walk->top, names.at[i]);
		if (is_file(path)) {
			digest_item(walk->digest, str(names.at[i]));
			digest_file(walk->digest, path);
		} else if (is_folder(path) && !is_among(path, excluded) &&
		           !is_among(path, walk->ancestors)) {
			walk_folder(walk, path, keepf("%s/", names.at[i]));
		}
	}
	walk->ancestors.n--;
	free(names.at);
}

void digest_folder(Digest *digest, const char *folder)
{
	FolderDigest walk = {.digest = digest, .top = folder};
	walk_folder(&walk, folder, "");
	free(walk.ancestors.at);
}

void digest_file_or_folder(Digest *digest, const char *path)
{
	static Map folders;
	static VEC(Digest) contents;
	if (is_file(path)) {
		digest_file(digest, path);
		return;
	}
	size_t folder = map_intern(&folders, str(path));
	if (folder >= contents.n) {
		PUSH(contents, digest_start());
		digest_folder(&LAST(contents), path);
	}
	digest_part(digest, contents.at[folder]);
}

static bool has_extension(const char *path, const char *extension)
{
	return !extension || str_eq_nocase(path_extension(path), str(extension));
}

static void walk_sources(Digest *digest, const char *folder, const char *extension, int depth)
{
	Strings paths = folder_list(folder);
	for (size_t i = 0; i < paths.n; i++) {
		const char *path = paths.at[i];
		if (is_folder(path) && depth < MAX_FOLDER_DEPTH && !str_starts(path_name(path), "__")) {
			walk_sources(digest, path, extension, depth + 1);
		} else if (is_file(path) && has_extension(path, extension)) {
			digest_item(digest, path_name(path));
			digest_file(digest, path);
		}
	}
	free(paths.at);
}

void digest_sources(Digest *digest, const char *folder, const char *extension)
{
	walk_sources(digest, folder, extension, 0);
}

bool is_among_sources(const char *path, const char *folder, const char *extension)
{
	char *real = realpath(path, NULL), *top = realpath(folder, NULL);
	Str rest = str(real);
	bool among = real && top && str_take(&rest, top) && (!rest.n || *rest.p == '/') &&
	             !str_find(rest, "/.") && !str_find(rest, "/__") &&
	             (is_folder(path) || has_extension(path, extension));
	free(real);
	free(top);
	return among;
}
