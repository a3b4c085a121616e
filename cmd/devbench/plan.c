/* A study from a YAML file: phases of workloads, each with its parameters, under arms, each with
 * its levels. */
#include "base/map.h"
#include "records/write.h"
#include "study.h"

enum { MAX_TRIALS = 100000 };

#define ARM_KEYS "name|optional|levels|command|background|ready|health"
#define WORKLOAD_KEYS                                                                        \
	"name|optional|parameters|command|requires|samples|sustain|warmup|warmup_cv|warmup_max|" \
	"timeout|self_timed|metric|workload_cooldown"
#define HOOK_KEYS "reset|setup|cleanup"

typedef struct {
	Study *study;
	Bindings bindings;
	Map identities, optional_names;
	size_t trials;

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
	Contest *contest = &LAST(planner->study->contests);
	Place place =
	    node_get(arm, "command") || node_get(arm, "background") ? arm->place : workload->place;
	size_t count = planner->trials++;
	if (count == MAX_TRIALS)
		die_at(place, "the plan has more combinations than the limit of %d", MAX_TRIALS);
	if (map_intern(&planner->identities, str(keepf("%s\n%s\n%s\n%s", str(trial.phase).p, trial.name,
	                                               trial.arm, str(trial.level).p))) != count)
		die_at(place, "'%s' under the arm '%s' %s is in the plan twice", trial.name, trial.arm,
		       str(trial.level).p);
	settings_apply(&trial.settings, arm);
	trial.settings.commands[WORKLOAD] =
	    node_text(node_get(arm, "command") ? arm : workload, "command");
	if (!trial.settings.commands[WORKLOAD])
		die_at(workload->place, "\"command\" is missing");
	trial_prepare(&trial, planner->bindings, place);
	PUSH(contest->trials, trial);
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
		PUSH(study->contests, (Contest){0});
	size_t arms = 0;
	for (size_t i = 0; i < planner->arms->count; i++) {
		const Node *arm = planner->arms->items[i].value;
		node_allow_keys(arm, ARM_KEYS);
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
	LAST(study->contests).arms = arms;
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
		node_to_json(&json, value);
		PUSH(planner->bindings, (Binding){key, value->text});
		expand_parameters(planner, workload, next + 1, keepf("%s %s=%s", name, key, value->text),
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
		PUSH(planner->study->contests, (Contest){0});
	for (size_t i = 0; i < workloads->count; i++) {
		const Node *workload = workloads->items[i].value;
		node_allow_keys(workload, shared ? WORKLOAD_KEYS : WORKLOAD_KEYS "|" HOOK_KEYS);
		if (is_included(planner, workload))
			expand_parameters(planner, workload, 0, name_of(workload), "");
	}
	planner->study->contests.n -= shared && !LAST(planner->study->contests).arms;
}

static void bind_variables(Planner *planner, const Node *plan)
{
	const Node *variables = node_expect(node_get(plan, "variables"), NODE_MAPPING, "\"variables\"");
	Map names = {0};
	for (size_t i = 0; variables && i < variables->count; i++) {
		const char *name = variables->items[i].key->text;
		map_intern(&names, str(name));
		PUSH(planner->bindings, (Binding){name, node_text(variables, name)});
	}
	for (size_t i = 0; i < invocation.assignments.n; i++) {
		Str value = str(invocation.assignments.at[i]), name = str_cut(&value, '=');
		size_t variable = map_find(&names, name);
		if (variable >= planner->bindings.n || !strchr(invocation.assignments.at[i], '='))
			usage_error("--set takes NAME=VALUE for one of the plan's variables (%s), got '%s'",
			            map_list(&names), invocation.assignments.at[i]);
		planner->bindings.at[variable].value = keep(value);
	}
	map_release(&names);
}

static void require_among(Strings wanted, const Map *names, const char *what, Place place)
{
	for (size_t i = 0; i < wanted.n; i++)
		if (map_find(names, str(wanted.at[i])) == NOT_FOUND)
			die_at(place, "no %s is named '%s'; there are: %s", what, wanted.at[i],
			       names->keys.n ? map_list(names) : "none");
}

void study_from_plan(Study *study, const char *path)
{
	const Node *plan = node_expect(yaml_load(path), NODE_MAPPING, "a plan");
	const Node *phases = node_expect(node_get(plan, "phases"), NODE_MAPPING, "\"phases\"");
	const char *phase_keys = keepf("workloads|arms|%s", settings_keys());
	node_allow_keys(plan, keepf("variables|definitions|phases|%s", phase_keys));
	Planner planner = {.study = study};
	Map phase_names = {0};
	bind_variables(&planner, plan);
	if (!phases)
		add_phase(&planner, plan, NULL, NULL);
	for (size_t i = 0; phases && i < phases->count; i++) {
		const char *name = phases->items[i].key->text;
		map_intern(&phase_names, str(name));
		node_allow_keys(phases->items[i].value, phase_keys);
		if (!invocation.phases.n || is_listed(invocation.phases, name))
			add_phase(&planner, plan, phases->items[i].value, name);
	}
	Place file = {plan->place.file, 0};
	require_among(invocation.phases, &phase_names, "phase", file);
	require_among(invocation.extras, &planner.optional_names, "optional arm or workload", file);
	if (!planner.trials)
		die_at(file, "the plan has nothing to run");
	map_release(&phase_names);
	map_release(&planner.identities);
	map_release(&planner.optional_names);
	free(planner.bindings.at);
}
