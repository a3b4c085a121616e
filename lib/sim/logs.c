#include "sim/logs.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "base/ansi.h"
#include "base/utf8.h"
#include "io/file.h"
#include "io/path.h"

enum { MAX_LINE = 300 };

static const char *const trouble_words[] = {"error",  "exception", "fatal", "assert",
                                            "abort",  "panic",     "fault", "fail",
                                            "cannot", "not found", "killed"};

static struct {
	const char *folder;
	bool temporary, has_failure;
} logs;

void logs_close(void)
{
	if (logs.temporary && !logs.has_failure)
		folder_remove(logs.folder);
	logs.temporary = false;
}

static void close_on_failure(const char *message)
{
	(void)message;
	logs_close();
}

void logs_open(const char *folder)
{
	on_failure(close_on_failure);
	if (folder) {
		folder_make(folder);
		logs.folder = path_absolute(folder);
	}
}

const char *logs_new_stem(const Batch *batch)
{
	if (!logs.folder) {
		char *pattern = (char *)path_absolute(path_join(temporary_directory(), "simrun.XXXXXX"));
		if (!(logs.folder = mkdtemp(pattern)))
			die_errno("cannot make a folder for logs in", temporary_directory());
		logs.temporary = true;
	}
	/* Other runs, on other machines too, may share the folder and have the same jobs. */
	uint64_t unique;
	if (getentropy(&unique, sizeof unique) != 0)
		die_errno("cannot draw a name for a log in", logs.folder);
	return keepf("%s/line%zu-%016" PRIx64, logs.folder, batch->jobs[0]->place.line, unique);
}

int logs_create(const char *stem, const char *ending)
{
	const char *path = keepf("%s.%s", stem, ending);
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	if (fd < 0)
		die_errno("cannot write", path);
	return fd;
}

Buf logs_read(const char *stem, const char *ending)
{
	Buf bytes = {0}, text = {0};
	file_read_tail(keepf("%s.%s", stem, ending), (size_t)MAX_RECORD_MB << 20, &bytes);
	utf8_add_bytes(&text, buf_str(&bytes));
	buf_release(&bytes);
	return text;
}

void logs_discard(const char *stem)
{
	if (!logs.temporary)
		return;
	unlink(keepf("%s.out", stem));
	unlink(keepf("%s.err", stem));
	folder_remove(stem);
}

bool logs_are_kept(void)
{
	return !logs.temporary;
}

bool logs_show_cancellation(const char *stem)
{
	Buf text = logs_read(stem, "err");
	bool cancelled = false;
	for (Str rest = buf_str(&text); rest.n && !cancelled;) {
		Str line = str_cut_line(&rest);
		cancelled = (str_find(line, "*** ") && str_find(line, " CANCELLED AT ")) ||
		            str_find(line, "srun: Job step aborted") ||
		            str_find(line, "srun: Force Terminated");
	}
	buf_release(&text);
	return cancelled;
}

typedef enum { LINE_BLANK, LINE_PLAIN, LINE_OF_TROUBLE } LineWeight;

static LineWeight weight_of(Str line)
{
	/* A link to a page about errors says less than the error above it. */
	const char *link = str_find(line, "://");
	Str words = link ? str_between(line.p, link) : line;
	for (size_t i = 0; i < COUNT(trouble_words); i++)
		if (str_find_nocase(words, trouble_words[i]) && !str_starts(line, "srun: error:"))
			return LINE_OF_TROUBLE;
	return line.n ? LINE_PLAIN : LINE_BLANK;
}

const char *logs_telling_line(const char *stem, const char **path)
{
	static const char *const endings[] = {"out", "err"};
	const char *telling = "";
	LineWeight best = LINE_BLANK;
	logs.has_failure = true;
	*path = keepf("%s.err", stem);
	for (size_t i = 0; i < COUNT(endings); i++) {
		Buf raw = logs_read(stem, endings[i]), text = {0};
		strip_ansi(&text, buf_str(&raw));
		Str choice = {0};
		for (Str rest = buf_str(&text); rest.n;) {
			Str line = str_trim(str_cut_line(&rest));
			LineWeight weight = str_starts(line, "srun: ") && best ? LINE_BLANK : weight_of(line);
			if (weight && weight >= best) {
				best = weight;
				choice = line;
			}
		}
		if (choice.n) {
			telling = keep(utf8_truncate(choice, MAX_LINE));
			*path = keepf("%s.%s", stem, endings[i]);
		}
		buf_release(&raw);
		buf_release(&text);
	}
	return telling;
}
