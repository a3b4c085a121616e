/*
 * Release 0.2.0 put a setting into `case` only where results of one path differed in it. Now each
 * is there always, never, or by a rule on that one result. A record does not say which importer
 * wrote it, so that is told from its fields.
 */
#include "migrate.h"

#include <jansson.h>

#include "defaults.h"
#include "io/path.h"
#include "records/role.h"
#include "units/grammar.h"

typedef struct {
	Str name, value;
} CaseItem;

typedef VEC(CaseItem) CaseItems;

typedef struct {
	Builder *builder;
	CaseItems items;
	Arena text;
} Migration;

static bool has(const Migration *old, const char *field)
{
	return builder_has(old->builder, str(field));
}

static Str text_of(Migration *old, const char *field)
{
	Buf scratch = {0};
	Str text =
	    arena_copy(&old->text, field_text(record_get(&old->builder->record, field), &scratch));
	buf_release(&scratch);
	return text;
}

/* A value may hold spaces, so a word with no "=" goes on with the item before it. */
static CaseItems split_items(Str text)
{
	CaseItems items = {0};
	while (text.n) {
		Str word = str_cut(&text, ' '), value = word, name = str_cut(&value, '=');
		if (items.n && name.n == word.n)
			LAST(items).value = str_between(LAST(items).value.p, str_end(word));
		else
			PUSH(items, (CaseItem){name, value});
	}
	return items;
}

/* Removes the item, and returns its value; empty if there is none. */
static Str take_item(Migration *old, Str name)
{
	for (size_t i = 0; i < old->items.n; i++) {
		CaseItem *item = &old->items.at[i];
		if (str_eq_nocase(item->name, name)) {
			Str value = item->value;
			memmove(item, item + 1, (--old->items.n - i) * sizeof *item);
			return value;
		}
	}
	return STR("");
}

static void add_item(Migration *old, Str name, Str value)
{
	if (value.n)
		PUSH(old->items, (CaseItem){arena_copy(&old->text, name), arena_copy(&old->text, value)});
}

static void move_to_field(Migration *old, const char *name, const char *field)
{
	Str value = take_item(old, str(name));
	if (value.n)
		builder_set_text(old->builder, str(field), value);
}

/* So that results which only these told apart are still not pooled. */
static void move_rest_to_options(Migration *old, Words staying)
{
	Buf options = {0};
	size_t kept = 0;
	for (size_t i = 0; i < old->items.n; i++) {
		CaseItem item = old->items.at[i];
		if (is_one_of(item.name, staying)) {
			old->items.at[kept++] = item;
			continue;
		}
		buf_separate(&options, " ");
		buf_printf(&options, "%.*s=%.*s", STR_ARG(item.name), STR_ARG(item.value));
	}
	old->items.n = kept;
	if (options.n)
		builder_set_text(old->builder, STR("options"), buf_str(&options));
	buf_release(&options);
}

/* Its configuration lines were always fields too. */
static void migrate_go(Migration *old)
{
	for (size_t i = 0; i < old->items.n; i++) {
		CaseItem item = old->items.at[i];
		if (reserved_role(item.name) && !is_one_of(item.name, setup_fields()))
			builder_set_text(old->builder, str(displaced_name(item.name)), item.value);
	}
	old->items.n = 0;
}

/* Its CPUs and cache, which `cpu` now has in other words. */
static void migrate_gbench(Migration *old)
{
	move_rest_to_options(old, NULL);
}

static void add_unless_shown(Migration *old, Str name, Str value)
{
	const char *shown = arena_copy(&old->text, value).p;
	if (str_find(text_of(old, "name"), shown))
		return;
	Str settings = text_of(old, "settings");
	const char *item = keepf("%.*s=%s", STR_ARG(name), shown);
	if (!hyperfine_command_is_name(text_of(old, "name")))
		add_item(old, name, value);
	else if (!str_find(settings, item))
		builder_set_text(old->builder, STR("settings"),
		                 str(keepf("%s%s%s", settings.p, settings.n ? " " : "", item)));
}

static void migrate_hyperfine(Migration *old)
{
	Str text = field_json(record_get(&old->builder->record, "parameters"));
	json_t *parameters = json_loadb(text.p, text.n, 0, NULL), *value;
	const char *name;
	json_object_foreach(parameters, name, value)
	{
		take_item(old, str(name));
		add_unless_shown(old, str(name), str(json_string_value(value)));
	}
	json_decref(parameters);
}

