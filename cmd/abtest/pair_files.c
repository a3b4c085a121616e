#include "groups.h"
#include "pairs.h"

/* Returns a cell that would share its pair with another from the same file, or NULL. */
static const SampleCell *pair_across_files(const Samples *samples, KeySpec *spec, CellPairs *pairs)
{
	CellGroups all = group_cells(samples, spec, "arm");
	const SampleCell *clash = NULL;
	pairs->n = 0;
	for (size_t g = 0; g < all.groups.n; g++) {
		const CellGroup *group = &all.groups.at[g];
		Buf fields = {0};
		put_identity(&fields, group->identity);
		CellPair pair = {.fields = str(buf_keep(&fields))};
		for (size_t i = 0; i < group->members.n; i++) {
			const SampleCell *cell = group->members.at[i].cell;
			clash = pair.cells[cell->file] ? cell : clash;
			pair.cells[cell->file] = cell;
		}
		PUSH(*pairs, pair);
	}
	release_groups(&all);
	return clash;
}

CellPairs pair_two_files(const Samples *samples)
{
	KeySpec spec = {0};
	CellPairs pairs = {0};
	key_spec_add_all(&spec, samples->key);
	const SampleCell *clash = pair_across_files(samples, &spec, &pairs);
	for (Words name = WORDS("arm", "level"); *name && clash; name++) {
		if (feed_saw(&samples->feeds[BASELINE], *name) &&
		    feed_saw(&samples->feeds[CANDIDATE], *name))
			key_spec_add(&spec, *name);
		clash = pair_across_files(samples, &spec, &pairs);
	}
	if (clash)
		die_at(clash->subject->place,
		       "these samples differ from earlier ones only in a field that the other file lacks; "
		       "if an earlier release wrote them, pass them through bench2json");
	key_spec_release(&spec);
	return pairs;
}
