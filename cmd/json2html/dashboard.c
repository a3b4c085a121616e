/* A history: a table of what changed lately, then a card with a chart for each series. */
#include <math.h>

#include "base/number.h"
#include "comparison/comparison.h"
#include "html.h"
#include "report/figure.h"
#include "text/markup.h"

enum { CARD_WIDTH = 350, CARD_PLOT_HEIGHT = 110, STEPS_LISTED = 3 };

typedef struct {
	PageSection *section;
	const PageSettings *settings;
	Traces traces;
	TraceNews *news;
} Dashboard;

static const struct {
	const char *heading, *counted_as, *colour;
} news_words[] = {
    [NEWS_FAILED] = {"Failed or unmeasured in the newest run", "failed or unmeasured", "bad"},
    [NEWS_WORSE] = {"Recent regressions", "got worse", "bad"},
    [NEWS_CHANGED] = {"Recent changes", "changed", "doubtful"},
    [NEWS_BETTER] = {"Recent improvements", "improved", "good"},
    [NEWS_TOO_SHORT] = {"", "with too few points to tell", ""},
    [NEWS_NONE] = {"", "with no step found", ""},
    [NEWS_ENDED] = {"", "no longer measured", ""},
};

static const TraceRevision *revision_of(const Dashboard *board, const Trace *trace, size_t point)
{
	return &board->traces.revisions.at[trace->points.at[point].revision];
}

static Str day_of(const TraceRevision *revision)
{
	Str date = str(revision->date);
	return str_cut(&date, 'T');
}

/* The commit of a point, linked as a change from the last point that had a value. */
static void add_commit(Buf *out, const Dashboard *board, const Trace *trace, size_t point)
{
	size_t previous = point;
	while (previous && isnan(trace->points.at[--previous].value))
		;
	html_commit(out, board->settings, str(revision_of(board, trace, point)->commit),
	            previous < point ? str(revision_of(board, trace, previous)->commit) : STR(""));
}

static void add_level_cell(Buf *out, const Trace *trace, double level)
{
	html_number_cell(out, "", level, str(quantity_text(str(trace->metric), level)));
}

static void add_news_row(Buf *out, const Dashboard *board, const TraceNews *news)
{
	const Trace *trace = &board->traces.traces.at[news->trace];
	buf_printf(out, "<td class=\"name\"><a href=\"#series-%zu-%zu\">", board->section->number,
	           news->trace);
	add_markup_text(out, str(row_name_own(&board->traces.names, news->trace)));
	buf_puts(out, "</a></td>");
	if (news->news == NEWS_FAILED) {
		html_cell(out, "prose", str(trace_trouble(trace)));
	} else {
		html_number_cell(out, news_words[news->news].colour,
		                 change_pct_of(news->before, news->after),
		                 str(turn_text(news->before, news->after)));
		add_level_cell(out, trace, news->before);
		add_level_cell(out, trace, news->after);
	}
	size_t point = news->news == NEWS_FAILED ? trace->points.n - 1 : news->step->first;
	if (board->traces.has_commits) {
		buf_puts(out, "<td>");
		add_commit(out, board, trace, point);
		buf_puts(out, "</td>");
	}
	if (board->traces.has_dates)
		html_cell(out, "soft", day_of(revision_of(board, trace, point)));
}

static void add_news_table(Buf *out, const Dashboard *board, const TraceNews *first, size_t count)
{
	html_begin_fold(out, news_words[first->news].heading, count, news_words[first->news].colour,
	                first->news != NEWS_BETTER || first == board->news);
	html_begin_table(out);
	html_heading(out, "Series", false);
	if (first->news == NEWS_FAILED)
		html_heading(out, "Reason", false);
	else
		for (Words title = WORDS("Change", "Before", "Now"); *title; title++)
			html_heading(out, *title, true);
	if (board->traces.has_commits)
		html_heading(out, first->news == NEWS_FAILED ? "Last run at" : "Commit", false);
	if (board->traces.has_dates)
		html_heading(out, "Date", false);
	for (size_t i = 0; i < rows_in_table(count); i++) {
		html_next_row(out, i);
		add_news_row(out, board, &first[i]);
	}
	html_end_table(out, count);
	html_end_fold(out);
}

static void add_news(Dashboard *board)
{
	PageSection *section = board->section;
	size_t n = board->traces.traces.n;
	buf_printf(&section->report.headline, "%s series, in the last %zu point%s of each",
	           count_text(n), board->settings->recent, plural(board->settings->recent));
	for (size_t start = 0, end = 0; start < n; start = end) {
		News news = board->news[start].news;
		while (end < n && board->news[end].news == news)
			end++;
		buf_printf(&section->report.headline, "%s %s %s", start ? "," : ":",
		           count_text(end - start), news_words[news].counted_as);
		if (news <= NEWS_BETTER)
			add_news_table(&section->body, board, &board->news[start], end - start);
	}
	if (board->news[0].news <= NEWS_WORSE)
		section->report.tone = TONE_DOUBTFUL;
}

