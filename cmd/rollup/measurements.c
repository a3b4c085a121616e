/* Writes each group of measurements as one, or describes it. */
#include <math.h>

#include "base/arithmetic.h"
#include "comparison/comparison.h"
#include "groups.h"
#include "ndjson/write.h"
#include "records/builder.h"
#include "stats/sort.h"

typedef struct {
	Groups *groups;
	const RollupOptions *options;
	Builder builder;
	Buf directions;
	size_t set_aside; /* parts that stood beside their whole */

	/* Of the group at hand. A tier with no record has a subject that is all zero. */
	const Group *group;
	const Subject *tiers[TIERS];
	Cautions cautions;
} GroupWriter;

static void set_outcome(GroupWriter *writer)
{
	const Subject *wholes = writer->tiers[WHOLES], *parts = writer->tiers[PARTS];
	Str both = status_of_both(json_bare(wholes->status), json_bare(parts->status));
	Str reason = str_eq(both, json_bare(wholes->status)) ? wholes->reason : parts->reason;
	if (both.n && !record_get(&writer->builder.record, "status"))
		builder_set_json(&writer->builder, STR("status"), str(keepf("\"%.*s\"", STR_ARG(both))));
	if (reason.n && !status_reports_success(both))
		builder_set_json(&writer->builder, STR("reason"), reason);
}

/* The group's own fields take their names first. */
static void finish_record(GroupWriter *writer)
{
	Builder *builder = &writer->builder;
	set_outcome(writer);
	if (writer->directions.n)
		builder_set_json(builder, STR("directions"),
		                 str(keepf("{%s}", buf_str(&writer->directions).p)));
	writer->directions.n = 0;
	for (size_t i = 0; i < writer->groups->shared_fields.n; i++)
		if (writer->group->shared[i].n)
			builder_set_json(builder, str(writer->groups->shared_fields.at[i].name),
			                 writer->group->shared[i]);
	Buf *out = record_begin();
	put_members(out, record_members(builder_finish(builder)));
	put_cautions(out, &writer->cautions);
	record_end();
	builder_clear(builder);
}

static void start_record(GroupWriter *writer, const Record *identity)
{
	Words own = writer->options->reduction == OP_DESCRIBE
	                ? WORDS("metric", "n", "excluded", "mean", "sd", "min", "median", "p99", "max")
	                : WORDS("n", "n_parts");
	for (size_t i = 0; i < identity->fields.n; i++) {
		const Field *field = &identity->fields.at[i];
		builder_set_json(&writer->builder,
		                 is_one_of(field->name, own) ? str(displaced_name(field->name))
		                                             : field->name,
		                 field->json);
	}
}

static double reduce(Doubles sorted, Reduction reduction)
{
	static const double quantiles[] = {[OP_MEDIAN] = 0.5, [OP_MIN] = 0, [OP_MAX] = 1};
	if (reduction == OP_MEAN)
		return mean_of(sorted.at, sorted.n);
	if (reduction != OP_SUM)
		return quantile_of_sorted(sorted.at, sorted.n, quantiles[reduction]);
	long double sum = 0;
	for (size_t i = 0; i < sorted.n; i++)
		sum += sorted.at[i];
	return (double)sum;
}

/* A total that lacks a failed part, or holds an impossible value, would pass for an improvement. */
static double value_of(GroupWriter *writer, const Subject *subject, Doubles sorted, Str name)
{
	if (!sorted.n || subject->failed)
		return NAN;
	if (is_measurement(metric_range(name), sorted.at[0], NAN))
		return reduce(sorted, (Reduction)writer->options->reduction);
	cautions_add(&writer->cautions, keepf("%s is null, since a part of it is negative", name.p));
	return NAN;
}

/* The records that add nothing to the metric: null, skipped, or a time of 0. Where most lack the
 * field altogether, it is just not theirs to have. */
static size_t count_gaps(const Subject *subject, const Series *series, Str name)
{
	const Doubles *values = &series->values;
	size_t gaps = subject_records(subject) - values->n;
	if (gaps > values->n + 2 * series->nulls)
		gaps = series->nulls;
	MetricRange range = metric_range(name);
	for (size_t i = 0; i < values->n && !is_measurement(range, values->at[i], 1); i++)
		gaps++;
	return gaps;
}

static void describe(GroupWriter *writer, const Subject *subject, Doubles sorted, Str name)
{
	Builder *builder = &writer->builder;
	start_record(writer, subject->identity);
	builder_set_text(builder, STR("metric"), name);
	builder_set_number(builder, STR("n"), (double)sorted.n);
	builder_set_number(builder, STR("excluded"), (double)(subject_records(subject) - sorted.n));
	builder_set_number(builder, STR("mean"), mean_of(sorted.at, sorted.n));
	builder_set_number(builder, STR("sd"), sd_of(sorted.at, sorted.n));
	builder_set_number(builder, STR("min"), quantile_of_sorted(sorted.at, sorted.n, 0));
	builder_set_number(builder, STR("median"), quantile_of_sorted(sorted.at, sorted.n, 0.5));
	builder_set_number(builder, STR("p99"), quantile_of_sorted(sorted.at, sorted.n, 0.99));
	builder_set_number(builder, STR("max"), quantile_of_sorted(sorted.at, sorted.n, 1));
	finish_record(writer);
}

