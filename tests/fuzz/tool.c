/*
 * Runs a whole tool on the fuzzer's bytes. The tool may refuse them, but must not crash, hang, or
 * write a record that jansson rejects. FUZZ_ARGUMENTS has the arguments that come before the file.
 * If FUZZ_FOLDER is set, that folder is read instead, and form feeds part the bytes into the files
 * that criterion saves.
 */
#include <fcntl.h>
#include <jansson.h>
#include <setjmp.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/file.h"
#include "io/output.h"
#include "process/words.h"

enum { INPUT_FD = 100, OUTPUT_FD = 101, MAX_OUTPUT = 1 << 26 };

int tool_main(int argc, char **argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static jmp_buf finished;

static void come_back(const char *message)
{
	(void)message;
	longjmp(finished, 1);
}

static void reset_file(int fd, Str contents)
{
	int fresh = memfd_create("fuzz", 0);
	if (dup2(fresh, fd) < 0 || !write_all(fd, contents))
		abort();
	close(fresh);
}

/* A part that is empty leaves its file out. */
static void fill_folder(const char *folder, Str parts)
{
	int directory = open(folder, O_RDONLY | O_DIRECTORY);
	for (Words name = WORDS("benchmark.json", "sample.json", "estimates.json"); *name; name++) {
		Str part = str_cut(&parts, '\f');
		unlinkat(directory, *name, 0);
		if (!part.n)
			continue;
		int fd = openat(directory, *name, O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
		if (fd < 0 || !write_all(fd, part))
			abort();
		close(fd);
	}
	close(directory);
}

static void check_records(void)
{
	Buf text = {0};
	file_read_tail("/proc/self/fd/101", MAX_OUTPUT, &text);
	for (Str rest = buf_str(&text); text.n < MAX_OUTPUT && rest.n;) {
		Str line = str_cut(&rest, '\n');
		json_error_t error;
		json_t *json =
		    json_loadb(line.p, line.n,
		               JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
		if (!json && json_error_code(&error) != json_error_null_byte_in_key &&
		    json_error_code(&error) != json_error_numeric_overflow)
			abort();
		json_decref(json);
	}
	buf_release(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static Strings argv;
	const char *folder = getenv("FUZZ_FOLDER");
	Str bytes = {(const char *)data, size};
	if (!argv.n) {
		split_words(str(getenv("FUZZ_ARGUMENTS")), &argv);
		PUSH(argv, folder ? folder : "/proc/self/fd/100");
		PUSH(argv, NULL);
	}
	if (folder)
		fill_folder(folder, bytes);
	reset_file(INPUT_FD, bytes);
	reset_file(OUTPUT_FD, STR(""));
	dup2(OUTPUT_FD, STDOUT_FILENO);
	int first_free = open("/dev/null", O_RDONLY);
	output()->n = 0;
	output_commit();
	if (!setjmp(finished)) {
		on_failure(come_back);
		tool_main((int)argv.n - 1, (char **)argv.at);
		unwind("");
	}
	for (int fd = first_free; fd < first_free + 4; fd++)
		close(fd);
	if (strcmp(argv.at[0], "json2md") != 0)
		check_records();
	return 0;
}
