/* A row's cells as fields. */
#include <math.h>

#include "io/quote.h"
#include "records/write.h"
#include "tabular/grid.h"
#include "text/formula.h"
#include "text/snake_case.h"
#include "units/grammar.h"

bool is_published_rate(const Unit *unit)
{
	return is_one_of(str(unit->name),
	                 WORDS("tokens_per_sec_per_user", "tokens_per_sec", "fps", "images_per_sec",
	                       "sentences_per_sec", "sec_per_image"));
}

bool row_open_field(RowWriter *writer, Str name)
{
	size_t count = writer->written.keys.n;
	if (map_intern(&writer->written, name) < count)
		return false;
	put_name(writer->out, name);
	return true;
}

void row_set_json(RowWriter *writer, const char *name, const char *json)
{
	if (row_open_field(writer, str(name)))
		buf_puts(writer->out, json);
}

void row_set_text(RowWriter *writer, const char *name, Str text)
{
	if (row_open_field(writer, str(name)))
		quote_json(writer->out, text);
}

void row_set_derived(RowWriter *writer, Str field, double value)
{
	if (!grid_has_field(writer->grid, field) && row_open_field(writer, field))
		add_number(writer->out, value);
}

/* "1.1 B" parameters are billions, and so is a model's size of "7B". */
static void resolve_letter(const Grid *grid, const GridColumn *column, Quantity *quantity)
{
	if (counts_model(column->header) ||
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

/* Decides the field for a quantity, and converts it. False if the column cannot hold it. */
static bool place_quantity(const RowWriter *writer, const GridColumn *column, Quantity *quantity,
                           Buf *field)
{
	const Unit *assumed = column->takes_row_unit ? &writer->unit : &column->unit;
	Unit unit = unit_is_set(&quantity->unit) ? quantity->unit : *assumed;
	bool has_header_unit = unit_is_set(&column->unit);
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

static bool set_quantities(RowWriter *writer, const GridColumn *column, Quantities *quantities)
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

static bool has_digit(Str text)
{
	for (size_t i = 0; i < text.n; i++)
		if (is_digit(text.p[i]))
			return true;
	return false;
}

/* Whether a number in this cell would be gated. A clock speed, or "GPU support" among rows of
 * metrics, would not. */
static bool expects_result(const RowWriter *writer, const GridColumn *column)
{
	const GridColumn *metric_column = writer->grid->metric_column;
	if (metric_column && !column_better(column))
		return metric_better(row_cell(writer, metric_column));
	Str label = str_trim(grid_cell(writer->grid, writer->row, writer->grid->columns.at));
	return !holds_clock_speeds(column) && !is_one_of(label, WORDS("version", "date", "commit"));
}

bool row_set_value(RowWriter *writer, const GridColumn *column)
{
	Str cell = row_cell(writer, column);
	Quantities quantities;
	Liberty liberty = grid_read_cell(writer->grid, column, cell, &quantities);
	if (liberty && (column->is_metric || liberty <= TAKEN_AS_EXACT))
		return set_quantities(writer, column, &quantities);
	bool was_not_run =
	    is_blank_cell(cell) ||
	    (column->is_metric &&
	     is_one_of(cell, WORDS("skip", "skipped", "unsupported", "not supported", "not run",
	                           "not tested", "unavailable", "not available")));
	bool is_word = !has_digit(cell) && !writer->grid->is_literal && expects_result(writer, column);
	bool has_failed = !was_not_run && column->is_metric && (is_word || is_failure_cell(cell));
	if (has_failed) {
		buf_separate(&writer->failures, "; ");
		buf_printf(&writer->failures, "%.*s: %.*s", STR_ARG(str_trim(column->header)),
		           STR_ARG(cell));
		warn_at(row_place(writer), "'%.*s' under '%.*s' is no number, so the row counts as failed",
		        STR_ARG(str_excerpt(cell)), STR_ARG(str_trim(column->header)));
	}
	if (was_not_run || has_failed)
		row_set_json(writer, row_usual_field(writer, column), "null");
	return was_not_run || has_failed;
}

bool row_set_unreadable(RowWriter *writer, const GridColumn *column)
{
	const Grid *grid = writer->grid;
	if (grid->status_column || !column->is_metric)
		return false;
	Str cell = row_cell(writer, column);
	if (!expects_result(writer, column) && !metric_is_known(str(column->field))) {
		row_set_text(writer, column->field, cell);
		return true;
	}
	buf_separate(&writer->doubts, " ");
	buf_printf(&writer->doubts, "%s=%.*s", column->field, STR_ARG(cell));
	alert_at(row_place(writer),
	         "'%.*s' under '%.*s' is not clearly one number, so its row fails the gate unless the "
	         "baseline has the same text",
	         STR_ARG(str_excerpt(cell)), STR_ARG(str_trim(column->header)));
	return true;
}

void row_set_name(RowWriter *writer)
{
	const Grid *grid = writer->grid;
	Buf name = {0};
	size_t labels = 0;
	for (size_t i = 0; i < grid->columns.n; i++)
		labels += grid->columns.at[i].is_label;
	for (size_t i = 0; i < grid->columns.n && labels; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (!column->is_label || !row_cell(writer, column).n)
			continue;
		buf_separate(&name, " ");
		if (labels > 1)
			buf_printf(&name, "%s=", column->field);
		buf_add(&name, without_formula_guard(row_cell(writer, column)));
	}
	if (labels)
		row_set_text(writer, "name", buf_str(&name));
	buf_release(&name);
}

void row_add_case(const RowWriter *writer, Buf *out)
{
	const Grid *grid = writer->grid;
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (!column->in_case && (i || !grid->first_cell_rows.n || row_cell(writer, column).n))
			continue;
		Str cell = grid_carried_cell(grid, writer->row, column);
		if (!cell.n)
			continue;
		buf_separate(out, " ");
		buf_puts(out, column->field);
		buf_char(out, '=');
		if (column->is_text || !written_number(out, cell, column->mark))
			buf_add(out, without_formula_guard(cell));
	}
}
