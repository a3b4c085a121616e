#include "chart/pairs.h"

#include <float.h>
#include <math.h>

#include "comparison/comparison.h"
#include "report/figure.h"

static Str text_of(const Record *record, const char *name, Buf *scratch)
{
	return field_text(record_get(record, name), scratch);
}

static float percent_of(const Record *record, const char *name)
{
	double percent = record_number_or_nan(record, name);
	return (float)(fabs(percent) > FLT_MAX ? copysign(FLT_MAX, percent) : percent);
}

static bool status_voids(const Record *record, const char *name)
{
	return status_voids_values(status_parse(field_bare(record_get(record, name))));
}

static void add_reason(Buf *out, const Record *record, const Pair *pair, Buf *scratch)
{
	Match match = match_in(record_get(record, "match"));
	if (text_of(record, "candidate_reason", scratch).n)
		buf_add(out, text_of(record, "candidate_reason", scratch));
	else if (match == MATCH_BASELINE_ONLY)
		buf_puts(out, "not in the candidate");
	else if (match == MATCH_CANDIDATE_ONLY)
		buf_puts(out, "not in the baseline");
	else if (status_voids(record, "candidate_status"))
		buf_printf(out, "the candidate's status is %s",
		           field_keep(record_get(record, "candidate_status")));
	else if (isnan(pair->candidate))
		buf_puts(out, "the candidate has no value");
	else if (isnan(pair->baseline))
		buf_puts(out, "the baseline has no value");
	else if (pair->baseline <= 0 || pair->candidate <= 0)
		buf_puts(out, "a value is not above 0");
	else
		buf_puts(out, "the record gives no ratio");
}

static uint32_t note_reason(Pairs *pairs, Str reason)
{
	size_t number = map_intern(&pairs->reasons, reason);
	if (number == pairs->reason_counts.n)
		PUSH(pairs->reason_counts, 0);
	return (uint32_t)number;
}

/* A step of a history is told from others of its series by where it is. */
static Str name_suffix(const Record *record, Buf *out, Buf *scratch)
{
	out->n = 0;
	if (record_get(record, "geomean"))
		buf_printf(out, "geomean of %.*s ", STR_ARG(field_bare(record_get(record, "n"))));
	buf_add(out, text_of(record, "metric", scratch));
	if (!field_is_null(record_get(record, "index"))) {
		Str place = commit_abbreviated(text_of(record, "commit", scratch));
		if (!place.n)
			place = text_of(record, "date", scratch);
		if (place.n)
			buf_printf(out, " at %.*s", STR_ARG(place));
	}
	return buf_str(out);
}

void pairs_add_values(Pairs *pairs, const Record *record)
{
	Buf *scratch = pairs->scratch, *text = &pairs->scratch[2];
	Pair pair = {.baseline = record_number_or_nan(record, "baseline"),
	             .candidate = record_number_or_nan(record, "candidate"),
	             .ratio = record_number_or_nan(record, "ratio"),
	             .change_pct = record_number_or_nan(record, "change_pct"),
	             .low_pct = percent_of(record, "ci_low_pct"),
	             .high_pct = percent_of(record, "ci_high_pct"),
	             .limit_pct = percent_of(record, "limit_pct"),
	             .metric =
	                 (uint32_t)map_intern(&pairs->metrics, text_of(record, "metric", scratch)),
	             .is_relative = record_get(record, "geomean") != NULL,
	             .arm = (uint32_t)map_intern(&pairs->arms, text_of(record, "arm", scratch)),
	             .reason = NO_REASON,
	             .better = better_parse(field_bare(record_get(record, "better")))};
	if (!record_get(record, "ratio"))
		pair.ratio = ratio_of(pair.baseline, pair.candidate);
	if (!record_get(record, "change_pct"))
		pair.change_pct = change_pct_of(pair.baseline, pair.candidate);
	if (!pair.better)
		pair.better = metric_better(pairs->metrics.keys.at[pair.metric]);
	if (!pairs->rows.n)
		pairs->values = NO_EXTENT;
	if (pair_has_ratio(&pair)) {
		pairs->with_ratio++;
		extent_add(&pairs->values, pair.baseline);
		extent_add(&pairs->values, pair.candidate);
	} else {
		text->n = 0;
		add_reason(text, record, &pair, scratch);
		pair.reason = note_reason(pairs, buf_str(text));
		pairs->reason_counts.at[pair.reason]++;
	}
	if (!isnan(pair.low_pct) && !isnan(pair.high_pct))
		pairs->with_interval++;
	PUSH(pairs->rows, pair);
}

void pairs_add(Pairs *pairs, const Record *record)
{
	pairs_add_values(pairs, record);
	row_names_add(&pairs->names, record, NULL,
	              name_suffix(record, &pairs->scratch[2], pairs->scratch));
	map_intern(&pairs->baseline_arms, text_of(record, "baseline_arm", pairs->scratch));
	Pair *pair = &LAST(pairs->rows);
	Judgement judgement;
	pair->judged = judgement_read(&judgement, record, pairs->scratch);
	if (!pair->judged)
		return;
	pairs->judged++;
	pair->verdict = judgement.verdict;
	pair->excused = judgement.excused;
	if ((isnan(pair->change_pct) || judgement_fails(&judgement)) && judgement.reason.n)
		pair->reason = note_reason(pairs, judgement.reason);
}

Ranked *pairs_by_ratio(const Pairs *pairs)
{
	double *ratios = xcalloc(pairs->rows.n, sizeof *ratios);
	for (size_t i = 0; i < pairs->rows.n; i++)
		ratios[i] = pair_has_ratio(&pairs->rows.at[i]) ? pairs->rows.at[i].ratio : INFINITY;
	Ranked *order = sorted_with_places(ratios, pairs->rows.n);
	free(ratios);
	return order;
}

ShortNames pairs_short_names(const Pairs *pairs)
{
	Ranked *rows = pairs_by_ratio(pairs);
	ShortNames names = short_names_for(&pairs->names, rows, pairs->with_ratio);
	free(rows);
	return names;
}

Ranked *pairs_reasons_by_count(const Pairs *pairs)
{
	double *counts = xcalloc(pairs->reason_counts.n, sizeof *counts);
	for (size_t i = 0; i < pairs->reason_counts.n; i++)
		counts[i] = -(double)pairs->reason_counts.at[i];
	Ranked *order = sorted_with_places(counts, pairs->reason_counts.n);
	free(counts);
	return order;
}

const char *pairs_coverage(const Pairs *pairs)
{
	size_t n = pairs->rows.n;
	if (pairs->with_ratio == n)
		return keepf("%s row%s", count_text(n), plural(n));
	return keepf("%s of %s row%s shown", count_text(pairs->with_ratio), count_text(n), plural(n));
}

void pairs_release(Pairs *pairs)
{
	free(pairs->rows.at);
	row_names_release(&pairs->names);
	map_release(&pairs->metrics);
	map_release(&pairs->arms);
	map_release(&pairs->baseline_arms);
	map_release(&pairs->reasons);
	free(pairs->reason_counts.at);
	for (size_t i = 0; i < COUNT(pairs->scratch); i++)
		buf_release(&pairs->scratch[i]);
}
