/* Records for a terminal, in the view that fits them. */
#include "report/history.h"
#include "views.h"

static struct {
	TableOptions table;
	Strings metrics;
	size_t width;
	bool all, plain, exit_status;
} settings;

static Findings report;
static Gate gate;

static const Option options[] = {
    {"width", 'w', "N", OPT_POSITIVE, &settings.width, "fit N columns (default: the terminal's)"},
    {"metric", 'm', "M,...", OPT_COMMAS, &settings.metrics, "of samples or a history, show these"},
    {"all", 'a', NULL, OPT_FLAG, &settings.all, "show every comparison that passed"},
    {"plain", 0, NULL, OPT_FLAG, &settings.plain, "a table, whatever the records are"},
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
	if (settings.exit_status)
		gate_add_record(&gate, record);
	if (!is_shaped() && findings_takes(record) &&
	    (record_get(record, "metric") || record_get(record, "verdict")))
		findings_add(&report, record);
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

/* False, with nothing written, if it has no series. */
static bool show_history(Table *table, InputKind kind)
{
	ShownOptions chosen = {settings.metrics, USUAL_RECENT, NULL};
	ShownHistory history = shown_history_read(table, kind, chosen);
	Report shown = {0};
	bool has_series = history.series.n > 0;
	if (has_series)
		report_history(&shown, &history);
	write_report(&shown, settings.all);
	report_release(&shown);
	shown_history_release(&history);
	return has_series;
}

static void show(Table *table)
{
	InputKind kind = is_shaped() ? INPUT_TABLE : input_kind(table, settings.metrics);
	bool shown = true;
	if (report.findings.n == table->feed.count)
		show_comparisons(&report, settings.all);
	else if (kind == INPUT_HISTORY || kind == INPUT_POINTS)
		shown = show_history(table, kind);
	else if (kind == INPUT_FIT)
		show_fit(table);
	else
		shown = kind == INPUT_SAMPLES && show_samples(table, settings.metrics);
	table_rewind(table);
	if (!shown)
		show_table(table);
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (option_given("width") && settings.width < LEAST_SCREEN_WIDTH)
		usage_error("--width must be at least %d", LEAST_SCREEN_WIDTH);
	screen_open(settings.width);
	settings.table.watch = watch;
	Table table;
	table_load(&table, &settings.table, files);
	int status = settings.exit_status ? gate_exit_status(&gate, &table.feed) : EXIT_SUCCESS;
	require_metrics(&table.feed);
	findings_finish(&report);
	if (table.feed.count)
		show(&table);
	else
		inform("%s: no records", feed_name(&table.feed));
	findings_release(&report);
	table_release(&table);
	return tool_finish(status);
}
