/* Judges comparisons, and says in its exit status whether they pass. */
#include "feed/feed.h"
#include "io/output.h"
#include "judge.h"
#include "records/metric.h"
#include "records/write.h"

static Policy policy = {.alpha = 0.05};
static struct {
	Strings limits, better;
	const char *rules;
	bool allow_empty;
} settings;

static const Option options[] = {
    {"max-regression", 0, "[METRIC=]PCT", OPT_LIST, &settings.limits,
     "the limit, for all or for one metric (default 5)"},
    {"rules", 0, "FILE", OPT_TEXT, &settings.rules, "limits by name, and tests to ignore, in YAML"},
    {"prove", 0, NULL, OPT_FLAG, &policy.prove,
     "pass only if the whole interval is within the limit"},
    {"alpha", 0, "A", OPT_FRACTION, &policy.alpha,
     "the significance level (default 0.05, or holm's)"},
    BETTER_OPTION(settings.better),
    {"allow-failed", 0, NULL, OPT_FLAG, &policy.allow_failed, "excuse a failure or a lost PASS"},
    {"allow-missing-tests", 0, NULL, OPT_FLAG, &policy.allow_missing_tests,
     "excuse a test that the candidate lacks"},
    {"allow-missing-metrics", 0, NULL, OPT_FLAG, &policy.allow_missing_metrics,
     "excuse a value that a candidate's test lacks"},
    {"allow-inconclusive", 0, NULL, OPT_FLAG, &policy.allow_inconclusive,
     "excuse what the samples cannot decide"},
    {"allow-nothing-compared", 0, NULL, OPT_FLAG, &settings.allow_empty,
     "pass even if no record has both values"},
    {0},
};

static const Tool tool = {"benchgate",
                          "[--max-regression [METRIC=]PCT]... [--rules FILE] [--prove] [FILE...]",
                          "Add a verdict and a reason to each comparison, and exit 1 if any fails.",
                          "joincorr old.ndjson new.ndjson | benchgate --max-regression cycles=3",
                          options,
                          true};

static const char *const verdict_names[VERDICT_COUNT] = {"pass",    "improved", "regression",
                                                         "missing", "new",      "inconclusive"};

typedef struct {
	size_t verdicts[VERDICT_COUNT], excused, compared;
	Map metrics;
} Tally;

static void gate_record(const Record *record, Rules *rules, Judgement *judgement, Tally *tally)
{
	if (!record_get(record, "baseline") && !record_get(record, "candidate"))
		die_at(record->place, "this is no comparison: it has no \"baseline\" or \"candidate\"; "
		                      "pass it through joincorr or abtest first");
	Buf scratch = {0};
	const Field *name = record_get(record, "metric");
	Str metric = field_is_null(name) ? STR("value") : field_text(name, &scratch);
	map_intern(&tally->metrics, metric);
	judge(judgement, record, metric, rule_for(rules, record, metric), &policy);
	buf_release(&scratch);
	tally->compared += judgement->compared;
	if (judgement->excused)
		tally->excused++;
	else
		tally->verdicts[judgement->verdict]++;

	Buf *out = record_begin();
	put_fields_except(out, record, WORDS("verdict", "reason", "excused"));
	put_string(out, "verdict", verdict_names[judgement->verdict]);
	put_text(out, "reason", buf_str(&judgement->reason));
	if (judgement->excused)
		put_bool(out, "excused", true);
	record_end();
}

static bool summarise(const Tally *tally)
{
	static const Verdict order[] = {REGRESSION, MISSING, INCONCLUSIVE, IMPROVED, NEW, PASS};
	bool passed = !tally->verdicts[REGRESSION] && !tally->verdicts[MISSING] &&
	              !tally->verdicts[INCONCLUSIVE] && (tally->compared || settings.allow_empty);
	Buf counts = {0};
	buf_puts(&counts, tally->compared ? "" : "nothing was compared");
	for (size_t i = 0; i < COUNT(order); i++) {
		size_t count = tally->verdicts[order[i]];
		if (count)
			buf_printf(&counts, "%s%zu %s%s", counts.n ? ", " : "", count, verdict_names[order[i]],
			           order[i] == REGRESSION ? plural(count) : "");
	}
	if (tally->excused)
		buf_printf(&counts, "%s%zu excused", counts.n ? ", " : "", tally->excused);
	inform("%s: %s", passed ? "PASS" : "FAIL", buf_keep(&counts));
	return passed;
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	policy.own_alpha = option_given("alpha");
	metric_declare(settings.better);
	Rules rules = rules_load(settings.limits, settings.rules);
	Judgement judgement = {0};
	Tally tally = {0};
	Feed feed;
	feed_open(&feed, files, false);
	for (const Record *record; (record = feed_next(&feed));)
		gate_record(record, &rules, &judgement, &tally);
	feed_require_records(&feed);
	rules_check_used(&rules, map_list(&tally.metrics));
	output_flush(); /* the summary comes after the records, and only if they could be written */
	bool passed = summarise(&tally);
	feed_close(&feed);
	map_release(&tally.metrics);
	buf_release(&judgement.reason);
	rules_release(&rules);
	return tool_finish(passed ? EXIT_SUCCESS : EXIT_NO);
}
