#include "settings.h"

#include <math.h>

#include "units/duration.h"

enum {
	DEFAULT_ROUNDS = 20,
	DEFAULT_SAMPLES = 5,
	PERF_ROUNDS = 12,
	CALLGRIND_ROUNDS = 2,
	UNLIMITED = 1000000000
};

const char *const command_names[COMMAND_KINDS] = {
    [WORKLOAD] = "command", [PREPARE] = "prepare", [BACKGROUND] = "background",
    [READY] = "ready",      [HEALTH] = "health",   [RESET] = "reset",
    [SETUP] = "setup",      [CLEANUP] = "cleanup", [REQUIRES] = "requires"};

Settings given_settings = {.warmup = "1",
                           .metric = "time_us",
                           .warmup_max = 50,
                           .warmup_cv = 5,
                           .ready_tries = 20,
                           .ready_interval = 0.5,
                           .hook_timeout = 600,
                           .period = NAN};
Invocation invocation = {.max_time = 600, .count = COUNTED_NOTHING, .profile = PROFILER_NONE};

typedef VEC(Option) OptionRows;

/* The options that fill `s`. The caller frees `at`. */
static OptionRows setting_options(Settings *s)
{
	const Option rows[] = {
	    {"rounds", 'r', "N", OPT_POSITIVE, &s->rounds,
	     "run every arm this many times (default 20)"},
	    {"samples", 's', "N", OPT_POSITIVE, &s->samples, "samples in each block (default 5)"},
	    {"sustain", 0, "N|T", OPT_TEXT, &s->sustain,
	     "one long block an arm: N samples, or for the time T"},
	    {"order", 0, "shuffled|bracketed", OPT_CHOICE, &s->order,
	     "bracketed runs the control before and after"},
	    {"warmup", 'w', "N|auto", OPT_TEXT, &s->warmup,
	     "runs to discard in each block (default 1)"},
	    {"warmup-cv", 0, "PCT", OPT_NUMBER, &s->warmup_cv,
	     "auto stops when 10 runs vary less (default 5)"},
	    {"warmup-max", 0, "N", OPT_POSITIVE, &s->warmup_max,
	     "auto gives up after this many (default 50)"},
	    {"timeout", 't', "T", OPT_DURATION, &s->timeout, "end a sample that takes longer"},
	    {"self-timed", 0, NULL, OPT_FLAG, &s->self_timed,
	     "the workload prints a number or an object for each sample"},
	    {"metric", 0, "NAME", OPT_TEXT, &s->metric, "what a bare number is (default time_us)"},
	    {"shell", 0, NULL, OPT_FLAG, &s->shell, "run commands through a shell"},
	    {"input", 0, "FILE", OPT_TEXT, &s->input, "the workload's standard input (default: none)"},
	    {"ignore-failure", 'i', NULL, OPT_FLAG, &s->ignore_failure,
	     "measure a workload whatever status it exits with"},
	    {"background", 'b', "CMD", OPT_TEXT, &s->commands[BACKGROUND],
	     "measure the workload without and with this"},
	    {"ready", 0, "CMD", OPT_TEXT, &s->commands[READY], "succeeds once the background is up"},
	    {"ready-tries", 0, "N", OPT_POSITIVE, &s->ready_tries, "how often to try it (default 20)"},
	    {"ready-interval", 0, "T", OPT_DURATION, &s->ready_interval,
	     "between tries (default 0.5s)"},
	    {"health", 0, "CMD", OPT_TEXT, &s->commands[HEALTH],
	     "must succeed after a block (default: --ready)"},
	    {"reset", 0, "CMD", OPT_TEXT, &s->commands[RESET], "run first in each block"},
	    {"setup", 0, "CMD", OPT_TEXT, &s->commands[SETUP], "run after the reset"},
	    {"cleanup", 0, "CMD", OPT_TEXT, &s->commands[CLEANUP], "run last in each block"},
	    {"requires", 0, "CMD", OPT_TEXT, &s->commands[REQUIRES],
	     "skip the workload unless this succeeds"},
	    {"hook-timeout", 0, "T", OPT_DURATION, &s->hook_timeout,
	     "end a hook or check that takes longer (default 10m)"},
	    {"cooldown", 0, "T", OPT_DURATION, &s->cooldown, "wait before each block"},
	    {"workload-cooldown", 0, "T", OPT_DURATION, &s->workload_cooldown,
	     "wait before a workload's first block"},
	    {"settle", 0, "T", OPT_DURATION, &s->settle, "wait after the background is ready"},
	    {"period", 0, "T", OPT_DURATION, &s->period,
	     "then wait a random part of this (default: the level)"},
	    {"retries", 0, "N", OPT_COUNT, &s->retries,
	     "repeat a block whose background or hook failed"},
	    {"share-background", 0, NULL, OPT_FLAG, &s->share_background,
	     "start the background once for all of a phase's workloads"},
	};
	return (OptionRows){xcopy(rows, COUNT(rows), sizeof *rows), COUNT(rows), COUNT(rows)};
}

