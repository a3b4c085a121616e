#include "process/mentions.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/buf.h"
#include "base/map.h"
#include "io/file.h"
#include "io/path.h"

#define ELF_MARK "\177ELF"

/* A program's libraries are named within HEAD_BYTES, and no script is as long. */
enum { HEAD_BYTES = 4 << 20, CHUNK = 1 << 14, LONGEST_NAME = 256, MAX_DEPTH = 8 };

static const Words script_endings = WORDS("py", "sh", "bash", "js", "mjs", "cjs", "ts", "rb", "pl",
                                          "pm", "lua", "r", "jl", "m", "tcl", "awk", "jq", "php");
/* These are no code that runs, but name the files that they include. */
static const Words including_endings =
    WORDS("json", "yaml", "yml", "toml", "ini", "cfg", "conf", "mk", "c", "h", "cc", "cpp", "hpp");
static const Words makefile_names = WORDS("Makefile", "makefile", "GNUmakefile");
/* What the system provides changes with it, and is the same for every user of a cache. */
static const Words system_folders = WORDS("/bin", "/sbin", "/usr/bin", "/usr/sbin");

/* A folder's entries under each name that code could know them by. */
typedef struct {
	Map names;
	VEC(Strings) paths;
} Listing;

typedef enum { ANY_FILE, PROGRAMS_ONLY, SCRIPTS_ONLY } Wanted;

typedef struct {
	Map words;
	Strings *found;
} Search;

bool is_script_name(const char *path)
{
	return is_one_of(path_extension(path), script_endings);
}

static void list_under(Listing *listing, Str name, const char *path)
{
	size_t number = map_intern(&listing->names, name);
	if (number == listing->paths.n)
		PUSH(listing->paths, (Strings){0});
	PUSH(listing->paths.at[number], path);
}

static const Listing *listing_of(const char *folder)
{
	static Map folders;
	static VEC(Listing *) listings;
	size_t number = map_intern(&folders, str(folder));
	if (number < listings.n)
		return listings.at[number];
	Listing *listing = xcalloc(1, sizeof *listing);
	PUSH(listings, listing);
	Strings paths =
	    is_folder(folder) && access(folder, R_OK) == 0 ? folder_list(folder) : (Strings){0};
	for (size_t i = 0; i < paths.n; i++) {
		Str name = path_name(paths.at[i]), after_module = name;
		list_under(listing, name, paths.at[i]);
		if (is_script_name(paths.at[i]) || str_ends(name, ".so"))
			list_under(listing, str_cut(&after_module, '.'), paths.at[i]);
	}
	free(paths.at);
	return listing;
}

static bool is_wanted(const char *path, Wanted wanted)
{
	if (!is_file(path))
		return false;
	if (wanted == SCRIPTS_ONLY)
		return is_script_name(path);
	/* A bare word is too often a file's name by chance, unless that file can be run. */
	bool is_telling = path_extension(path).n || is_one_of(path_name(path), makefile_names);
	return (wanted == ANY_FILE && is_telling) || access(path, X_OK) == 0;
}

static Strings entries_named(const Listing *listing, Str name)
{
	size_t number = map_find(&listing->names, name);
	Strings none = {0};
	return number == NOT_FOUND ? none : listing->paths.at[number];
}

/* Naming a package runs these. */
static void add_package_entries(Search *search, const char *folder)
{
	for (Words name = WORDS("__init__", "__main__", "index"); *name; name++) {
		Strings paths = entries_named(listing_of(folder), str(*name));
		for (size_t i = 0; i < paths.n; i++)
			if (is_wanted(paths.at[i], SCRIPTS_ONLY))
				PUSH(*search->found, paths.at[i]);
	}
}

static void search_folder(Search *search, const char *folder, Wanted wanted, int depth)
{
	const Listing *listing = listing_of(folder);
	for (size_t w = 0; w < search->words.keys.n; w++) {
		Strings paths = entries_named(listing, search->words.keys.at[w]);
		for (size_t i = 0; i < paths.n; i++) {
			if (is_wanted(paths.at[i], wanted)) {
				PUSH(*search->found, paths.at[i]);
			} else if (wanted == ANY_FILE && depth < MAX_DEPTH && is_folder(paths.at[i])) {
				add_package_entries(search, paths.at[i]);
				search_folder(search, paths.at[i], wanted, depth + 1);
			}
		}
	}
}

static void search_variable(Search *search, const char *variable, Wanted wanted)
{
	Buf name = {0};
	for (Str rest = str(getenv(variable)); rest.n; name.n = 0) {
		buf_add(&name, str_cut(&rest, ':'));
		if (name.n && !is_one_of(buf_str(&name), system_folders))
			search_folder(search, buf_str(&name).p, wanted, 0);
	}
	buf_release(&name);
}

static bool is_path_character(char c)
{
	return is_alnum(c) || !is_ascii(c) || (c && strchr("_-+./", c));
}