/* Returns how many of the subject's records add nothing to it. */
static size_t set_reduced(GroupWriter *writer, const Subject *subject, const Series *series)
{
	const Gathering *all = &writer->groups->all;
	Str name = series_name(all, series);
	if (writer->options->reduction == OP_SUM && subject == writer->tiers[PARTS] &&
	    !adds_up_over_parts(name)) {
		if (writer->options->metrics.n)
			die("%s does not add up over layers or ops; choose another --op", name.p);
		cautions_add(&writer->cautions,
		             keepf("%s is left out, since it does not add up over parts", name.p));
		return 0;
	}
	builder_set_number(&writer->builder, name, value_of(writer, subject, series->values, name));
	if (series->nulls)
		cautions_add(&writer->cautions, keepf("null values of %s are left out", name.p));
	Better better = metric_declared_better(name) ? metric_declared_better(name) : series->stated;
	if (better) {
		put_name(&writer->directions, name);
		buf_printf(&writer->directions, "\"%s\"", better_word(better));
	}
	return all->metrics.is_known.at[series->metric] ? count_gaps(subject, series, name) : 0;
}

static void begin_group(GroupWriter *writer, const Group *group, const Cautions *common)
{
	static const Subject absent;
	writer->group = group;
	map_release(&writer->cautions);
	cautions_merge(&writer->cautions, common);
	for (Tier tier = WHOLES; tier < TIERS; tier++) {
		size_t number = group->subjects[tier];
		writer->tiers[tier] =
		    number == NOT_FOUND ? &absent : &writer->groups->all.subjects.at[number];
		cautions_merge(&writer->cautions, &writer->tiers[tier]->cautions);
	}
}

static void write_group(GroupWriter *writer)
{
	const Gathering *all = &writer->groups->all;
	Reduction reduction = (Reduction)writer->options->reduction;
	/* A whole holds its parts already, and whatever lies between them. */
	Tier leading = writer->tiers[WHOLES]->identity ? WHOLES : PARTS;
	const Subject *total = writer->tiers[leading];
	if (leading == WHOLES)
		writer->set_aside += subject_records(writer->tiers[PARTS]);
	bool describing =
	    reduction == OP_DESCRIBE && (total->series.n || writer->tiers[PARTS]->series.n);
	if (!describing)
		start_record(writer, total->identity);
	size_t gaps = 0;
	for (Tier tier = leading; tier < TIERS; tier++) {
		const Subject *subject = writer->tiers[tier];
		for (size_t i = 0; i < subject->series.n; i++) {
			const Series *series = &all->series.at[subject->series.at[i]];
			if (tier != leading && series_of(all, total, series->metric))
				continue;
			sort_doubles(series->values.at, series->values.n);
			if (describing)
				describe(writer, subject, series->values, series_name(all, series));
			else if (tier == leading)
				gaps = size_max(gaps, set_reduced(writer, subject, series));
			else if (total->failed)
				builder_set_number(&writer->builder, series_name(all, series), NAN);
			else
				set_reduced(writer, subject, series);
		}
	}
	if (describing)
		return;
	builder_set_number(&writer->builder, STR("n"), (double)subject_records(total));
	/* Repeats may come and go, but not in a sum. */
	size_t parts = reduction == OP_SUM ? subject_records(total) : writer->group->distinct[leading];
	builder_set_number(&writer->builder, STR("n_parts"), parts > gaps ? (double)(parts - gaps) : 0);
	finish_record(writer);
}

static void check_metrics(const Gathering *all, const Feed *feed, const RollupOptions *options)
{
	bool has_status = false;
	for (size_t i = 0; i < all->subjects.n; i++)
		has_status |= all->subjects.at[i].status.n > 0;
	for (size_t i = 0; all->series.n && i < options->metrics.n; i++)
		if (!all->metrics.taken_at.at[i])
			feed_require(feed, options->metrics.at[i]);
	if (!(all->series.n && metric_set_has_known(&all->metrics)) && !has_status)
		die("%s: no field is %s; the fields are: %s", feed_name(feed),
		    options->metrics.n ? "named by --metric" : "a known metric; name one with --metric",
		    feed_field_list(feed));
	metric_set_check_declared(&all->metrics, options->strict);
}

void roll_up_measurements(Feed *feed, const Record *record, KeySpec *spec,
                          const RollupOptions *options)
{
	/* Arms are never added to one another. */
	key_spec_add(spec, "arm");
	key_spec_add(spec, "level");
	Groups groups = groups_read(feed, record, spec, options);
	feed_require_records(feed);
	feed_require_all(feed, options->by);
	check_metrics(&groups.all, feed, options);
	Cautions common = {0};
	metric_set_report(&groups.all.metrics, options->strict,
	                  options->reduction == OP_DESCRIBE ? NULL : &common);
	GroupWriter writer = {.groups = &groups, .options = options};
	for (size_t i = 0; i < groups.groups.n; i++) {
		begin_group(&writer, &groups.groups.at[i], &common);
		write_group(&writer);
	}
	if (writer.set_aside)
		inform("%zu layers or ops stand beside their whole, so they are not added to it",
		       writer.set_aside);
	buf_release(&writer.directions);
	builder_release(&writer.builder);
	map_release(&writer.cautions);
	map_release(&common);
	groups_release(&groups);
}
