#include "schema/value.h"

#include <stdio.h>

#include "records/restated.h"
#include "text/header.h"
#include "units/grammar.h"

/* A field that the header did not name says what its numbers are in: ttft_ms, ours_ops_per_sec. */
static Unit written_unit(const Column *column)
{
	Unit given = column->given, written = given;
	Str field = str(column->field), text;
	if (strcmp(column->field, column->own) == 0 || column->scale)
		return given;
	if (unit_is_set(&given) && str_ends(field, given.base))
		written.scale = POWER_OF_TEN(0);
	else if (!given.is_rate && take_unit(&field, &text) && !meaning_of(str(column->field))->per)
		unit_parse(&written, text);
	return unit_is_set(&given) && written.dimension != given.dimension ? given : written;
}

void plan_units(Column *column)
{
	bool has_unit = unit_parse(&column->given, str(column->unit));
	column->written = written_unit(column);
	column->is_plain =
	    !column->scale && !has_unit_of_row(column) && !str_ends(str(column->field), "*") &&
	    (!has_unit ||
	     unit_scale_is_one(unit_scale_over(column->given.scale, column->written.scale)));
}

/* Whether it is kilo, mega or more of something, as MB, Mops/s and GFLOPS are. */
static bool is_multiple(const Unit *unit)
{
	Str name = str(unit->name);
	if (unit->is_rate && !unit->has_divisor)
		return strchr("kmg", *name.p) || is_one_of(name, WORDS("tflops", "tops", "pflops"));
	bool is_over_fraction = unit->is_rate && !str_ends(name, "_per_sec");
	return unit_is_set(unit) && unit->dimension != DIMENSION_TIME && !is_over_fraction &&
	       unit_scale_apply(unit->scale, 1) > 1;
}

static bool apply_scales(Quantity *quantity, const Column *column)
{
	const Meaning *meaning = meaning_of(str(column->field));
	bool counts_work = meaning->better == BETTER_HIGHER && meaning->per && !meaning->dimension;
	/* "1.1 B" parameters or ops/s are billions. */
	if (str_is(quantity->unit_text, "B") && (counts_work || counts_model(column->header))) {
		quantity->unit = (Unit){0};
		return quantity_scale(quantity, POWER_OF_TEN(magnitude_of(STR("B"))));
	}
	/* Under Mops/s, "900K" may be 0.9 or 900,000. */
	if (quantity->magnitude)
		return unit_is_set(&quantity->unit) || !is_multiple(&column->given);
	return quantity_scale(quantity, POWER_OF_TEN(column->scale));
}

/* Times have one name, whichever unit a run chose. */
static bool add_unit_name(Buf *field, Quantity *quantity, const Unit *unit)
{
	buf_puts(field, unit_is_plain_time(unit) ? unit->base : unit->name);
	return !unit_is_plain_time(unit) || quantity_scale(quantity, unit->scale);
}

bool place_quantity(Buf *field, Quantity *quantity, const Column *column, RowKind kind)
{
	if (!apply_scales(quantity, column))
		return false;
	Str name = str(column->field);
	Unit unit = unit_is_set(&quantity->unit) ? quantity->unit : column->given;
	if (has_unit_of_row(column) && !str_ends(name, "*") && !unit_is_set(&unit)) {
		StatedMetric metric = restated_metric(str(column->own), kind.metric, kind.unit);
		buf_puts(field, metric.field);
		return quantity_scale(quantity, metric.scale);
	}
	if (str_ends(name, "*")) {
		if (!unit_is_set(&unit) && !unit_parse(&unit, kind.unit)) {
			buf_puts(field, column->own);
			return true;
		}
		buf_printf(field, "%.*s%s", (int)name.n - 1, name.p,
		           unit_is_plain_time(&unit) ? "time_" : "");
		return add_unit_name(field, quantity, &unit);
	}
	if (unit_is_set(&unit) && !unit_is_set(&column->written) && !str_is(name, unit.name)) {
		buf_printf(field, "%s_", column->field);
		return add_unit_name(field, quantity, &unit);
	}
	buf_add(field, name);
	if (!unit_is_set(&unit) || !unit_is_set(&column->written))
		return true;
	/* Under "ns/op", a cell may say just "ns", and under "Bytes/sec" just "MB". */
	bool is_shortened =
	    unit.dimension && unit.dimension == column->written.dimension && !unit.is_rate;
	if (is_shortened && column->written.is_rate) {
		char rate[MAX_UNIT_NAME];
		snprintf(rate, sizeof rate, "%.*s/s", STR_ARG(quantity->unit_text));
		if (!str_ends(str(column->written.name), "_per_sec") || !unit_parse(&unit, str(rate)))
			return false;
	}
	return (units_convert(&unit, &column->written) || is_shortened) &&
	       quantity_scale(quantity, unit_scale_over(unit.scale, column->written.scale));
}