/* Removes and returns the next run of such characters. */
static Str cut_path(Str *text)
{
	while (text->n && !is_path_character(*text->p))
		*text = str_skip(*text, 1);
	Str path = {text->p, 0};
	while (path.n < text->n && is_path_character(path.p[path.n]))
		path.n++;
	*text = str_skip(*text, path.n);
	return path;
}

/* "lib/tile.py" and "lib.tile" both give "lib" and "tile". */
static void add_words(Search *search, Str path)
{
	str_take(&path, "-m"); /* as in "python -mlib.tile" */
	while (path.n) {
		Str name = str_cut(&path, '/');
		map_intern(&search->words, name);
		while (name.n)
			map_intern(&search->words, str_cut(&name, '.'));
	}
}

/* `path` starts at the root, and so is in no listing. */
static void search_absolute(Search *search, Str path)
{
	Str folder = str_between(path.p, str_last(path, '/'));
	if (!folder.n || is_one_of(folder, system_folders) || str_starts(path, "/proc/") ||
	    str_starts(path, "/sys/") || str_starts(path, "/dev/"))
		return;
	const char *whole = keep(path);
	if (is_file(whole))
		PUSH(*search->found, whole);
	else if (is_folder(whole))
		search_folder(search, whole, ANY_FILE, 0);
}

static void search_script(Strings *found, Str text, const char *folder, bool runs_programs)
{
	Search search = {.found = found};
	VEC(Str) absolute = {0};
	while (text.n) {
		Str line = str_trim(str_cut_line(&text));
		bool is_comment = str_starts(line, "#") && !str_starts(line, "#include");
		while (!is_comment && line.n) {
			Str path = cut_path(&line);
			add_words(&search, path);
			if (str_starts(path, "/"))
				PUSH(absolute, path);
		}
	}
	for (Words name = makefile_names; runs_programs && *name; name++)
		if (map_find(&search.words, STR("make")) != NOT_FOUND)
			map_intern(&search.words, str(*name));
	for (size_t i = 0; i < absolute.n; i++)
		search_absolute(&search, absolute.at[i]);
	search_folder(&search, folder, ANY_FILE, 0);
	if (strcmp(folder, ".") != 0)
		search_folder(&search, ".", ANY_FILE, 0);
	if (map_find(&search.words, STR("..")) != NOT_FOUND)
		search_folder(&search, path_join(folder, ".."), ANY_FILE, 0);
	search_variable(&search, "PYTHONPATH", ANY_FILE);
	if (runs_programs)
		search_variable(&search, "PATH", PROGRAMS_ONLY);
	map_release(&search.words);
	free(absolute.at);
}

/* In small pieces, since a child's peak memory is never reported as less than ours. */
static void search_program(Strings *found, int fd, const char *folder)
{
	Search search = {.found = found};
	char chunk[CHUNK];
	ssize_t got;
	for (off_t at = 0; at < HEAD_BYTES && (got = pread(fd, chunk, CHUNK, at)) > 0;
	     at += CHUNK - LONGEST_NAME) {
		for (Str rest = {chunk, (size_t)got}; rest.n;) {
			Str path = cut_path(&rest);
			const char *slash = str_last(path, '/');
			if (str_find(path, ".so"))
				map_intern(&search.words, slash ? str_between(slash + 1, str_end(path)) : path);
		}
	}
	search_folder(&search, folder, ANY_FILE, 0);
	search_folder(&search, path_join(folder, "lib"), ANY_FILE, 0);
	search_folder(&search, path_join(folder, "../lib"), ANY_FILE, 0);
	search_variable(&search, "LD_LIBRARY_PATH", ANY_FILE);
	map_release(&search.words);
}

Strings mentions_in_file(const char *path)
{
	Strings found = {0};
	const char *name = path_name(path).p;
	const char *folder = name > path ? keep(str_between(path, name - 1)) : ".";
	int fd = is_one_of(str(folder), system_folders) ? -1 : open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return found;
	char start[sizeof ELF_MARK] = "";
	bool has_start = read(fd, start, sizeof start - 1) > 0;
	bool is_shell = is_one_of(path_extension(path), WORDS("sh", "bash")) ||
	                is_one_of(str(name), makefile_names) ||
	                (str_starts(str(start), "#!") && !is_script_name(path));
	if (has_start && strcmp(start, ELF_MARK) == 0) {
		search_program(&found, fd, folder);
	} else if (is_shell || is_script_name(path) ||
	           is_one_of(path_extension(path), including_endings)) {
		Buf text = {0};
		file_read_tail(path, HEAD_BYTES, &text);
		search_script(&found, buf_str(&text), folder, is_shell);
		buf_release(&text);
	}
	close(fd);
	return found;
}

void add_mentions_in_argument(Strings *found, const char *argument)
{
	search_script(found, str(argument), ".", true);
}
