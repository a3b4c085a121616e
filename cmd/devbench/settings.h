/* How a study is run. Each setting is an option, and under the same name a key of a plan. */
#pragma once

#include "config/node.h"

typedef enum { ORDER_SHUFFLED, ORDER_BRACKETED } RoundOrder;

/* The commands of a block. */
typedef enum {
	WORKLOAD,
	BACKGROUND,
	READY,
	HEALTH,
	RESET,
	SETUP,
	CLEANUP,
	REQUIRES,
	COMMAND_KINDS
} CommandKind;

typedef struct {
	size_t rounds, samples; /* rounds 0 until settled */
	const char *warmup, *sustain, *metric;
	size_t warmup_max, ready_tries, retries;
	double warmup_cv, timeout, hook_timeout, cooldown, workload_cooldown, settle, ready_interval;
	int order;
	bool shell, self_timed, share_background;
	const char *commands[COMMAND_KINDS];

	/* Worked out by settings_settle(). */
	size_t warmup_count;
	bool auto_warmup;
	double seconds; /* of a block that is sustained by time; else 0 */
} Settings;

extern const char *const command_names[COMMAND_KINDS];
/* The defaults, with the command line's options applied. */
extern Settings given_settings;
/* Those options that are settings come first, up to "name". */
extern const Option options[];

typedef struct {
	const char *name, *plan, *resume, *log;
	Strings levels, phases, assignments, extras;
	size_t seed;
	bool dry_run;
} Invocation;

extern Invocation invocation;

/* Takes the settings that `mapping` has, unless the command line gave them. */
void settings_apply(Settings *settings, const Node *mapping);
/* Every setting's key, as "a|b|c". */
const char *settings_keys(void);
void settings_settle(Settings *settings, Place place);
/* How many samples a self-timed workload is asked for, warm-up included. */
size_t samples_wanted(const Settings *settings);
