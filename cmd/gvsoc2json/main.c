/* Measurements from GVSoC logs. */
#include "cli/tool.h"
#include "io/path.h"
#include "io/source.h"
#include "test.h"

static const Words own_fields =
    WORDS("test", "layer", "run", "status", "cycles", "macs", "macs_per_cycle", "max_error",
          "dialect", "cycles_source", "log_path", "notes");
static const Words log_extensions = WORDS("log", "txt", "out");

static TestCollector collector;
static Strings patterns, wanted;
static bool strict;
static Map found;

static const Option options[] = {
    {"layers", 0, NULL, OPT_FLAG, &collector.options.layers, "also write a record for each layer"},
    {"pattern", 'p', "FIELD=REGEX", OPT_LIST, &patterns,
     "set FIELD to the group of the last line that matches"},
    {"tests", 0, "NAME,...", OPT_COMMAS, &wanted,
     "only these tests, and a record for each that is absent"},
    {"strict", 0, NULL, OPT_FLAG, &strict, "exit 1 if a test lacks its log or a number"},
    {0},
};

static const Tool tool = {"gvsoc2json",
                          "[--layers] [OPTION...] [PATH...]",
                          "Write a measurement for each test in GVSoC logs or folders of them.",
                          "gvsoc2json tests/outputs | joincorr base.ndjson | benchgate",
                          options,
                          true};

static void compile_pattern(const char *argument)
{
	Str expression = str(argument), field = str_cut(&expression, '=');
	if (!field.n || !expression.n)
		usage_error("--pattern takes FIELD=REGEX, got '%s'", argument);
	if (is_one_of(field, own_fields) || has_pattern_for(&collector.options, keep(field)))
		usage_error("--pattern: the field \"%.*s\" is taken", STR_ARG(field));
	PUSH(collector.options.patterns, (UserPattern){.field = keep(field)});
	regex_t *compiled = &LAST(collector.options.patterns).expression;
	int error = regcomp(compiled, expression.p, REG_EXTENDED);
	char problem[128] = "it needs a (group) around the value";
	if (error)
		regerror(error, compiled, problem, sizeof problem);
	if (error || !compiled->re_nsub)
		usage_error("--pattern '%s': %s", argument, problem);
}

static bool is_wanted(const char *name)
{
	if (!is_listed(wanted, name))
		return !wanted.n;
	map_intern(&found, str(name));
	return true;
}

static bool is_test_folder(const char *path)
{
	return is_folder(path_join(path, "generated"));
}

/* A test that was never built has no "generated" folder, and is known by its name. */
static bool holds_a_test(const char *path)
{
	return is_folder(path) && (str_starts(path_name(path), "test_") || is_test_folder(path));
}

static void collect_path(const char *path, bool folder)
{
	const char *unpacked = str_ends(str(path), ".gz") ? keep(path_stem(path)) : source_name(path);
	const char *name = keep(folder ? path_name(path) : path_stem(unpacked));
	if (is_wanted(name))
		(folder ? collect_test_folder : collect_log)(&collector, name, path);
}

static void collect_folder(const char *folder)
{
	Strings paths = folder_list(folder);
	size_t tests = 0, passed_over = 0;
	for (size_t i = 0; i < paths.n; i++)
		if (holds_a_test(paths.at[i]))
			tests++;
	for (size_t i = 0, test_folders = tests; i < paths.n; i++) {
		const char *path = paths.at[i];
		if (test_folders && holds_a_test(path)) {
			collect_path(path, true);
		} else if (!test_folders && !is_folder(path) &&
		           is_one_of(path_extension(path), log_extensions)) {
			collect_path(path, false);
			tests++;
		} else if (!str_starts(path_name(path), "_")) {
			explain("passing over '%s'", path);
			passed_over++;
		}
	}
	if (!tests && !wanted.n)
		die_at((Place){folder, 0},
		       "no logs (*.log, *.txt, *.out) and no test_*/generated folders here");
	if (passed_over)
		inform("%s: passed over %zu other entr%s (-v names them)", folder, passed_over,
		       passed_over == 1 ? "y" : "ies");
	free(paths.at);
}

int main(int argc, char **argv)
{
	Operands paths = operands_or_stdin(tool_start(&tool, argc, argv));
	for (size_t i = 0; i < patterns.n; i++)
		compile_pattern(patterns.at[i]);
	for (size_t i = 0; i < paths.n; i++) {
		if (is_folder(paths.at[i]) && !is_test_folder(paths.at[i]))
			collect_folder(paths.at[i]);
		else
			collect_path(paths.at[i], is_folder(paths.at[i]));
	}
	for (size_t i = 0; i < wanted.n; i++)
		if (map_find(&found, str(wanted.at[i])) == NOT_FOUND && is_wanted(wanted.at[i]))
			collect_absent(&collector, wanted.at[i], RUN_MISSING_TEST_DIR);
	if (strict && collector.incomplete)
		inform("%zu record%s without a log or a number, and --strict is set", collector.incomplete,
		       plural(collector.incomplete));
	return tool_finish(strict && collector.incomplete ? EXIT_NO : EXIT_SUCCESS);
}
