/* The study that the command line describes. */
#include <math.h>

#include "base/map.h"
#include "base/number.h"
#include "base/secret.h"
#include "discretion.h"
#include "io/quote.h"
#include "ndjson/write.h"
#include "process/words.h"
#include "study.h"

typedef struct {
	const char *name;
	Strings values;
} SweptParameter;

typedef struct {
	Study *study;
	Operands commands;
	Strings arms;
	Map cases;
	VEC(SweptParameter) parameters;
	Bindings bindings; /* a value for each parameter up to the one being varied */
} Sweep;

static const char *name_from_command(const Sweep *sweep, size_t command)
{
	const char *line = sweep->commands.at[command];
	return invocation.by_earlier_release ? line : without_secrets(line);
}

static Binding shown_binding(Binding binding)
{
	if (!invocation.by_earlier_release)
		binding.value = shown_value(binding.name, binding.value);
	return binding;
}

static void add_arm(Sweep *sweep, Trial trial, size_t command)
{
	trial.control = !LAST(sweep->study->rotations).arms++;
	trial.settings = given_settings;
	trial.settings.commands[WORKLOAD] = sweep->commands.at[command];
	if (invocation.prepares.n > 1)
		trial.settings.commands[PREPARE] = invocation.prepares.at[command];
	if (trial.control)
		trial.settings.commands[BACKGROUND] = NULL;
	trial_prepare(&trial, sweep->bindings, (Place){0});
	study_add_trial(sweep->study, trial, (Place){0});
}

static void add_background_arms(Sweep *sweep, Trial trial)
{
	if (!trial.name)
		trial.name = name_from_command(sweep, 0);
	trial.arm = "control";
	add_arm(sweep, trial, 0);
	trial.arm = "background";
	for (size_t i = 0; i < invocation.levels.n || !i; i++) {
		trial.level = invocation.levels.n ? invocation.levels.at[i] : NULL;
		add_arm(sweep, trial, 0);
	}
}

/* A value is a number only if it reads back as it was typed, so 007 and 1.10 stay text. */
static void put_parameter(Buf *out, Binding binding)
{
	Buf written = {0};
	double number;
	if (number_parse(str(binding.value), &number))
		number_format(&written, number);
	put_name(out, str(binding.name));
	if (written.n && str_is(buf_str(&written), binding.value))
		buf_puts(out, binding.value);
	else
		quote_json(out, str(binding.value));
	buf_release(&written);
}

static void add_case(Sweep *sweep)
{
	Trial trial = {.name = invocation.names.n ? LAST(invocation.names) : NULL,
	               .workload = sweep->study->workloads++};
	Buf case_name = {0}, members = {0};
	for (size_t i = 0; i < sweep->bindings.n; i++) {
		Binding shown = shown_binding(sweep->bindings.at[i]);
		buf_separate(&case_name, " ");
		buf_printf(&case_name, "%s=%s", shown.name, shown.value);
		put_parameter(&members, shown);
	}
	if (sweep->bindings.n) {
		trial.case_name = buf_keep(&case_name);
		trial.parameters = keepf("{%s}", buf_keep(&members));
		/* It may differ from another only in a secret. */
		if (!map_add(&sweep->cases, str(trial.case_name)))
			trial.case_name = keepf("%s #%zu", trial.case_name, sweep->study->workloads);
	}
	PUSH(sweep->study->rotations, (Rotation){0});
	if (given_settings.commands[BACKGROUND])
		add_background_arms(sweep, trial);
	for (size_t i = 0; i < sweep->arms.n; i++) {
		trial.arm = sweep->arms.at[i];
		add_arm(sweep, trial, i);
	}
}

/* Every combination of the parameters that have no value yet. */
static void add_cases(Sweep *sweep)
{
	if (sweep->bindings.n >= sweep->parameters.n) {
		add_case(sweep);
		return;
	}
	SweptParameter parameter = sweep->parameters.at[sweep->bindings.n];
	for (size_t i = 0; i < parameter.values.n; i++) {
		PUSH(sweep->bindings, (Binding){parameter.name, parameter.values.at[i]});
		add_cases(sweep);
		sweep->bindings.n--;
	}
}

static bool any_mentions(const char *const *lines, size_t count, const char *placeholder)
{
	for (size_t i = 0; i < count; i++)
		if (lines[i] && strstr(lines[i], placeholder))
			return true;
	return false;
}

static void refuse_repeats(Strings names, const char *option)
{
	const char *repeated = first_repeated(names);
	if (repeated)
		usage_error("%s has '%s' twice", option, repeated);
}

