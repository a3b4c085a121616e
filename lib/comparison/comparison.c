#include "comparison/comparison.h"

#include <math.h>

#include "ndjson/write.h"
#include "records/directions.h"
#include "records/role.h"

static const char *const flaw_fields[FLAW_COUNT] = {
    [FLAW_FAILED_CANDIDATE] = "failed_candidate",
    [FLAW_FAILED_BASELINE] = "failed_baseline",
    [FLAW_INVALID_CANDIDATE] = "invalid_candidate",
    [FLAW_INVALID_BASELINE] = "invalid_baseline",
    [FLAW_MISSING_TESTS] = "missing_tests",
    [FLAW_MISSING_VALUES] = "missing_values",
    [FLAW_MOSTLY_UNMEASURED] = "mostly_unmeasured",
    [FLAW_EXCLUDED_RISES] = "excluded_rises",
    [FLAW_EXCLUDED_FALLS] = "excluded_falls",
    [FLAW_WITHOUT_INTERVAL] = "without_interval",
    [FLAW_UNDECIDED] = "undecided",
    [FLAW_DIFFERENT_SETUP] = "different_setups",
    [FLAW_ASSUMED_CONTROL] = "assumed_control",
};

static const Str matches[] = {[MATCH_BOTH] = STR_INIT("\"both\""),
                              [MATCH_BASELINE_ONLY] = STR_INIT("\"baseline_only\""),
                              [MATCH_CANDIDATE_ONLY] = STR_INIT("\"candidate_only\"")};

double ratio_of(double baseline, double candidate)
{
	double ratio = baseline == 0 && candidate == 0 ? 1 : candidate / baseline;
	return isfinite(ratio) ? ratio : NAN;
}

double change_pct_of(double baseline, double candidate)
{
	double change = baseline == 0 && candidate == 0 ? 0 : ((candidate - baseline) / baseline) * 100;
	return isfinite(change) ? change : NAN;
}

Match match_of(bool has_baseline, bool has_candidate)
{
	if (!has_candidate)
		return MATCH_BASELINE_ONLY;
	return has_baseline ? MATCH_BOTH : MATCH_CANDIDATE_ONLY;
}

bool is_measurement(MetricRange range, double value, double least_baseline)
{
	if (value < 0)
		return range == RANGE_ANY;
	return !(value == 0 && least_baseline > 0 && range == RANGE_POSITIVE);
}

static void add_value(Buf *out, Str json, double value)
{
	if (json.n)
		buf_add(out, json);
	else
		add_number(out, value);
}

static void add_better(Buf *out, Better better)
{
	if (!better) {
		buf_add(out, STR("null"));
		return;
	}
	buf_char(out, '"');
	buf_puts(out, better_word(better));
	buf_char(out, '"');
}

const char *put_comparison(Buf *out, const Comparison *c)
{
	double ratio = ratio_of(c->baseline, c->candidate);
	put_json(out, "metric", c->metric_json);
	buf_add(out, STR(",\"better\":"));
	add_better(out, c->better);
	buf_add(out, STR(",\"baseline\":"));
	add_value(out, c->baseline_json, c->baseline);
	buf_add(out, STR(",\"candidate\":"));
	add_value(out, c->candidate_json, c->candidate);
	buf_add(out, STR(",\"ratio\":"));
	add_number(out, ratio);
	buf_add(out, STR(",\"change_pct\":"));
	add_number(out, change_pct_of(c->baseline, c->candidate));
	buf_add(out, STR(",\"match\":"));
	buf_add(out, matches[c->match]);
	if (!isnan(ratio) || isnan(c->baseline) || isnan(c->candidate))
		return NULL;
	return c->baseline == 0 ? "the baseline is 0, so there is no ratio"
	                        : "the ratio is out of range";
}

void put_flaws(Buf *out, const Flaws *flaws)
{
	static const Flaws none;
	if (memcmp(flaws, &none, sizeof none) == 0) /* as nearly always */
		return;
	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
		if (flaws->count[flaw])
			put_count(out, flaw_fields[flaw], flaws->count[flaw]);
}

bool is_comparison_field(Str name)
{
	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
		if (str_eq_nocase(name, str(flaw_fields[flaw])))
			return true;
	return reserved_role(name) == ROLE_COMPARISON || str_eq_nocase(name, STR("cautions"));
}

bool is_comparison(const Record *record)
{
	return record_get(record, "baseline") || record_get(record, "candidate");
}

