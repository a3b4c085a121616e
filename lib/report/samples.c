#include "report/samples.h"

#include <math.h>

#include "base/arithmetic.h"
#include "comparison/comparison.h"
#include "series/labels.h"
#include "stats/sort.h"

static double cost_of(const Samples *samples, const Distribution *row, Better better)
{
	const Subject *runs = &samples->all.subjects.at[row->subject];
	/* One sample of 0 may be a coarse timer, but a whole time of 0 beats nothing. */
	if (!isfinite(row->mean) || row->impossible || runs->failed || runs->unclear ||
	    !is_measurement(metric_range(sample_metric(samples, row)), row->mean, INFINITY))
		return INFINITY;
	if (better == BETTER_HIGHER)
		return -row->mean;
	return better == BETTER_LOWER ? row->mean : 0;
}

static void add_rows(Samples *samples, size_t subject, size_t ranking, const Better *directions)
{
	const Gathering *all = &samples->all;
	const Subject *runs = &all->subjects.at[subject];
	for (size_t i = 0; i < runs->series.n; i++) {
		const Series *series = &all->series.at[runs->series.at[i]];
		Doubles values = series->values;
		Distribution row = {
		    subject,     series->metric,     ranking,
		    values,      series->impossible, .mean = values.n ? mean_of(values.at, values.n) : NAN,
		    .ratio = NAN};
		sort_doubles(values.at, values.n);
		row.cost = cost_of(samples, &row, directions[row.metric]);
		PUSH(samples->rows, row);
	}
	/* An arm whose every run failed has no metric, and must be shown all the same. */
	if (!series_of(all, runs, 0) && (runs->failed || runs->skipped || !runs->series.n))
		PUSH(samples->rows,
		     (Distribution){subject, 0, ranking, .mean = NAN, .cost = INFINITY, .ratio = NAN});
}

static int compare_rows(const void *left, const void *right)
{
	const Distribution *a = left, *b = right;
	if (a->metric != b->metric)
		return compare_sizes(a->metric, b->metric);
	if (a->ranking != b->ranking)
		return compare_sizes(a->ranking, b->ranking);
	return a->cost != b->cost ? compare_doubles(a->cost, b->cost)
	                          : compare_sizes(a->subject, b->subject);
}

static void rank(Samples *samples, const Better *directions)
{
	Distribution *rows = samples->rows.at;
	qsort(rows, samples->rows.n, sizeof *rows, compare_rows);
	for (size_t i = 1, best = 0; i < samples->rows.n; i++) {
		Better better = directions[rows[i].metric];
		if (rows[i].metric != rows[best].metric || rows[i].ranking != rows[best].ranking) {
			best = i;
		} else if (isfinite(rows[i].cost) && (better == BETTER_LOWER || better == BETTER_HIGHER)) {
			rows[best].is_best = true;
			if (rows[i].mean > 0 && rows[best].mean > 0)
				rows[i].ratio = rows[i].mean / rows[best].mean;
		}
	}
}

/* The caller frees them. */
static Better *directions_of(const Gathering *all)
{
	Better *directions = xcalloc(all->metrics.names.n, sizeof *directions);
	for (size_t i = 0; i < all->series.n; i++) {
		const Series *series = &all->series.at[i];
		if (series->stated || !directions[series->metric])
			directions[series->metric] = settle_better(series->stated, series_name(all, series));
	}
	return directions;
}

/* The labels that tell tests apart, ending in NULL. */
static Strings telling_labels(Table *table)
{
	Strings identity = {0}, telling = {0};
	for (Words field = identity_fields(); *field; field++)
		if (strcmp(*field, "arm") != 0)
			PUSH(identity, *field);
	Labels labels = labels_start(identity, "arm");
	for (table_rewind(table); table_next(table);)
		labels_add(&labels, &table->record, 0);
	labels_widen_key(&labels, &telling, NULL);
	telling.n = size_min(telling.n, MOST_MORE_LABELS);
	PUSH(telling, NULL);
	labels_release(&labels);
	free(identity.at);
	return telling;
}

static bool has_one_arm(const Gathering *all)
{
	Str first = field_bare(record_get(all->subjects.at[0].identity, "arm"));
	for (const Subject *subject = all->subjects.at; subject < END(all->subjects); subject++)
		if (!str_eq(field_bare(record_get(subject->identity, "arm")), first))
			return false;
	return true;
}

void samples_read(Samples *samples, Table *table, Strings metrics)
{
	*samples = (Samples){.all = {.metrics.wanted = metrics, .takes_text_for_null = true},
	                     .has_arms = feed_saw(&table->feed, "arm")};
	Gathering *all = &samples->all;
	samples->labels = telling_labels(table);
	samples->names.more = samples->labels.at;
	key_spec_identity(&all->key, NULL);
	for (Words label = samples->labels.at; *label; label++)
		key_spec_add(&all->key, *label);
	for (table_rewind(table); table_next(table);)
		gather(all, &table->record);
	gathering_drop_impossible(all);
	metric_set_report(&all->metrics, false, NULL);
	if (!all->series.n)
		return;
	KeySpec benchmark = {0};
	Map benchmarks = {0};
	Better *directions = directions_of(all);
	/* One command over a parameter's values has nothing but those to be ranked by. */
	if (samples->has_arms)
		key_spec_identity(&benchmark,
		                  has_one_arm(all) ? WORDS("arm", "level", "case") : WORDS("arm", "level"));
	for (Words label = samples->labels.at; *label; label++)
		key_spec_add(&benchmark, *label);
	for (size_t i = 0; i < all->subjects.n; i++)
		add_rows(samples, i,
		         map_intern(&benchmarks, key_of(&benchmark, all->subjects.at[i].identity)),
		         directions);
	rank(samples, directions);
	for (size_t i = 0; i < samples->rows.n; i++)
		row_names_add(&samples->names, all->subjects.at[samples->rows.at[i].subject].identity, NULL,
		              sample_metric(samples, &samples->rows.at[i]));
	Label *arms = row_names_label(&samples->names, "arm");
	labels_shorten_paths(arms, arms);
	free(directions);
	map_release(&benchmarks);
	key_spec_release(&benchmark);
}

void add_sample_losses(Buf *out, const Samples *samples, const Distribution *row)
{
	const Subject *runs = &samples->all.subjects.at[row->subject];
	size_t all = subject_records(runs);
	size_t counts[] = {runs->failed, runs->skipped, row->impossible, runs->unclear,
	                   runs->usable - row->impossible - row->values.n};
	const char *fates[COUNT(counts)] = {"failed", "skipped", "impossible", "with an unclear status",
	                                    "with no value"};
	for (size_t i = 0; i < COUNT(counts); i++) {
		if (counts[i]) {
			buf_separate(out, ", ");
			buf_printf(out, "%zu of %zu %s", counts[i], all, fates[i]);
		}
	}
}

void samples_release(Samples *samples)
{
	gathering_release(&samples->all);
	free(samples->rows.at);
	free(samples->labels.at);
	row_names_release(&samples->names);
}
