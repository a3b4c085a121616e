#include "records/metric.h"

#include <math.h>

#include "base/number.h"
#include "cli/tool.h"

typedef struct {
	const char *suffix;
	enum { TIME, SIZE } quantity;
	int power; /* of ten for time, of two for size */
} Unit;

static const Unit units[] = {
    {"_ns", TIME, -9},   {"_us", TIME, -6}, {"_ms", TIME, -3}, {"_s", TIME, 0},
    {"_bytes", SIZE, 0}, {"_kb", SIZE, 10}, {"_mb", SIZE, 20},
};

static const char *const better_names[] = {NULL, "lower", "higher", "equal"};

static Strings declared;
static VEC(Better) declared_ways;

Better better_parse(Str name)
{
	for (Better better = BETTER_LOWER; better <= BETTER_EQUAL; better++)
		if (str_eq_nocase(name, str(better_names[better])))
			return better;
	return BETTER_UNKNOWN;
}

void metric_declare(Strings assignments)
{
	for (size_t i = 0; i < assignments.n; i++) {
		Str way = str(assignments.at[i]), name = str_cut(&way, '=');
		if (!name.n || !better_parse(way))
			usage_error("--better takes METRIC=lower|higher|equal, got '%s'", assignments.at[i]);
		PUSH(declared, keep(name));
		PUSH(declared_ways, better_parse(way));
	}
}

Strings metric_declared(void)
{
	return declared;
}

Better metric_declared_better(Str name)
{
	for (size_t i = declared.n; i--;)
		if (str_eq_nocase(name, str(declared.at[i])))
			return declared_ways.at[i];
	return BETTER_UNKNOWN;
}

static bool is_rate(Str name)
{
	return str_find_nocase(name, "_per_sec") || str_find_nocase(name, "_per_cycle");
}

static const Unit *unit_of(Str name)
{
	for (size_t i = 0; i < COUNT(units); i++)
		if (str_ends_nocase(name, units[i].suffix))
			return is_rate(name) ? NULL : &units[i];
	return NULL;
}

Better metric_better(Str name)
{
	name = str_trim(name);
	if (metric_declared_better(name))
		return metric_declared_better(name);
	if (str_starts_nocase(name, "target_"))
		return metric_better(str_skip(name, strlen("target_")));
	if (is_rate(name) || is_one_of(name, WORDS("fps", "score")))
		return BETTER_HIGHER;
	if (unit_of(name) || is_one_of(name, WORDS("cycles", "max_error", "mape_pct")) ||
	    str_starts_nocase(name, "sec_per_"))
		return BETTER_LOWER;
	return str_eq_nocase(name, STR("macs")) ? BETTER_EQUAL : BETTER_UNKNOWN;
}

bool metric_is_known(Str name)
{
	name = str_trim(name);
	return metric_declared_better(name) ||
	       (!str_starts_nocase(name, "target_") && metric_better(name));
}

bool metric_same_quantity(Str a, Str b)
{
	a = str_trim(a);
	b = str_trim(b);
	if (str_eq_nocase(a, b))
		return true;
	const Unit *unit_a = unit_of(a), *unit_b = unit_of(b);
	return unit_a && unit_b && unit_a->quantity == unit_b->quantity &&
	       str_eq_nocase((Str){a.p, a.n - strlen(unit_a->suffix)},
	                     (Str){b.p, b.n - strlen(unit_b->suffix)});
}

const Field *record_find_metric(const Record *record, const char *name)
{
	const Field *field = record_get(record, name);
	for (size_t i = 0; i < record->fields.n && !field; i++)
		if (metric_same_quantity(record->fields.at[i].name, str(name)))
			field = &record->fields.at[i];
	return field;
}

double metric_convert(double value, Str from, Str to)
{
	if (str_eq(from, to))
		return value;
	const Unit *source = unit_of(str_trim(from)), *target = unit_of(str_trim(to));
	if (!source || !target || source->quantity != target->quantity)
		return value;
	int power = source->power - target->power;
	return source->quantity == TIME ? number_shift(value, power) : ldexp(value, power);
}

void metric_quantity_key(Buf *out, Str name)
{
	name = str_trim(name);
	const Unit *unit = unit_of(name);
	buf_add_lower(out, (Str){name.p, name.n - (unit ? strlen(unit->suffix) : 0)});
	if (unit)
		buf_printf(out, "\n%d", unit->quantity);
}

bool metric_is_spread(const Record *record, Str name)
{
	const char *last = str_last(name, '_');
	return last && is_one_of(str_between(last + 1, str_end(name)), WORDS("sd", "min", "median")) &&
	       record_find(record, str_between(name.p, last));
}

MetricRange metric_range(Str name)
{
	if (metric_same_quantity(name, STR("time_us")) || str_eq_nocase(name, STR("cycles")))
		return RANGE_POSITIVE;
	return is_rate(name) || unit_of(name) ? RANGE_NOT_NEGATIVE : RANGE_ANY;
}

bool is_change_field(Str name)
{
	return str_ends(name, "change_pct") || str_ends(name, "drift_pct") ||
	       str_ends(name, "regression_pct") || (str_starts(name, "ci_") && str_ends(name, "_pct"));
}
