#include "feed/study.h"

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
	if (study == studies->planned.n)
		PUSH(studies->planned, 0);
	size_t block = map_intern(&studies->block_keys, block_key(studies, record));
	if (block == studies->blocks.n) {
		PUSH(studies->blocks,
		     (StudyBlock){study, 0, field_count(record, record_get(record, "block_samples")),
		                  record->place});
		/* A study that runs until it is sure raises the count with each round that it adds. */
		size_t planned = field_count(record, record_get(record, "blocks"));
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

typedef struct {
	size_t whole, incomplete; /* blocks */
	Place place;
} StudyTally;

static void check_study(StudyTally tally, size_t planned, bool partial)
{
	if (tally.whole >= planned)
		return;
	if (partial) {
		warn_at(tally.place, "using %zu whole blocks of the %zu planned", tally.whole, planned);
		return;
	}
	/* An interrupt cuts one block short at most. */
	if (tally.incomplete > 1)
		die_at(tally.place,
		       "the study is unfinished or filtered: %zu of %zu blocks are whole, and %zu lack "
		       "samples; to choose benchmarks, filter the comparisons instead",
		       tally.whole, planned, tally.incomplete);
	die_at(tally.place,
	       "the study is unfinished: %zu of %zu blocks; finish it with devbench --resume, "
	       "or pass --partial",
	       tally.whole, planned);
}

void studies_check(const Studies *studies, bool partial)
{
	StudyTally *tallies = xcalloc(studies->planned.n, sizeof *tallies);
	for (size_t i = 0; i < studies->blocks.n; i++) {
		StudyTally *tally = &tallies[studies->blocks.at[i].study];
		if (studies_block_is_whole(studies, i))
			tally->whole++;
		else
			tally->incomplete++;
		tally->place.file = studies->blocks.at[i].place.file;
	}
	for (size_t i = 0; i < studies->planned.n; i++)
		check_study(tallies[i], studies->planned.at[i], partial);
	free(tallies);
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
