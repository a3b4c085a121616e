/* From a trial's command lines to their words. */
#include "discretion.h"
#include "ndjson/write.h"
#include "process/shell.h"
#include "process/words.h"
#include "study.h"

enum { MAX_TRIALS = 100000 };

typedef struct {
	Bindings bindings;
	Place place;
	bool in_script;
} Scope;

static const Binding *find_binding(const Scope *scope, Str name)
{
	for (size_t i = scope->bindings.n; i--;) {
		const Binding *binding = &scope->bindings.at[i];
		if (!str_is(name, binding->name))
			continue;
		if (!binding->value)
			die_at(scope->place, "{%s} has no value; give it one with --set %s=VALUE",
			       binding->name, binding->name);
		return binding;
	}
	return NULL;
}

static bool substitute(Buf *out, Str name, void *context)
{
	const Scope *scope = context;
	const Binding *binding = find_binding(scope, name);
	if (!binding && scope->place.file && !str_ends(buf_str(out), "$"))
		die_at(scope->place,
		       "{%.*s} is no variable, parameter or level; write {{%.*s}} for the text itself",
		       STR_ARG(name), STR_ARG(name));
	const char *problem = NULL;
	if (!binding)
		buf_printf(out, "{%.*s}", STR_ARG(name));
	else if (scope->in_script)
		problem = add_to_script(out, str(binding->value));
	else
		buf_puts(out, binding->value);
	if (problem)
		die_at(scope->place, "{%s}: %s", binding->name, problem);
	return true;
}

static const char *expand(Scope *scope, const char *text)
{
	Buf expanded = {0};
	expand_placeholders(&expanded, str(text), substitute, scope);
	return buf_keep(&expanded);
}

/* A value is one word, but a variable that starts the line stands for a command, with its own
 * words. */
static const char *with_leading_command(const Scope *scope, const char *line)
{
	Str rest = str_trim(str(line)), name = str_cut(&rest, ' ');
	const Binding *binding = str_take(&name, "{") && str_ends(name, "}")
	                             ? find_binding(scope, (Str){name.p, name.n - 1})
	                             : NULL;
	return binding ? keepf("%s %.*s", binding->value, STR_ARG(rest)) : line;
}

/* NULL if the line has none. */
static const char *first_pipe(const char *line)
{
	const char *bar = strchr(line, '|');
	while (bar && bar[1] == '|')
		bar = strchr(bar + 2, '|');
	return bar;
}

/* Such a reader ends its writer by SIGPIPE. Under pipefail that is a failure, and would send
 * "if yes | grep -q y" down its other branch. */
static bool may_stop_reading(const char *readers)
{
	static const char *const separators = " \t\n;&|(){}";
	for (const char *p = readers; *(p += strspn(p, separators)); p += strcspn(p, separators)) {
		Str word = {p, strcspn(p, separators)};
		if (is_one_of(word, WORDS("head", "cmp")) || str_starts(word, "-m") ||
		    (*p == '-' && str_find(word, "q")))
			return true;
	}
	return false;
}

/* Exits with the gravest status of the last pipeline, SIGPIPE aside. pipefail gives the rightmost,
 * in which the 1 of a grep would hide a writer that was not found. */
static const char *with_pipeline_check(const char *line, bool has_pipefail)
{
	/* Before "&&" a SIGPIPE stays a failure, since what follows has not run. */
	return keepf(
	    "%s\nset -- \"$?\" \"${PIPESTATUS[@]}\"; s=$1 check=%s; ((%d && s == 141)) && s=${!#}\n"
	    "while shift; (($# > 1)); do ((check && $1 != 141 && $1 > s)) && s=$1; done; exit \"$s\"",
	    line, has_pipefail ? "$1" : "1", !strstr(line, "&&"));
}

