/* Records as Markdown tables, or as a report if they have been judged. */
#include "page.h"
#include "report/figure.h"

enum { MAX_DIGITS = 17 };

static struct {
	TableOptions table;
	const char *title;
	size_t digits, max_bytes;
	bool plain, exit_status;
} settings = {.digits = USUAL_DIGITS};

static Findings report;
static Gate gate;

static const Option options[] = {
    TABLE_OPTIONS(settings.table),
    {"title", 't', "TEXT", OPT_TEXT, &settings.title, "start with this heading"},
    {"by", 0, "F", OPT_TEXT, &settings.table.group_by, "a section for each value of this field"},
    {"digits", 0, "N", OPT_COUNT, &settings.digits, "significant digits (default 4; 0 keeps all)"},
    {"max-bytes", 0, "N", OPT_POSITIVE, &settings.max_bytes,
     "stay within this size, and say what is left out"},
    {"plain", 0, NULL, OPT_FLAG, &settings.plain, "a table, not a report, for judged records"},
    EXIT_STATUS_OPTION(settings.exit_status),
    {0},
};

static const Tool tool = {"json2md",
                          "[OPTION...] [FILE...]",
                          "Write records as Markdown tables, and judged records as a report.",
                          "json2md --title Correlation --columns model,hardware,ratio corr.ndjson",
                          options,
                          false};

/* The field that heads the sections needs no column, unless it was asked for or is the only one. */
static bool is_shown(const Table *table, size_t column)
{
	return settings.table.columns.n || !settings.table.group_by || table->columns.n == 1 ||
	       strcmp(table->columns.at[column].name, settings.table.group_by) != 0;
}

static Section *open_group(Page *page, const Table *table)
{
	const char *title = table->groups.at[table->group];
	const char *heading = "";
	if (settings.table.group_by)
		heading = keepf("## %s\n\n", *title ? escaped(title) : "(none)");
	Section *section = page_add_section(page, heading, "", NULL);
	for (size_t i = 0; i < table->columns.n; i++)
		if (is_shown(table, i))
			section_add_column(section, str(escaped(table->columns.at[i].title.p)));
	return section;
}

static void build_tables(Page *page, Table *table)
{
	Section *section = NULL;
	for (size_t group = 0; table_next(table); group = table->group) {
		if (!section || table->group != group)
			section = open_group(page, table);
		for (size_t i = 0; i < table->columns.n; i++)
			if (is_shown(table, i))
				section_add_field(page, section, table->cells[i]);
	}
}

/* A verdict on some of the rows could be the wrong one, so these options give a table. */
static bool is_shaped(void)
{
	return settings.plain || settings.table.columns.n || settings.table.sort.n ||
	       settings.table.group_by || option_given("limit");
}

static bool is_judged(const Record *record)
{
	return !field_is_null(record_get(record, "verdict")) &&
	       (record_get(record, "metric") || record_get(record, "fails"));
}

static void watch(const Record *record)
{
	if (settings.exit_status)
		gate_add_record(&gate, record);
	if (!is_shaped() && is_judged(record))
		findings_add(&report, record);
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (settings.digits > MAX_DIGITS)
		usage_error("--digits must be at most %d", MAX_DIGITS);
	settings.table.watch = settings.exit_status || !is_shaped() ? watch : NULL;
	Table table;
	table_load(&table, &settings.table, files);
	int status = settings.exit_status ? gate_exit_status(&gate, &table.feed) : EXIT_SUCCESS;
	if (report.findings.n && report.findings.n < table.feed.count)
		die("only %zu of %zu records have a verdict; judge all with benchgate, or pass --plain",
		    report.findings.n, table.feed.count);

	Page page = {.digits = (int)settings.digits};
	if (settings.title)
		buf_printf(&page.lead, "# %s\n", escaped(settings.title));
	findings_finish(&report);
	if (report.findings.n)
		build_report(&page, &report);
	else
		build_tables(&page, &table);
	page_write(&page, settings.max_bytes);
	page_release(&page);
	findings_release(&report);
	table_release(&table);
	return tool_finish(status);
}
