/* What is to be measured, and in which order. It lasts as long as the program. */
#pragma once

#include "settings.h"
#include "stats/random.h"

typedef struct {
	const char *name, *value; /* a variable that must be set has no value yet */
} Binding;

typedef VEC(Binding) Bindings;

static inline bool is_hook(CommandKind kind)
{
	return kind != WORKLOAD && kind != BACKGROUND;
}

/* One workload under one arm. */
typedef struct {
	const char *name, *phase, *arm, *level; /* any but the arm may be NULL */
	const char *case_name;                  /* the values of --param, or NULL */
	const char *parameters;                 /* a JSON object, or NULL */
	bool control;
	Settings settings;
	const char *const *argv[COMMAND_KINDS];
	const char *input;       /* the workload's, or NULL */
	size_t workload, number; /* the study's workloads, and its trials, are numbered from 0 */
} Trial;

/* Workloads whose arms take turns together: a run of the study's trials. They go arm by arm within
 * each workload, the control first. */
typedef struct {
	size_t first, count, arms;
	const Trial *with_ready_check; /* any one, or NULL */
	double period;                 /* the longest of its backgrounds', or 0 */
} Rotation;

typedef struct {
	const Trial *trial;
	const Rotation *rotation;
	size_t round;
	const char *position; /* "before" or "after" for a bracketing control, else NULL */
	bool opens, closes;   /* the background starts before it, or stops after it */
	bool first_of_workload;
} PlannedBlock;

typedef struct {
	VEC(const Trial *) trials;
	VEC(Rotation) rotations;
	size_t workloads;

	size_t seed;
	const char *id, *plan_digest, *settings_digest;
	/* Begun by release 0.1.0, and so to end as it began: without the identity that a self-timed
	 * workload prints, and without random waits. */
	bool by_first_release;

	/* Under a time limit there is one round's blocks at a time, and the earlier ones are only
	 * counted.
	 */
	VEC(PlannedBlock) blocks;
	size_t earlier_blocks, round;
	Random shuffler;
} Study;

void study_from_commands(Study *study, Operands commands);
void study_from_plan(Study *study, const char *path);
/* Settles the trial's settings and turns its commands into words. Unknown placeholders are fatal
 * only in a plan. */
void trial_prepare(Trial *trial, Bindings bindings, Place place);
/* Adds it to the last rotation. */
void study_add_trial(Study *study, Trial trial, Place place);
/* The fields that each of the trial's samples starts with. */
void put_trial_identity(Buf *out, const Trial *trial);

/* Lays out every round, or under a time limit the first. */
void schedule_start(Study *study);
/* Lays out one more round, of the trials whose place in `wanted` is true. */
void schedule_round(Study *study, const bool *wanted);
static inline size_t scheduled_blocks(const Study *study)
{
	return study->earlier_blocks + study->blocks.n;
}
/* `index` counts from the study's start. */
static inline PlannedBlock scheduled_block(const Study *study, size_t index)
{
	return study->blocks.at[index - study->earlier_blocks];
}
/* The time within which the block's start is drawn, so that it meets a poller at any phase. */
double phase_span(const PlannedBlock *block);
/* Puts the fields that say which block this is. */
void put_block_identity(Buf *out, const PlannedBlock *block);

void write_dry_run(const Study *study);
