#include "units/display.h"

#include <math.h>

#include "units/grammar.h"

/* From the smallest up. The grammar gives the size of each. */
static const Words ladders[] = {
    [DIMENSION_TIME] = WORDS("ns", "µs", "ms", "s"),
    [DIMENSION_SIZE] = WORDS("B", "KiB", "MiB", "GiB", "TiB"),
    [DIMENSION_ENERGY] = WORDS("nJ", "µJ", "mJ", "J", "kJ"),
    [DIMENSION_POWER] = WORDS("mW", "W"),
    [DIMENSION_FREQUENCY] = WORDS("Hz", "kHz", "MHz", "GHz"),
    [DIMENSION_PERCENT] = WORDS("%"),
};
static const Words byte_rates = WORDS("B/s", "kB/s", "MB/s", "GB/s", "TB/s");
static const Words count_rates = WORDS("/s", "k/s", "M/s", "G/s", "T/s");
static const Words counts = WORDS("", "k", "M", "G", "T");

/* What would round to 1000 in the unit below counts as 1 in this one. */
static bool reaches(UnitScale scale, double value)
{
	return fabs(unit_scale_apply(scale, value)) >= 0.9995;
}

static DisplayUnit climb_thousands(Words labels, UnitScale to_base, double typical, bool is_spaced)
{
	DisplayUnit unit = {to_base, *labels, is_spaced};
	while (*++labels && reaches(unit_scale_over(unit.scale, POWER_OF_TEN(3)), typical))
		unit = (DisplayUnit){unit_scale_over(unit.scale, POWER_OF_TEN(3)), *labels, is_spaced};
	return unit;
}

static DisplayUnit climb_units(Words labels, UnitScale to_base, double typical)
{
	DisplayUnit unit = {0};
	for (; *labels; labels++) {
		UnitScale scale = unit_scale_over(to_base, term_of(str(*labels)).scale);
		if (!unit.label || reaches(scale, typical))
			unit = (DisplayUnit){scale, *labels, **labels != '%'};
	}
	return unit;
}

DisplayUnit display_unit(Str metric, double typical)
{
	const Meaning *meaning = meaning_of(metric);
	Words ladder = meaning->has_unit && !meaning->per ? ladders[meaning->dimension] : NULL;
	if (!isfinite(typical) || typical == 0)
		typical = 1;
	if (ladder)
		return climb_units(ladder, meaning->scale, typical);
	if (meaning->per == DIMENSION_TIME && meaning->has_unit && meaning->dimension == DIMENSION_SIZE)
		return climb_thousands(byte_rates, meaning->scale, typical, true);
	if (meaning->per == DIMENSION_TIME && !meaning->has_unit)
		return climb_thousands(count_rates, meaning->scale, typical, false);
	/* A count of four digits is as short as it is with a prefix, and exact. */
	return climb_thousands(counts, POWER_OF_TEN(0), fabs(typical) < 1e4 ? 1 : typical, false);
}

Str display_name(Str metric)
{
	Str unit = meaning_of(metric)->unit_text;
	bool ends_in_unit = unit.n && metric.n > unit.n + 1 &&
	                    str_eq(str_skip(metric, metric.n - unit.n), unit) &&
	                    metric.p[metric.n - unit.n - 1] == '_';
	return ends_in_unit ? (Str){metric.p, metric.n - unit.n - 1} : metric;
}
