#include "chart/axis.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "chart/lettering.h"
#include "units/display.h"

/* Within these, no span or step overflows. */
static const double LARGEST = 1e150, SMALLEST = 1e-150;
static const double PADDING = 0.05;
/* Values closer than this part of their size are one value, and get an axis around it. */
static const double SAME = 1e-9;

/* A little more than any binary unit is over its decimal one. */
static const double BINARY_EXCESS = 1.11;

enum { TICK_DIGITS = 12 };

void extent_add(Extent *extent, double value)
{
	extent->least = fmin(extent->least, value);
	extent->most = fmax(extent->most, value);
}

bool extent_is_wide(Extent extent)
{
	enum { WIDEST_LINEAR = 30 };
	return extent.least > 0 && extent.most / extent.least > WIDEST_LINEAR;
}

Axis axis_around(Extent extent, bool logarithmic)
{
	if (extent.least > extent.most)
		extent = (Extent){1, 1};
	double lowest = logarithmic ? SMALLEST : -LARGEST;
	double least = clamped(extent.least, lowest, LARGEST),
	       most = clamped(extent.most, lowest, LARGEST);
	if (logarithmic) {
		double margin = most / least > 1 + SAME ? pow(most / least, PADDING) : 2;
		return (Axis){.low = least / margin, .high = most * margin, .logarithmic = true};
	}
	double margin = (most - least) * PADDING;
	if (most - least <= fmax(fabs(most) * SAME, SMALLEST))
		margin = fabs(most) > SMALLEST ? fabs(most) * 2 * PADDING : 1;
	return (Axis){.low = least - margin, .high = most + margin};
}

double axis_fraction(const Axis *axis, double value)
{
	value = clamped(value, axis->low, axis->high);
	if (axis->logarithmic)
		return (log(value) - log(axis->low)) / (log(axis->high) - log(axis->low));
	return (value - axis->low) / (axis->high - axis->low);
}

double axis_place(const Axis *axis, double value)
{
	return axis->from + axis_fraction(axis, value) * (axis->to - axis->from);
}

static size_t ticks_allowed(double room)
{
	return (size_t)clamped(room, FEWEST_TICKS, MOST_TICKS);
}

/* Multiples of 1, 2 or 5 times a power of ten, counted in `unit`s. */
static void tick_evenly(Axis *axis, double unit, double room)
{
	static const double leads[] = {1, 2, 5};
	double low = axis->low / unit, high = axis->high / unit;
	for (int power = (int)floor(log10((high - low) / MOST_TICKS));; power++) {
		for (size_t i = 0; i < COUNT(leads); i++) {
			double step = number_shift(leads[i], power), first = ceil(low / step);
			double count = floor(high / step) - first + 1;
			if (count > (double)ticks_allowed(room))
				continue;
			axis->tick_count = (size_t)count;
			for (size_t tick = 0; tick < axis->tick_count; tick++)
				axis->ticks[tick].value =
				    number_shift((first + (double)tick) * leads[i], power) * unit;
			return;
		}
	}
}

/* The values in each decade that get a tick, from the finest choice to the coarsest. */
typedef struct {
	size_t count;
	double leads[5];
} Ladder;

static const Ladder ladders[] = {{5, {1, 2, 3, 5, 7}}, {3, {1, 2, 5}}, {2, {1, 3}}, {1, {1}}};

/* Ticks every `stride`th decade. False if they are too many. */
static bool tick_decades(Axis *axis, const Ladder *ladder, int stride, double room)
{
	axis->tick_count = 0;
	for (int power = (int)floor(log10(axis->low)); power <= (int)log10(axis->high); power++) {
		for (size_t i = 0; i < ladder->count && power % stride == 0; i++) {
			double value = number_shift(ladder->leads[i], power);
			if (value < axis->low || value > axis->high)
				continue;
			if (axis->tick_count == ticks_allowed(room))
				return false;
			axis->ticks[axis->tick_count++].value = value;
		}
	}
	return true;
}

/* Over less than this, even steps are spread well enough on a logarithmic axis too. */
static bool spans_decades(const Axis *axis)
{
	return axis->logarithmic && axis->high / axis->low > 5;
}

static void set_ticks(Axis *axis, double unit, double room)
{
	if (!spans_decades(axis)) {
		tick_evenly(axis, unit, room);
		return;
	}
	for (size_t i = 0; i < COUNT(ladders); i++)
		if (tick_decades(axis, &ladders[i], 1, room))
			return;
	for (int stride = 2; !tick_decades(axis, &ladders[COUNT(ladders) - 1], stride, room);)
		stride++;
}

