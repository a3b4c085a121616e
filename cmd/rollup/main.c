/* Reduces each group of records to one. */
#include "comparison/comparison.h"
#include "rollup.h"

static RollupOptions settings;

static const Option options[] = {
    {"by", 0, "F,...", OPT_COMMAS, &settings.by,
     "group by these (default: the identity, less layer and op)"},
    {"op", 0, "sum|mean|median|min|max|describe", OPT_CHOICE, &settings.reduction,
     "how to reduce each metric (default sum)"},
    {"metric", 'm', "M", OPT_COMMAS, &settings.metrics, "reduce this (default: every metric)"},
    BETTER_OPTION(settings.better),
    IGNORE_OPTION(settings.ignored),
    {"strict", 0, NULL, OPT_FLAG, &settings.strict, "exit 2 if nothing says what a number is"},
    PARTIAL_OPTION(settings.partial),
    {0},
};

static const Tool tool = {"rollup",
                          "[--by F,...] [--op OP] [FILE...]",
                          "Sum, average or describe the metrics of each group of records.",
                          "bench2json ops.csv | rollup --by op | json2md --sort -time_us",
                          options,
                          true};

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	metric_declare(settings.better);
	ignore_fields(settings.ignored);
	KeySpec spec = {0};
	key_spec_add_all(&spec, settings.by);
	if (!settings.by.n)
		key_spec_identity(&spec, part_fields());
	Feed feed;
	feed_open(&feed, files, settings.partial);
	const Record *first = feed_next(&feed);
	if (!first)
		feed_require_records(&feed);
	else if (is_comparison(first) && record_get(first, "metric"))
		roll_up_comparisons(&feed, first, &spec, &settings);
	else
		roll_up_measurements(&feed, first, &spec, &settings);
	key_spec_release(&spec);
	feed_close(&feed);
	return tool_finish(EXIT_SUCCESS);
}
