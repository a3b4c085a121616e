#include "gauge.h"

#include "base/arithmetic.h"
#include "screen.h"

enum { HALF_GAUGE = 8, GAUGE_WIDTH = 2 * HALF_GAUGE + 1 };
/* A gauge reaches this many times the limit, so that the limit can be told from zero. */
static const double least_reach = 2, most_reach = 4;
static const double most_reach_without_limit = 50; /* percent */

double farthest_change(const Findings *report)
{
	double farthest = report->largest_change;
	for (size_t i = 0; i < report->findings.n; i++) {
		const Finding *finding = &report->findings.at[i];
		farthest = fmax(farthest, fmax(fabs(finding->low_pct), fabs(finding->high_pct)));
	}
	return farthest;
}

/* The change, in percent, at either end of a gauge. Rows with one limit have one scale. */
static double reach_for(double limit, double farthest)
{
	if (limit > 0)
		return clamped(farthest, least_reach * limit, most_reach * limit);
	return clamped(farthest, 1, most_reach_without_limit);
}

/* From 0 to GAUGE_WIDTH - 1, with worse to the right. */
static size_t gauge_place(double harm, double reach)
{
	return (size_t)(HALF_GAUGE + lround(clamped(harm / reach, -1, 1) * HALF_GAUGE));
}

/* What is past the limit is never drawn on it. */
static size_t mark_place(double harm, double limit, double reach)
{
	size_t place = gauge_place(harm, reach);
	if (harm > limit && place == gauge_place(limit, reach) && place + 1 < GAUGE_WIDTH)
		place++;
	return place;
}

void add_gauge(Buf *out, const Finding *finding, double farthest)
{
	if (!isfinite(finding->change_pct))
		return;
	const char *marks[GAUGE_WIDTH] = {0};
	double sign = finding->better == BETTER_HIGHER ? -1 : 1, limit = finding_limit_pct(finding);
	if (isinf(limit)) /* an absolute limit on a baseline of 0 */
		limit = NAN;
	double reach = reach_for(limit, farthest);
	if (!isnan(finding->low_pct) && !isnan(finding->high_pct)) {
		double low = sign * finding->low_pct, high = sign * finding->high_pct;
		size_t last = mark_place(fmax(low, high), limit, reach);
		for (size_t i = mark_place(fmin(low, high), limit, reach); i <= last; i++)
			marks[i] = glyph("─", "-");
	}
	marks[HALF_GAUGE] = marks[HALF_GAUGE] ? glyph("┼", "+") : glyph("│", "|");
	if (limit > 0) {
		marks[gauge_place(limit, reach)] = glyph("┆", ":");
		if (finding->better == BETTER_EQUAL)
			marks[gauge_place(-limit, reach)] = glyph("┆", ":");
	}
	double harm = sign * finding->change_pct;
	const char *point = glyph("●", "o");
	if (fabs(harm) > reach)
		point = harm > 0 ? glyph("▶", ">") : glyph("◀", "<");
	marks[mark_place(harm, limit, reach)] = point;
	for (size_t i = 0; i < GAUGE_WIDTH; i++)
		buf_puts(out, marks[i] ? marks[i] : " ");
}
