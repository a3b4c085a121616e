/* Records for a terminal, in the view that fits them. */
#include "layout.h"
#include "report/builders.h"
#include "report/figure.h"
#include "report/history.h"

static struct {
	TableOptions table;
	Strings metrics, sides;
	size_t width;
	bool all, plain, exit_status;
} settings;

static Gate gate;

static const Option options[] = {
    {"width", 'w', "N", OPT_POSITIVE, &settings.width, "fit N columns (default: the terminal's)"},
    {"metric", 'm', "M,...", OPT_COMMAS, &settings.metrics, "of samples or a history, show these"},
    {"all", 'a', NULL, OPT_FLAG, &settings.all, "show every row of the groups that are cut short"},
    {"plain", 0, NULL, OPT_FLAG, &settings.plain, "a table, whatever the records are"},
    SIDES_OPTION(settings.sides),
    TABLE_OPTIONS(settings.table),
    EXIT_STATUS_OPTION(settings.exit_status),
    {0},
};

static const Tool tool = {"json2txt",
                          "[-e] [--width N] [OPTION...] [FILE...]",
                          "Show records on a terminal: a verdict, samples, a history or a table.",
                          "devbench ./old ./new | abtest | benchgate | json2txt -e",
                          options,
                          false};

static bool is_shaped(void)
{
	return settings.plain || settings.table.columns.n || settings.table.sort.n ||
	       option_given("limit");
}

static void watch(const Record *record)
{
	gate_add_record(&gate, record);
}

static void require_metrics(const Feed *feed)
{
	for (size_t i = 0; i < settings.metrics.n; i++) {
		bool found = false;
		for (size_t j = 0; j < feed->names.keys.n; j++)
			found |= metric_same_quantity(feed->names.keys.at[j], str(settings.metrics.at[i]));
		if (!found)
			feed_require(feed, settings.metrics.at[i]);
	}
}

static void show(Table *table, Findings *findings)
{
	InputKind kind = is_shaped() ? INPUT_TABLE : input_kind(table, settings.metrics);
	Report report = {0};
	Samples samples = {0};
	ShownHistory history = {0};
	Listing listing = {table, USUAL_DIGITS, .surveyed = SIZE_MAX, .is_glance = true};
	if (kind == INPUT_COMPARISONS) {
		findings_read(findings, table);
		report_comparisons(&report, findings);
	} else if (kind == INPUT_SAMPLES) {
		samples_read(&samples, table, settings.metrics);
		if (samples.rows.n)
			report_samples(&report, &samples);
	} else if (kind == INPUT_HISTORY || kind == INPUT_POINTS) {
		history =
		    shown_history_read(table, kind, (ShownOptions){settings.metrics, USUAL_RECENT, NULL});
		report_history(&report, &history, true);
	} else if (kind == INPUT_FIT) {
		report_fit(&report, table);
	} else if (kind == INPUT_AGREEMENT) {
		report_agreement(&report, table, findings->sides);
	}
	if (!report.groups.n)
		report_listing(&report, &listing, (ReportGroup){0});
	write_report(&report, settings.all);
	report_release(&report);
	samples_release(&samples);
	shown_history_release(&history);
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (option_given("width") && settings.width < LEAST_SCREEN_WIDTH)
		usage_error("--width must be at least %d", LEAST_SCREEN_WIDTH);
	screen_open(settings.width);
	Findings findings = findings_start(settings.sides);
	settings.table.watch = settings.exit_status ? watch : NULL;
	Table table;
	table_load(&table, &settings.table, files);
	int status = settings.exit_status ? gate_exit_status(&gate, &table.feed) : EXIT_SUCCESS;
	require_metrics(&table.feed);
	if (table.feed.count)
		show(&table, &findings);
	else
		inform("%s: no records", feed_name(&table.feed));
	findings_release(&findings);
	table_release(&table);
	return tool_finish(status);
}
