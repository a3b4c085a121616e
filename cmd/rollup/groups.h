/* Measurements, gathered by group. */
#pragma once

#include "rollup.h"
#include "series/gather.h"

/* The records of a group that are parts of a whole are kept apart from those that are not. */
typedef enum { WHOLES, PARTS, TIERS } Tier;

typedef struct {
	size_t subjects[TIERS]; /* NOT_FOUND where it has no record */
	size_t distinct[TIERS]; /* identities */
	Str *shared;            /* JSON for each of `shared_fields`; empty if it varies */
} Group;

typedef struct {
	Gathering all;
	VEC(Group) groups;
	VEC(Lookup) shared_fields; /* the context and the setup */
} Groups;

/* Reads the rest of the feed, of which `record` is the first. */
Groups groups_read(Feed *feed, const Record *record, KeySpec *spec, const RollupOptions *options);
void groups_release(Groups *groups);