/* What page.js needs to name the point under the pointer. */
static void add_point_data(Buf *out, const Trace *trace, const TraceFrame *frame)
{
	ChartUnit unit = chart_unit(str(trace->metric), fmax(fabs(frame->y.low), fabs(frame->y.high)));
	buf_printf(out, " data-axis=\"%g %g %.1f %.1f\"%s data-unit=\"%s\" data-points=\"",
	           frame->x.from, frame->x.to, frame->x.low, frame->x.high,
	           frame->dated ? " data-dated" : "", unit.suffix);
	for (size_t i = 0; i < trace->points.n; i++) {
		TracePoint point = trace->points.at[i];
		buf_printf(out, "%s%zu:", i ? " " : "", point.revision);
		if (isfinite(point.value / unit.size))
			number_format_rounded(out, point.value / unit.size, USUAL_DIGITS);
	}
	buf_char(out, '"');
}

static void add_steps(Buf *out, const Dashboard *board, const Trace *trace)
{
	size_t n = trace->steps.n;
	if (!n)
		return;
	buf_puts(out, "<ul class=\"steps\">");
	for (size_t listed = 0; listed < n && listed < STEPS_LISTED; listed++) {
		const TraceStep *step = &trace->steps.at[n - 1 - listed];
		const TraceRevision *revision = revision_of(board, trace, step->first);
		buf_printf(out, "<li><b class=\"%s\">%s</b> %s ",
		           turn_colour(turn_of(trace->better, step->before, step->after)),
		           turn_text(step->before, step->after), step->last > step->first ? "from" : "at");
		if (*revision->commit)
			add_commit(out, board, trace, step->first);
		else
			add_markup_text(out, *revision->date ? day_of(revision) : str(count_text(step->first)));
		buf_puts(out, "</li>");
	}
	if (n > STEPS_LISTED)
		buf_printf(out, "<li>%s earlier</li>", count_text(n - STEPS_LISTED));
	buf_puts(out, "</ul>");
}

static void add_card(Buf *out, const Dashboard *board, const TraceNews *news)
{
	const Trace *trace = &board->traces.traces.at[news->trace];
	const char *name = row_name_own(&board->traces.names, news->trace);
	Canvas canvas = {.width = CARD_WIDTH};
	TraceFrame frame = {.height = CARD_PLOT_HEIGHT, .margin = 2, .least_lanes = 1};
	buf_printf(&canvas.description, "History of %s", name);
	draw_trace(&canvas, &board->traces, news->trace, &frame);
	canvas.y -= LABEL_GAP;

	buf_printf(out, "<article id=\"series-%zu-%zu\" class=\"card %s\"", board->section->number,
	           news->trace, news_words[news->news].colour);
	add_point_data(out, trace, &frame);
	buf_char(out, '>');
	html_element(out, "h4", str(name));
	const char *newest = quantity_text(str(trace->metric), LAST(trace->points).value);
	buf_printf(out, "<p class=\"readout\"><b>%s</b> ", newest);
	add_markup_text(out, str(trace_caption(trace)));
	buf_printf(out, "%s</p>\n", news->news == NEWS_ENDED ? "; ended" : "");
	canvas_finish(&canvas, out, false);
	add_steps(out, board, trace);
	buf_puts(out, "</article>\n");
}

static void add_revisions(Buf *out, const Dashboard *board)
{
	buf_puts(out, "<ol class=\"revisions\" hidden>\n");
	for (size_t i = 0; i < board->traces.revisions.n; i++) {
		const TraceRevision *revision = &board->traces.revisions.at[i];
		buf_printf(out, "<li data-seconds=\"%.1f\">", revision->seconds);
		if (*revision->commit)
			html_commit(out, board->settings, str(revision->commit), STR(""));
		buf_char(out, ' ');
		add_markup_text(out, day_of(revision));
		buf_puts(out, "</li>\n");
	}
	buf_puts(out, "</ol>\n");
}

void add_dashboard(PageSection *section, Table *input, InputKind kind, const PageSettings *settings)
{
	Dashboard board = {section, settings, traces_gather(input, kind, settings->metrics), NULL};
	Buf *out = &section->body;
	size_t n = board.traces.traces.n;
	board.news = traces_news(&board.traces, settings->recent);
	if (n) {
		const char *shared = row_names_shared(&board.traces.names);
		if (*shared && strcmp(shared, board.traces.traces.at[0].metric) != 0)
			html_element(out, "p class=\"soft\"", str(keepf("In every series: %s.", shared)));
		add_news(&board);
		html_begin_fold(out, "All series", n, "", true);
		buf_puts(out, "<div class=\"cards\">\n");
		for (size_t i = 0; i < n; i++)
			add_card(out, &board, &board.news[i]);
		buf_puts(out, "</div>\n");
		html_end_fold(out);
		add_revisions(out, &board);
	} else {
		add_records(out, input, settings);
	}
	free(board.news);
	traces_release(&board.traces);
}