static void locate_fields(ComparisonReader *reader, const Record *record)
{
	*reader = (ComparisonReader){
	    .shape = record->shape,
	    .metric = record_get(record, "metric"),
	    .better = record_get(record, "better"),
	    .values = {record_get(record, "baseline"), record_get(record, "candidate")},
	    .match = record_get(record, "match"),
	    .status = {record_get(record, "baseline_status"), record_get(record, "candidate_status")},
	    .reason = record_get(record, "candidate_reason"),
	    .setup_differs = record_get(record, "setup_differs"),
	    .cautions = record_get(record, "cautions"),
	    .p = record_get(record, "p"),
	    .p_adj = record_get(record, "p_adj"),
	    .ci_low = record_get(record, "ci_low_pct"),
	    .ci_high = record_get(record, "ci_high_pct"),
	    .until = record_get(record, "until_pct"),
	    .missing = record_get(record, "missing"),
	    .within_noise = record_get(record, "within_noise"),
	    .suite_size = record_get(record, "suite_size"),
	    .with_suite = record_get(record, "with_suite"),
	    .settled = record_get(record, "settled"),
	    .creep = record_get(record, "creep_pct"),
	    .is_relative = record_get(record, "geomean") != NULL,
	    .metric_text = reader->metric_text,
	};
	reader->has_counts = reader->missing != NULL;
	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
		if ((reader->flaws[flaw] = record_get(record, flaw_fields[flaw])))
			reader->has_counts = true;
	reader->is_bare = !reader->has_counts && !reader->status[BASELINE] &&
	                  !reader->status[CANDIDATE] && !reader->ci_low && !reader->until &&
	                  !reader->setup_differs && !reader->cautions;
}

static void read_counts(const ComparisonReader *reader, const Record *record, Comparison *c)
{
	size_t explained = 0;
	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
		c->stated.count[flaw] = field_count(record, reader->flaws[flaw]);
		explained += c->stated.count[flaw];
	}
	c->is_aggregate = reader->missing != NULL;
	/* An aggregate of version 0.1.0 says how many are missing, but not why. */
	if (!explained)
		c->stated.count[FLAW_MISSING_TESTS] = field_count(record, reader->missing);
}

Match match_in(const Field *field)
{
	if (field && str_eq(field->json, matches[MATCH_BASELINE_ONLY]))
		return MATCH_BASELINE_ONLY;
	if (field && str_eq(field->json, matches[MATCH_CANDIDATE_ONLY]))
		return MATCH_CANDIDATE_ONLY;
	return MATCH_BOTH;
}

static void read_all_but_values(ComparisonReader *reader, const Record *record, Comparison *c)
{
	if (record->shape != reader->shape)
		locate_fields(reader, record);
	c->metric_json = field_json(reader->metric);
	c->metric = field_is_null(reader->metric) ? STR("value")
	                                          : field_text(reader->metric, &reader->metric_text);
	c->better = reader->better ? better_parse(field_bare(reader->better)) : BETTER_UNKNOWN;
	c->baseline_json = c->candidate_json = STR("");
	c->match = match_in(reader->match);
	c->status[BASELINE] = field_bare(reader->status[BASELINE]);
	c->status[CANDIDATE] = field_bare(reader->status[CANDIDATE]);
	c->reason = reader->reason;
	c->setup_differs = reader->setup_differs;
	c->cautions = reader->cautions;
	c->change_pct = (Interval){NAN, NAN};
	if (reader->ci_low && reader->ci_high)
		c->change_pct =
		    (Interval){field_number(record, reader->ci_low), field_number(record, reader->ci_high)};
	c->until_pct = reader->until ? field_number(record, reader->until) : NAN;
	c->has_p = reader_has_p(reader);
	c->is_relative = reader->is_relative;
	c->is_aggregate = false;
	c->stated = (Flaws){0};
	if (reader->has_counts)
		read_counts(reader, record, c);
}

/* A number beside "skipped" was not measured. */
static double value_of(const ComparisonReader *reader, const Record *record, const Comparison *c,
                       Side side)
{
	double value = field_number(record, reader->values[side]);
	return status_parse(c->status[side]) == STATUS_SKIPPED ? NAN : value;
}

static void read_values(const ComparisonReader *reader, const Record *record, Comparison *c)
{
	c->baseline = value_of(reader, record, c, BASELINE);
	c->candidate = value_of(reader, record, c, CANDIDATE);
	if (isnan(c->baseline) && (reader->values[BASELINE] || reader->values[CANDIDATE]))
		refuse_blank_record(record);
}

void comparison_read(ComparisonReader *reader, const Record *record, Comparison *comparison)
{
	read_all_but_values(reader, record, comparison);
	read_values(reader, record, comparison);
	comparison->within_noise = field_is_true(reader->within_noise);
	comparison->is_suite = reader->suite_size != NULL;
	comparison->with_suite = field_is_true(reader->with_suite);
	comparison->settled = field_number(record, reader->settled);
	comparison->creep_pct = field_number(record, reader->creep);
}

void comparison_skim(ComparisonReader *reader, const Record *record, double ratio,
                     Comparison *comparison)
{
	read_all_but_values(reader, record, comparison);
	if (ratio > 0 && has_unsigned_values(reader) &&
	    status_parse(comparison->status[CANDIDATE]) != STATUS_SKIPPED) {
		comparison->baseline = 1;
		comparison->candidate = ratio;
	} else {
		read_values(reader, record, comparison);
	}
}

void comparison_reader_release(ComparisonReader *reader)
{
	buf_release(&reader->metric_text);
}
