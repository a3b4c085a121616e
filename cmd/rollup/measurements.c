/* Writes each group of measurements as one, or describes it. */
#include <math.h>

#include "base/arithmetic.h"
#include "groups.h"
#include "records/builder.h"
#include "records/comparison.h"
#include "records/write.h"
#include "stats/sort.h"

typedef struct {
	const Gathered *all;
	Reduction reduction;
	Builder builder;
	Buf directions;
	size_t set_aside;     /* parts that stood beside their whole */
	size_t nulls, voided; /* values that were null, and results that are */
} GroupWriter;

static void set_escaped(Builder *builder, const char *name, Str escaped)
{
	if (escaped.n)
		builder_set_json(builder, str(name), str(keepf("\"%.*s\"", STR_ARG(escaped))));
}

/* The group's own fields take their names first. */
static void finish_record(GroupWriter *writer, const GatheredGroup *group)
{
	Builder *builder = &writer->builder;
	if (!record_get(&builder->record, "status"))
		set_escaped(builder, "status", group->status);
	if (!status_reports_success(group->status))
		set_escaped(builder, "reason", group->reason);
	if (writer->directions.n)
		builder_set_json(builder, STR("directions"),
		                 str(keepf("{%s}", buf_str(&writer->directions).p)));
	writer->directions.n = 0;
	for (size_t i = 0; context_fields()[i]; i++)
		if (group->context[i].n)
			builder_set_json(builder, str(context_fields()[i]), group->context[i]);
	builder_write(builder);
}

static void start_record(GroupWriter *writer, const GatheredGroup *group)
{
	Words own = writer->reduction == OP_DESCRIBE
	                ? WORDS("metric", "n", "excluded", "mean", "sd", "min", "median", "p99", "max")
	                : WORDS("n", "n_parts");
	for (size_t i = 0; i < group->identity->fields.n; i++) {
		const Field *field = &group->identity->fields.at[i];
		builder_set_json(&writer->builder,
		                 is_one_of(field->name, own) ? str(displaced_name(field->name))
		                                             : field->name,
		                 field->json);
	}
}

static double reduce(const Doubles *sorted, Reduction reduction)
{
	long double sum = 0;
	for (size_t i = 0; i < sorted->n; i++)
		sum += sorted->at[i];
	switch (reduction) {
	case OP_SUM:
		return (double)sum;
	case OP_MEAN:
		return mean_of(sorted->at, sorted->n);
	case OP_MIN:
		return sorted->at[0];
	case OP_MAX:
		return LAST(*sorted);
	default:
		return quantile_of_sorted(sorted->at, sorted->n, 0.5);
	}
}

/* A total that lacks a failed part, or holds an impossible value, would pass for an improvement. */
static double value_of(GroupWriter *writer, const GatheredGroup *group,
                       const GatheredMetric *metric, Tier tier, Str name)
{
	const Doubles *values = &metric->values[tier];
	if (!values->n)
		return NAN;
	if (group->failed[tier] || !is_measurement(metric_range(name), values->at[0], NAN)) {
		writer->voided++;
		return NAN;
	}
	return reduce(values, writer->reduction);
}

/* The records that add nothing to the metric: null, skipped, or a time of 0. Where most lack the
 * field altogether, it is just not theirs to have. */
static size_t count_gaps(const GatheredGroup *group, const GatheredMetric *metric, Tier tier,
                         Str name)
{
	const Doubles *values = &metric->values[tier];
	size_t gaps = group->records[tier] - values->n;
	if (gaps > values->n + 2 * metric->nulls[tier])
		gaps = metric->nulls[tier];
	MetricRange range = metric_range(name);
	for (size_t i = 0; i < values->n && !is_measurement(range, values->at[i], 1); i++)
		gaps++;
	return gaps;
}

static void describe(GroupWriter *writer, const GatheredGroup *group, const Doubles *sorted,
                     Tier tier, Str name)
{
	Builder *builder = &writer->builder;
	start_record(writer, group);
	builder_set_text(builder, STR("metric"), name);
	builder_set_number(builder, STR("n"), (double)sorted->n);
	builder_set_number(builder, STR("excluded"), (double)(group->records[tier] - sorted->n));
	builder_set_number(builder, STR("mean"), mean_of(sorted->at, sorted->n));
	builder_set_number(builder, STR("sd"), sd_of(sorted->at, sorted->n));
	builder_set_number(builder, STR("min"), quantile_of_sorted(sorted->at, sorted->n, 0));
	builder_set_number(builder, STR("median"), quantile_of_sorted(sorted->at, sorted->n, 0.5));
	builder_set_number(builder, STR("p99"), quantile_of_sorted(sorted->at, sorted->n, 0.99));
	builder_set_number(builder, STR("max"), quantile_of_sorted(sorted->at, sorted->n, 1));
	finish_record(writer, group);
}

