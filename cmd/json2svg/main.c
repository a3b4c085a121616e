/* Records as one chart. */
#include "chart/draw.h"
#include "feed/feed.h"
#include "io/output.h"

/* In the order of --kind's choices. */
typedef enum { KIND_HISTORY, KIND_SAMPLES, KIND_CHANGES, KIND_SCATTER, KIND_SCURVE } ChartKind;

enum { NARROWEST = 320, WIDEST = 4000 };

static int kind;
static size_t width = USUAL_WIDTH;
static const char *title;
static Strings metrics, sides, directions;
static bool partial;

static const Option options[] = {
    {"kind", 'k', "history|samples|changes|scatter|scurve", OPT_CHOICE, &kind,
     "the chart (default: the one that fits)"},
    {"metric", 'm', "F", OPT_LIST, &metrics, "draw only this metric"},
    BETTER_OPTION(directions),
    {"title", 't', "TEXT", OPT_TEXT, &title, "the chart's title"},
    SIDES_OPTION(sides),
    {"width", 'w', "N", OPT_POSITIVE, &width, "in pixels (default 720)"},
    PARTIAL_OPTION(partial),
    {0},
};

static const Tool tool = {"json2svg",
                          "[--kind KIND] [OPTION...] [FILE...]",
                          "Draw records as a chart.",
                          "json2svg judged.ndjson > changes.svg",
                          options,
                          false};

static NORETURN void refuse_metrics(const Feed *feed)
{
	if (metrics.n)
		die("%s: no record has the metric \"%s\"", feed_name(feed), metrics.at[0]);
	die("%s: no field is a known metric; name one with --metric. The fields are: %s",
	    feed_name(feed), feed_field_list(feed));
}

static void chart_comparisons(Table *input, Findings *all, const ChartStyle *style)
{
	Buf scratch = {0};
	while (table_next(input)) {
		const Record *record = &input->record;
		if (!is_comparison(record) && !record_get(record, "verdict"))
			die_at(record->place, "this chart is of comparisons, and this record is none; pass it "
			                      "through joincorr or abtest first");
		if (!metrics.n ||
		    is_listed_nocase(metrics, field_text(record_get(record, "metric"), &scratch)))
			findings_add(all, record);
	}
	buf_release(&scratch);
	if (!all->rows.n)
		refuse_metrics(&input->feed);
	findings_finish(all);
	if (!option_given("kind"))
		kind = all->is_correlation ? KIND_SCATTER : KIND_CHANGES;
	if (kind == KIND_CHANGES)
		draw_changes(output(), all, style);
	else if (kind == KIND_SCATTER)
		draw_scatter(output(), all, style);
	else
		draw_scurve(output(), all, style);
}

static void chart_samples(Table *input, const ChartStyle *style)
{
	if (metrics.n > 1)
		usage_error("a chart of samples has one metric");
	Samples samples;
	samples_read(&samples, input, metrics);
	if (!samples.rows.n)
		refuse_metrics(&input->feed);
	const Strings *names = &samples.all.metrics.names;
	Buf list = {0};
	for (size_t i = 1; i < names->n; i++)
		buf_printf(&list, ", %s", names->at[i]);
	if (list.n)
		inform("drawing %s; --metric chooses among %s%s", names->at[0], names->at[0],
		       buf_keep(&list));
	draw_samples(output(), &samples, style);
	samples_release(&samples);
}

static void chart_history(Table *input, InputKind found, const Feed *feed, const ChartStyle *style)
{
	ShownHistory history =
	    shown_history_read(input, found, (ShownOptions){metrics, USUAL_RECENT, NULL});
	if (!history.series.n)
		refuse_metrics(feed);
	draw_history(output(), &history, style);
	shown_history_release(&history);
}

static ChartKind kind_for(InputKind found)
{
	if (found == INPUT_COMPARISONS || found == INPUT_MIXED)
		return KIND_CHANGES;
	return found == INPUT_HISTORY || found == INPUT_POINTS ? KIND_HISTORY : KIND_SAMPLES;
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (width < NARROWEST || width > WIDEST)
		usage_error("--width must be from %d to %d, got %zu", NARROWEST, WIDEST, width);
	ChartStyle style = {(double)width, title, .whole_file = true};
	Findings findings = findings_start(sides);
	metric_declare(directions);

	Table input;
	table_load(&input, &(TableOptions){.partial = partial}, files);
	feed_require_records(&input.feed);
	InputKind found = input_kind(&input, metrics);
	if (!option_given("kind"))
		kind = (int)kind_for(found);
	if (found == INPUT_COMPARISONS && (kind == KIND_HISTORY || kind == KIND_SAMPLES))
		die("%s: these records are comparisons; their kinds are changes, scatter and scurve",
		    feed_name(&input.feed));
	if (found != INPUT_COMPARISONS && found != INPUT_POINTS)
		feed_require_all(&input.feed, metrics);

	if (kind == KIND_HISTORY)
		chart_history(&input, found, &input.feed, &style);
	else if (kind == KIND_SAMPLES)
		chart_samples(&input, &style);
	else
		chart_comparisons(&input, &findings, &style);
	findings_release(&findings);
	table_release(&input);
	return tool_finish(EXIT_SUCCESS);
}
