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

/* One block may hold many benchmarks, so a sample's identity places it only where its block has no
 * number. */
static Str block_key(Studies *studies, const Record *record)
{
	if (!studies->by_number.parts.n) {
		key_spec_identity(&studies->by_identity, NULL);
		for (Words name = WORDS("study", "round", "block", "arm"); *name; name++) {
			key_spec_add(&studies->by_number, *name);
			key_spec_add(&studies->by_identity, *name);
		}
	}
	bool numbered = look_up(&studies->study, record) && look_up(&studies->block, record);
	return key_of(numbered ? &studies->by_number : &studies->by_identity, record);
}

size_t studies_add(Studies *studies, const Record *record)
{
	studies->study.name = "study";
	studies->block.name = "block";
	size_t study = map_intern(&studies->studies, field_bare(look_up(&studies->study, record)));
	if (study == studies->planned.n)
		PUSH(studies->planned, 0);
	size_t block = map_intern(&studies->block_keys, block_key(studies, record));
	if (block == studies->blocks.n) {
		PUSH(studies->blocks,
		     (StudyBlock){study, 0, count_in(record, "block_samples"), record->place});
		/* A study that runs until it is sure raises the count with each round that it adds. */
		size_t planned = count_in(record, "blocks");
		if (planned > studies->planned.at[study])
			studies->planned.at[study] = planned;
	}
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
	key_spec_release(&studies->by_number);
	key_spec_release(&studies->by_identity);
}
