#include "chart/legend.h"

#include <math.h>

#include "chart/labels.h"
#include "chart/lettering.h"
#include "report/figure.h"
#include "stats/summary.h"

enum { GROUP_EXCUSED = VERDICT_COUNT, GROUP_UNJUDGED };
enum { MOST_HINTED = 300, MOST_REASONS = 3, FEW_ROWS = 14, LABELS_IN_CROWD = 7, CLEARANCE = 2 };

_Static_assert((int)SERIES_INKS < (int)PAIR_GROUPS, "every arm's group has a place");

static const Map *grouping_names(const Pairs *pairs)
{
	return pairs->arms.keys.n > 1 ? &pairs->arms : &pairs->metrics;
}

size_t pair_group(const Pairs *pairs, const Pair *pair)
{
	if (pairs->judged && !pair->judged)
		return GROUP_UNJUDGED;
	if (pairs->judged)
		return pair->excused ? GROUP_EXCUSED : pair->verdict;
	size_t number = grouping_names(pairs) == &pairs->arms ? pair->arm : pair->metric;
	return number < SERIES_INKS ? number : SERIES_INKS;
}

Ink pair_group_ink(const Pairs *pairs, size_t group)
{
	if (!pairs->judged)
		return series_ink(group);
	if (group == VERDICT_INCONCLUSIVE)
		return (Ink){"doubtful", MARK_SQUARE};
	if (group == VERDICT_IMPROVED)
		return (Ink){"good", MARK_UP};
	if (group == GROUP_EXCUSED)
		return (Ink){"plain", MARK_DIAMOND};
	if (group < VERDICT_COUNT && verdict_meanings[group].fails)
		return (Ink){"bad", MARK_DIAMOND};
	return (Ink){"plain", MARK_DOT};
}

static const char *group_name(const Pairs *pairs, size_t group, size_t count)
{
	const Map *names = grouping_names(pairs);
	if (!pairs->judged && group == SERIES_INKS)
		return keepf("%zu more", names->keys.n - SERIES_INKS);
	if (!pairs->judged)
		return names->keys.at[group].p;
	if (group >= VERDICT_COUNT)
		return keepf("%s %s", count_text(count), group == GROUP_EXCUSED ? "excused" : "not judged");
	const VerdictMeaning *meaning = &verdict_meanings[group];
	return keepf("%s %s", count_text(count), count == 1 ? meaning->word : meaning->plural);
}

void draw_pair_legend(Canvas *canvas, const Pairs *pairs, const LegendEntry *extra)
{
	size_t counts[PAIR_GROUPS] = {0}, n = 0;
	LegendEntry entries[PAIR_GROUPS + 1];
	for (size_t i = 0; i < pairs->rows.n; i++)
		counts[pair_group(pairs, &pairs->rows.at[i])]++;
	bool explains = pairs->judged || grouping_names(pairs)->keys.n > 1;
	for (size_t group = 0; explains && group < PAIR_GROUPS; group++)
		if (counts[group])
			entries[n++] = (LegendEntry){pair_group_ink(pairs, group),
			                             group_name(pairs, group, counts[group])};
	if (extra)
		entries[n++] = *extra;
	if (n)
		canvas_legend(canvas, entries, n);
}

const char *pair_hint(const Pairs *pairs, size_t row)
{
	const Pair *pair = &pairs->rows.at[row];
	Str metric = pair->is_relative ? STR("") : pairs->metrics.keys.at[pair->metric];
	Buf hint = {0};
	buf_printf(&hint, "%s\n%s → %s", row_name_whole(&pairs->names, row),
	           quantity_text(metric, pair->baseline), quantity_text(metric, pair->candidate));
	if (pair_has_ratio(pair))
		buf_printf(&hint, ", %s", ratio_text(pair->ratio));
	if (!isnan(pair->low_pct) && !isnan(pair->high_pct))
		buf_printf(&hint, "\ninterval %s to %s", change_text(pair->low_pct),
		           change_text(pair->high_pct));
	if (pair->reason != NO_REASON)
		buf_printf(&hint, "\n%s", pairs->reasons.keys.at[pair->reason].p);
	return buf_keep(&hint);
}

