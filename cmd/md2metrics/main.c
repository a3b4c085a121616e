/* Measurements from the tables of a Markdown or HTML page. */
#include "cli/tool.h"
#include "io/source.h"
#include "ndjson/write.h"
#include "scorecard/page.h"
#include "snapshot.h"

static TableReader tables = {.decimal = DECIMAL_POINT};
static SnapshotOptions saving = {.folder = "data/metal/inf"};
static bool strict;

static const Option options[] = {
    {"map", 0, "HEADER=FIELD", OPT_LIST, &tables.renames,
     "read the column with this header as FIELD"},
    SCHEMA_OPTIONS(tables),
    DECIMAL_OPTION(tables.decimal),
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

static bool maps_rate(void)
{
	for (size_t i = 0; i < tables.renames.n; i++)
		for (size_t j = 0; j < HEADLINE_COUNT; j++)
			if (strcmp(strrchr(tables.renames.at[i], '=') + 1, headlines[j].metric) == 0)
				return true;
	return false;
}

static Backlog read_file(const char *path)
{
	Buf bytes = source_read_all(path, MAX_PAGE_MB);
	Document document = {.file = source_name(path)};
	read_page(&document, buf_str(&bytes));
	Backlog records =
	    read_polaris_page(&tables, &document, maps_rate() ? POLARIS_ALL : POLARIS_RATES);
	tables_end_file(&tables, document.file);
	if (!records.bytes.n && str_trim(buf_str(&bytes)).n && !tables.shows_schema)
		warn_at((Place){document.file, 0}, "no table with measurements");
	document_release(&document);
	buf_release(&bytes);
	return records;
}

static void write_records(Backlog *records)
{
	Record record = {0};
	while (backlog_pop(records, &record)) {
		put_members(record_begin(), record_members(&record));
		record_end();
	}
	record_release(&record);
	backlog_release(records);
}

static void check_settings(void)
{
	if (saving.tag && tables.shows_schema)
		usage_error("--show-schema saves no snapshot; drop --tag");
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
	tables_start(&tables);
	Snapshot snapshot = {0};
	Backlog *pages = keep_alloc(files.n * sizeof *pages);
	for (size_t i = 0; i < files.n; i++) {
		pages[i] = read_file(files.at[i]);
		if (saving.tag)
			snapshot_add(&snapshot, pages[i]);
	}
	tables_finish(&tables);
	if (strict && warning_count())
		die("%zu warning%s, and --strict is set", warning_count(), plural(warning_count()));
	if (!saving.input_url)
		saving.input_url = source_name(files.at[0]);
	if (saving.tag)
		snapshot_save(&snapshot, &saving);
	for (size_t i = 0; i < files.n; i++)
		write_records(&pages[i]);
	return tool_finish(EXIT_SUCCESS);
}
