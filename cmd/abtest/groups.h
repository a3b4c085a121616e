/* Cells, gathered into the tests that they belong to. */
#pragma once

#include "records/key.h"
#include "samples.h"

/* A cell, with the arm and level of its identity taken out. */
typedef struct {
	const SampleCell *cell;
	const Field *arm, *level;
	size_t arm_number;
} ArmCell;

typedef VEC(ArmCell) ArmCells;

/* The cells of one test. */
typedef struct {
	const Record *identity;
	ArmCells members;
	size_t plan; /* its place among the plans */
} CellGroup;

/* The arms, each at each of its levels, that take turns in one section of a planned study. */
typedef struct {
	Map keys;
	ArmCells members;
	size_t control_arm; /* NOT_FOUND if none is marked */
} PlannedArms;

typedef struct {
	VEC(CellGroup) groups;
	Map arm_names;
	ArmCells arms; /* the first cell of each arm */
	VEC(PlannedArms) plans;
} CellGroups;

CellGroups group_cells(const Samples *samples, KeySpec *spec, const char *arm_field);
void release_groups(CellGroups *all);
/* A field of the key that would pass for one of the comparison's own is renamed. */
void put_identity(Buf *out, const Record *identity);
