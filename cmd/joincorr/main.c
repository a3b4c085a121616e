/* Sets measurements against a baseline, one to one. */
#include "join.h"
#include "records/metric.h"

static JoinOptions settings;

static const Option options[] = {
    {"on", 0, "F,...", OPT_COMMAS, &settings.on, "join on these fields (default: the identity)"},
    {"metric", 'm', "M|BASE=CAND", OPT_COMMAS, &settings.metrics,
     "compare this (default: every known metric)"},
    {"keep", 0, "F,...", OPT_COMMAS, &settings.keep, "copy these fields into each comparison"},
    {"dup", 0, "error|first|last|min|mean|median", OPT_CHOICE, &settings.dup,
     "what to do with a repeated key (default error)"},
    {"stats", 0, NULL, OPT_FLAG, &settings.stats,
     "write how well the sides agree, for each metric"},
    BETTER_OPTION(settings.better),
    PARTIAL_OPTION(settings.partial),
    {0},
};

static const Tool tool = {
    "joincorr",
    "[OPTION...] BASELINE [CANDIDATE]",
    "Join two sets of measurements, and write a comparison for each key and metric.",
    "gvsoc2json logs | joincorr base.ndjson | benchgate",
    options,
    true};

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (files.n < 1 || files.n > SIDES)
		usage_error("expected a baseline and at most one candidate, got %zu files", files.n);
	const char *paths[SIDES] = {files.at[0], files.n == SIDES ? files.at[1] : "-"};
	if (strcmp(paths[BASELINE], "-") == 0 && strcmp(paths[CANDIDATE], "-") == 0)
		usage_error("only one side can come from standard input");
	metric_declare(settings.better);
	Join join;
	join_read(&join, &settings, paths);
	if (settings.stats)
		write_statistics(&join);
	else
		write_comparisons(&join);
	join_release(&join);
	return tool_finish(EXIT_SUCCESS);
}