static const Option study_options[] = {
    {"until", 0, "[METRIC=]PCT", OPT_LIST, &invocation.until,
     "add rounds until each change is on one side of this limit"},
    {"max-time", 0, "T", OPT_DURATION, &invocation.max_time,
     "start no round after this (default: 10m with --until)"},
    {"count", 0, "instructions|page-faults", OPT_CHOICE, &invocation.count,
     "count these in each run"},
    {"counter", 0, "auto|perf|valgrind", OPT_CHOICE, &invocation.counter,
     "what counts them (default: perf if it can)"},
    {"profile", 0, "perf|callgrind", OPT_CHOICE, &invocation.profile,
     "write what each function costs, for profdiff"},
    {"prepare", 0, "CMD", OPT_LIST, &invocation.prepares,
     "run before each run; once, or once for each command"},
    {"name", 'n', "NAME", OPT_LIST, &invocation.names, "the name to give the samples"},
    {"arm", 0, "NAME", OPT_LIST, &invocation.arms, "name an arm; once for each command"},
    {"param", 0, "NAME=V,...", OPT_LIST, &invocation.parameters,
     "a case for each value, or each of 1..8, put in for {NAME}"},
    {"levels", 0, "L,...", OPT_COMMAS, &invocation.levels,
     "an arm for each, put in for {level} in the background"},
    {"plan", 'p', "FILE", OPT_TEXT, &invocation.plan,
     "run the study that this YAML file describes"},
    {"phase", 0, "NAME,...", OPT_COMMAS, &invocation.phases, "run only these phases of the plan"},
    {"set", 0, "NAME=VALUE", OPT_LIST, &invocation.assignments,
     "give a value to a variable of the plan"},
    {"with", 0, "NAME,...", OPT_COMMAS, &invocation.extras,
     "also run these optional arms or workloads"},
    {"seed", 0, "N", OPT_COUNT, &invocation.seed, "fix the order of the blocks (default: random)"},
    {"resume", 0, "FILE", OPT_TEXT, &invocation.resume,
     "add the blocks that this file lacks to it"},
    {"log", 0, "FILE", OPT_TEXT, &invocation.log, "append what the commands print to this file"},
    {"keep-going", 'k', NULL, OPT_FLAG, &invocation.keep_going,
     "go on although a command fails on its first run"},
    {"dry-run", 0, NULL, OPT_FLAG, &invocation.dry_run,
     "list the blocks and their waits, and run nothing"},
    {0},
};

const Option *all_options(void)
{
	static OptionRows rows;
	if (!rows.n) {
		rows = setting_options(&given_settings);
		for (size_t i = 0; i < COUNT(study_options); i++)
			PUSH(rows, study_options[i]);
	}
	return rows.at;
}

/* An option's name as a key of a plan. Valid until `key` changes. */
static const char *key_of_option(Buf *key, const Option *option)
{
	key->n = 0;
	for (const char *p = option->name; *p; p++)
		buf_char(key, (char)(*p == '-' ? '_' : *p));
	return buf_str(key).p;
}

void settings_list_keys(Strings *keys)
{
	OptionRows rows = setting_options(&given_settings);
	Buf key = {0};
	for (size_t i = 0; i < rows.n; i++)
		PUSH(*keys, keep(str(key_of_option(&key, &rows.at[i]))));
	PUSH(*keys, command_names[PREPARE]);
	buf_release(&key);
	free(rows.at);
}

void settings_apply(Settings *settings, const Node *mapping)
{
	OptionRows rows = setting_options(settings);
	/* On the command line this one may be repeated, so it is not among the rows. */
	PUSH(rows, (Option){.name = command_names[PREPARE],
	                    .type = OPT_TEXT,
	                    .target = &settings->commands[PREPARE]});
	Buf key = {0};
	for (size_t i = 0; i < rows.n; i++) {
		const Option *option = &rows.at[i];
		const Node *value = node_get(mapping, key_of_option(&key, option));
		if (value && !option_given(option->name))
			node_parse_option(value, option, option->target);
	}
	buf_release(&key);
	free(rows.at);
}

static size_t default_rounds(const Settings *settings)
{
	if (invocation.until.n)
		return UNLIMITED;
	if (is_profiling())
		return invocation.profile == PROFILER_PERF ? PERF_ROUNDS : CALLGRIND_ROUNDS;
	return settings->sustain || settings->order == ORDER_BRACKETED ? 1 : DEFAULT_ROUNDS;
}

void settings_settle(Settings *settings, Place place)
{
	settings->auto_warmup = str_eq_nocase(str(settings->warmup), STR("auto"));
	settings->warmup_count = settings->warmup_max;
	if (!settings->auto_warmup &&
	    option_parse(&(Option){.type = OPT_COUNT}, settings->warmup, &settings->warmup_count))
		die_at(place, "the warm-up must be a count or auto, got '%s'", settings->warmup);
	if (settings->sustain &&
	    option_parse(&(Option){.type = OPT_POSITIVE}, settings->sustain, &settings->samples) &&
	    !(duration_parse(str(settings->sustain), &settings->seconds) && settings->seconds > 0))
		die_at(place, "a sustained run takes a count such as 1000 or a time such as 300s, got '%s'",
		       settings->sustain);
	if (settings->seconds > 0)
		settings->samples = UNLIMITED;
	settings->samples_given = settings->samples > 0;
	if (!settings->samples)
		settings->samples = is_profiling() || invocation.counts_exactly ? 1 : DEFAULT_SAMPLES;
	if (!settings->rounds)
		settings->rounds = default_rounds(settings);
	if (invocation.until.n && settings->order == ORDER_BRACKETED)
		die_at(place, "--until needs shuffled rounds, not the bracketed order");
	if (is_profiling() && (invocation.until.n || invocation.count != COUNTED_NOTHING ||
	                       settings->self_timed || settings->sustain || settings->auto_warmup))
		die_at(
		    place,
		    "--profile takes whole runs in fixed rounds, so it goes with none of --until, --count, "
		    "--self-timed, --sustain and --warmup auto");
	if (settings->ignore_failure && (settings->self_timed || is_profiling()))
		die_at(place, "--ignore-failure is for timed runs; end a self-timed or profiled command "
		              "with \"|| true\"");
	if (invocation.count != COUNTED_NOTHING && settings->self_timed)
		die_at(place, "--count cannot tell a self-timed workload's samples apart");
}

size_t samples_wanted(const Settings *settings)
{
	return settings->warmup_count + settings->samples;
}
