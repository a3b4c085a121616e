#include "process/inputs.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/map.h"
#include "io/file.h"
#include "io/path.h"
#include "process/mentions.h"
#include "process/words.h"

/* A larger file is known by its size and time, since reading it would cost more than a run. */
enum { MOST_BYTES_READ = 256 << 20, PATH_DIGITS = 8, CONTENT_DIGITS = 16 };

typedef struct {
	const char *path;
	const char *word; /* in a stamp: digests of the path and the contents; NULL until needed */
	struct stat seen;
	bool is_code, is_followed;
	Sizes mentioned;
	size_t visit;
} InputFile;

static VEC(InputFile) files;
static size_t visit;

/* Without links, and relative where it can be, so that a checkout may move. */
static const char *plain_path(const char *path)
{
	char *real = realpath(path, NULL), *here = realpath(".", NULL);
	Str rest = str(real ? real : path), inside = rest;
	const char *plain =
	    keep(here && str_take(&inside, here) && str_take(&inside, "/") ? inside : rest);
	free(real);
	free(here);
	return plain;
}

static size_t file_number(const char *path)
{
	static Map spellings, paths;
	static Sizes numbers;
	size_t spelling = map_intern(&spellings, str(path));
	if (spelling < numbers.n)
		return numbers.at[spelling];
	InputFile file = {.path = plain_path(path), .is_code = is_script_name(path)};
	size_t number = map_intern(&paths, str(file.path));
	if (number == files.n) {
		stat(path, &file.seen);
		PUSH(files, file);
	}
	PUSH(numbers, number);
	return number;
}

static void add_once(Inputs *inputs, size_t number)
{
	if (files.at[number].visit != visit)
		PUSH(inputs->files, number);
	files.at[number].visit = visit;
}

static void follow(size_t number)
{
	if (files.at[number].is_followed)
		return;
	Strings found = mentions_in_file(files.at[number].path);
	Sizes mentioned = {0};
	for (size_t i = 0; i < found.n; i++)
		PUSH(mentioned, file_number(found.at[i]));
	free(found.at);
	files.at[number].mentioned = mentioned;
	files.at[number].is_followed = true;
}

static bool exists(const char *path)
{
	/* A slash alone is a separator far more often than it is an input. */
	return is_file(path) || (is_folder(path) && strcmp(path, "/") != 0);
}

const char *path_in_argument(const char *argument)
{
	const char *equals = strchr(argument, '=');
	if (exists(argument))
		return argument;
	if (equals && exists(equals + 1))
		return equals + 1;
	if (argument[0] == '-' && is_letter(argument[1]) && exists(argument + strlen("-c")))
		return argument + strlen("-c");
	return argument[0] == '@' && exists(argument + 1) ? argument + 1 : NULL;
}

Inputs inputs_of(const char *const *argv, Strings others)
{
	Inputs inputs = {0};
	Strings mentioned = {0};
	visit++;
	for (size_t i = 0; argv[i]; i++) {
		const char *path = i ? path_in_argument(argv[i]) : find_program(argv[i]);
		if (path && is_file(path)) {
			size_t number = file_number(path);
			files.at[number].is_code |= i == 0;
			add_once(&inputs, number);
		}
		if (!path || !is_file(path) || str_is(path_name(path), "make"))
			add_mentions_in_argument(&mentioned, argv[i]);
	}
	inputs.named = inputs.files.n;
	for (size_t i = 0; i < mentioned.n; i++)
		add_once(&inputs, file_number(mentioned.at[i]));
	for (size_t i = 0; i < others.n; i++)
		add_once(&inputs, file_number(others.at[i]));
	free(mentioned.at);
	for (size_t i = 0; i < inputs.files.n; i++) {
		size_t number = inputs.files.at[i];
		follow(number);
		for (size_t m = 0; m < files.at[number].mentioned.n; m++)
			add_once(&inputs, files.at[number].mentioned.at[m]);
	}
	return inputs;
}

void inputs_merge(Inputs *inputs, Inputs more)
{
	visit++;
	for (size_t i = 0; i < inputs->files.n; i++)
		files.at[inputs->files.at[i]].visit = visit;
	for (size_t i = 0; i < more.files.n; i++)
		add_once(inputs, more.files.at[i]);
}

static bool is_unchanged(const InputFile *file)
{
	struct stat now;
	return stat(file->path, &now) == 0 && now.st_ino == file->seen.st_ino &&
	       now.st_size == file->seen.st_size && now.st_mtim.tv_sec == file->seen.st_mtim.tv_sec &&
	       now.st_mtim.tv_nsec == file->seen.st_mtim.tv_nsec;
}

static void add_bytes(Str bytes, void *digest)
{
	digest_bytes(digest, bytes);
}

static const char *word_of(InputFile *file)
{
	if (file->word)
		return file->word;
	Digest path = digest_start(), contents = digest_start();
	digest_item(&path, str(file->path));
	if (file->seen.st_size > MOST_BYTES_READ || access(file->path, R_OK) != 0)
		digest_item(&contents, str(keepf("%lld %lld", (long long)file->seen.st_size,
		                                 (long long)file->seen.st_mtime)));
	else
		file_each_chunk(file->path, add_bytes, &contents);
	Buf word = {0};
	digest_abbreviate(&word, path, PATH_DIGITS);
	digest_abbreviate(&word, contents, CONTENT_DIGITS);
	explain("results depend on '%s'", file->path);
	return file->word = buf_keep(&word);
}

void inputs_stamp(Buf *out, Inputs inputs, size_t first)
{
	for (size_t i = first; i < inputs.files.n; i++) {
		InputFile *file = &files.at[inputs.files.at[i]];
		if (is_unchanged(file)) {
			buf_separate(out, " ");
			buf_puts(out, word_of(file));
		}
	}
}

const char *inputs_differ(Inputs inputs, Str stamp)
{
	while (stamp.n) {
		Str stored = str_cut(&stamp, ' ');
		const char *culprit = "";
		for (size_t i = 0; i < inputs.files.n && culprit; i++) {
			InputFile *file = &files.at[inputs.files.at[i]];
			if (str_is(stored, word_of(file)))
				culprit = NULL;
			else if (stored.n > PATH_DIGITS && memcmp(stored.p, file->word, PATH_DIGITS) == 0)
				culprit = file->path;
		}
		if (culprit)
			return culprit;
	}
	return NULL;
}

const char *inputs_changed_code(Inputs inputs)
{
	for (size_t i = 0; i < inputs.files.n; i++) {
		const InputFile *file = &files.at[inputs.files.at[i]];
		if (file->is_code && !is_unchanged(file))
			return file->path;
	}
	return NULL;
}
