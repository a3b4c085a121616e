#include "comparison/verdict.h"

#include <math.h>

#include "ndjson/write.h"

const VerdictMeaning verdict_meanings[VERDICT_COUNT] = {
    [VERDICT_REGRESSION] = {"regression", "regressions", "Regressions", true},
    [VERDICT_MISSING] = {"missing", "missing", "Missing", true},
    [VERDICT_INCONCLUSIVE] = {"inconclusive", "inconclusive", "Inconclusive", true},
    [VERDICT_IMPROVED] = {"improved", "improved", "Improvements", false},
    [VERDICT_NEW] = {"new", "new", "New", false},
    [VERDICT_PASS] = {"pass", "pass", "Passed", false},
};

const Words judgement_fields =
    WORDS("verdict", "reason", "excused", "excused_failure", "fails", "compared", "unchanged",
          "limit_pct", "limit_absolute", "max_value", "min_value", "hidden_pct",
          "allow_nothing_compared", "nothing_compared");

static void put_if_number(Buf *out, const char *name, double value)
{
	if (!isnan(value))
		put_number(out, name, value);
}

void put_judgement(Buf *out, const Judgement *judgement)
{
	put_string(out, "verdict", verdict_meanings[judgement->verdict].word);
	put_text(out, "reason", judgement->reason);
	if (judgement->excused)
		put_bool(out, "excused", true);
	if (judgement->excused_failure.n)
		put_text(out, "excused_failure", judgement->excused_failure);
	put_bool(out, "fails", judgement_fails(judgement));
	put_bool(out, "compared", judgement->compared);
	put_bool(out, "unchanged", judgement->unchanged);
	put_if_number(out, "limit_pct", judgement->limit_pct);
	put_if_number(out, "limit_absolute", judgement->limit_absolute);
	put_if_number(out, "max_value", judgement->max_value);
	put_if_number(out, "min_value", judgement->min_value);
	put_if_number(out, "hidden_pct", judgement->hidden_pct);
	if (judgement->allows_empty)
		put_bool(out, "allow_nothing_compared", true);
}

void put_end_of_empty_run(Buf *out)
{
	put_bool(out, "nothing_compared", true);
}

static Verdict verdict_of(const Record *record, const Field *field)
{
	for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
		if (str_is(field_bare(field), verdict_meanings[verdict].word))
			return verdict;
	die_at(record->place, "the verdict %.*s is not one of benchgate's",
	       STR_ARG(str_excerpt(field->json)));
}

/* Records that version 0.1.0 judged say neither "compared" nor "unchanged". */
static void infer_from_values(Judgement *judgement, const Record *record)
{
	judgement->compared = !isnan(record_number_or_nan(record, "baseline")) &&
	                      !isnan(record_number_or_nan(record, "candidate")) &&
	                      !(judgement->excused && judgement->verdict == VERDICT_PASS);
	judgement->unchanged = judgement->compared && judgement->verdict == VERDICT_PASS &&
	                       isnan(record_number_or_nan(record, "p")) &&
	                       isnan(record_number_or_nan(record, "ci_high_pct"));
}

bool judgement_read(Judgement *judgement, const Record *record, Buf *scratch)
{
	const Field *verdict = record_get(record, "verdict"),
	            *compared = record_get(record, "compared");
	if (field_is_null(verdict))
		return false;
	*judgement = (Judgement){
	    .verdict = verdict_of(record, verdict),
	    .excused = field_is_true(record_get(record, "excused")),
	    .compared = field_is_true(compared),
	    .unchanged = field_is_true(record_get(record, "unchanged")),
	    .allows_empty = field_is_true(record_get(record, "allow_nothing_compared")),
	    .ends_empty_run = field_is_true(record_get(record, "nothing_compared")),
	    .limit_pct = record_number_or_nan(record, "limit_pct"),
	    .limit_absolute = record_number_or_nan(record, "limit_absolute"),
	    .max_value = record_number_or_nan(record, "max_value"),
	    .min_value = record_number_or_nan(record, "min_value"),
	    .hidden_pct = record_number_or_nan(record, "hidden_pct"),
	    .reason = field_text(record_get(record, "reason"), &scratch[0]),
	    .excused_failure = field_text(record_get(record, "excused_failure"), &scratch[1]),
	};
	if (!compared)
		infer_from_values(judgement, record);
	return true;
}

void tally_add(Tally *tally, const Judgement *judgement)
{
	if (judgement->excused)
		tally->excused++;
	else
		tally->verdicts[judgement->verdict]++;
	if (judgement->compared)
		tally->compared++;
	tally->allows_empty |= judgement->allows_empty;
	tally->has_empty_run |= judgement->ends_empty_run;
}

bool tally_passes(const Tally *tally)
{
	for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
		if (verdict_meanings[verdict].fails && tally->verdicts[verdict])
			return false;
	return !tally->has_empty_run && (tally->compared || tally->allows_empty);
}
