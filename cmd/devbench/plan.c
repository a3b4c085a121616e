/* A study from a YAML file: phases of workloads, each with its parameters, under arms, each with
 * its levels. */
#include "base/map.h"
#include "discretion.h"
#include "io/quote.h"
#include "ndjson/write.h"
#include "study.h"

#define WORKLOAD_KEYS                                                                         \
	"name", "optional", "parameters", "command", "prepare", "requires", "samples", "sustain", \
	    "warmup", "warmup_cv", "warmup_max", "timeout", "self_timed", "metric",               \
	    "workload_cooldown"

static const Words arm_keys =
    WORDS("name", "optional", "levels", "command", "prepare", "background", "ready", "health");
/* Under a shared background, the hooks around it cannot be one workload's. */
static const Words shared_workload_keys = WORDS(WORKLOAD_KEYS);
static const Words workload_keys = WORDS(WORKLOAD_KEYS, "reset", "setup", "cleanup");

typedef struct {
	Study *study;
	Bindings bindings;
	Map identities, optional_names;

	/* The phase being read. */
	const char *phase;
	Settings settings;
	const Node *arms;
} Planner;

static const char *name_of(const Node *entry)
{
	return node_require(entry, "name", NODE_SCALAR)->text;
}

static bool is_included(Planner *planner, const Node *entry)
{
	bool optional = false;
	if (node_get(entry, "optional"))
		node_parse_option(node_get(entry, "optional"),
		                  &(Option){.name = "optional", .type = OPT_FLAG}, &optional);
	if (optional)
		map_intern(&planner->optional_names, str(name_of(entry)));
	return !optional || is_listed(invocation.extras, name_of(entry));
}

static void add_trial(Planner *planner, Trial trial, const Node *arm, const Node *workload)
{
	Place place =
	    node_get(arm, "command") || node_get(arm, "background") ? arm->place : workload->place;
	if (!map_add(&planner->identities, str(keepf("%s\n%s\n%s\n%s", str(trial.phase).p, trial.name,
	                                             trial.arm, str(trial.level).p))))
		die_at(place, "'%s' under the arm '%s' %s is in the plan twice", trial.name, trial.arm,
		       str(trial.level).p);
	settings_apply(&trial.settings, arm);
	trial.settings.commands[WORKLOAD] =
	    node_text(node_get(arm, "command") ? arm : workload, "command");
	if (!trial.settings.commands[WORKLOAD])
		die_at(workload->place, "\"command\" is missing");
	trial_prepare(&trial, planner->bindings, place);
	study_add_trial(planner->study, trial, place);
}

static void add_workload(Planner *planner, const Node *workload, const char *name,
                         const char *parameters)
{
	Study *study = planner->study;
	Trial trial = {.name = name,
	               .phase = planner->phase,
	               .parameters = parameters,
	               .settings = planner->settings,
	               .workload = study->workloads++};
	settings_apply(&trial.settings, workload);
	if (!planner->settings.share_background)
		PUSH(study->rotations, (Rotation){0});
	size_t arms = 0;
	for (size_t i = 0; i < planner->arms->count; i++) {
		const Node *arm = planner->arms->items[i].value;
		node_allow_keys(arm, arm_keys);
		trial.arm = name_of(arm);
		if (!is_included(planner, arm))
			continue;
		Strings levels = node_texts(node_get(arm, "levels"), "\"levels\"");
		if (!arms && levels.n > 1)
			die_at(arm->place, "the first arm is the control, and cannot have several levels");
		for (size_t level = 0; level < levels.n || !level; level++) {
			trial.level = levels.n ? levels.at[level] : NULL;
			trial.control = !arms++;
			add_trial(planner, trial, arm, workload);
		}
		free(levels.at);
	}
	if (!arms)
		die_at(planner->arms->place, "there is no arm to run");
	LAST(study->rotations).arms = arms;
}

/* Every combination of the parameters from the one at `next` on. */
static void expand_parameters(Planner *planner, const Node *workload, size_t next, const char *name,
                              const char *members)
{
	const Node *parameters =
	    node_expect(node_get(workload, "parameters"), NODE_MAPPING, "\"parameters\"");
	if (!parameters || next == parameters->count) {
		add_workload(planner, workload, name, next ? keepf("{%s}", members) : NULL);
		return;
	}
	const char *key = parameters->items[next].key->text;
	const Node *values = parameters->items[next].value;
	if (values->kind == NODE_LIST && !values->count)
		die_at(values->place, "the parameter \"%s\" has no values", key);
	for (size_t i = 0; i < (values->kind == NODE_LIST ? values->count : 1); i++) {
		const Node *value = node_expect(values->kind == NODE_LIST ? values->items[i].value : values,
		                                NODE_SCALAR, "a parameter's value");
		Buf json = {0};
		buf_puts(&json, members);
		put_name(&json, str(key));
		const char *shown =
		    invocation.by_earlier_release ? value->text : shown_value(key, value->text);
		if (shown == value->text)
			node_to_json(&json, value);
		else
			quote_json(&json, str(shown));
		PUSH(planner->bindings, (Binding){key, value->text});
		expand_parameters(planner, workload, next + 1, keepf("%s %s=%s", name, key, shown),
		                  buf_keep(&json));
		planner->bindings.n--;
	}
}

