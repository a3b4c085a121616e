/* What is to be measured, and in which order. It lasts as long as the program. */
#pragma once

#include "settings.h"

typedef struct {
	const char *name, *value; /* a variable that must be set has no value yet */
} Binding;

typedef VEC(Binding) Bindings;

/* One workload under one arm. */
typedef struct {
	const char *name, *phase, *arm, *level; /* any but the arm may be NULL */
	const char *parameters;                 /* a JSON object, or NULL */
	bool control;
	Settings settings;
	const char *const *argv[COMMAND_KINDS];
	size_t workload; /* numbers the study's workloads from 0 */
} Trial;

/* Workloads whose arms take turns together. The trials go arm by arm within each workload, the
 * control first. */
typedef struct {
	VEC(Trial) trials;
	size_t arms;
} Contest;

typedef struct {
	const Trial *trial;
	const Contest *contest;
	size_t round;
	const char *position; /* "before" or "after" for a bracketing control, else NULL */
	bool opens, closes;   /* the background starts before it, or stops after it */
	bool first_of_workload;
} Block;

typedef struct {
	VEC(Contest) contests;
	size_t workloads;
	VEC(Block) blocks;
	size_t seed;
	const char *id, *fingerprint;
} Study;

void study_from_commands(Study *study, Operands commands);
void study_from_plan(Study *study, const char *path);
/* Settles the trial's settings and turns its commands into words. Unknown placeholders are fatal
 * only in a plan. */
void trial_prepare(Trial *trial, Bindings bindings, Place place);

/* Sums up what must not change between a study's start and its resumption. */
const char *study_fingerprint(const Study *study);
void study_schedule(Study *study);
void write_dry_run(const Study *study);
/* Puts the fields that say which block this is. */
void put_block_identity(Buf *out, const Block *block);
