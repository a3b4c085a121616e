/* Judges comparisons, and says in its exit status whether they pass. */
#include "feed/feed.h"
#include "io/output.h"
#include "judge.h"
#include "records/directions.h"
#include "records/write.h"

static Policy policy = {.alpha = 0.05};
static struct {
	Strings limits, better, rules;
	bool allow_empty, strict;
} settings;

static const Option options[] = {
    {"max-regression", 0, "[METRIC=]PCT", OPT_LIST, &settings.limits,
     "the limit, for all or for one metric (default 5)"},
    {"rules", 0, "FILE", OPT_LIST, &settings.rules, "limits by name, and tests to ignore, in YAML"},
    {"prove", 0, NULL, OPT_FLAG, &policy.prove,
     "pass only if the whole interval is within the limit"},
    {"alpha", 0, "A", OPT_FRACTION, &policy.alpha,
     "the significance level (default 0.05, or holm's)"},
    BETTER_OPTION(settings.better),
    {"strict", 0, NULL, OPT_FLAG, &settings.strict,
     "exit 2 if a rule or a --better matches nothing"},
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

typedef struct {
	Rules rules;
	ComparisonReader comparisons;
	Hearing hearing;
	Replaced replaced;
	Tally tally;
	Map metrics;
	Buf held; /* the fields of the last record, for as long as nothing has been compared */
} Gatekeeper;

/* No one record shows that a run compared nothing, so the last one is made to say it. A report of
 * several runs in one stream can then fail as this one did. */
static void write_held(Gatekeeper *gate, bool is_last)
{
	if (!gate->held.n)
		return;
	Buf *out = record_begin();
	put_members(out, buf_str(&gate->held));
	if (is_last)
		put_end_of_empty_run(out);
	record_end();
	gate->held.n = 0;
}

static void gate_record(Gatekeeper *gate, const Record *record)
{
	Hearing *hearing = &gate->hearing;
	if (record->shape != gate->comparisons.shape && !is_comparison(record))
		die_at(record->place, "this is no comparison: it has no \"baseline\" or \"candidate\"; "
		                      "pass it through joincorr or abtest first");
	hearing->record = record;
	comparison_read(&gate->comparisons, record, &hearing->comparison);
	map_intern(&gate->metrics, hearing->comparison.metric);
	hearing->rule = rule_for(&gate->rules, record, &hearing->comparison);
	judge(hearing);
	hearing->judgement.allows_empty = settings.allow_empty;
	tally_add(&gate->tally, &hearing->judgement);

	write_held(gate, false);
	bool holds_back = !gate->tally.compared && !settings.allow_empty;
	Buf *out = holds_back ? &gate->held : record_begin();
	pass_on_fields(out, record, &gate->replaced);
	put_judgement(out, &hearing->judgement);
	if (!holds_back)
		record_end();
}

static void summarise(const Tally *tally)
{
	Buf counts = {0};
	buf_puts(&counts, tally->compared ? "" : "nothing was compared");
	for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
		const VerdictMeaning *meaning = &verdict_meanings[verdict];
		size_t count = tally->verdicts[verdict];
		if (count)
			buf_printf(&counts, "%s%zu %s", counts.n ? ", " : "", count,
			           count == 1 ? meaning->word : meaning->plural);
	}
	if (tally->excused)
		buf_printf(&counts, "%s%zu excused", counts.n ? ", " : "", tally->excused);
	inform("%s: %s", tally_passes(tally) ? "PASS" : "FAIL", buf_keep(&counts));
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	policy.own_alpha = option_given("alpha");
	metric_declare(settings.better);
	Gatekeeper gate = {.rules = rules_load(settings.limits, settings.rules),
	                   .hearing.policy = &policy,
	                   .replaced.names = judgement_fields};
	Feed feed;
	feed_open(&feed, files, false);
	for (const Record *record; (record = feed_next(&feed));)
		gate_record(&gate, record);
	feed_require_records(&feed);
	write_held(&gate, true);
	size_t unused = rules_check_used(&gate.rules, map_list(&gate.metrics)) +
	                check_declared_metrics(&gate.metrics);
	if (unused && settings.strict)
		die("--strict: %zu rule%s or --better matched nothing", unused, plural(unused));
	output_flush(); /* the summary comes after the records, and only if they could be written */
	summarise(&gate.tally);
	feed_close(&feed);
	map_release(&gate.metrics);
	buf_release(&gate.held);
	buf_release(&gate.hearing.reason);
	buf_release(&gate.hearing.excused);
	comparison_reader_release(&gate.comparisons);
	rules_release(&gate.rules);
	return tool_finish(tally_passes(&gate.tally) ? EXIT_SUCCESS : EXIT_NO);
}
