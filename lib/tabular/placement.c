/* Which field a cell's quantity goes to, and in which unit. */
#include <math.h>

#include "tabular/grid.h"
#include "text/snake_case.h"
#include "units/grammar.h"

bool is_published_rate(const Unit *unit)
{
	return is_one_of(str(unit->name),
	                 WORDS("tokens_per_sec_per_user", "tokens_per_sec", "fps", "images_per_sec",
	                       "sentences_per_sec", "sec_per_image"));
}

/* "1.1 B" parameters or ops/s are billions, and so is a model's size of "7B". */
static void resolve_letter(const Grid *grid, const GridColumn *column, Quantity *quantity)
{
	const Meaning *meaning = meaning_of(str(column->field));
	bool counts_work = meaning->better == BETTER_HIGHER && meaning->per && !meaning->dimension;
	if (counts_work || counts_model(column->header) ||
	    (grid_has_field(grid, STR("model")) &&
	     is_one_of(str(column->field), WORDS("size", "model_size")))) {
		quantity->unit = (Unit){0};
		quantity_scale(quantity, POWER_OF_TEN(magnitude_of(STR("B"))));
	}
}

/* In lower case, megabits would be megabytes, and megasamples a time. */
static bool depends_on_letter_case(const Quantity *quantity, const Unit *unit)
{
	return unit->dimension == DIMENSION_BITS || str_starts(quantity->unit_text, "MS/");
}

/* The end of the name of a field that a cell's unit makes. */
static void add_unit_name(Buf *field, const Quantity *quantity, const Unit *unit)
{
	if (is_one_of(str(unit->name), WORDS("kib", "mib", "gib")))
		buf_printf(field, "%cb", *unit->name);
	else if (str_ends(str(unit->name), "_per_sec") && quantity->unit_text.n &&
	         is_letter(*quantity->unit_text.p) && !is_published_rate(unit) &&
	         !depends_on_letter_case(quantity, unit))
		snake_case(field, quantity->unit_text);
	else
		buf_puts(field, unit->name);
}

static bool place_time(const GridColumn *column, Quantity *quantity, const Unit *unit, Buf *field)
{
	Unit target = unit_is_set(&column->time_unit) ? column->time_unit : unit_named("us");
	if (unit_is_plain_time(&column->unit))
		buf_puts(field, column->field);
	else if (column->prefix && (is_published_rate(&column->unit) || column->takes_row_unit))
		buf_printf(field, "%stime_us", column->prefix);
	else
		buf_printf(field, "%s_%s", column->stem, target.name);
	return quantity_scale(quantity, unit_scale_over(unit->scale, target.scale));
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

/* Decides the field for a quantity, and converts it. False if the column cannot hold it. */
static bool place_quantity(const RowWriter *writer, const GridColumn *column, Quantity *quantity,
                           Buf *field)
{
	const Unit *assumed = column->takes_row_unit ? &writer->unit : &column->unit;
	Unit unit = unit_is_set(&quantity->unit) ? quantity->unit : *assumed;
	bool has_header_unit = unit_is_set(&column->unit);
	/* Under Mops/s, "900K" may be 0.9 or 900,000. */
	if (quantity->magnitude && !unit_is_set(&quantity->unit) && is_multiple(&column->unit))
		return false;
	if (column->magnitude && !quantity->magnitude &&
	    !quantity_scale(quantity, POWER_OF_TEN(column->magnitude)))
		return false;
	if (unit_is_plain_time(&unit) && !(has_header_unit && column->unit.has_divisor &&
	                                   !column->unit.is_rate && !is_published_rate(&column->unit)))
		return place_time(column, quantity, &unit, field);
	if (units_convert(&unit, &column->unit)) {
		buf_puts(field, column->field);
		return quantity_scale(quantity, unit_scale_over(unit.scale, column->unit.scale));
	}
	/* Under "ns/op", a cell may say just "ns". */
	if (has_header_unit && unit.dimension && unit.dimension == column->unit.dimension &&
	    !unit.has_divisor && !column->unit.is_rate) {
		buf_puts(field, column->field);
		return quantity_scale(quantity, unit_scale_over(unit.scale, column->unit.scale));
	}
	if (!unit_is_set(&unit) || (column->is_fixed && !has_header_unit) ||
	    strcmp(unit.name, column->field) == 0) {
		buf_puts(field, column->field);
	} else if (column->prefix && is_published_rate(&unit)) {
		buf_printf(field, "%s%s", column->prefix, unit.name);
	} else if (!has_header_unit) {
		buf_printf(field, "%s_", column->stem);
		add_unit_name(field, quantity, &unit);
	}
	return field->n > 0;
}

const char *row_usual_field(const RowWriter *writer, const GridColumn *column)
{
	static Buf field;
	field.n = 0;
	if (unit_is_set(&column->time_unit) && !unit_is_set(&column->unit))
		buf_printf(&field, "%s_%s", column->stem, column->time_unit.name);
	else
		place_quantity(writer, column, &(Quantity){.json = "0", .spread = NAN}, &field);
	return buf_str(&field).p;
}

static void set_spread(RowWriter *writer, const char *field, double spread)
{
	Buf name = {0};
	buf_printf(&name, "%s_sd", field);
	row_set_derived(writer, buf_str(&name), spread);
	buf_release(&name);
}

bool row_set_quantities(RowWriter *writer, const GridColumn *column, Quantities *quantities)
{
	Map names = {0};
	Buf field = {0};
	bool fits = true;
	double as_written = quantities->at->value;
	for (size_t i = 0; i < quantities->n && fits; i++) {
		Quantity *quantity = &quantities->at[i];
		field.n = 0;
		if (quantity->unit.dimension == DIMENSION_SIZE && str_is(quantity->unit_text, "B"))
			resolve_letter(writer->grid, column, quantity);
		fits = place_quantity(writer, column, quantity, &field) &&
		       map_intern(&names, buf_str(&field)) == i &&
		       map_find(&writer->written, buf_str(&field)) == NOT_FOUND &&
		       (column->prefix || str_is(buf_str(&field), column->field) ||
		        !grid_has_field(writer->grid, buf_str(&field)));
	}
	for (size_t i = 0; i < quantities->n && fits; i++) {
		row_set_json(writer, names.keys.at[i].p, quantities->at[i].json);
		if (isfinite(quantities->at[i].spread))
			set_spread(writer, names.keys.at[i].p, quantities->at[i].spread);
	}
	if (fits && column->unscaled_field)
		row_set_derived(writer, str(column->unscaled_field), as_written);
	buf_release(&field);
	map_release(&names);
	return fits;
}
