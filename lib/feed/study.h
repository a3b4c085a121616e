/* Holds samples against the number of blocks that they say were planned. All zero is empty. */
#pragma once

#include "base/map.h"
#include "records/key.h"

typedef struct {
	size_t seen, promised;
	Place place;
} StudyBlock;

typedef struct {
	size_t planned, begun, whole; /* blocks */
	const char *file;
} StudyTally;

typedef struct {
	Map studies, block_keys;
	VEC(StudyTally) tallies;
	VEC(StudyBlock) blocks;
	KeySpec by_number, by_identity;
	Lookup study, block;
} Studies;

/* Whether records of this shape are samples of a planned study. */
bool is_study_sample(const Record *record);
/* Enters a sample, and returns the number of its block. */
size_t studies_add(Studies *studies, const Record *record);
bool studies_block_is_whole(const Studies *studies, size_t block);
/* An unfinished study is fatal, or with `partial` a warning. */
void studies_check(const Studies *studies, bool partial);
void studies_release(Studies *studies);
