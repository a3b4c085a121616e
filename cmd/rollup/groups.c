#include "groups.h"

static void share_fields(Groups *groups, Group *group, const Record *record)
{
	bool first = !group->shared;
	if (first)
		group->shared = keep_alloc(groups->shared_fields.n * sizeof(Str));
	for (size_t i = 0; i < groups->shared_fields.n; i++) {
		const Field *field = look_up(&groups->shared_fields.at[i], record);
		if (first && field)
			group->shared[i] = str(keep(field->json));
		else if (!str_eq(group->shared[i], field_json(field)))
			group->shared[i].n = 0;
	}
}

Groups groups_read(Feed *feed, const Record *record, KeySpec *spec, const RollupOptions *options)
{
	Groups groups = {.all.metrics = {.wanted = options->metrics,
	                                 .takes_unknown = options->reduction != OP_DESCRIBE}};
	key_spec_add_all(&groups.all.key, spec->parts);
	for (size_t i = 0; i < spec->parts.n; i++)
		PUSH(groups.all.metrics.aside, spec->parts.at[i]);
	for (Words name = context_fields(); *name; name++)
		PUSH(groups.shared_fields, (Lookup){.name = *name});
	for (Words name = setup_fields(); *name; name++)
		PUSH(groups.shared_fields, (Lookup){.name = *name});
	KeySpec identity = {0};
	key_spec_identity(&identity, NULL);
	Map group_keys = {0}, identities = {0}, members = {0};
	for (; record; record = feed_next(feed)) {
		refuse_blank_record(record);
		size_t number = map_intern(&group_keys, key_of(spec, record));
		if (number == groups.groups.n)
			PUSH(groups.groups, (Group){.subjects = {NOT_FOUND, NOT_FOUND}});
		Group *group = &groups.groups.at[number];
		Tier tier = is_part(record) ? PARTS : WHOLES;
		group->subjects[tier] = gather_subject(&groups.all, record, tier);
		gather_values(&groups.all, group->subjects[tier], record, NO_TAG);
		share_fields(&groups, group, record);
		size_t known = members.keys.n;
		if (map_intern_pair(&members, number, map_intern(&identities, key_of(&identity, record))) ==
		    known)
			group->distinct[tier]++;
	}
	map_release(&group_keys);
	map_release(&identities);
	map_release(&members);
	key_spec_release(&identity);
	return groups;
}

void groups_release(Groups *groups)
{
	gathering_release(&groups->all);
	free(groups->groups.at);
	free(groups->shared_fields.at);
}