/* Adds the words that have a shell run `line`. False if it is to be run directly. */
static bool add_shell_words(Strings *words, const char *line, const Settings *settings,
                            CommandKind kind)
{
	/* A shell adds nothing to what we do not time, so there it needs no asking for. */
	bool is_harness = kind == WORKLOAD && settings->self_timed;
	if (!settings->shell && ((kind == WORKLOAD && !is_harness) || !needs_shell(str(line))))
		return false;
	/* A harness that did not run reports nothing, so pipefail is all that it needs. */
	const char *pipe =
	    invocation.by_earlier_release || (is_harness && !settings->shell) ? NULL : first_pipe(line);
	bool has_pipefail = !pipe || !may_stop_reading(pipe);
	Words sh = WORDS("/bin/sh", "-c"), bash = WORDS("bash", "-c"),
	      strict_bash = WORDS("bash", "-o", "pipefail", "-c");
	Words shell = has_pipefail ? strict_bash : bash;
	if (settings->shell && !pipe && !needs_bash(str(line)))
		shell = sh;
	for (; *shell; shell++)
		PUSH(*words, *shell);
	PUSH(*words, pipe ? with_pipeline_check(line, has_pipefail) : line);
	return true;
}

static const char *const *words_of(Scope *scope, const Settings *settings, CommandKind kind)
{
	Strings words = {0};
	const char *line = with_leading_command(scope, settings->commands[kind]), *problem = NULL;
	if (!add_shell_words(&words, line, settings, kind))
		problem = split_words(str(line), &words);
	if (problem)
		die_at(scope->place, "%s '%s': %s%s", command_names[kind],
		       is_hook(kind) ? shown_hook(line) : line, problem,
		       needs_shell(str(line)) ? "; see --shell" : "");
	const char **argv = keep_alloc((words.n + 1) * sizeof *argv);
	for (size_t i = 0; i < words.n; i++) {
		scope->in_script = is_shell_script(words.at, i) && !is_lone_placeholder(str(words.at[i]));
		argv[i] = expand(scope, words.at[i]);
	}
	free(words.at);
	return argv;
}

void trial_prepare(Trial *trial, Bindings bindings, Place place)
{
	Settings *settings = &trial->settings;
	settings_settle(settings, place);
	Scope scope = {.place = place};
	PUSH(scope.bindings, (Binding){"samples", keepf("%zu", samples_wanted(settings))});
	PUSH(scope.bindings, (Binding){"arm", trial->arm});
	if (trial->level)
		PUSH(scope.bindings, (Binding){"level", trial->level});
	for (size_t i = 0; i < bindings.n; i++)
		PUSH(scope.bindings, bindings.at[i]);
	if (!settings->commands[HEALTH])
		settings->commands[HEALTH] = settings->commands[READY];
	if (!settings->commands[BACKGROUND])
		settings->commands[READY] = settings->commands[HEALTH] = NULL;
	for (CommandKind kind = WORKLOAD; kind < COMMAND_KINDS; kind++)
		if (settings->commands[kind])
			trial->argv[kind] = words_of(&scope, settings, kind);
	scope.in_script = false;
	if (settings->input)
		trial->input = expand(&scope, settings->input);
	free(scope.bindings.at);
}

void put_trial_identity(Buf *out, const Trial *trial)
{
	if (trial->name)
		put_string(out, "name", trial->name);
	if (trial->phase)
		put_string(out, "section", trial->phase);
	put_string(out, "arm", trial->arm);
	if (trial->level)
		put_string(out, "level", trial->level);
	put_bool(out, "control", trial->control);
}

void study_add_trial(Study *study, Trial trial, Place place)
{
	if (study->trials.n == MAX_TRIALS)
		die_at(place, "the study has more combinations than the limit of %d", MAX_TRIALS);
	Trial *kept = keep_alloc(sizeof *kept);
	*kept = trial;
	kept->number = study->trials.n;
	PUSH(study->trials, kept);
	Rotation *rotation = &LAST(study->rotations);
	if (!rotation->count++)
		rotation->first = kept->number;
}
