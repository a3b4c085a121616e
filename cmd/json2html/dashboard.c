/*
 * A card for each series of a history. Cards are written in full, the most urgent
 * first, for as long as that leaves room for all the others in their reduced form.
 */
#include <math.h>

#include "base/number.h"
#include "html.h"
#include "report/figure.h"
#include "text/markup.h"
#include "units/display.h"

enum { CARD_WIDTH = 350, CARD_PLOT_HEIGHT = 110, STEPS_UNFOLDED = 3 };
/* For the style sheet, the script and the banner. */
enum { PAGE_FRAME_BYTES = 30000 };

typedef struct {
	const PageSettings *settings;
	Map ranks;     /* of the revisions that cards have used, by their number in the page */
	Buf revisions; /* those, as list items */
} Dashboard;

static size_t revision_number(Dashboard *board, const ShownRevision *revision)
{
	size_t known = board->ranks.keys.n,
	       number = map_intern(&board->ranks, BYTES_OF(revision->rank));
	if (number == known) {
		Buf *out = &board->revisions;
		buf_printf(out, "<li data-seconds=\"%.1f\" data-commit=\"", revision->seconds);
		add_markup_text(out, str(revision->commit));
		buf_puts(out, "\" data-date=\"");
		add_markup_text(out, str(revision->date));
		buf_puts(out, "\">");
		add_markup_text(out, str(revision->name));
		buf_puts(out, "</li>\n");
	}
	return number;
}

/* For page.js: each point is "revision:value|unit". The revision is left out where it is the next,
 * and the unit where it stays the same. */
static void add_points(Buf *out, Dashboard *board, const ShownSeries *series)
{
	const char *label = "";
	for (size_t i = 0, next = 0; i < series->points.n; i++) {
		const ShownPoint *point = &series->points.at[i];
		size_t number = revision_number(board, point->revision);
		buf_puts(out, i ? ";" : "");
		if (number != next)
			buf_printf(out, "%zu:", number);
		next = number + 1;
		DisplayUnit unit = display_unit(str(series->metric), point->value);
		if (!isfinite(unit_scale_apply(unit.scale, point->value)))
			continue;
		number_format_rounded(out, unit_scale_apply(unit.scale, point->value), USUAL_DIGITS);
		if (strcmp(label, unit.label) != 0)
			buf_printf(out, "|%s%s", unit.is_spaced ? " " : "", unit.label);
		label = unit.label;
	}
}

static void add_step(Buf *out, const Dashboard *board, const ShownStep *step)
{
	const ShownRevision *revision = step->revision;
	buf_printf(out, "<li data-point=\"%zu\"><b class=\"%s\">%s</b> %s ", step->first,
	           tone_class(step->tone), step_text(step), step->last > step->first ? "from" : "at");
	if (*revision->commit) {
		html_commit(out, board->settings, str(revision->commit), str(step->previous->commit));
		buf_char(out, ' ');
	}
	add_markup_text(out, str(*revision->commit ? revision->date : revision->name));
	buf_puts(out, "</li>");
}

/* The newest first. */
static void add_steps(Buf *out, const Dashboard *board, const ShownSeries *series, bool is_full)
{
	size_t n = series->steps.n;
	if (!n)
		return;
	buf_puts(out, "<ul>");
	for (size_t i = 0; i < (is_full ? n : 1); i++) {
		if (i == STEPS_UNFOLDED)
			buf_printf(out, "</ul><details><summary>%zu earlier</summary><ul>", n - i);
		add_step(out, board, &series->steps.at[n - 1 - i]);
	}
	if (!is_full && n > 1)
		buf_printf(out, "<li>%zu earlier, left out</li>", n - 1);
	buf_puts(out, is_full && n > STEPS_UNFOLDED ? "</ul></details>" : "</ul>");
}

