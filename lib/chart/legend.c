#include "chart/legend.h"

#include <math.h>

#include "base/arithmetic.h"
#include "chart/labels.h"
#include "chart/lettering.h"
#include "report/builders.h"
#include "report/figure.h"

enum { MOST_HINTED = 300, MOST_REASONS = 3, FEW_ROWS = 14, LABELS_IN_CROWD = 7, CLEARANCE = 2 };

_Static_assert((int)SERIES_INKS < (int)TOPIC_COUNT, "every ink of a series has a place");

static const Ink topic_inks[TOPIC_COUNT] = {
    [VERDICT_REGRESSION] = {"bad", MARK_DIAMOND},
    [VERDICT_MISSING] = {"bad", MARK_DOWN},
    [VERDICT_INCONCLUSIVE] = {"doubtful", MARK_SQUARE},
    [VERDICT_IMPROVED] = {"good", MARK_UP},
    [VERDICT_NEW] = {"plain", MARK_UP},
    [TOPIC_EXCUSED] = {"doubtful", MARK_DIAMOND},
    [TOPIC_NO_CHANGE_SHOWN] = {"plain", MARK_SQUARE},
    [TOPIC_UNCHANGED] = {"plain", MARK_DOT},
    [TOPIC_NOT_COMPARED] = {"plain", MARK_DOWN},
    [TOPIC_UNJUDGED] = {"plain", MARK_DIAMOND},
    [TOPIC_LEFT_OUT] = {"plain", MARK_DIAMOND},
};

static size_t ink_number(const Findings *all, const Finding *finding)
{
	return all->gate.judged ? finding->topic : size_min(finding->series, SERIES_INKS);
}

static Ink numbered_ink(const Findings *all, size_t number)
{
	return all->gate.judged ? topic_inks[number] : series_ink(number);
}

Ink finding_ink(const Findings *all, const Finding *finding)
{
	return numbered_ink(all, ink_number(all, finding));
}

/* NULL if the ink is not in use. */
static const char *ink_meaning(const Findings *all, size_t number)
{
	size_t count = all->counts[number];
	if (all->gate.judged)
		return count ? keepf("%zu %s", count, topic_counted_as((Topic)number, count)) : NULL;
	if (all->series.n == 1 || number >= all->series.n || number > SERIES_INKS)
		return NULL;
	if (number == SERIES_INKS)
		return keepf("%zu more", all->series.n - SERIES_INKS);
	if (!all->is_correlation)
		return series_title(all, number);
	return keepf("%s: %s", series_title(all, number),
	             agreement_text(all->series.at[number].agreement));
}

void draw_finding_legend(Canvas *canvas, const Findings *all, const LegendEntry *extra)
{
	LegendEntry entries[TOPIC_COUNT + 1];
	size_t n = 0;
	for (size_t number = 0; number < TOPIC_COUNT; number++) {
		const char *meaning = ink_meaning(all, number);
		if (meaning)
			entries[n++] = (LegendEntry){numbered_ink(all, number), meaning};
	}
	if (extra)
		entries[n++] = *extra;
	if (n)
		canvas_legend(canvas, entries, n);
}

const char *finding_hint(const Findings *all, size_t row)
{
	const Finding *finding = &all->rows.at[row];
	Str metric = finding->is_relative ? STR("") : label_value(all->metrics, row);
	Buf hint = {0};
	buf_printf(&hint, "%s\n%s → %s", row_name_whole(&all->names, row),
	           quantity_text(metric, finding->values[BASELINE]),
	           quantity_text(metric, finding->values[CANDIDATE]));
	if (!finding->no_ratio)
		buf_printf(&hint, ", %s", ratio_text(finding_ratio(finding)));
	if (!isnan(finding->low_pct))
		buf_printf(&hint, "\n95%% interval %s to %s", change_text(finding->low_pct),
		           change_text(finding->high_pct));
	if (finding->remark[finding->aside])
		buf_printf(&hint, "\n%s", finding->remark + finding->aside);
	return buf_keep(&hint);
}

