/* Holds samples against the number of blocks that they say were planned. All zero is empty. */
#pragma once

#include "base/map.h"
#include "records/key.h"

typedef struct {
	size_t study, seen, promised;
	Place place;
} LedgerBlock;

typedef struct {
	Map studies, block_keys;
	Sizes planned;
	VEC(LedgerBlock) blocks;
	KeySpec identity;
} Ledger;

/* Whether records of this shape are samples of a planned study. */
bool is_study_sample(const Record *record);
/* Enters a sample, and returns the number of its block. */
size_t ledger_add(Ledger *ledger, const Record *record);
bool ledger_block_is_whole(const Ledger *ledger, size_t block);
/* An unfinished study is fatal, or with `partial` a warning. */
void ledger_check(const Ledger *ledger, bool partial);
void ledger_release(Ledger *ledger);
