/* Sets samples of each arm against the control's. */
#include "pairs.h"

static AbOptions settings = {.arm_field = "arm"};

static const Option options[] = {
    {"metric", 'm', "M", OPT_COMMAS, &settings.metrics, "compare this (default: every metric)"},
    IGNORE_OPTION(settings.ignored),
    {"all-metrics", 0, NULL, OPT_FLAG, &settings.all_metrics,
     "compare user and system time too, beside their sum"},
    {"on", 0, "F,...", OPT_COMMAS, &settings.on,
     "tell tests apart by these (default: the identity)"},
    {"baseline", 'b', "ARM", OPT_TEXT, &settings.baseline,
     "the control (default: the one marked so, else the first)"},
    {"arm", 0, "F", OPT_TEXT, &settings.arm_field, "the field that tells arms apart (default arm)"},
    {"block", 0, "mean|median", OPT_CHOICE, &settings.block_value,
     "what stands for a round's samples (default mean)"},
    {"per-round", 0, NULL, OPT_FLAG, &settings.per_round,
     "write each round's change, for trendtest"},
    {"strict", 0, NULL, OPT_FLAG, &settings.strict, "exit 2 if nothing says what a number is"},
    BETTER_OPTION(settings.better),
    PARTIAL_OPTION(settings.partial),
    {0},
};

static const Tool tool = {"abtest",
                          "[OPTION...] [SAMPLES]\n[OPTION...] OLD NEW",
                          "Compare samples, and write each change with its interval and p-value.",
                          "devbench ./old ./new | abtest | holm | benchgate",
                          options,
                          true};

int main(int argc, char **argv)
{
	Operands files = operands_or_stdin(tool_start(&tool, argc, argv));
	if (files.n > 2)
		usage_error("expected one file with arms, or OLD and NEW; got %zu files", files.n);
	if (files.n == 2 && (settings.baseline || settings.per_round || option_given("arm")))
		usage_error("--baseline, --arm and --per-round need one file with arms, not two files");
	if (settings.all_metrics && settings.metrics.n)
		usage_error("--all-metrics and --metric exclude each other");
	metric_declare(settings.better);
	ignore_fields(settings.ignored);
	Samples samples;
	samples_read(&samples, &settings, files);
	if (settings.per_round)
		feed_require(&samples.feeds[0], "round");
	CellPairs pairs = files.n == SIDES ? pair_two_files(&samples) : pair_arms(&samples, &settings);
	check_pooling(pairs, &samples);
	write_pairs(pairs, &samples, &settings);
	bool measured = samples.good > 0;
	if (!measured)
		inform("no sample is good, so nothing was measured");
	free(pairs.at);
	samples_release(&samples);
	return tool_finish(measured ? EXIT_SUCCESS : EXIT_NO);
}
