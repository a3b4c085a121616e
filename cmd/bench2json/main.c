/* Measurements and samples from what other tools saved. */
#include "arms.h"
#include "cli/tool.h"
#include "io/output.h"
#include "io/path.h"
#include "io/source.h"
#include "profilers/counters.h"
#include "registry.h"
#include "table.h"

enum { MAX_FOLDER_DEPTH = 16 };

/* In a folder, a file of the first kind must have results, and one of the second may. */
static const Words data_extensions = WORDS("json", "csv", "tsv", "xlsx");
static const Words log_extensions = WORDS("txt", "log", "out", "bench", "yaml", "yml", "gz", "xml",
                                          "md", "js", "jsonl", "text", "scsv", "nsight");

static int chosen_format = -1;
static const char *chosen_arm, *counters;
static bool shows_counters;
static const char *operand; /* the path of the command line that is being read */
static bool paths_may_be_arms;

static Option options[] = {
    {"format", 'f', NULL, OPT_CHOICE, &chosen_format,
     "read this format (default: tell by content)"},
    {"arm", 0, "NAME", OPT_TEXT, &chosen_arm,
     "the arm of the records (default: the PATH, if several share a benchmark)"},
    {"counters", 0, "FILE", OPT_TEXT, &counters,
     "which counters of profilers and simulators are alike"},
    {"show-counters", 0, NULL, OPT_FLAG, &shows_counters,
     "print the table that --counters replaces"},
    SCHEMA_OPTIONS(table_reader),
    DECIMAL_OPTION(table_reader.decimal),
    {0},
};

static const Tool tool = {
    "bench2json",
    "[--format F] [PATH...]",
    "Write records from the files, or folders of files, that benchmark tools save.",
    "bench2json old.txt new.txt | abtest",
    options,
    true};

static void import(const Registered *row, Input *input)
{
	Str within = str(input->path);
	input->within = STR("");
	if (is_folder(operand) && str_take(&within, operand)) {
		while (str_take(&within, "/"))
			continue;
		input->within = within;
	}
	input->decimal = table_reader.decimal;
	input->paths_may_be_arms = paths_may_be_arms;
	if (table_reader.shows_schema && !reads_table(row->format))
		refuse(input,
		       "this is read as %s, which has no schema; --format csv, markdown or json reads it "
		       "as a table",
		       row->format->name);
	import_as(row, input);
}

static void refuse_unknown(Input *input)
{
	const char *cause = unread_output(input);
	if (cause)
		refuse(input, "%s", cause);
	Str rest = str_trim(input->text), first = str_trim(str_cut_line(&rest));
	refuse(input,
	       "not in a format that can be read (--help lists them); it starts with '%.*s'; if it has "
	       "a table of your own, cut away the text around that",
	       STR_ARG(str_excerpt(first)));
}

static const Registered *format_for(Input *input)
{
	if (chosen_format >= 0)
		return format_at((size_t)chosen_format);
	const Registered *row = identify(input, false);
	if (row)
		note_other_formats(row, input);
	return row;
}

static bool is_binary(const char *path)
{
	Buf bytes = source_read_log(path, MAX_INPUT_MB);
	bool has_nul = strlen(buf_str(&bytes).p) < bytes.n;
	buf_release(&bytes);
	return has_nul;
}

/* Returns false if the file is of no known format and `optional`. */
static bool import_file(const char *path, bool optional)
{
	if (optional && is_binary(path))
		return false;
	Input input;
	input_open(&input, path);
	bool empty = !str_trim(input.text).n && !input.is_zip;
	const Registered *row = empty ? NULL : format_for(&input);
	if (!row) {
		refuse_faulty_json(&input);
		if (!empty && !optional)
			refuse_unknown(&input);
	} else if (row->shape == FROM_FOLDER) {
		refuse(&input, "the format %s is a folder, and this is a file", row->format->name);
	} else {
		import(row, &input);
	}
	if ((row || empty) && !input.records && !input.passed_over && strcmp(path, "-") != 0)
		warn_at(input.place, "no results in this file");
	input_close(&input);
	return row;
}

/* Returns false if no format takes the folder as one input. */
static bool import_whole_folder(const char *path)
{
	Input input = {.path = path, .place = {path, 0}, .text = STR("")};
	const Registered *row = identify(&input, true);
	if (chosen_format >= 0 && row != format_at((size_t)chosen_format))
		row = NULL;
	if (row)
		import(row, &input);
	input_close(&input);
	return row;
}

/* PyTorch and Polaris save a JSON twin of each CSV. PyTorch's has fewer digits. */
static bool has_csv_twin(const char *path)
{
	bool may_have = str_starts(path_name(path), "operator_microbenchmark") ||
	                str_ends(path_stem(path), "-opstats");
	return may_have && str_ends(str(path), ".json") &&
	       is_file(keepf("%.*scsv", (int)(strlen(path) - strlen("json")), path));
}

/* build-2 comes before build-10. */
static int in_natural_order(const void *a, const void *b)
{
	return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static size_t import_folder(const char *folder, int depth)
{
	if (import_whole_folder(folder))
		return 1;
	Strings paths = folder_list(folder);
	if (paths.n)
		qsort(paths.at, paths.n, sizeof *paths.at, in_natural_order);
	size_t imported = 0, passed_over = 0;
	for (size_t i = 0; i < paths.n; i++) {
		const char *path = paths.at[i];
		bool is_data = is_one_of(path_extension(path), data_extensions),
		     may_be_data = is_one_of(path_extension(path), log_extensions);
		if (has_csv_twin(path) || str_is(path_name(path), "_metadata.yaml"))
			continue;
		if (is_folder(path) && depth < MAX_FOLDER_DEPTH) {
			imported += import_folder(path, depth + 1);
		} else if ((is_data || may_be_data) && import_file(path, may_be_data)) {
			imported++;
		} else {
			explain("passing over '%s'", path);
			passed_over++;
		}
	}
	if (passed_over)
		inform("%s: passed over %zu other file%s (-v names them)", folder, passed_over,
		       plural(passed_over));
	free(paths.at);
	return imported;
}

int main(int argc, char **argv)
{
	options[0].argument = format_names();
	Operands paths = operands_or_stdin(tool_start(&tool, argc, argv));
	if (shows_counters) {
		buf_add(output(), shipped_counters());
		return tool_finish(EXIT_SUCCESS);
	}
	if (counters)
		use_counters(counters);
	tables_start(&table_reader);
	paths_may_be_arms = paths.n > 1 && !chosen_arm;
	for (size_t i = 0; i < paths.n; i++) {
		const char *path = operand = paths.at[i];
		arms_begin_path(paths_may_be_arms ? source_name(path) : chosen_arm, chosen_arm);
		if (!is_folder(path))
			import_file(path, false);
		else if (!import_folder(path, 0))
			die_at((Place){path, 0},
			       "no results in this folder (--help lists the formats that can be read)");
	}
	tables_finish(&table_reader);
	report_passed_counters();
	if (!table_reader.shows_schema)
		arms_finish();
	return tool_finish(EXIT_SUCCESS);
}