/* Adds the value, or all of a range such as 1..8 or 0..1..0.25. */
static void add_values(Strings *values, const char *text)
{
	enum { MOST_VALUES = 100000, DIGITS = 15 };
	double bounds[] = {0, 0, 1};
	size_t n = 0;
	for (const char *p = text, *dots; p; p = dots ? dots + 2 : NULL) {
		dots = strstr(p, "..");
		if (n == COUNT(bounds) ||
		    !number_parse(dots ? str_between(p, dots) : str(p), &bounds[n++])) {
			n = 0;
			break;
		}
	}
	if (n < 2) {
		PUSH(*values, text);
		return;
	}
	static const double rounding = 1e-9;
	double steps = (bounds[1] - bounds[0]) / bounds[2] + rounding;
	if (!(steps >= 0 && steps < MOST_VALUES))
		usage_error(
		    "--param: a range is FIRST..LAST or FIRST..LAST..STEP, of 1 to %d values, got '%s'",
		    MOST_VALUES, text);
	int width = *text == '0' && is_digit(text[1]) ? (int)strcspn(text, ".") : 0;
	for (size_t i = 0; i <= (size_t)steps; i++) {
		double value = bounds[0] + (double)i * bounds[2];
		PUSH(*values,
		     keepf("%0*.*g", width, DIGITS, fabs(value) < rounding * fabs(bounds[2]) ? 0 : value));
	}
}

static SweptParameter parse_parameter(const char *text, Operands commands)
{
	Strings listed = {0};
	Str values = str(text);
	SweptParameter parameter = {.name = keep(str_cut(&values, '='))};
	if (!is_placeholder_name(str(parameter.name)) ||
	    option_parse(&(Option){.type = OPT_COMMAS}, keep(values), &listed))
		usage_error("--param takes NAME=VALUE,VALUE with a name of letters, digits and _, got '%s'",
		            text);
	for (size_t i = 0; i < listed.n; i++) {
		if (invocation.by_earlier_release)
			PUSH(parameter.values, listed.at[i]);
		else
			add_values(&parameter.values, listed.at[i]);
	}
	free(listed.at);
	const char *placeholder = keepf("{%s}", parameter.name);
	if (is_one_of(str(placeholder), WORDS("{arm}", "{level}", "{samples}")))
		usage_error("--param cannot set %s, which devbench fills in", placeholder);
	if (!any_mentions(commands.at, commands.n, placeholder) &&
	    !any_mentions(given_settings.commands, COMMAND_KINDS, placeholder) &&
	    !any_mentions(&given_settings.input, 1, placeholder) &&
	    !any_mentions(invocation.prepares.at, invocation.prepares.n, placeholder))
		usage_error("--param %s: no command has %s", parameter.name, placeholder);
	refuse_repeats(parameter.values, keepf("--param %s", parameter.name));
	return parameter;
}

static void read_parameters(Sweep *sweep)
{
	Strings names = {0};
	for (size_t i = 0; i < invocation.parameters.n; i++) {
		PUSH(sweep->parameters, parse_parameter(invocation.parameters.at[i], sweep->commands));
		PUSH(names, LAST(sweep->parameters).name);
	}
	refuse_repeats(names, "--param");
	free(names.at);
}

/* An arm that is not named goes by its command, numbered if that is there twice. */
static void name_arms(Sweep *sweep)
{
	Map taken = {0};
	refuse_repeats(invocation.arms, "--arm");
	for (size_t i = 0; i < sweep->commands.n; i++) {
		const char *arm = invocation.arms.n ? invocation.arms.at[i] : name_from_command(sweep, i);
		while (map_intern(&taken, str(arm)) != i)
			arm = keepf("%s #%zu", arm, i + 1);
		PUSH(sweep->arms, arm);
	}
	map_release(&taken);
}

static void check_usage(Operands commands)
{
	const char *const *given = given_settings.commands;
	if (!commands.n)
		usage_error("name a command, or a plan with --plan");
	if (given_settings.shell && commands.n > 1 &&
	    is_one_of(str(commands.at[0]), WORDS("sh", "bash", "zsh", "none", "default")))
		usage_error("--shell takes no value, so '%s' would be measured as a command",
		            commands.at[0]);
	if (given[BACKGROUND] && commands.n > 1)
		usage_error("--background takes one workload, got %zu; quote a command that has arguments",
		            commands.n);
	if (!given[BACKGROUND] && (given[READY] || given[HEALTH] || invocation.levels.n))
		usage_error("--ready, --health and --levels need --background");
	if (given[BACKGROUND] &&
	    (strstr(given[BACKGROUND], "{level}") != NULL) != (invocation.levels.n > 0))
		usage_error("--levels and a {level} in the background go together");
	if (given[BACKGROUND] && invocation.arms.n)
		usage_error("--arm names commands; with --background the arms are control and background");
	if (invocation.arms.n && invocation.arms.n != commands.n)
		usage_error("give --arm once for each of the %zu commands, not %zu time%s", commands.n,
		            invocation.arms.n, plural(invocation.arms.n));
	if (invocation.phases.n || invocation.assignments.n || invocation.extras.n)
		usage_error("--phase, --set and --with need --plan");
	if (invocation.names.n > 1)
		usage_error(
		    "--name names the whole study, so give it once; to name each command, use --arm");
}

void study_from_commands(Study *study, Operands commands)
{
	check_usage(commands);
	Sweep sweep = {.study = study, .commands = commands};
	read_parameters(&sweep);
	if (!given_settings.commands[BACKGROUND])
		name_arms(&sweep);
	add_cases(&sweep);
	for (size_t i = 0; i < sweep.parameters.n; i++)
		free(sweep.parameters.at[i].values.at);
	free(sweep.parameters.at);
	map_release(&sweep.cases);
	free(sweep.arms.at);
	free(sweep.bindings.at);
}
