#include "feed/study.h"

#include "base/arithmetic.h"

bool is_study_sample(const Record *record)
{
	return record_get(record, "blocks") && record_get(record, "arm") && record_get(record, "round");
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
	if (study == studies->tallies.n)
		PUSH(studies->tallies, (StudyTally){0});
	StudyTally *tally = &studies->tallies.at[study];
	size_t block = map_intern(&studies->block_keys, block_key(studies, record));
	if (block == studies->blocks.n) {
		PUSH(studies->blocks,
		     (StudyBlock){0, field_count(record, record_get(record, "block_samples")),
		                  record->place});
		/* A study that runs until it is sure raises the count with each round that it adds. */
		tally->planned =
		    size_max(tally->planned, field_count(record, record_get(record, "blocks")));
		tally->begun++;
		tally->file = record->place.file;
	}
	StudyBlock *entry = &studies->blocks.at[block];
	if (++entry->seen > entry->promised && entry->promised)
		die_at(record->place, "the block that starts at %s:%zu is here a second time",
		       entry->place.file, entry->place.line);
	if (entry->seen == size_max(entry->promised, 1))
		tally->whole++;
	return block;
}

bool studies_block_is_whole(const Studies *studies, size_t block)
{
	return studies->blocks.at[block].seen >= studies->blocks.at[block].promised;
}

void studies_check(const Studies *studies, bool partial)
{
	for (const StudyTally *tally = studies->tallies.at; tally < END(studies->tallies); tally++) {
		Place place = {tally->file, 0};
		if (tally->whole >= tally->planned)
			continue;
		if (partial)
			warn_at(place, "using %zu whole blocks of the %zu planned", tally->whole,
			        tally->planned);
		else if (tally->begun - tally->whole > 1) /* an interrupt cuts one block short at most */
			die_at(place,
			       "the study is unfinished or filtered: %zu of %zu blocks are whole, and %zu lack "
			       "samples; to choose benchmarks, filter the comparisons instead",
			       tally->whole, tally->planned, tally->begun - tally->whole);
		else
			die_at(place,
			       "the study is unfinished: %zu of %zu blocks; finish it with devbench --resume, "
			       "or pass --partial",
			       tally->whole, tally->planned);
	}
}

void studies_release(Studies *studies)
{
	map_release(&studies->studies);
	map_release(&studies->block_keys);
	free(studies->tallies.at);
	free(studies->blocks.at);
	key_spec_release(&studies->by_number);
	key_spec_release(&studies->by_identity);
}
