/* Records as Markdown tables, or as a report if they have been judged. */
#include "markdown.h"
#include "report/builders.h"
#include "report/figure.h"

enum { MAX_DIGITS = 17, GITHUB_SUMMARY_BYTES = 1024 * 1024 };

static struct {
	TableOptions table;
	const char *title;
	Strings sides;
	size_t digits, max_bytes;
	bool plain;
} settings = {.digits = USUAL_DIGITS};

static const Option options[] = {
    TABLE_OPTIONS(settings.table),
    {"title", 't', "TEXT", OPT_TEXT, &settings.title, "start with this heading"},
    {"by", 0, "F", OPT_TEXT, &settings.table.group_by, "a section for each value of this field"},
    {"digits", 0, "N", OPT_COUNT, &settings.digits, "significant digits (default 4; 0 keeps all)"},
    {"max-bytes", 0, "N", OPT_COUNT, &settings.max_bytes,
     "stay within this size (for a report 1 MiB; 0 is no limit)"},
    SIDES_OPTION(settings.sides),
    {"plain", 0, NULL, OPT_FLAG, &settings.plain, "a table, not a report, for judged records"},
    EXIT_STATUS_OPTION(settings.table.exit_status),
    {0},
};

static const Tool tool = {"json2md",
                          "[OPTION...] [FILE...]",
                          "Write records as Markdown tables, and judged records as a report.",
                          "json2md --title Correlation --columns model,hardware,ratio corr.ndjson",
                          options,
                          false};

/* Only comparisons, agreements and the output of steptest --points are more than a table here, so
 * other records are spared the survey. A verdict on some of the rows could be the wrong one. */
static InputKind kind_of(Table *table)
{
	const Feed *feed = &table->feed;
	bool may_be_more = feed_saw(feed, "baseline") || feed_saw(feed, "candidate") ||
	                   feed_saw(feed, "verdict") || feed_saw(feed, "mape_pct") ||
	                   (feed_saw(feed, "fitted") && feed_saw(feed, "samples"));
	return may_be_more && !settings.plain && !table->is_shaped ? input_kind(table, (Strings){0})
	                                                           : INPUT_TABLE;
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (settings.digits > MAX_DIGITS)
		usage_error("--digits must be at most %d", MAX_DIGITS);
	Findings all = findings_start(settings.sides);
	Table table;
	table_load(&table, &settings.table, files);
	all.digits = (int)settings.digits;
	all.gets_no_table = true; /* but for judged records, which are no correlation */
	InputKind kind = kind_of(&table);
	if (kind == INPUT_COMPARISONS)
		findings_read(&all, &table);
	if (kind == INPUT_MIXED || (all.gate.judged && all.gate.judged < table.rows))
		die("only some of the %zu records have a verdict; judge all with benchgate, or pass "
		    "--plain",
		    table.rows);
	ShownHistory history = {0};
	if (kind == INPUT_POINTS)
		history = shown_history_read(&table, kind, (ShownOptions){.recent = USUAL_RECENT});

	Report report = {0};
	Listing listing = {&table, all.digits, .is_headed = settings.table.group_by != NULL};
	/* The field that heads the sections needs no column, unless it was asked for or is alone. */
	if (!table.chosen_columns && table.columns.n > 1)
		listing.hidden = settings.table.group_by;
	if (all.gate.judged || all.has_parts) {
		report_comparisons(&report, &all);
		if (!option_given("max-bytes"))
			settings.max_bytes = GITHUB_SUMMARY_BYTES;
	} else if (kind == INPUT_AGREEMENT) {
		report_agreement(&report, &table, &all.names, all.sides);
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
	return tool_finish(table.exit_status);
}
