/* Judges comparisons, and says in its exit status whether they pass. */
#include "budget.h"
#include "feed/feed.h"
#include "io/output.h"
#include "judge.h"
#include "ndjson/write.h"
#include "records/directions.h"
#include "records/outcome.h"
#include "records/role.h"

static Policy policy = {.alpha = 0.05};
static struct {
	RuleArguments rules;
	Strings better, ignored;
	bool allow_empty, allow_unused, strict;
} settings;

static const Option options[] = {
    {"max-regression", 0, "[METRIC=]PCT", OPT_LIST, &settings.rules.limits,
     "the limit, for all or for one metric (default 5)"},
    {"max-value", 0, "METRIC=V", OPT_LIST, &settings.rules.most,
     "a budget: the most that it may be"},
    {"min-value", 0, "METRIC=V", OPT_LIST, &settings.rules.least,
     "a budget: the least that it may be"},
    {"rules", 0, "FILE", OPT_LIST, &settings.rules.files,
     "limits by name, and tests to ignore, in YAML"},
    {"prove", 0, NULL, OPT_FLAG, &policy.prove,
     "pass only if the whole interval is within the limit"},
    {"alpha", 0, "A", OPT_FRACTION, &policy.alpha,
     "the significance level (default 0.05, or holm's)"},
    BETTER_OPTION(settings.better),
    IGNORE_OPTION(settings.ignored),
    {"strict", 0, NULL, OPT_FLAG, &settings.strict, "exit 2 if a --better matches nothing"},
    {"allow-failed", 0, NULL, OPT_FLAG, &policy.allow_failed, "excuse a failure or a lost PASS"},
    {"allow-missing-tests", 0, NULL, OPT_FLAG, &policy.allow_missing_tests,
     "excuse a test that the candidate lacks"},
    {"allow-missing-metrics", 0, NULL, OPT_FLAG, &policy.allow_missing_metrics,
     "excuse a value that a candidate's test lacks"},
    {"allow-inconclusive", 0, NULL, OPT_FLAG, &policy.allow_inconclusive,
     "excuse what the samples cannot decide"},
    {"allow-different-setup", 0, NULL, OPT_FLAG, &policy.allow_different_setup,
     "judge sides that were not measured alike"},
    {"allow-unused-rules", 0, NULL, OPT_FLAG, &settings.allow_unused,
     "pass over a rule that matches nothing"},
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
	Judging judging;
	Replaced replaced;
	Tally tally;
	Map metrics;
	Builder measured;
	Buf held; /* the fields of the last record, for as long as nothing has been compared */
} GateRun;

/* No one record shows that a run compared nothing, so the last one is made to say it. A report of
 * several runs in one stream can then fail as this one did. */
static void write_held(GateRun *gate, bool is_last)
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

static void read_comparison(GateRun *gate, const Record *record)
{
	Judging *judging = &gate->judging;
	judging->record = record;
	comparison_read(&gate->comparisons, record, &judging->comparison);
	map_intern(&gate->metrics, judging->comparison.metric);
	judging->rule = rule_for(&gate->rules, record, &judging->comparison);
}

static void write_judged(GateRun *gate)
{
	Judging *judging = &gate->judging;
	judge(judging);
	judging->judgement.allows_empty = settings.allow_empty;
	tally_add(&gate->tally, &judging->judgement);

	write_held(gate, false);
	bool holds_back = !gate->tally.compared && !settings.allow_empty;
	Buf *out = holds_back ? &gate->held : record_begin();
	pass_on_fields(out, judging->record, &gate->replaced);
	put_judgement(out, &judging->judgement);
	if (!holds_back)
		record_end();
}

/* A run that failed is judged even if no budget is for it. */
static void gate_measurement(GateRun *gate, const Record *record)
{
	Strings budgeted = gate->rules.budgeted;
	if (!budgeted.n)
		die_at(record->place,
		       "this is no comparison: it has no \"baseline\" or \"candidate\"; pass it through "
		       "joincorr or abtest first, or set a budget with --max-value or --min-value");
	bool must_write = status_is_lost(STR(""), record_status_word(record));
	for (size_t i = 0; i < budgeted.n; i++) {
		read_comparison(gate, as_comparison(&gate->measured, record, budgeted.at[i]));
		if (has_budget(gate->judging.rule.budget) || (must_write && i + 1 == budgeted.n)) {
			write_judged(gate);
			must_write = false;
		}
	}
}

static void gate_record(GateRun *gate, const Record *record)
{
	if (record->shape != gate->comparisons.shape && !is_comparison(record)) {
		gate_measurement(gate, record);
		return;
	}
	read_comparison(gate, record);
	write_judged(gate);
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
	ignore_fields(settings.ignored);
	GateRun gate = {.rules = rules_load(&settings.rules),
	                .judging.policy = &policy,
	                .replaced.names = judgement_fields};
	Feed feed;
	feed_open(&feed, files, false);
	for (const Record *record; (record = feed_next(&feed));)
		gate_record(&gate, record);
	feed_require_records(&feed);
	write_held(&gate, true);
	if (gate.judging.needs_control)
		die("the verdict depends on which arm is the control, and only the order of their names "
		    "says that; name it with abtest --baseline");
	if (!settings.allow_unused)
		rules_require_used(&gate.rules, map_list(&gate.metrics));
	check_declared_metrics(&gate.metrics, settings.strict);
	output_flush(); /* the summary comes after the records, and only if they could be written */
	summarise(&gate.tally);
	feed_close(&feed);
	map_release(&gate.metrics);
	buf_release(&gate.held);
	builder_release(&gate.measured);
	buf_release(&gate.judging.reason);
	buf_release(&gate.judging.excused);
	comparison_reader_release(&gate.comparisons);
	rules_release(&gate.rules);
	return tool_finish(tally_passes(&gate.tally) ? EXIT_SUCCESS : EXIT_NO);
}
