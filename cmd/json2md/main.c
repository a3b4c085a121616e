/* Records as Markdown tables, or as a report if they have been judged. */
#include "markdown.h"
#include "report/builders.h"
#include "report/figure.h"
#include "report/history.h"

enum { MAX_DIGITS = 17, GITHUB_SUMMARY_BYTES = 1024 * 1024 };

static struct {
	TableOptions table;
	const char *title;
	Strings sides;
	size_t digits, max_bytes;
	bool plain, exit_status;
} settings = {.digits = USUAL_DIGITS};

static Gate gate;

static const Option options[] = {
    TABLE_OPTIONS(settings.table),
    {"title", 't', "TEXT", OPT_TEXT, &settings.title, "start with this heading"},
    {"by", 0, "F", OPT_TEXT, &settings.table.group_by, "a section for each value of this field"},
    {"digits", 0, "N", OPT_COUNT, &settings.digits, "significant digits (default 4; 0 keeps all)"},
    {"max-bytes", 0, "N", OPT_COUNT, &settings.max_bytes,
     "stay within this size (for a report 1 MiB; 0 is no limit)"},
    SIDES_OPTION(settings.sides),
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

/* A verdict on some of the rows could be the wrong one, so these options give a table. */
static bool is_shaped(void)
{
	return settings.plain || settings.table.columns.n || settings.table.sort.n ||
	       settings.table.group_by || option_given("limit");
}

static void watch(const Record *record)
{
	gate_add_record(&gate, record);
}

/* Leaves `all` empty unless the records are comparisons, and are to be shown as that. */
static void read_comparisons(Findings *all, Table *table)
{
	const Feed *feed = &table->feed;
	if (is_shaped() ||
	    !(feed_saw(feed, "baseline") || feed_saw(feed, "candidate") || feed_saw(feed, "verdict")))
		return;
	InputKind kind = input_kind(table, (Strings){0});
	if (kind == INPUT_COMPARISONS)
		findings_read(all, table);
	if (kind == INPUT_MIXED || (all->gate.judged && all->gate.judged < table->rows))
		die("only some of the %zu records have a verdict; judge all with benchgate, or pass "
		    "--plain",
		    table->rows);
}

/* Empty unless the records are from steptest --points. A raw history stays a plain table. */
static ShownHistory read_history(Table *table)
{
	if (is_shaped() || !feed_saw(&table->feed, "fitted") || !feed_saw(&table->feed, "samples") ||
	    input_kind(table, (Strings){0}) != INPUT_POINTS)
		return (ShownHistory){0};
	return shown_history_read(table, INPUT_POINTS, (ShownOptions){.recent = USUAL_RECENT});
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (settings.digits > MAX_DIGITS)
		usage_error("--digits must be at most %d", MAX_DIGITS);
	Findings all = findings_start(settings.sides);
	settings.table.watch = settings.exit_status ? watch : NULL;
	Table table;
	table_load(&table, &settings.table, files);
	int status = settings.exit_status ? gate_exit_status(&gate, &table.feed) : EXIT_SUCCESS;
	all.digits = (int)settings.digits;
	all.gets_no_table = true; /* but for judged records, which are no correlation */
	read_comparisons(&all, &table);
	ShownHistory history = read_history(&table);

	Report report = {0};
	Listing listing = {&table, all.digits, .is_headed = settings.table.group_by != NULL};
	/* The field that heads the sections needs no column, unless it was asked for or is alone. */
	if (!table.chosen_columns && table.columns.n > 1)
		listing.hidden = settings.table.group_by;
	if (all.gate.judged) {
		report_comparisons(&report, &all);
		if (!option_given("max-bytes"))
			settings.max_bytes = GITHUB_SUMMARY_BYTES;
	} else {
		if (all.rows.n)
			report_answer(&report, &all);
		findings_release(&all);
		all = (Findings){0};
		report_history(&report, &history, false);
		report_listing(&report, &listing,
		               (ReportGroup){.heading = history.series.n ? "Points" : NULL});
	}
	write_report(&report, settings.title, settings.max_bytes);
	report_release(&report);
	findings_release(&all);
	shown_history_release(&history);
	table_release(&table);
	return tool_finish(status);
}