const char *ratios_subtitle(const Findings *all, const ShortNames *names)
{
	Buf text = {0};
	buf_puts(&text, short_names_shared(names));
	buf_separate(&text, " · ");
	buf_puts(&text, findings_coverage(all));
	if (all->is_correlation && all->series.n == 1)
		buf_printf(&text, " · %s", agreement_text(all->series.at[0].agreement));
	return buf_keep(&text);
}

void note_rows_without_ratio(Canvas *canvas, const Findings *all)
{
	size_t left = all->rows.n - all->with_ratio;
	Strings reasons = findings_reason_lines(all, MOST_REASONS);
	if (left)
		canvas_note(canvas, keepf("Not shown: %zu row%s with no ratio.", left, plural(left)));
	for (size_t i = 0; i < reasons.n; i++)
		canvas_note(canvas, keepf("• %s", text_fit(reasons.at[i], canvas->width * 1.5)));
	free(reasons.at);
}

static double mark_radius(size_t count)
{
	if (count > MOST_HINTED)
		return 2;
	return count > 4 * (size_t)FEW_ROWS ? 3 : 4;
}

void draw_finding_marks(Canvas *canvas, const Findings *all, const PlacedFinding *placed,
                        size_t count)
{
	Spot *spots = xcalloc(count, sizeof *spots);
	/* The topics that deserve attention come first, so they are drawn last, on top. */
	for (size_t number = TOPIC_COUNT; number-- > 0;) {
		Ink ink = numbered_ink(all, number);
		size_t n = 0;
		for (size_t i = 0; i < count; i++) {
			if (ink_number(all, &all->rows.at[placed[i].row]) != number)
				continue;
			if (count > MOST_HINTED) {
				spots[n++] = placed[i].at;
				continue;
			}
			canvas_begin_hint(canvas, finding_hint(all, placed[i].row));
			canvas_mark(canvas, placed[i].at, ink, mark_radius(count));
			canvas_end_hint(canvas);
		}
		canvas_crowd(canvas, spots, n, ink, mark_radius(count));
	}
	free(spots);
}

/* A second name for what looks like one mark would only confuse. */
static bool is_near_any(Spot spot, const Spot *others, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (hypot(spot.x - others[i].x, spot.y - others[i].y) < LINE_HEIGHT)
			return true;
	return false;
}

void label_furthest(Canvas *canvas, const Findings *all, const ShortNames *names,
                    const PlacedFinding *placed, Box area)
{
	size_t count = all->with_ratio;
	/* A name may take a share of the plot, which is greater if there are only two. */
	const double share = count > 2 ? 0.45 : 0.8, always_allowed = 170;
	const double widest = fmax((area.right - area.left) * share, always_allowed);
	PointLabels labels = {.area = area};
	double *nearness = xcalloc(count, sizeof *nearness);
	for (size_t i = 0; i < count; i++) {
		nearness[i] = -fabs(log(finding_ratio(&all->rows.at[placed[i].row])));
		labels_avoid(&labels, placed[i].at, mark_radius(count) + CLEARANCE);
	}
	Ranked *order = sorted_with_places(nearness, count);
	Strings texts = {0};
	for (size_t i = 0; i < count && i < MOST_HINTED; i++)
		PUSH(texts, short_name(names, placed[order[i].index].row));
	abridge(texts, widest);
	Spot tried[FEW_ROWS];
	bool few = count <= FEW_ROWS;
	size_t wanted = few ? count : LABELS_IN_CROWD;
	for (size_t i = 0, n = 0; i < texts.n && n < wanted; i++) {
		PlacedFinding mark = placed[order[i].index];
		if (!few && is_near_any(mark.at, tried, n))
			continue;
		tried[n++] = mark.at;
		/* That side faces away from the diagonal, and from the curve. */
		bool leftward = finding_ratio(&all->rows.at[mark.row]) > 1;
		labels_place(&labels, canvas, mark.at, texts.at[i], leftward);
	}
	free(texts.at);
	free(order);
	free(nearness);
	free(labels.taken.at);
}
