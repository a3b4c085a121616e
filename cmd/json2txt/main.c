/* Records for a terminal, in the view that fits them. */
#include "views.h"

static struct {
	TableOptions table;
	Strings metrics;
	size_t width;
	bool all, plain, exit_status;
} settings;

static Report report;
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
	if (!is_shaped() && report_takes(record) &&
	    (record_get(record, "metric") || record_get(record, "verdict")))
		report_add(&report, record);
}

static bool has_all(const Table *table, Words fields)
{
	for (; *fields; fields++)
		if (!feed_saw(&table->feed, *fields))
			return false;
	return true;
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

static bool show_measurements(Table *table)
{
	bool shown = show_history(table, settings.metrics);
	table_rewind(table);
	/* Repeats that a "metric" field tells apart are not samples of one thing. */
	if (!shown && !feed_saw(&table->feed, "metric"))
		shown = show_samples(table, settings.metrics);
	table_rewind(table);
	return shown;
}

static void show(Table *table)
{
	bool is_free = !is_shaped() && !report.findings.n;
	if (report.findings.n == table->feed.count)
		show_comparisons(&report, settings.all);
	else if (is_free && has_all(table, WORDS("metric", "index", "value", "fitted")))
		show_points(table);
	else if (is_free && has_all(table, WORDS("name", "value", "error_factor", "runs")))
		show_fit(table);
	else if (!is_free || !show_measurements(table))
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
	report_finish(&report);
	if (table.feed.count)
		show(&table);
	else
		inform("%s: no records", feed_name(&table.feed));
	report_release(&report);
	table_release(&table);
	return tool_finish(status);
}
