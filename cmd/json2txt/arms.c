#include "arms.h"

#include "views.h"

static const Words arm_fields = WORDS("arm", "level");

static void add_arm_label(Buf *out, const Record *record)
{
	for (Words field = arm_fields; *field; field++) {
		if (!field_is_null(record_get(record, *field))) {
			buf_separate(out, " at ");
			buf_puts(out, field_keep(record_get(record, *field)));
		}
	}
}

static void add_arm(Arms *arms, const Record *record, bool by_arm)
{
	Buf group = {0}, label = {0};
	add_identity(by_arm ? &group : &label, record, arms->unnamed.at);
	add_arm_label(&label, record);
	PUSH(arms->arms,
	     (Arm){.label = buf_keep(&label), .group = map_intern(&arms->groups, buf_str(&group))});
	buf_release(&group);
}

Measured arm_measured(const Arms *arms, size_t arm, size_t metric)
{
	const Series *series = series_of(&arms->all, arms->arms.at[arm].subject, metric);
	return series ? (Measured){series->values, series->impossible} : (Measured){0};
}

void arms_gather(Arms *arms, Table *table, Strings metrics)
{
	Gathering *all = &arms->all;
	*all = (Gathering){.metrics.wanted = metrics, .takes_text_for_null = true};
	key_spec_identity(&all->key, NULL);
	bool by_arm = feed_saw(&table->feed, "arm");
	arms->common = common_fields_of(table);
	for (Words field = arm_fields; *field; field++)
		PUSH(arms->unnamed, *field);
	for (Words field = arms->common.names; *field; field++)
		PUSH(arms->unnamed, *field);
	PUSH(arms->unnamed, NULL);
	while (table_next(table)) {
		if (gather(all, &table->record) == arms->arms.n)
			add_arm(arms, &table->record, by_arm);
		else
			arms->has_repeats = true;
	}
	gathering_drop_impossible(all);
	for (size_t i = 0; i < arms->arms.n; i++)
		arms->arms.at[i].subject = &all->subjects.at[i];
	for (size_t i = 0; i < all->metrics.names.n && all->series.n; i++) {
		Str name = str(all->metrics.names.at[i]);
		PUSH(arms->metrics,
		     (ArmMetric){name.p, settle_better(BETTER_UNKNOWN, name), metric_range(name)});
	}
	for (size_t i = 0; i < all->series.n; i++) {
		const Series *series = &all->series.at[i];
		if (series->stated)
			arms->metrics.at[series->metric].better =
			    settle_better(series->stated, series_name(all, series));
	}
}

void arms_release(Arms *arms)
{
	gathering_release(&arms->all);
	free(arms->arms.at);
	free(arms->metrics.at);
	free(arms->unnamed.at);
	map_release(&arms->groups);
}
