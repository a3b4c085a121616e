/* Measurements from the tables of a Markdown or HTML page. */
#include "base/utf8.h"
#include "cli/tool.h"
#include "io/source.h"
#include "page/rows.h"
#include "records/runs.h"
#include "snapshot.h"

static TableRules rules = {.numbers_rows = true};
static SnapshotOptions saving = {.folder = "data/metal/inf"};
static bool strict;

static const Option options[] = {
    {"map", 0, "HEADER=FIELD", OPT_LIST, &rules.renames,
     "read the column with this header as FIELD"},
    DECIMAL_OPTION(rules.decimal),
    {"strict", 0, NULL, OPT_FLAG, &strict, "fail if there is any warning"},
    {"tag", 't', "TAG", OPT_TEXT, &saving.tag, "also save a Polaris snapshot under this name"},
    {"output-dir", 'o', "DIR", OPT_TEXT, &saving.folder,
     "where snapshots go (default data/metal/inf)"},
    {"input-url", 0, "URL", OPT_TEXT, &saving.input_url, "the origin to record in the snapshot"},
    {"cached", 0, NULL, OPT_FLAG, &saving.cached, "record in the snapshot that a cache was used"},
    {0},
};

static const Tool tool = {
    "md2metrics",
    "[--tag TAG --output-dir DIR] [OPTION...] [FILE...]",
    "Write a measurement for each row of the tables in Markdown or HTML pages.",
    "md2metrics README.md > hw.ndjson",
    options,
    true};

static void read_page(const char *path, Backlog *records)
{
	Buf bytes = source_read_all(path, MAX_PAGE_MB);
	utf8_plain_spaces(&bytes);
	Str text = buf_str(&bytes);
	page_to_records(source_name(path), text, &rules, records);
	if (!records->bytes.n && str_trim(text).n)
		warn_at((Place){source_name(path), 0}, "no table with measurements");
	buf_release(&bytes);
}

static void check_settings(void)
{
	for (size_t i = 0; i < rules.renames.n; i++)
		if (!strchr(rules.renames.at[i], '=') || str_ends(str(rules.renames.at[i]), "="))
			usage_error("--map takes HEADER=FIELD, got '%s'", rules.renames.at[i]);
	if (!saving.tag && option_given("output-dir"))
		usage_error("--output-dir needs --tag");
	if (saving.tag &&
	    (!*saving.tag || strchr(saving.tag, '/') || is_one_of(str(saving.tag), WORDS(".", ".."))))
		usage_error("--tag must be a plain folder name, got '%s'", saving.tag);
}

int main(int argc, char **argv)
{
	Operands files = operands_or_stdin(tool_start(&tool, argc, argv));
	check_settings();
	Snapshot snapshot = {0};
	Backlog *pages = keep_alloc(files.n * sizeof *pages);
	for (size_t i = 0; i < files.n; i++) {
		read_page(files.at[i], &pages[i]);
		if (saving.tag)
			snapshot_add(&snapshot, pages[i]);
	}
	check_renames_used(&rules);
	if (strict && warning_count())
		die("%zu warning%s, and --strict is set", warning_count(), plural(warning_count()));
	if (!saving.input_url)
		saving.input_url = source_name(files.at[0]);
	if (saving.tag)
		snapshot_save(&snapshot, &saving);
	for (size_t i = 0; i < files.n; i++)
		write_with_runs(&pages[i]);
	return tool_finish(EXIT_SUCCESS);
}
