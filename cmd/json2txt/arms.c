#include "arms.h"

#include <math.h>

#include "records/comparison.h"
#include "records/key.h"
#include "records/metric_set.h"
#include "records/status.h"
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

static size_t find_arm(Arms *arms, KeySpec *identity, const Record *record, bool by_arm)
{
	size_t number = map_intern(&arms->keys, key_of(identity, record));
	if (number < arms->arms.n) {
		arms->has_repeats = true;
		return number;
	}
	Buf group = {0}, label = {0};
	add_identity(by_arm ? &group : &label, record, arms->unnamed.at);
	add_arm_label(&label, record);
	PUSH(arms->arms,
	     (Arm){.label = buf_keep(&label), .group = map_intern(&arms->groups, buf_str(&group))});
	buf_release(&group);
	return number;
}

static void add_value(Arms *arms, size_t number, size_t metric, double value)
{
	Arm *arm = &arms->arms.at[number];
	size_t pair[] = {number, metric};
	size_t place = map_intern(&arms->places, BYTES_OF(pair));
	if (place >= arms->place_in_arm.n) {
		PUSH(arms->place_in_arm, arm->measured.n);
		PUSH(arm->measured, (Measured){.metric = metric});
	}
	Measured *measured = &arm->measured.at[arms->place_in_arm.at[place]];
	if (is_measurement(arms->metrics.at[metric].range, value, NAN))
		PUSH(measured->values, value);
	else
		measured->impossible++;
}

Measured arm_measured(const Arms *arms, size_t arm, size_t metric)
{
	size_t pair[] = {arm, metric};
	size_t place = map_find(&arms->places, BYTES_OF(pair));
	if (place == NOT_FOUND)
		return (Measured){.metric = metric};
	return arms->arms.at[arm].measured.at[arms->place_in_arm.at[place]];
}

static void add_values(Arms *arms, size_t arm, MetricSet *set, const Record *record)
{
	metric_set_update(set, record);
	while (arms->metrics.n < set->names.n) {
		Str name = str(keep(str(set->names.at[arms->metrics.n])));
		Better better = settle_better(stated_better(set->directions, name), name);
		PUSH(arms->metrics, (ArmMetric){name.p, better, metric_range(name)});
	}
	for (size_t i = 0; i < set->present.n; i++) {
		const MetricField *metric = &set->present.at[i];
		if (!isnan(field_number_or_nan(metric->field)))
			add_value(arms, arm, metric->number, metric_set_value(set, record, metric));
	}
}

static bool count_loss(Arm *arm, const Record *record)
{
	Status status = record_status(record);
	if (status == STATUS_NONE || status == STATUS_GOOD)
		return false;
	if (status == STATUS_SKIPPED)
		arm->skipped++;
	else
		arm->failed++;
	const Field *reason = record_get(record, "reason");
	if (!arm->reason)
		arm->reason = field_keep(field_is_null(reason) ? record_get(record, "status") : reason);
	return true;
}

void arms_gather(Arms *arms, Table *table, Strings metrics)
{
	KeySpec identity = {0};
	key_spec_identity(&identity, NULL);
	MetricSet set = {.wanted = metrics};
	bool by_arm = feed_saw(&table->feed, "arm");
	arms->common = common_fields_of(table);
	for (Words field = arm_fields; *field; field++)
		PUSH(arms->unnamed, *field);
	for (Words field = arms->common.names; *field; field++)
		PUSH(arms->unnamed, *field);
	PUSH(arms->unnamed, NULL);
	while (table_next(table)) {
		const Record *record = &table->record;
		size_t arm = find_arm(arms, &identity, record, by_arm);
		arms->arms.at[arm].records++;
		if (!count_loss(&arms->arms.at[arm], record))
			add_values(arms, arm, &set, record);
	}
	metric_set_release(&set);
	key_spec_release(&identity);
}

void arms_release(Arms *arms)
{
	for (size_t i = 0; i < arms->arms.n; i++) {
		for (size_t j = 0; j < arms->arms.at[i].measured.n; j++)
			free(arms->arms.at[i].measured.at[j].values.at);
		free(arms->arms.at[i].measured.at);
	}
	free(arms->arms.at);
	free(arms->metrics.at);
	free(arms->unnamed.at);
	free(arms->place_in_arm.at);
	map_release(&arms->groups);
	map_release(&arms->keys);
	map_release(&arms->places);
}
