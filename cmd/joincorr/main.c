/* Sets measurements against a baseline, one to one. */
#include "join.h"
#include "records/metric.h"

static JoinOptions settings;

static const Option options[] = {
    {"on", 0, "F,...", OPT_COMMAS, &settings.on, "join on these fields (default: the identity)"},
    {"metric", 'm', "M|BASE=CAND", OPT_COMMAS, &settings.metrics,
     "compare this (default: every metric)"},
    IGNORE_OPTION(settings.ignored),
    {"keep", 0, "F,...", OPT_COMMAS, &settings.keep, "copy these fields into each comparison"},
    {"dup", 0, "error|first|last|min|mean|median|max|best", OPT_CHOICE, &settings.dup,
     "what to do with a repeated key (default error)"},
    {"stats", 0, NULL, OPT_FLAG, &settings.stats,
     "write how well the sides agree, for each arm and metric"},
    {"by", 0, "F,...", OPT_COMMAS, &settings.by, "with --stats: for each value of these too"},
    {"choose", 0, "F", OPT_TEXT, &settings.choose,
     "with --stats: whether both sides find the same F best"},
    {"explain", 0, NULL, OPT_FLAG, &settings.explain, "add each row's delta, and its share of all"},
    {"strict", 0, NULL, OPT_FLAG, &settings.strict, "exit 2 if nothing says what a number is"},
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
	if (settings.stats && settings.explain)
		usage_error("--explain and --stats exclude each other");
	if ((settings.by.n || settings.choose) && !settings.stats)
		usage_error("--%s needs --stats", settings.choose ? "choose" : "by");
	if (settings.choose && is_listed(settings.by, settings.choose))
		usage_error("--by and --choose name the same field");
	metric_declare(settings.better);
	ignore_fields(settings.ignored);
	Join join;
	join_plan(&join, &settings, paths);
	join_load(&join);
	join_check(&join);
	if (settings.stats)
		write_statistics(&join);
	else
		write_comparisons(&join);
	join_release(&join);
	return tool_finish(EXIT_SUCCESS);
}
