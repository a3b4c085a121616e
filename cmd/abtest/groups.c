#include "groups.h"

#include "ndjson/write.h"

CellGroups group_cells(const Samples *samples, KeySpec *spec, const char *arm_field)
{
	CellGroups all = {0};
	Map keys = {0};
	Buf scratch = {0};
	for (size_t i = 0; i < samples->cells.n; i++) {
		const SampleCell *cell = &samples->cells.at[i];
		size_t group = map_intern(&keys, key_of(spec, cell->subject->identity));
		if (group >= all.groups.n)
			PUSH(all.groups, (CellGroup){.identity = key_keep_fields(spec)});
		ArmCell member = {cell, record_get(cell->subject->identity, arm_field),
		                  record_get(cell->subject->identity, "level"), 0};
		member.arm_number = map_intern(&all.arm_names, field_text(member.arm, &scratch));
		if (member.arm_number == all.arms.n)
			PUSH(all.arms, member);
		PUSH(all.groups.at[group].members, member);
	}
	buf_release(&scratch);
	map_release(&keys);
	return all;
}

void release_groups(CellGroups *all)
{
	for (size_t i = 0; i < all->groups.n; i++)
		free(all->groups.at[i].members.at);
	for (size_t i = 0; i < all->plans.n; i++) {
		map_release(&all->plans.at[i].keys);
		free(all->plans.at[i].members.at);
	}
	free(all->plans.at);
	free(all->groups.at);
	free(all->arms.at);
	map_release(&all->arm_names);
}

void put_identity(Buf *out, const Record *identity)
{
	for (size_t i = 0; i < identity->fields.n; i++) {
		Field field = identity->fields.at[i];
		if (is_comparison_field(field.name) ||
		    is_one_of(field.name, WORDS("p", "method", "rounds", "round")))
			field.name = str(displaced_name(field.name));
		put_field(out, &field);
	}
}
