/* Records for a terminal, in the view that fits them. */
#include "layout.h"
#include "report/builders.h"
#include "report/figure.h"

static struct {
	TableOptions table;
	Strings metrics, sides;
	size_t width;
	bool all, plain;
} settings;

static const Option options[] = {
    {"width", 'w', "N", OPT_POSITIVE, &settings.width, "fit N columns (default: the terminal's)"},
    {"metric", 'm', "M,...", OPT_COMMAS, &settings.metrics, "of samples or a history, show these"},
    {"all", 'a', NULL, OPT_FLAG, &settings.all, "show every row of the groups that are cut short"},
    {"plain", 0, NULL, OPT_FLAG, &settings.plain, "a table, whatever the records are"},
    SIDES_OPTION(settings.sides),
    TABLE_OPTIONS(settings.table),
    EXIT_STATUS_OPTION(settings.table.exit_status),
    {0},
};

static const Tool tool = {"json2txt",
                          "[-e] [--width N] [OPTION...] [FILE...]",
                          "Show records on a terminal: a verdict, samples, a history or a table.",
                          "devbench ./old ./new | abtest | benchgate | json2txt -e",
                          options,
                          false};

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

static void show(Table *table)
{
	Contents contents = {.listing = {table, USUAL_DIGITS, .surveyed = SIZE_MAX, .is_glance = true},
	                     .findings = findings_start(settings.sides),
	                     .options = {settings.metrics, USUAL_RECENT, NULL},
	                     .lists_all = true};
	Report report = {0};
	bool is_plain = settings.plain || table->is_shaped;
	report_contents(&report, &contents,
	                is_plain ? INPUT_TABLE : input_kind(table, settings.metrics));
	write_report(&report, settings.all);
	report_release(&report);
	contents_release(&contents);
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (option_given("width") && settings.width < LEAST_SCREEN_WIDTH)
		usage_error("--width must be at least %d", LEAST_SCREEN_WIDTH);
	screen_open(settings.width);
	check_sides(settings.sides);
	Table table;
	table_load(&table, &settings.table, files);
	require_metrics(&table.feed);
	if (table.feed.count)
		show(&table);
	else
		inform("%s: no records", feed_name(&table.feed));
	table_release(&table);
	return tool_finish(table.exit_status);
}
