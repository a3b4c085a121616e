/* Keeps runs in a file or a folder, and gives a commit's run back. */

#include "base/date.h"
#include "baseline.h"
#include "feed/feed.h"
#include "history/file.h"
#include "history/folder.h"
#include "io/output.h"
#include "io/path.h"
#include "run.h"

static struct {
	Origin origin;
	const char *at;
	bool repair, partial, show_commit;
} settings;

static const Option options[] = {
    {"commit", 0, "ID", OPT_TEXT, &settings.origin.commit,
     "what was measured (default: the records', else git's HEAD)"},
    {"date", 0, "D", OPT_TEXT, &settings.origin.date,
     "in ISO 8601 (default: the records', else the commit's, else now)"},
    {"branch", 0, "B", OPT_TEXT, &settings.origin.branch, "(default: the records', else git's)"},
    {"at", 0, "REV", OPT_TEXT, &settings.at,
     "write the records of REV, or of its nearest logged ancestor"},
    {"repair", 0, NULL, OPT_FLAG, &settings.repair, "only remove what a crash left unfinished"},
    {"show-commit", 0, NULL, OPT_FLAG, &settings.show_commit,
     "only print the commit that a run would get; exit 1 if none"},
    PARTIAL_OPTION(settings.partial),
    {0},
};

static const Tool tool = {
    "benchlog",
    "[--commit ID] [--date D] [--branch B] HISTORY [FILE...] | --at REV HISTORY",
    "Append a run to a history, whole or not at all, or read one back.",
    "bench2json nightly.json | benchlog history/",
    options,
    true};

static void check_usage(Operands operands)
{
	Origin origin = settings.origin;
	double seconds;
	if (!operands.n)
		usage_error("name the history's file or folder");
	if (!settings.at && strcmp(operands.at[0], "-") == 0)
		usage_error("the history must be a file or a folder; the run comes after it");
	bool appends =
	    operands.n > 1 || origin.commit || origin.date || origin.branch || settings.partial;
	if ((settings.at && (appends || settings.repair)) || (settings.repair && appends))
		usage_error("--%s takes the history and nothing else", settings.at ? "at" : "repair");
	if (settings.show_commit && (operands.n > 1 || origin.date || origin.branch ||
	                             settings.partial || settings.at || settings.repair))
		usage_error("--show-commit takes the history, --commit and nothing else");
	if (origin.commit && !str_trim(str(origin.commit)).n)
		usage_error("--commit is empty");
	if (settings.at && !*settings.at)
		usage_error("--at is empty");
	if (origin.date && !date_parse(str(origin.date), &seconds))
		usage_error("--date must be ISO 8601, such as 2026-01-31 or 2026-01-31T12:00:00Z, got '%s'",
		            origin.date);
}

static bool names_folder(const char *path)
{
	return str_ends(str(path), "/") || is_folder(path);
}

static void append(const char *path, Operands files)
{
	for (size_t i = 0; i < files.n; i++)
		if (is_same_file(path, files.at[i]))
			usage_error("'%s' is the history itself", files.at[i]);
	Buf lines = {0};
	run_prepare(&lines, path, files, settings.origin, settings.partial);
	if (names_folder(path))
		history_folder_append(path, buf_str(&lines));
	else
		history_file_append(path, buf_str(&lines));
	buf_release(&lines);
}

int main(int argc, char **argv)
{
	Operands operands = tool_start(&tool, argc, argv);
	check_usage(operands);
	const char *path = operands.at[0];
	if (settings.show_commit) {
		output_leave_unmarked(); /* a name, and no records */
		return tool_finish(run_show_commit(path, settings.origin.commit) ? EXIT_SUCCESS : EXIT_NO);
	}
	if (settings.at)
		write_baseline(path, settings.at);
	else if (settings.repair && names_folder(path))
		history_folder_repair(path);
	else if (settings.repair)
		history_file_repair(path);
	else
		append(path, (Operands){operands.at + 1, operands.n - 1, operands.n - 1});
	return tool_finish(EXIT_SUCCESS);
}
