#include "records/study.h"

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

size_t ledger_add(Ledger *ledger, const Record *record)
{
	size_t study = map_intern(&ledger->studies, field_bare(record_get(record, "study")));
	if (study == ledger->planned.n)
		PUSH(ledger->planned, count_in(record, "blocks"));
	if (!ledger->identity.parts.n) {
		static const char *const placing[] = {"study", "round", "block"};
		key_spec_identity(&ledger->identity, "");
		for (size_t i = 0; i < COUNT(placing); i++)
			key_spec_add(&ledger->identity, placing[i]);
	}
	size_t block = map_intern(&ledger->block_keys, key_of(&ledger->identity, record));
	if (block == ledger->blocks.n)
		PUSH(ledger->blocks,
		     (LedgerBlock){study, 0, count_in(record, "block_samples"), record->place});
	LedgerBlock *entry = &ledger->blocks.at[block];
	if (++entry->seen > entry->promised && entry->promised)
		die_at(record->place, "the block that starts at %s:%zu is here a second time",
		       entry->place.file, entry->place.line);
	return block;
}

bool ledger_block_is_whole(const Ledger *ledger, size_t block)
{
	return ledger->blocks.at[block].seen >= ledger->blocks.at[block].promised;
}

void ledger_check(const Ledger *ledger, bool partial)
{
	size_t *whole = xcalloc(ledger->planned.n, sizeof *whole);
	Place *places = xcalloc(ledger->planned.n, sizeof *places);
	for (size_t i = 0; i < ledger->blocks.n; i++) {
		whole[ledger->blocks.at[i].study] += ledger_block_is_whole(ledger, i);
		places[ledger->blocks.at[i].study].file = ledger->blocks.at[i].place.file;
	}
	for (size_t i = 0; i < ledger->planned.n; i++) {
		size_t planned = ledger->planned.at[i];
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

void ledger_release(Ledger *ledger)
{
	map_release(&ledger->studies);
	map_release(&ledger->block_keys);
	free(ledger->planned.at);
	free(ledger->blocks.at);
	key_spec_release(&ledger->identity);
}
