/* Comparisons of parts as a comparison of their sums. */
#include <math.h>

#include "comparison/combine.h"
#include "ndjson/write.h"
#include "rollup.h"

typedef struct {
	size_t n;
	long double values[SIDES];
} Sums;

typedef struct {
	const Record *identity;
	Combination combination;
	Sums parts, wholes;
	size_t missing;
} SumGroup;

static void add_comparison(SumGroup *group, const Record *record, const Comparison *c)
{
	if (!combine(&group->combination, c, fabs(c->baseline), false)) {
		if (!isnan(c->baseline))
			group->missing++;
		return;
	}
	Sums *sums = is_part(record) ? &group->parts : &group->wholes;
	sums->n++;
	sums->values[BASELINE] += c->baseline;
	sums->values[CANDIDATE] += c->candidate;
}

static void write_group(const SumGroup *group, Reduction reduction)
{
	/* A whole holds its parts already, and whatever lies between them. */
	const Sums *sums = group->wholes.n ? &group->wholes : &group->parts;
	long double divisor = reduction == OP_MEAN ? (long double)sums->n : 1;
	Buf *out = record_begin();
	for (size_t i = 0; i < group->identity->fields.n; i++) {
		const Field *field = &group->identity->fields.at[i];
		if (!is_combination_field(field->name) &&
		    !is_one_of(field->name, WORDS("n", "missing", "ci_low_pct", "ci_high_pct")))
			put_field(out, field);
	}
	put_count(out, "n", sums->n);
	put_count(out, "missing", group->missing);
	put_combination(
	    out, &group->combination, sums->n ? (double)(sums->values[BASELINE] / divisor) : NAN,
	    sums->n ? (double)(sums->values[CANDIDATE] / divisor) : NAN, (Interval){NAN, NAN});
	record_end();
}

void roll_up_comparisons(Feed *feed, const Record *record, KeySpec *spec,
                         const RollupOptions *options)
{
	if ((options->reduction != OP_SUM && options->reduction != OP_MEAN) || options->metrics.n)
		die_at(record->place, "these are comparisons, which take only --op sum or mean, and no "
		                      "--metric; roll the measurements up before they are compared");
	key_spec_add(spec, "metric");
	key_spec_add(spec, "arm");
	key_spec_add(spec, "level");
	Map keys = {0};
	VEC(SumGroup) groups = {0};
	ComparisonReader reader = {0};
	for (; record; record = feed_next(feed)) {
		if (record->shape != reader.shape && !is_comparison(record))
			die_at(record->place, "this is no comparison, but the records before it are");
		Comparison comparison;
		comparison_read(&reader, record, &comparison);
		if (comparison.is_relative)
			die_at(record->place, "this is a mean of ratios, which cannot be summed");
		if (options->reduction == OP_SUM && is_part(record) &&
		    !adds_up_over_parts(comparison.metric)) {
			put_members(record_begin(), record_members(record));
			record_end();
			continue;
		}
		size_t group = map_intern(&keys, key_of(spec, record));
		if (group >= groups.n)
			PUSH(groups, (SumGroup){.identity = key_keep_fields(spec)});
		add_comparison(&groups.at[group], record, &comparison);
	}
	feed_require_records(feed);
	feed_require_all(feed, options->by);
	for (size_t i = 0; i < groups.n; i++) {
		write_group(&groups.at[i], (Reduction)options->reduction);
		combination_release(&groups.at[i].combination);
	}
	free(groups.at);
	map_release(&keys);
	comparison_reader_release(&reader);
}