static void put_direction(GroupWriter *writer, Str name, Better stated)
{
	Better better = metric_declared_better(name) ? metric_declared_better(name) : stated;
	if (!better)
		return;
	put_name(&writer->directions, name);
	buf_printf(&writer->directions, "\"%s\"", better_word(better));
}

static void write_group(GroupWriter *writer, const GatheredGroup *group)
{
	/* A whole holds its parts already, and whatever lies between them. */
	Tier tier = group->records[WHOLES] ? WHOLES : PARTS;
	if (tier == WHOLES)
		writer->set_aside += group->records[PARTS];
	bool describing = writer->reduction == OP_DESCRIBE && group->metrics.n;
	if (!describing)
		start_record(writer, group);
	size_t gaps = 0;
	for (size_t i = 0; i < group->metrics.n; i++) {
		const GatheredMetric *metric = &writer->all->metrics.at[group->metrics.at[i]];
		Str name = str(writer->all->found.names.at[metric->metric]);
		bool only_in_parts =
		    !metric->values[tier].n && !metric->nulls[tier] && !group->failed[tier];
		Tier from = only_in_parts ? PARTS : tier;
		sort_doubles(metric->values[from].at, metric->values[from].n);
		if (describing) {
			describe(writer, group, &metric->values[from], from, name);
		} else {
			builder_set_number(&writer->builder, name, value_of(writer, group, metric, from, name));
			put_direction(writer, name, metric->stated);
			size_t own_gaps = count_gaps(group, metric, tier, name);
			gaps = size_max(own_gaps, gaps);
			writer->nulls += metric->nulls[from];
		}
	}
	if (describing)
		return;
	builder_set_number(&writer->builder, STR("n"), (double)group->records[tier]);
	/* Repeats may come and go, but not in a sum. */
	size_t parts = writer->reduction == OP_SUM ? group->records[tier] : group->distinct[tier];
	builder_set_number(&writer->builder, STR("n_parts"), parts > gaps ? (double)(parts - gaps) : 0);
	finish_record(writer, group);
}

static void check_metrics(const Gathered *all, const Feed *feed, const RollupOptions *options)
{
	Map names = {0}, left_out = {0};
	for (size_t i = 0; i < all->metrics.n; i++)
		map_intern(&names, str(all->found.names.at[all->metrics.at[i].metric]));
	for (size_t i = 0; names.keys.n && i < options->metrics.n; i++)
		if (map_find(&names, str(all->found.names.at[i])) == NOT_FOUND)
			feed_require(feed, options->metrics.at[i]);
	if (!names.keys.n && !all->has_status)
		die("%s: no field is %s; the fields are: %s", feed_name(feed),
		    options->metrics.n ? "named by --metric" : "a known metric; name one with --metric",
		    feed_field_list(feed));
	if (check_declared_metrics(&names) && options->strict)
		die("--strict: a --better matched nothing");
	for (size_t i = 0; i < all->found.left_out.keys.n; i++)
		if (!is_listed(options->by, all->found.left_out.keys.at[i].p))
			map_intern(&left_out, all->found.left_out.keys.at[i]);
	report_left_out("not rolled up", &left_out,
	                "to have one, pass --metric NAME, or --better NAME=lower|higher|equal",
	                options->strict);
	map_release(&names);
	map_release(&left_out);
}

void roll_up_measurements(Feed *feed, const Record *record, KeySpec *spec,
                          const RollupOptions *options)
{
	/* Arms are never added to one another. */
	key_spec_add(spec, "arm");
	key_spec_add(spec, "level");
	Gathered all = gather(feed, record, spec, options);
	feed_require_records(feed);
	feed_require_all(feed, options->by);
	check_metrics(&all, feed, options);
	GroupWriter writer = {.all = &all, .reduction = (Reduction)options->reduction};
	for (size_t i = 0; i < all.groups.n; i++)
		write_group(&writer, &all.groups.at[i]);
	if (writer.set_aside)
		inform("%zu layers or ops stand beside their whole, so they are not added to it",
		       writer.set_aside);
	if (writer.nulls)
		warn("left out %zu null value%s", writer.nulls, plural(writer.nulls));
	if (writer.voided)
		warn("%zu value%s null, since a record of the group failed or has a negative one",
		     writer.voided, writer.voided == 1 ? " is" : "s are");
	buf_release(&writer.directions);
	gathered_release(&all);
}
