#include "settings.h"

#include "base/duration.h"

enum { DEFAULT_ROUNDS = 20, UNLIMITED_SAMPLES = 1000000000 };

const char *const command_names[COMMAND_KINDS] = {"command", "background", "ready",   "health",
                                                  "reset",   "setup",      "cleanup", "requires"};

Settings given_settings = {.samples = 5,
                           .warmup = "1",
                           .metric = "time_us",
                           .warmup_max = 50,
                           .warmup_cv = 5,
                           .ready_tries = 20,
                           .ready_interval = 0.5,
                           .hook_timeout = 600};
Invocation invocation;

const Option options[] = {
    {"rounds", 'r', "N", OPT_POSITIVE, &given_settings.rounds,
     "run every arm this many times (default 20)"},
    {"samples", 's', "N", OPT_POSITIVE, &given_settings.samples,
     "samples in each block (default 5)"},
    {"sustain", 0, "N|T", OPT_TEXT, &given_settings.sustain,
     "one long block an arm: N samples, or for the time T"},
    {"order", 0, "shuffled|bracketed", OPT_CHOICE, &given_settings.order,
     "bracketed runs the control before and after"},
    {"warmup", 'w', "N|auto", OPT_TEXT, &given_settings.warmup,
     "runs to discard in each block (default 1)"},
    {"warmup-cv", 0, "PCT", OPT_NUMBER, &given_settings.warmup_cv,
     "auto stops when 10 runs vary less (default 5)"},
    {"warmup-max", 0, "N", OPT_POSITIVE, &given_settings.warmup_max,
     "auto gives up after this many (default 50)"},
    {"timeout", 't', "T", OPT_DURATION, &given_settings.timeout, "end a sample that takes longer"},
    {"self-timed", 0, NULL, OPT_FLAG, &given_settings.self_timed,
     "the workload prints a number or an object for each sample"},
    {"metric", 0, "NAME", OPT_TEXT, &given_settings.metric,
     "what a bare number is (default time_us)"},
    {"shell", 0, NULL, OPT_FLAG, &given_settings.shell, "run commands through sh -c"},
    {"background", 'b', "CMD", OPT_TEXT, &given_settings.commands[BACKGROUND],
     "measure the workload without and with this"},
    {"ready", 0, "CMD", OPT_TEXT, &given_settings.commands[READY],
     "succeeds once the background is up"},
    {"ready-tries", 0, "N", OPT_POSITIVE, &given_settings.ready_tries,
     "how often to try it (default 20)"},
    {"ready-interval", 0, "T", OPT_DURATION, &given_settings.ready_interval,
     "between tries (default 0.5s)"},
    {"health", 0, "CMD", OPT_TEXT, &given_settings.commands[HEALTH],
     "must succeed after a block (default: --ready)"},
    {"reset", 0, "CMD", OPT_TEXT, &given_settings.commands[RESET], "run first in each block"},
    {"setup", 0, "CMD", OPT_TEXT, &given_settings.commands[SETUP], "run after the reset"},
    {"cleanup", 0, "CMD", OPT_TEXT, &given_settings.commands[CLEANUP], "run last in each block"},
    {"requires", 0, "CMD", OPT_TEXT, &given_settings.commands[REQUIRES],
     "skip the workload unless this succeeds"},
    {"hook-timeout", 0, "T", OPT_DURATION, &given_settings.hook_timeout,
     "end a hook or check that takes longer (default 10m)"},
    {"cooldown", 0, "T", OPT_DURATION, &given_settings.cooldown, "wait before each block"},
    {"workload-cooldown", 0, "T", OPT_DURATION, &given_settings.workload_cooldown,
     "wait before a workload's first block"},
    {"settle", 0, "T", OPT_DURATION, &given_settings.settle, "wait after the background is ready"},
    {"retries", 0, "N", OPT_COUNT, &given_settings.retries,
     "repeat a block whose background or hook failed"},
    {"share-background", 0, NULL, OPT_FLAG, &given_settings.share_background,
     "start the background once for all of a phase's workloads"},

    {"name", 'n', "NAME", OPT_TEXT, &invocation.name, "the name to give the samples"},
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
    {"dry-run", 0, NULL, OPT_FLAG, &invocation.dry_run,
     "list the blocks and their waits, and run nothing"},
    {0},
};

static void add_key(Buf *out, const Option *option)
{
	for (const char *p = option->name; *p; p++)
		buf_char(out, (char)(*p == '-' ? '_' : *p));
}

const char *settings_keys(void)
{
	Buf keys = {0};
	for (const Option *option = options; option->target != &invocation.name; option++) {
		buf_separate(&keys, "|");
		add_key(&keys, option);
	}
	return buf_keep(&keys);
}

void settings_apply(Settings *settings, const Node *mapping)
{
	Buf key = {0};
	for (const Option *option = options; option->target != &invocation.name; option++) {
		key.n = 0;
		add_key(&key, option);
		const Node *value = node_get(mapping, buf_str(&key).p);
		if (value && !option_given(option->name))
			node_parse_option(value, option,
			                  (char *)settings +
			                      ((char *)option->target - (char *)&given_settings));
	}
	buf_release(&key);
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
		settings->samples = UNLIMITED_SAMPLES;
	if (!settings->rounds)
		settings->rounds =
		    settings->sustain || settings->order == ORDER_BRACKETED ? 1 : DEFAULT_ROUNDS;
}

size_t samples_wanted(const Settings *settings)
{
	return settings->warmup_count + settings->samples;
}
