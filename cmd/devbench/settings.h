/* How a study is run. Each setting is an option, and under the same name a key of a plan. */
#pragma once

#include "config/node.h"

typedef enum { ORDER_SHUFFLED, ORDER_BRACKETED } RoundOrder;
typedef enum { COUNTED_NOTHING = -1, COUNTED_INSTRUCTIONS, COUNTED_PAGE_FAULTS } CountedEvent;
typedef enum { COUNTER_AUTO, COUNTER_PERF, COUNTER_VALGRIND } CounterChoice;

typedef enum { PROFILER_NONE = -1, PROFILER_PERF, PROFILER_CALLGRIND } Profiler;

/* The commands of a block. From the last to the first is the order in which they can first run. */
typedef enum {
	WORKLOAD,
	PREPARE,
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
	size_t rounds, samples; /* 0 until settled */
	const char *warmup, *sustain, *metric, *input;
	size_t warmup_max, ready_tries, retries;
	double warmup_cv, timeout, hook_timeout, cooldown, workload_cooldown, settle, ready_interval;
	double period; /* NAN leaves it to the levels */
	int order;     /* a RoundOrder */
	bool shell, self_timed, share_background, ignore_failure;
	const char *commands[COMMAND_KINDS];

	/* Worked out by settings_settle(). */
	size_t warmup_count;
	bool auto_warmup, samples_given;
	double seconds; /* of a block that is sustained by time; else 0 */
} Settings;

/* The options that concern the whole study, and are no keys of a plan. */
typedef struct {
	const char *plan, *resume, *log;
	Strings names, arms, parameters, prepares, until;
	Strings levels, phases, assignments, extras;
	size_t seed;
	double max_time;
	int count;   /* a CountedEvent */
	int counter; /* a CounterChoice */
	int profile; /* a Profiler */
	bool dry_run, keep_going;
	/* The study was begun by 0.2.0 or earlier, and goes on as it began: with its names, secrets and
	 * all, its order, its shell and its rule for stopping. */
	bool by_earlier_release;
	bool has_time_limit; /* worked out: so the rounds are laid out one at a time */
	bool counts_exactly; /* worked out: Valgrind counts, so one run says as much as five */
} Invocation;

extern const char *const command_names[COMMAND_KINDS];
/* The defaults, with the command line's options applied. */
extern Settings given_settings;
extern Invocation invocation;

static inline bool is_profiling(void)
{
	return invocation.profile != PROFILER_NONE;
}

/* The table that fills given_settings and invocation. */
const Option *all_options(void);
/* Takes the settings that `mapping` has, unless the command line gave them. */
void settings_apply(Settings *settings, const Node *mapping);
/* Appends every setting's key. */
void settings_list_keys(Strings *keys);
void settings_settle(Settings *settings, Place place);
/* How many samples a self-timed workload is asked for, warm-up included. */
size_t samples_wanted(const Settings *settings);
