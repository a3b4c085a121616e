/* Holds new runs against the level and noise that each series has in a history. */
#include "history/known.h"
#include "history/read.h"
#include "io/path.h"
#include "records/directions.h"
#include "results.h"

static struct {
	HistoryOptions history;
	NewRun run;
	Strings better, ignored;
	const char *known;
	bool suspects, strict;
} settings;

static const Option options[] = {
    {"at", 0, "REV", OPT_TEXT, &settings.run.at,
     "the history up to REV (default: up to HEAD, else all)"},
    {"suspects", 0, NULL, OPT_FLAG, &settings.suspects, "write only the identities to run again"},
    {"metric", 'm', "M", OPT_COMMAS, &settings.history.metrics,
     "judge this (default: every metric)"},
    {"by", 0, "F,...", OPT_COMMAS, &settings.history.by,
     "the fields that tell series apart (default: the identity)"},
    KNOWN_OPTION(settings.known),
    REFERENCE_OPTION(settings.history.reference),
    BETTER_OPTION(settings.better),
    IGNORE_OPTION(settings.ignored),
    {"strict", 0, NULL, OPT_FLAG, &settings.strict, "exit 2 if nothing says what a number is"},
    {0},
};

static const Tool tool = {"leveltest",
                          "[--at REV] [--known FILE] [--suspects] HISTORY [RUN...]",
                          "Hold new runs against each benchmark's own level and noise.",
                          "leveltest history/ run1.ndjson run2.ndjson | benchgate",
                          options,
                          true};

static void check_usage(Operands files)
{
	if (!files.n)
		usage_error("name the history");
	if (strcmp(files.at[0], "-") == 0 && files.n == 1)
		usage_error("the history and the run cannot both be standard input");
	if (settings.run.at && !*settings.run.at)
		usage_error("--at is empty");
	for (size_t i = 1; i < files.n; i++)
		for (size_t earlier = 0; earlier < i; earlier++)
			if (is_same_file(files.at[i], files.at[earlier]))
				usage_error("'%s' is given twice; each run must be a new one", files.at[i]);
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	check_usage(files);
	metric_declare(settings.better);
	ignore_fields(settings.ignored);
	if (settings.known)
		known_load(settings.known);
	settings.run.history = files.at[0];
	HistoryOptions chosen = settings.history;
	chosen.rename = known_rename;
	chosen.judges = chosen.keeps_nulls = true;
	chosen.recent = 1;
	chosen.new_run = &settings.run;
	History history;
	Cautions cautions = {0};
	history_read(&history, chosen,
	             (HistoryInput){.files = {files.at, 1, 1},
	                            .commits = LEVEL_POINTS + 1,
	                            .runs = {files.at + 1, files.n - 1, files.n - 1},
	                            .strict = settings.strict},
	             &cautions);
	Results results = results_of(&history, &settings.run);
	if (settings.suspects)
		write_suspects(&results);
	else
		write_results(&results, &cautions);
	results_release(&results);
	history_release(&history);
	map_release(&cautions);
	return tool_finish(EXIT_SUCCESS);
}