typedef struct {
	double size; /* in the metric's own unit */
	const char *suffix;
} ChartUnit;

/* The unit in which values up to `magnitude` read best. */
static ChartUnit chart_unit(Str metric, double magnitude)
{
	DisplayUnit unit = display_unit(metric, magnitude);
	return (ChartUnit){1 / unit_scale_apply(unit.scale, 1),
	                   unit.is_spaced ? keepf(" %s", unit.label) : unit.label};
}

static const char *tick_label(const char *sign, double value, ChartUnit unit)
{
	Buf text = {0};
	buf_puts(&text, sign);
	number_format_rounded(&text, value / unit.size, TICK_DIGITS);
	buf_puts(&text, unit.suffix);
	return buf_keep(&text);
}

/* Each tick has the unit that suits it, and moves to the round number in that unit: 10 KB, not the
 * 9.77 KB that 10,000 bytes are. */
static void label_decades(Axis *axis, Str metric)
{
	size_t kept = 0;
	for (size_t i = 0; i < axis->tick_count; i++) {
		double value = axis->ticks[i].value;
		ChartUnit unit = chart_unit(metric, value * BINARY_EXCESS);
		double power = pow(10, floor(log10(value / unit.size * BINARY_EXCESS)));
		value = round(value / unit.size / power) * power * unit.size;
		if (value >= axis->low && value <= axis->high)
			axis->ticks[kept++] = (Tick){value, tick_label("", value, unit)};
	}
	axis->tick_count = kept;
}

void axis_tick_quantity(Axis *axis, Str metric, double room)
{
	ChartUnit unit = chart_unit(metric, fmax(fabs(axis->low), fabs(axis->high)));
	if (spans_decades(axis)) {
		set_ticks(axis, 1, room);
		label_decades(axis, metric);
		return;
	}
	set_ticks(axis, unit.size, room);
	for (size_t i = 0; i < axis->tick_count; i++) {
		Tick *tick = &axis->ticks[i];
		tick->label = tick->value == 0 ? "0" : tick_label("", tick->value, unit);
	}
}

void axis_tick_plain(Axis *axis, const char *suffix, double room, bool is_signed)
{
	set_ticks(axis, 1, room);
	for (Tick *tick = axis->ticks; tick < axis->ticks + axis->tick_count; tick++)
		tick->label =
		    tick_label(is_signed && tick->value > 0 ? "+" : "",
		               is_signed ? tick->value : fabs(tick->value), (ChartUnit){1, suffix});
}

double axis_label_width(const Axis *axis)
{
	double width = 0;
	for (size_t i = 0; i < axis->tick_count; i++)
		width = fmax(width, text_width(str(axis->ticks[i].label)));
	return width;
}

void axis_draw_left(const Axis *axis, Canvas *canvas, Box plot)
{
	for (size_t i = 0; i < axis->tick_count; i++) {
		double y = axis_place(axis, axis->ticks[i].value);
		canvas_line(canvas, (Spot){plot.left, y}, (Spot){plot.right, y}, "faint");
		canvas_text(canvas, (Spot){plot.left - LABEL_GAP, y}, "end soft", axis->ticks[i].label);
	}
}

void axis_draw_labels(const Axis *axis, Canvas *canvas, double y)
{
	double free_from = -INFINITY;
	for (size_t i = 0; i < axis->tick_count; i++) {
		double half = text_width(str(axis->ticks[i].label)) / 2;
		double x = clamped(axis_place(axis, axis->ticks[i].value), half, canvas->width - half);
		if (x - half < free_from)
			continue;
		canvas_text(canvas, (Spot){x, y}, "middle soft", axis->ticks[i].label);
		free_from = x + half + TEXT_DROP;
	}
}

void axis_draw_below(const Axis *axis, Canvas *canvas, Box plot)
{
	for (size_t i = 0; i < axis->tick_count; i++) {
		double x = axis_place(axis, axis->ticks[i].value);
		canvas_line(canvas, (Spot){x, plot.top}, (Spot){x, plot.bottom}, "faint");
	}
	axis_draw_labels(axis, canvas, plot.bottom + TEXT_DROP + LINE_HEIGHT / 2.0);
	canvas->y = plot.bottom + LINE_HEIGHT + LABEL_GAP;
}