/* The columns have lost their capitals, so a name that `case` has already is preferred. */
static void migrate_hyperfine_csv(Migration *old)
{
	CaseItems before = old->items;
	old->items = (CaseItems){0};
	const Record *record = &old->builder->record;
	for (size_t i = 0; i < record->fields.n; i++) {
		Str field = arena_copy(&old->text, record->fields.at[i].name), name = field;
		if (!str_take(&name, "parameter_"))
			continue;
		for (size_t j = 0; j < before.n; j++)
			if (str_eq_nocase(before.at[j].name, name))
				name = before.at[j].name;
		add_unless_shown(old, name, text_of(old, field.p));
	}
	free(before.at);
}

static void migrate_jmh(Migration *old)
{
	Str settings = text_of(old, "settings");
	move_to_field(old, "jvmArgs", "jvm_args");
	move_to_field(old, "vmName", "vm_name");
	move_to_field(old, "jdkVersion", "jdk_version");
	/* Any other "threads" is a parameter of the benchmark. */
	if (old->items.n && str_is(LAST(old->items).name, "threads") &&
	    str_take(&settings, "threads=") && str_eq(settings, LAST(old->items).value))
		old->items.n--;
}

static void migrate_dotnet_csv(Migration *old)
{
	Str job = text_of(old, "job");
	take_item(old, STR("Job"));
	take_item(old, STR("Runtime"));
	if (dotnet_job_is_named(job))
		add_item(old, STR("Job"), job);
	if (!dotnet_job_is_default(job))
		add_item(old, STR("Runtime"), text_of(old, "runtime"));
}

static void migrate_asv(Migration *old)
{
	move_to_field(old, "machine", "machine");
	move_to_field(old, "env", "env");
}

static void migrate_llama(Migration *old)
{
	CaseItems settings = split_items(text_of(old, "settings"));
	for (size_t i = 0; i < settings.n; i++)
		take_item(old, settings.at[i].name);
	take_item(old, STR("flash_attn")); /* "default", where a table had no such column */
	move_rest_to_options(old, NULL);
	for (size_t i = 0; i < settings.n; i++)
		if (llama_setting_is_case(settings.at[i].name, settings.at[i].value))
			add_item(old, settings.at[i].name, settings.at[i].value);
	free(settings.at);
}

static void migrate_vllm(Migration *old)
{
	take_item(old, STR("input_len"));
	take_item(old, STR("output_len"));
	move_rest_to_options(old, WORDS("backend", "label", "dataset_name", "random_input_len",
	                                "random_output_len", "request_rate", "max_concurrency",
	                                "num_prompts"));
}

static void migrate_polaris_ops(Migration *old)
{
	Str frequency = take_item(old, STR("freq_MHz"));
	if (frequency.n)
		builder_set_text(old->builder, STR("settings"),
		                 str(keepf("freq_MHz=%.*s", STR_ARG(frequency))));
}

/* Of the groups or targets that have one name, the second is its second occurrence. */
static void migrate_group(Migration *old)
{
	static Map names, groups;
	static Sizes counts, occurrences;
	CaseItem item = old->items.at[--old->items.n];
	builder_set_text(old->builder, item.name, item.value);
	size_t name = map_intern(&names, text_of(old, "name"));
	if (name == counts.n)
		PUSH(counts, 0);
	size_t group = map_intern(&groups, str(keepf("%zu %.*s", name, STR_ARG(item.value))));
	if (group == occurrences.n)
		PUSH(occurrences, ++counts.at[name]);
	if (occurrences.at[group] > 1)
		add_item(old, STR("occurrence"), str(keepf("%zu", occurrences.at[group])));
}

static void migrate_other(Migration *old)
{
	if (old->items.n == 1 &&
	    (str_is(old->items.at->name, "group") || str_is(old->items.at->name, "target")))
		migrate_group(old);
	for (size_t i = 0; i < old->items.n; i++)
		if (str_is(old->items.at[i].name, "Job") && dotnet_job_is_default(old->items.at[i].value))
			take_item(old, STR("Job"));
}

/* The first row whose fields the record has. */
static const struct {
	Words fields;
	const char *field, *prefix; /* if set, that field's text must start so */
	void (*migrate)(Migration *old);
} importers[] = {
    {WORDS("status", "time_us", "cpu_time_us"), NULL, NULL, migrate_gbench},
    {WORDS("iterations"), "name", "Benchmark", migrate_go},
    {WORDS("goos", "status"), NULL, NULL, migrate_go},
    {WORDS("mode"), "settings", "threads=", migrate_jmh},
    {WORDS("method", "job", "verbatim"), NULL, NULL, migrate_dotnet_csv},
    {WORDS("command", "time_us", "verbatim"), NULL, NULL, migrate_hyperfine_csv},
    {WORDS("model", "test", "tokens_per_sec", "settings"), NULL, NULL, migrate_llama},
    {WORDS("request_throughput", "settings"), NULL, NULL, migrate_vllm},
    {WORDS("layer", "op", "ideal_time_us"), NULL, NULL, migrate_polaris_ops},
    {WORDS("layer", "op"), NULL, NULL, NULL},
    {WORDS("name", "parameters"), NULL, NULL, migrate_hyperfine},
    {WORDS("name", "host", "commit"), NULL, NULL, migrate_asv},
    {WORDS("source"), NULL, NULL, migrate_other},
};

