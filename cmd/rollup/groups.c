#include "groups.h"

#include <math.h>

#include "records/outcome.h"
#include "records/status.h"

typedef struct {
	Gathered all;
	Map group_keys, metric_keys, members;
	KeySpec identity;
	OutcomeReader outcome;
	VEC(Lookup) context;
	Buf member;
} Gatherer;

static void share_context(Gatherer *gatherer, GatheredGroup *group, const Record *record)
{
	bool first = !group->context;
	if (first)
		group->context = keep_alloc(gatherer->context.n * sizeof(Str));
	for (size_t i = 0; i < gatherer->context.n; i++) {
		const Field *field = look_up(&gatherer->context.at[i], record);
		if (first && field)
			group->context[i] = str(keep(field->json));
		else if (!str_eq(group->context[i], field_json(field)))
			group->context[i].n = 0;
	}
}

static void merge_status(GatheredGroup *group, RunOutcome outcome)
{
	Str both = status_of_both(group->status, json_bare(outcome.status));
	if (str_eq(both, group->status))
		return;
	group->status = str(keep(both));
	group->reason = str(keep(json_bare(outcome.reason)));
}

static bool is_new_member(Gatherer *gatherer, size_t group, const Record *record)
{
	gatherer->member.n = 0;
	buf_add(&gatherer->member, BYTES_OF(group));
	buf_add(&gatherer->member, key_of(&gatherer->identity, record));
	return map_add(&gatherer->members, buf_str(&gatherer->member));
}

static void add_values(Gatherer *gatherer, size_t group, Tier tier, const Record *record)
{
	Gathered *all = &gatherer->all;
	for (size_t i = 0; i < all->found.present.n; i++) {
		const MetricField *found = &all->found.present.at[i];
		size_t number = map_intern_pair(&gatherer->metric_keys, group, found->number);
		if (number == all->metrics.n) {
			PUSH(all->metrics, (GatheredMetric){.metric = found->number});
			PUSH(all->groups.at[group].metrics, number);
		}
		GatheredMetric *metric = &all->metrics.at[number];
		metric->stated = reconcile_better(metric->stated,
		                                  stated_better(all->found.directions, found->field->name));
		double value = metric_set_value(&all->found, record, found);
		if (isnan(value))
			metric->nulls[tier]++;
		else
			PUSH(metric->values[tier], value);
	}
}

static void add_record(Gatherer *gatherer, KeySpec *spec, const Record *record)
{
	Gathered *all = &gatherer->all;
	refuse_blank_record(record);
	metric_set_update(&all->found, record);
	size_t number = map_intern(&gatherer->group_keys, key_of(spec, record));
	if (number >= all->groups.n)
		PUSH(all->groups, (GatheredGroup){.identity = key_keep_fields(spec)});
	GatheredGroup *group = &all->groups.at[number];
	Tier tier = is_part(record) ? PARTS : WHOLES;
	RunOutcome outcome = outcome_of(&gatherer->outcome, record);
	share_context(gatherer, group, record);
	merge_status(group, outcome);
	all->has_status |= outcome.status.n > 0;
	if (is_new_member(gatherer, number, record))
		group->distinct[tier]++;
	group->records[tier]++;
	Status status = status_parse(json_bare(outcome.status));
	if (!status_voids_values(status))
		add_values(gatherer, number, tier, record);
	else if (status != STATUS_SKIPPED)
		group->failed[tier]++;
}

Gathered gather(Feed *feed, const Record *record, KeySpec *spec, const RollupOptions *options)
{
	Gatherer gatherer = {.all.found.wanted = options->metrics};
	key_spec_identity(&gatherer.identity, NULL);
	for (Words name = context_fields(); *name; name++)
		PUSH(gatherer.context, (Lookup){.name = *name});
	for (; record; record = feed_next(feed))
		add_record(&gatherer, spec, record);
	map_release(&gatherer.group_keys);
	map_release(&gatherer.metric_keys);
	map_release(&gatherer.members);
	key_spec_release(&gatherer.identity);
	free(gatherer.context.at);
	buf_release(&gatherer.member);
	return gatherer.all;
}

void gathered_release(Gathered *gathered)
{
	for (size_t i = 0; i < gathered->groups.n; i++)
		free(gathered->groups.at[i].metrics.at);
	for (size_t i = 0; i < gathered->metrics.n; i++)
		for (Tier tier = WHOLES; tier < TIERS; tier++)
			free(gathered->metrics.at[i].values[tier].at);
	free(gathered->groups.at);
	free(gathered->metrics.at);
	metric_set_release(&gathered->found);
}