static void add_phase(Planner *planner, const Node *plan, const Node *phase, const char *name)
{
	planner->phase = name;
	planner->settings = given_settings;
	settings_apply(&planner->settings, plan);
	settings_apply(&planner->settings, phase);
	if (planner->settings.commands[BACKGROUND])
		die_at(plan->place, "in a plan, \"background\" belongs to an arm");
	planner->arms = node_require(node_get(phase, "arms") ? phase : plan, "arms", NODE_LIST);
	const Node *workloads =
	    node_require(node_get(phase, "workloads") ? phase : plan, "workloads", NODE_LIST);
	bool shared = planner->settings.share_background;
	if (shared)
		PUSH(planner->study->rotations, (Rotation){0});
	for (size_t i = 0; i < workloads->count; i++) {
		const Node *workload = workloads->items[i].value;
		node_allow_keys(workload, shared ? shared_workload_keys : workload_keys);
		if (is_included(planner, workload))
			expand_parameters(planner, workload, 0, name_of(workload), "");
	}
	if (shared && !LAST(planner->study->rotations).arms)
		planner->study->rotations.n--;
}

static void bind_variables(Planner *planner, const Node *plan)
{
	const Node *variables = node_expect(node_get(plan, "variables"), NODE_MAPPING, "\"variables\"");
	Map names = {0}, assigned = {0};
	for (size_t i = 0; variables && i < variables->count; i++) {
		const char *name = variables->items[i].key->text;
		map_intern(&names, str(name));
		PUSH(planner->bindings, (Binding){name, node_text(variables, name)});
	}
	for (size_t i = 0; i < invocation.assignments.n; i++) {
		Str value = str(invocation.assignments.at[i]), name = str_cut(&value, '=');
		size_t variable = map_find(&names, name);
		if (variable >= planner->bindings.n || !strchr(invocation.assignments.at[i], '='))
			usage_error("--set takes NAME=VALUE for one of the plan's variables (%s), got '%.*s'",
			            map_list(&names), STR_ARG(name));
		if (!map_add(&assigned, name) && !str_is(value, planner->bindings.at[variable].value))
			usage_error("--set gives '%.*s' two values", STR_ARG(name));
		planner->bindings.at[variable].value = keep(value);
	}
	map_release(&names);
	map_release(&assigned);
}

static void require_among(Strings wanted, const Map *names, const char *what, Place place)
{
	for (size_t i = 0; i < wanted.n; i++)
		if (map_find(names, str(wanted.at[i])) == NOT_FOUND)
			die_at(place, "no %s is named '%s'; there are: %s", what, wanted.at[i],
			       names->keys.n ? map_list(names) : "none");
}

/* Ends in NULL. The caller frees `at`. */
static Strings settings_and(Words others)
{
	Strings keys = {0};
	for (; *others; others++)
		PUSH(keys, *others);
	settings_list_keys(&keys);
	PUSH(keys, NULL);
	return keys;
}

void study_from_plan(Study *study, const char *path)
{
	const Node *plan = node_expect(yaml_load(path), NODE_MAPPING, "a plan");
	const Node *phases = node_expect(node_get(plan, "phases"), NODE_MAPPING, "\"phases\"");
	Strings plan_keys =
	    settings_and(WORDS("variables", "definitions", "phases", "workloads", "arms"));
	Strings phase_keys = settings_and(WORDS("workloads", "arms"));
	node_allow_keys(plan, plan_keys.at);
	Planner planner = {.study = study};
	Map phase_names = {0};
	bind_variables(&planner, plan);
	if (!phases)
		add_phase(&planner, plan, NULL, NULL);
	for (size_t i = 0; phases && i < phases->count; i++) {
		const char *name = phases->items[i].key->text;
		map_intern(&phase_names, str(name));
		node_allow_keys(phases->items[i].value, phase_keys.at);
		if (!invocation.phases.n || is_listed(invocation.phases, name))
			add_phase(&planner, plan, phases->items[i].value, name);
	}
	Place file = {plan->place.file, 0};
	require_among(invocation.phases, &phase_names, "phase", file);
	require_among(invocation.extras, &planner.optional_names, "optional arm or workload", file);
	if (!study->trials.n)
		die_at(file, "the plan has nothing to run");
	map_release(&phase_names);
	map_release(&planner.identities);
	map_release(&planner.optional_names);
	free(planner.bindings.at);
	free(plan_keys.at);
	free(phase_keys.at);
}