static size_t importer_of(Migration *old)
{
	for (size_t row = 0; row < COUNT(importers); row++) {
		Words lacking = importers[row].fields;
		while (*lacking && has(old, *lacking))
			lacking++;
		const char *field = importers[row].field;
		if (!*lacking && (!field || str_starts(text_of(old, field), importers[row].prefix)))
			return row;
	}
	return NOT_FOUND;
}

/* The importers that have no row of their own above write their times in microseconds. */
static bool has_time_in_other_unit(const Record *record)
{
	for (size_t i = 0; i < record->fields.n; i++) {
		Str field = record->fields.at[i].name;
		const Meaning *meaning = meaning_of(field);
		if (meaning->dimension == DIMENSION_TIME && !meaning->per && !str_find(field, "_us"))
			return true;
	}
	return false;
}

/* A row of anyone's table may have any of these fields. Of an importer's, Go's alone repeats in
 * `case` what a field holds, and a program's CSV lists its own columns. */
static bool is_table_row(Migration *old, size_t row)
{
	if (has(old, "verbatim") || has(old, "run_backward"))
		return false;
	if (is_one_of(path_extension(text_of(old, "source").p), WORDS("csv", "tsv")))
		return !has(old, "counter") && !(has(old, "layer") && has(old, "op"));
	if (has(old, "line") ||
	    (row + 1 == COUNT(importers) && has_time_in_other_unit(&old->builder->record)))
		return true;
	for (size_t i = 0; importers[row].migrate != migrate_go && i < old->items.n; i++)
		if (builder_has(old->builder, old->items.at[i].name))
			return true;
	return false;
}

static void migrate_items(Migration *old, size_t row)
{
	Str part = take_item(old, STR("part")), occurrence = take_item(old, STR("occurrence")),
	    path = take_item(old, STR("path")), source = text_of(old, "source");
	move_to_field(old, "Class", "class");
	if (part.n)
		take_item(old, STR("heading"));
	if (importers[row].migrate)
		importers[row].migrate(old);
	/* MLPerf's path is that of a folder, and has no extension. */
	if (str_find(path, "/") || !str_ends(path, path_extension(source.p).p))
		add_item(old, STR("path"), path);
	else if (path.n)
		builder_set_text(old->builder, STR("file"), path);
	if (!str_is(part, "#1"))
		add_item(old, STR("part"), part);
	if (!str_is(occurrence, "1"))
		add_item(old, STR("occurrence"), occurrence);
}

static void write_case(Migration *old)
{
	Buf text = {0};
	for (size_t i = 0; i < old->items.n; i++) {
		buf_separate(&text, " ");
		buf_printf(&text, "%.*s=%.*s", STR_ARG(old->items.at[i].name),
		           STR_ARG(old->items.at[i].value));
	}
	if (text.n) {
		builder_set_text(old->builder, STR("case"), buf_str(&text));
	} else {
		Builder rest = {.record.place = old->builder->record.place};
		const Record *record = &old->builder->record;
		for (size_t i = 0; i < record->fields.n; i++)
			if (!str_is(record->fields.at[i].name, "case"))
				builder_set_json(&rest, record->fields.at[i].name, record->fields.at[i].json);
		builder_release(old->builder);
		*old->builder = rest;
	}
	buf_release(&text);
}

bool migrate_result(Builder *record)
{
	Migration old = {.builder = record};
	old.items = split_items(text_of(&old, "case"));
	size_t row = has(&old, "source") && !has(&old, "study") ? importer_of(&old) : NOT_FOUND;
	bool is_ours = row != NOT_FOUND && !is_table_row(&old, row);
	if (is_ours) {
		migrate_items(&old, row);
		write_case(&old);
	}
	free(old.items.at);
	arena_release(&old.text);
	return is_ours;
}

bool is_imported_result(const Record *record)
{
	Builder copy = {0};
	builder_set_fields(&copy, record);
	Migration old = {.builder = &copy};
	old.items = split_items(text_of(&old, "case"));
	size_t row = importer_of(&old);
	bool is_known = row != NOT_FOUND && !is_table_row(&old, row);
	free(old.items.at);
	arena_release(&old.text);
	builder_release(&copy);
	return is_known;
}