const char *ratios_subtitle(const Pairs *pairs)
{
	Buf text = {0};
	Geomean geomean = {0};
	for (size_t i = 0; i < pairs->rows.n; i++)
		if (pair_has_ratio(&pairs->rows.at[i]))
			geomean_add(&geomean, pairs->rows.at[i].ratio);
	ShortNames names = pairs_short_names(pairs);
	buf_puts(&text, short_names_shared(&names));
	buf_separate(&text, " · ");
	buf_puts(&text, pairs_coverage(pairs));
	/* A mean over several metrics or arms would answer no question. */
	if (geomean.n > 1 && pairs->metrics.keys.n == 1 && pairs->arms.keys.n == 1)
		buf_printf(&text, " · geomean %s", ratio_text(geomean_value(&geomean)));
	return buf_keep(&text);
}

void note_rows_without_ratio(Canvas *canvas, const Pairs *pairs)
{
	size_t left = pairs->rows.n - pairs->with_ratio;
	if (!left)
		return;
	const char *opening =
	    keepf("Not shown: %s row%s with no ratio", count_text(left), plural(left));
	Ranked *order = pairs_reasons_by_count(pairs);
	if (pairs->reason_counts.at[order[0].index] == left) {
		canvas_note(canvas, keepf("%s (%s).", opening, pairs->reasons.keys.at[order[0].index].p));
		left = 0;
	} else {
		canvas_note(canvas, keepf("%s.", opening));
	}
	for (size_t i = 0; left && i < MOST_REASONS; i++) {
		size_t count = pairs->reason_counts.at[order[i].index];
		const char *reason = pairs->reasons.keys.at[order[i].index].p;
		canvas_note(canvas,
		            keepf("• %s: %s", count_text(count), text_fit(reason, canvas->width * 1.5)));
		left -= count;
	}
	if (left)
		canvas_note(canvas, keepf("• %s: other reasons", count_text(left)));
	free(order);
}

static double mark_radius(size_t count)
{
	if (count > MOST_HINTED)
		return 2;
	return count > 4 * (size_t)FEW_ROWS ? 3 : 4;
}

void draw_pair_marks(Canvas *canvas, const Pairs *pairs, const PlacedPair *placed, size_t count)
{
	Spot *spots = xcalloc(count, sizeof *spots);
	/* The groups that deserve attention come first, so they are drawn last, on top. */
	for (size_t group = PAIR_GROUPS; group-- > 0;) {
		Ink ink = pair_group_ink(pairs, group);
		size_t n = 0;
		for (size_t i = 0; i < count; i++) {
			if (pair_group(pairs, &pairs->rows.at[placed[i].row]) != group)
				continue;
			if (count > MOST_HINTED) {
				spots[n++] = placed[i].at;
				continue;
			}
			canvas_begin_hint(canvas, pair_hint(pairs, placed[i].row));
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

void label_furthest(Canvas *canvas, const Pairs *pairs, const PlacedPair *placed, size_t count,
                    Box area)
{
	/* A name may take a share of the plot, which is greater if there are only two. */
	const double share = count > 2 ? 0.45 : 0.8, always_allowed = 170;
	const double widest = fmax((area.right - area.left) * share, always_allowed);
	PointLabels labels = {.area = area};
	ShortNames names = pairs_short_names(pairs);
	double *nearness = xcalloc(count, sizeof *nearness);
	for (size_t i = 0; i < count; i++) {
		nearness[i] = -fabs(log(pairs->rows.at[placed[i].row].ratio));
		labels_avoid(&labels, placed[i].at, mark_radius(count) + CLEARANCE);
	}
	Ranked *order = sorted_with_places(nearness, count);
	Spot tried[FEW_ROWS];
	bool few = count <= FEW_ROWS;
	size_t wanted = few ? count : LABELS_IN_CROWD;
	for (size_t i = 0, n = 0; i < count && n < wanted; i++) {
		PlacedPair pair = placed[order[i].index];
		if (!few && is_near_any(pair.at, tried, n))
			continue;
		tried[n++] = pair.at;
		/* That side faces away from the diagonal, and from the curve. */
		bool leftward = pairs->rows.at[pair.row].ratio > 1;
		labels_place(&labels, canvas, pair.at, short_name_within(&names, pair.row, widest),
		             leftward);
	}
	free(order);
	free(nearness);
	free(labels.taken.at);
}
