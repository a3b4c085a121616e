#include "ndjson/write.h"
#include "pairs.h"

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

/* Returns a cell that would share its pair with another from the same file, or NULL. */
static const SampleCell *pair_across_files(const Samples *samples, KeySpec *spec, CellPairs *pairs)
{
	Map keys = {0};
	const SampleCell *clash = NULL;
	pairs->n = 0;
	for (const SampleCell *cell = samples->cells.at; cell < END(samples->cells); cell++) {
		size_t number = map_intern(&keys, key_of(spec, cell->subject->identity));
		if (number >= pairs->n) {
			Buf fields = {0};
			put_identity(&fields, key_keep_fields(spec));
			PUSH(*pairs, (CellPair){.fields = str(buf_keep(&fields))});
		}
		clash = pairs->at[number].cells[cell->file] ? cell : clash;
		pairs->at[number].cells[cell->file] = cell;
	}
	map_release(&keys);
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
