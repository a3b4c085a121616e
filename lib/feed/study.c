#include "feed/study.h"

#include <math.h>

bool is_study_sample(const Record *record)
{
	return record_get(record, "blocks") && record_get(record, "arm") && record_get(record, "round");
}

static size_t count_in(const Record *record, const char *name)
{
	double count = record_number(record, name);
	return count > 0 ? (size_t)fmin(count, 1e15) : 0;
}

size_t studies_add(Studies *studies, const Record *record)
{
	size_t study = map_intern(&studies->studies, field_bare(record_get(record, "study")));
	if (study == studies->planned.n)
		PUSH(studies->planned, count_in(record, "blocks"));
	if (!studies->identity.parts.n) {
		static const char *const placing[] = {"study", "round", "block"};
		key_spec_identity(&studies->identity, NULL);
		for (size_t i = 0; i < COUNT(placing); i++)
			key_spec_add(&studies->identity, placing[i]);
	}
	size_t block = map_intern(&studies->block_keys, key_of(&studies->identity, record));
	if (block == studies->blocks.n)
		PUSH(studies->blocks,
		     (StudyBlock){study, 0, count_in(record, "block_samples"), record->place});
	StudyBlock *entry = &studies->blocks.at[block];
	if (++entry->seen > entry->promised && entry->promised)
		die_at(record->place, "the block that starts at %s:%zu is here a second time",
		       entry->place.file, entry->place.line);
	return block;
}

bool studies_block_is_whole(const Studies *studies, size_t block)
{
	return studies->blocks.at[block].seen >= studies->blocks.at[block].promised;
}

void studies_check(const Studies *studies, bool partial)
{
	size_t *whole = xcalloc(studies->planned.n, sizeof *whole);
	Place *places = xcalloc(studies->planned.n, sizeof *places);
	for (size_t i = 0; i < studies->blocks.n; i++) {
		whole[studies->blocks.at[i].study] += studies_block_is_whole(studies, i);
		places[studies->blocks.at[i].study].file = studies->blocks.at[i].place.file;
	}
	for (size_t i = 0; i < studies->planned.n; i++) {
		size_t planned = studies->planned.at[i];
		if (whole[i] < planned && partial)
			warn_at(places[i], "using %zu whole blocks of the %zu planned", whole[i], planned);
		else if (whole[i] < planned)
			die_at(places[i],
			       "the study is unfinished: %zu of %zu blocks; finish it with devbench --resume, "
			       "or pass --partial",
			       whole[i], planned);
	}
	free(whole);
	free(places);
}

void studies_release(Studies *studies)
{
	map_release(&studies->studies);
	map_release(&studies->block_keys);
	free(studies->planned.at);
	free(studies->blocks.at);
	key_spec_release(&studies->identity);
}