static void add_chart(Buf *out, Dashboard *board, const ShownSeries *series)
{
	Canvas canvas = {.width = CARD_WIDTH};
	HistoryPlot plot = {series, .height = CARD_PLOT_HEIGHT, .margin = 2, .least_lanes = 1};
	buf_printf(&canvas.description, "History of %s", series->name);
	draw_series(&canvas, &plot);
	canvas.y -= LABEL_GAP;
	buf_printf(out, "<div data-axis=\"%g %g %.1f %.1f\"%s data-points=\"", plot.x.from, plot.x.to,
	           plot.x.low, plot.x.high, plot.dated ? " data-dated" : "");
	add_points(out, board, series);
	buf_puts(out, "\">");
	canvas_finish(&canvas, out, false);
	buf_puts(out, "</div>");
}

/* All but its opening tag, whose id may be asked for only once. */
static void add_card_body(Buf *out, Dashboard *board, const ShownSeries *series, bool is_full)
{
	buf_printf(out, "<h4><a href=\"#%s\">", series->anchor);
	add_markup_text(out, str(series->name));
	buf_printf(out, "</a></h4><p class=\"readout\"><b>%s</b> ",
	           quantity_text(str(series->metric), LAST(series->points).value));
	add_markup_text(out, str(series_caption(series)));
	if (series->state != SERIES_STEADY)
		buf_printf(out, "; %s", state_words(series->state)->counted_as);
	buf_puts(out, "</p>");
	if (is_full)
		add_chart(out, board, series);
	else
		draw_level_outline(out, series, CARD_WIDTH);
	if (series->remark)
		html_element(out, "p", str(series->remark));
	add_steps(out, board, series, is_full);
	buf_puts(out, "</article>\n");
}

static void open_card(Buf *out, const ShownSeries *series)
{
	buf_printf(out, "<article class=\"card %s\"",
	           series->state == SERIES_ABSENT ? "absent"
	                                          : tone_class(state_words(series->state)->tone));
	html_id(out, series->anchor);
	buf_char(out, '>');
}

/* Returns how many are in full. */
static size_t add_cards(Buf *out, Dashboard *board, const ShownHistory *history)
{
	size_t n = history->series.n, full = 0, reserved = PAGE_FRAME_BYTES;
	size_t *reduced_size = xcalloc(n, sizeof *reduced_size);
	for (size_t i = 0, start = out->n; i < n; i++, out->n = start) {
		buf_printf(out, "<article class=\"card doubtful\" id=\"%s\">",
		           history->series.at[i].anchor);
		add_card_body(out, board, &history->series.at[i], false);
		reserved += reduced_size[i] = out->n - start;
	}
	for (size_t i = 0; i < n; i++) {
		open_card(out, &history->series.at[i]);
		size_t start = out->n, revisions = board->revisions.n;
		reserved -= reduced_size[i];
		if (full == i) {
			add_card_body(out, board, &history->series.at[i], true);
			if (out->n + board->revisions.n + reserved <= board->settings->max_bytes) {
				full++;
				continue;
			}
			out->n = start;
			board->revisions.n = revisions;
		}
		add_card_body(out, board, &history->series.at[i], false);
	}
	free(reduced_size);
	return full;
}

static const char *reduction_text(const ShownHistory *history, size_t full)
{
	size_t urgent = 0;
	for (size_t i = full; i < history->series.n; i++)
		urgent += history->series.at[i].state <= SERIES_CHANGED ? 1 : 0;
	return keepf("to keep the page small, %zu series show only their level and their newest step; "
	             "of those that need attention, %s. A larger --max-bytes shows more in full",
	             history->series.n - full,
	             urgent ? keepf("%zu did not fit", urgent) : "all are in full");
}

void add_dashboard(PageSection *section, const ShownHistory *history, const PageSettings *settings)
{
	Dashboard board = {.settings = settings};
	Buf *out = &section->body;
	html_begin_fold(out, "All series", history->series.n, "", true);
	buf_puts(out, "<div class=\"cards\">\n");
	size_t full = add_cards(out, &board, history);
	if (full < history->series.n)
		PUSH(section->report.cautions, reduction_text(history, full));
	buf_puts(out, "</div>\n</details>\n<ol class=\"revisions\" hidden data-url=\"");
	add_markup_text(out, str(settings->commit_url));
	buf_printf(out, "\">\n%.*s</ol>\n", STR_ARG(board.revisions));
	map_release(&board.ranks);
	buf_release(&board.revisions);
}
