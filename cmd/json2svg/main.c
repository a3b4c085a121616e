/* Records as one chart. */
#include "chart/draw.h"
#include "io/output.h"

/* In the order of --kind's choices. */
typedef enum { KIND_HISTORY, KIND_SAMPLES, KIND_CHANGES, KIND_SCATTER, KIND_SCURVE } ChartKind;
static DrawChart *const charts[] = {draw_history, draw_samples, draw_changes, draw_scatter,
                                    draw_scurve};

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

static void read_comparisons(Findings *all, Table *input)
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
	findings_finish(all);
	if (!option_given("kind"))
		kind = all->is_correlation ? KIND_SCATTER : KIND_CHANGES;
}

static void read_samples(Samples *samples, Table *input)
{
	if (metrics.n > 1)
		usage_error("a chart of samples has one metric");
	samples_read(samples, input, metrics);
	const Strings *names = &samples->all.metrics.names;
	Buf list = {0};
	for (size_t i = 1; samples->rows.n && i < names->n; i++)
		buf_printf(&list, ", %s", names->at[i]);
	if (list.n)
		inform("drawing %s; --metric chooses among %s%s", names->at[0], names->at[0],
		       buf_keep(&list));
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
	Contents contents = {.findings = findings_start(sides)};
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
		contents.history =
		    shown_history_read(&input, found, (ShownOptions){metrics, USUAL_RECENT, NULL});
	else if (kind == KIND_SAMPLES)
		read_samples(&contents.samples, &input);
	else
		read_comparisons(&contents.findings, &input);
	if (!contents.history.series.n && !contents.samples.rows.n && !contents.findings.rows.n)
		refuse_metrics(&input.feed);
	Canvas canvas = {.width = (double)width, .title = title};
	charts[kind](&canvas, &contents);
	canvas_finish(&canvas, output(), true);
	contents_release(&contents);
	table_release(&input);
	return tool_finish(EXIT_SUCCESS);
}
