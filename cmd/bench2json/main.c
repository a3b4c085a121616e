/* Measurements and samples from what other tools saved. */
#include "cli/tool.h"
#include "format.h"
#include "io/path.h"
#include "io/source.h"

enum { MAX_FILE_MB = 1024, MAX_FOLDER_DEPTH = 16 };

#define FORMAT_NAMES                                                                         \
	"gap9|pytest-benchmark|pyperf|gbench|hyperfine|pytorch-json|polaris-summary|go|polaris-" \
	"snapshot|pytorch-csv|csv"

/* In the order of FORMAT_NAMES, which is the order in which they are tried. */
static const Format *const formats[] = {
    &gap9_format,
    &pytest_format,
    &pyperf_format,
    &gbench_format,
    &hyperfine_format,
    &pytorch_json_format,
    &polaris_summary_format,
    &go_format,
    &polaris_snapshot_format,
    &pytorch_csv_format,
    &csv_format,
};

static int chosen_format = -1, decimal = -1;
static const char *chosen_arm;

static const Option options[] = {
    {"format", 'f', FORMAT_NAMES, OPT_CHOICE, &chosen_format,
     "read this format (default: tell by content)"},
    {"arm", 0, "NAME", OPT_TEXT, &chosen_arm,
     "the arm of samples (default: the PATH, if there are several)"},
    DECIMAL_OPTION(decimal),
    {0},
};

static const Tool tool = {
    "bench2json",
    "[--format F] [PATH...]",
    "Write records from the files, or folders of files, that benchmark tools save.",
    "bench2json old.txt new.txt | abtest",
    options,
    true};

static bool starts_like_json(Str text)
{
	text = str_trim(text);
	bool is_object = str_take(&text, "{");
	if (!is_object && !str_take(&text, "["))
		return false;
	text = str_trim(text);
	return !text.n || strchr(is_object ? "\"}/'" : "{[]\"", *text.p);
}

static json_t *parse_json(const char *path, Str text)
{
	Buf strict = {0};
	json_error_t error;
	tidy_json(&strict, text, false);
	json_t *json = json_loadb(strict.p, strict.n, JSON_REJECT_DUPLICATES, &error);
	if (!json && json_error_code(&error) == json_error_numeric_overflow)
		json = json_loadb(strict.p, strict.n, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL,
		                  &error);
	if (!json)
		die_at((Place){path, error.line > 0 ? (size_t)error.line : 0}, "invalid JSON: %s%s",
		       error.text,
		       json_error_code(&error) == json_error_end_of_input_expected
		           ? " (NDJSON needs no importing: the other tools read it as it is)"
		           : "");
	buf_release(&strict);
	return json;
}

static const Format *identify(Input *input)
{
	if (chosen_format >= 0)
		return formats[chosen_format];
	for (size_t i = 0; i < COUNT(formats); i++)
		if (formats[i]->recognise(input))
			return formats[i];
	return NULL;
}

/* Returns false if the file is of no known format and `optional`. */
static bool import_file(const char *path, const char *arm, bool optional)
{
	Buf text = source_read_all(path, MAX_FILE_MB);
	Input input = {
	    .path = source_name(path), .text = buf_str(&text), .arm = arm, .decimal = decimal};
	if (!optional)
		refuse_binary(input.path, input.text);
	bool is_text = !memchr(input.text.p, '\0', input.text.n), empty = !str_trim(input.text).n;
	if (!empty &&
	    (starts_like_json(input.text) || str_eq_nocase(path_extension(path), STR("json"))))
		input.json = parse_json(input.path, input.text);
	const Format *format = is_text && !empty ? identify(&input) : NULL;
	if (format) {
		explain("%s: reading as %s", input.path, format->name);
		format->import(&input);
	} else if (!empty && !optional) {
		die_at((Place){input.path, 0}, "not in a format that can be read; those are " FORMAT_NAMES);
	}
	if ((format || empty) && !input.records && strcmp(path, "-") != 0)
		warn_at((Place){input.path, 0}, "no results in this file");
	json_decref(input.json);
	sheet_release(&input.sheet);
	buf_release(&text);
	return format;
}

/* PyTorch saves a JSON twin of each CSV, with fewer digits. */
static bool has_csv_twin(const char *path)
{
	return str_starts(path_name(path), "operator_microbenchmark") && str_ends(str(path), ".json") &&
	       is_file(keepf("%.*scsv", (int)(strlen(path) - strlen("json")), path));
}

static size_t import_folder(const char *folder, const char *arm, int depth)
{
	Strings paths = folder_list(folder);
	size_t imported = 0, passed_over = 0;
	for (size_t i = 0; i < paths.n; i++) {
		const char *path = paths.at[i];
		bool is_data = is_one_of(path_extension(path), WORDS("json", "csv", "tsv")),
		     may_be = is_one_of(path_extension(path),
		                        WORDS("txt", "log", "out", "bench", "yaml", "yml"));
		if (has_csv_twin(path) || str_is(path_name(path), "_metadata.yaml"))
			continue;
		if (is_folder(path) && depth < MAX_FOLDER_DEPTH) {
			imported += import_folder(path, arm, depth + 1);
		} else if ((is_data || may_be) && import_file(path, arm, may_be)) {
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
	Operands paths = operands_or_stdin(tool_start(&tool, argc, argv));
	for (size_t i = 0; i < paths.n; i++) {
		const char *path = paths.at[i],
		           *arm = chosen_arm || paths.n == 1 ? chosen_arm : source_name(path);
		if (!is_folder(path))
			import_file(path, arm, false);
		else if (!import_folder(path, arm, 0))
			die_at((Place){path, 0},
			       "no results in this folder; the formats that can be read are " FORMAT_NAMES);
	}
	return tool_finish(EXIT_SUCCESS);
}
