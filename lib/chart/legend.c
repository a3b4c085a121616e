#include "chart/legend.h"

#include <math.h>

#include "base/arithmetic.h"
#include "chart/lettering.h"
#include "report/figure.h"

enum { MOST_REASONS = 3 };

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

static const char *ratios_subtitle(const Findings *all, const ShortNames *names)
{
	Buf text = {0};
	buf_puts(&text, short_names_shared(names));
	buf_separate(&text, " · ");
	buf_puts(&text, findings_coverage(all));
	if (all->is_correlation && all->series.n == 1)
		buf_printf(&text, " · %s", agreement_text(all->series.at[0].agreement));
	return buf_keep(&text);
}

void draw_ratios(Canvas *canvas, const Findings *all, const char *title, bool by_series,
                 void (*draw_plot)(Canvas *canvas, const Ratios *ratios))
{
	Ranked *order = findings_by_ratio(all, by_series);
	Ratios ratios = {all, order, all->with_ratio, by_series,
	                 short_names_for(&all->names, order, all->with_ratio)};
	canvas_heading(canvas, capitalised(title), ratios_subtitle(all, &ratios.names));
	if (ratios.n) {
		draw_finding_legend(canvas, all, NULL);
		draw_plot(canvas, &ratios);
	}
	size_t left = all->rows.n - ratios.n;
	Strings reasons = findings_reason_lines(all, MOST_REASONS);
	if (left)
		canvas_note(canvas, keepf("Not shown: %zu row%s with no ratio.", left, plural(left)));
	for (size_t i = 0; i < reasons.n; i++)
		canvas_note(canvas, keepf("• %s", text_fit(reasons.at[i], canvas->width * 1.5)));
	free(reasons.at);
	free(order);
}

double mark_radius(size_t count)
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
