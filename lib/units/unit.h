/* A unit as a file states it: "ns/op", "ops/ms", "MiB/s", "msecond", "%". */
#pragma once

#include "units/better.h"
#include "units/vocabulary.h"

enum { MAX_UNIT_NAME = 64 };

/* All zero is no unit. */
typedef struct {
	char name[MAX_UNIT_NAME]; /* as the end of a field's name: "ms", "gb_per_sec" */
	char base[MAX_UNIT_NAME]; /* the same for the unit that `scale` leads to: "us", "bytes_per_sec"
	                           */
	UnitScale scale;
	Dimension dimension; /* of what stands before any slash */
	bool is_rate;        /* over time, cycles or energy */
	bool has_divisor;
} Unit;

/* False, with all zero, for text that is no unit. Any word over a known unit is one. */
bool unit_parse(Unit *unit, Str text);

static inline bool unit_is_set(const Unit *unit)
{
	return unit->name[0] != '\0';
}
static inline bool unit_is_plain_time(const Unit *unit)
{
	return unit->dimension == DIMENSION_TIME && !unit->has_divisor;
}
static inline bool units_convert(const Unit *a, const Unit *b)
{
	return unit_is_set(a) && strcmp(a->base, b->base) == 0;
}
/* The units must convert. */
static inline double unit_convert(double value, const Unit *from, const Unit *to)
{
	return unit_scale_apply(unit_scale_over(from->scale, to->scale), value);
}

typedef struct {
	const char *field; /* lasts as long as the program */
	UnitScale scale;   /* unit_scale_apply() turns a value as stated into the field's */
	Better better;
} StatedMetric;

/*
 * The field for values with this label and unit, either of which may be empty. The name does not
 * depend on the unit's size: times are in microseconds, sizes in bytes and rates per second.
 *   ""          "ns/op"    time_us           "Duration"  "msecond"  duration_us
 *   ""          "ops/ms"   ops_per_sec       "L2 misses" "%"        l2_misses_pct
 *   ""          "B/op"     bytes_per_op      "read"      "MiB/s"    read_bytes_per_sec
 * An unknown unit ends the name as it is. With neither, the field is "value".
 */
StatedMetric metric_from_unit(Str label, Str unit);
/* Which way is better for a value of which only the unit is known. */
Better better_in_unit(const Unit *unit);
