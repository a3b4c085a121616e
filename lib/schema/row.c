#include "schema/row.h"

#include <math.h>

#include "ndjson/write.h"
#include "records/directions.h"
#include "records/restated.h"
#include "records/role.h"
#include "records/status.h"
#include "schema/cell.h"
#include "schema/column.h"
#include "schema/identity.h"
#include "text/formula.h"
#include "units/grammar.h"

static Str cell_of(const RowWriter *writer, const Column *column)
{
	return column ? grid_cell(writer->row, (size_t)(column - writer->schema->columns.at)) : STR("");
}

static Place place_of(const RowWriter *writer)
{
	return (Place){writer->schema->grid->file, writer->row->line};
}

static bool has_field(const RowWriter *writer, const char *field)
{
	return map_find(&writer->fields, str(field)) != NOT_FOUND;
}

static bool is_free(const RowWriter *writer, Str field)
{
	return map_find(&writer->fields, field) == NOT_FOUND &&
	       map_find(&writer->derived, field) == NOT_FOUND;
}

/* It becomes a status in the table's own words, which fails the gate unless the baseline has it. */
static void add_doubt(RowWriter *writer, Str field, Str cell)
{
	buf_separate(&writer->doubts, " ");
	buf_printf(&writer->doubts, "%.*s=%.*s", STR_ARG(field), STR_ARG(cell));
}

/* Says what the field's name alone would not make a comparer do. */
static void declare_result(RowWriter *writer, const Column *column, Str field, Better better)
{
	if (column->role == COLUMN_SPREAD && !column->is_spread)
		array_add_text(&writer->verbatim, field);
	/* "Requests (30 s)" would pass for a time, so any change of it fails. */
	if (column->role == COLUMN_UNKNOWN && str_is(field, column->own) && metric_is_known(field))
		better = BETTER_EQUAL;
	if (!better || (better == meaning_of(field)->better && !column->is_spread))
		return;
	put_name(&writer->directions, field);
	buf_printf(&writer->directions, "\"%s\"", better_word(better));
}

/* Converts the quantity. Empty if the column cannot hold it, or if another has that field. */
static Str field_for(RowWriter *writer, const Column *column, Quantity *quantity)
{
	RowKind kind = {cell_of(writer, writer->metric_column), cell_of(writer, writer->unit_column)};
	writer->scratch.n = 0;
	if (!place_quantity(&writer->scratch, quantity, column, kind))
		return STR("");
	Str field = buf_str(&writer->scratch);
	if (str_is(field, column->field))
		return field;
	if (has_own_meaning(field))
		field = str(displaced_name(field));
	return is_free(writer, field) ? field : STR("");
}

/* The one that a bare number goes to. */
static Str usual_field(RowWriter *writer, const Column *column)
{
	return field_for(writer, column, &(Quantity){.json = "0", .spread = NAN});
}

static void put_field_name(RowWriter *writer, Str field)
{
	map_intern(&writer->derived, field);
	put_name(&writer->members, field);
}

/* "3 GB" beside "Free memory" or under it means what "Free memory (GB)" would as a header. */
static Better direction_of(const RowWriter *writer, const Column *column, Str field,
                           const Quantity *quantity)
{
	static Buf header;
	Str subject = STR("");
	Better by_unit = better_in_unit(&quantity->unit);
	bool is_contrary = by_unit && column->better && by_unit != column->better && !column->unit;
	if (has_unit_of_row(column) && !column->better)
		subject = cell_of(writer, writer->metric_column);
	else if (is_contrary && column->better == meaning_of(column->header)->better)
		subject = column->header;
	if (!subject.n || column->is_spread || !quantity->unit_text.n)
		return column->better;
	header.n = 0;
	buf_printf(&header, "%.*s (%.*s)", STR_ARG(subject), STR_ARG(quantity->unit_text));
	Better better = meaning_of(buf_str(&header))->better;
	return better || !metric_is_known(field) ? better : BETTER_EQUAL;
}

static void put_quantity(RowWriter *writer, const Column *column, Str field,
                         const Quantity *quantity)
{
	put_field_name(writer, field);
	buf_puts(&writer->members, quantity->json);
	/* A time that stands beside the column's rate keeps its own direction. */
	if (!unit_is_set(&column->given) || !unit_is_set(&quantity->unit) ||
	    str_is(field, column->field) || quantity->unit.is_rate == column->given.is_rate)
		declare_result(writer, column, field, direction_of(writer, column, field, quantity));
	writer->scratch.n = 0;
	buf_printf(&writer->scratch, "%.*s_sd", STR_ARG(field));
	if (!isnan(quantity->spread) && is_free(writer, buf_str(&writer->scratch))) {
		put_field_name(writer, buf_str(&writer->scratch));
		add_number(&writer->members, quantity->spread);
	}
}

/* False, with nothing written, if the column cannot hold them. */
static bool put_quantities(RowWriter *writer, const Column *column, Quantities *quantities)
{
	Map fields = {0};
	bool fit = true;
	for (size_t i = 0; i < quantities->n && fit; i++) {
		Str field = field_for(writer, column, &quantities->at[i]);
		fit = field.n && map_add(&fields, field);
	}
	for (size_t i = 0; i < quantities->n && fit; i++)
		put_quantity(writer, column, fields.keys.at[i], &quantities->at[i]);
	map_release(&fields);
	return fit;
}

/* Empty text is null. */
static void put_no_number(RowWriter *writer, const Column *column, Str text)
{
	Str field = usual_field(writer, column);
	if (!field.n)
		return;
	put_field_name(writer, field);
	if (text.n)
		quote_json(&writer->members, text);
	else
		buf_puts(&writer->members, "null");
	declare_result(writer, column, field, column->better);
}

static void note_reading(RowWriter *writer, Column *column, Str cell, Reading reading)
{
	Buf *text = &writer->scratch;
	text->n = 0;
	buf_printf(text, "'%.*s' under '%.*s' is read %s", STR_ARG(str_excerpt(cell)),
	           STR_ARG(column->header), reading_words(reading));
	array_add_text(&writer->cautions, buf_str(text));
	if (!column->has_warned)
		warn_at(place_of(writer), "%s", text->p);
	column->has_warned = true;
}

static void put_unreadable(RowWriter *writer, const Column *column, Str cell)
{
	const Schema *schema = writer->schema;
	Quantities unused;
	const char *advice = "";
	if (quantities_parse(&unused, cell, !column->mark) && str_find(cell, ","))
		advice = "; if the table has decimal commas, pass --decimal comma";
	/* People write anything in a page, but a program that breaks its own header has gone wrong. */
	if (schema->grid->kind != GRID_PAGE && column->role == COLUMN_METRIC && column->unit &&
	    !has_unit_of_row(column))
		die_at(place_of(writer),
		       "\"%s\" must be a number, got '%.*s'; mend it, or pass --column '%s=ignore'",
		       column->field, STR_ARG(str_excerpt(cell)), column->own);
	alert_at(place_of(writer), "'%.*s' under '%.*s' is not clearly one number, %s%s",
	         STR_ARG(str_excerpt(cell)), STR_ARG(column->header),
	         schema->keeps_unreadable
	             ? "and stays text"
	             : "so its row fails the gate unless the baseline has the same text",
	         advice);
	if (schema->keeps_unreadable)
		put_no_number(writer, column, cell);
	if (schema->keeps_unreadable || column->role == COLUMN_SPREAD)
		return;
	add_doubt(writer, usual_field(writer, column), cell);
	writer->scratch.n = 0;
	buf_printf(
	    &writer->scratch,
	    "'%.*s' has text that is not one number; if it holds no result, pass --column '%s=ignore'",
	    STR_ARG(column_name(schema, column)), column->own);
	array_add_text(&writer->cautions, buf_str(&writer->scratch));
}

/* False, with nothing written, if the column says all that is known of this number. */
static bool put_by_label(RowWriter *writer, const Column *column, Str cell)
{
	Label label = writer->label;
	/* The units of other rows say nothing of this one, and only a unit outranks a caption. */
	bool is_amid_units = column->cells & (CELLS_LOWER | CELLS_HIGHER);
	if (!is_amid_units && (!label.better || (column->better && !label.unit.n)))
		return false;
	Quantity number;
	if (!quantity_parse(&number, cell, column->mark) || unit_is_set(&number.unit))
		return false;
	StatedMetric metric = {column->field, .scale = POWER_OF_TEN(0)};
	if (column->unit)
		metric = metric_from_unit(str(column->stem), label.unit);
	Column own = *column;
	own.better = label.better;
	own.given = (Unit){0};
	if (!quantity_scale(&number, metric.scale))
		return false;
	put_quantity(writer, &own, str(metric.field), &number);
	writer->has_result = true;
	writer->has_label_with_direction |= label.better != BETTER_UNKNOWN;
	return true;
}

static void put_result(RowWriter *writer, Column *column, Str cell)
{
	Buf *out = &writer->members;
	size_t start = out->n;
	if (column->is_plain) { /* nearly every cell */
		put_name(out, str(column->field));
		if (written_number(out, cell, column->mark)) {
			writer->has_result = true;
			declare_result(writer, column, str(column->field), column->better);
			return;
		}
		out->n = start;
	}
	if (is_blank_cell(cell)) {
		put_no_number(writer, column, STR(""));
		return;
	}
	writer->has_result = true;
	Quantities found;
	Reading reading = read_cell(&found, cell, column->mark, column->better);
	if (reading && (reading == AS_WRITTEN || !writer->schema->is_fixed) &&
	    put_quantities(writer, column, &found)) {
		if (reading != AS_WRITTEN)
			note_reading(writer, column, cell, reading);
	} else if (tells_of_failure(cell) ||
	           (!has_digit(cell) && column->better && !writer->schema->is_fixed)) {
		buf_separate(&writer->failures, "; ");
		buf_printf(&writer->failures, "%.*s: %.*s", STR_ARG(column->header), STR_ARG(cell));
		warn_at(place_of(writer), "'%.*s' under '%.*s' is no number, so the row counts as failed",
		        STR_ARG(str_excerpt(cell)), STR_ARG(column->header));
		put_no_number(writer, column, STR(""));
	} else {
		put_unreadable(writer, column, cell);
	}
}

/* A key is typed by its own cell. Any other column is all text if some of it is, as "007" is. */
static void put_as_written(RowWriter *writer, const Column *column, const char *field, Str cell)
{
	Buf *out = &writer->members;
	bool is_page = writer->schema->grid->kind == GRID_PAGE;
	bool has_text = column->cells & (CELLS_WORD | CELLS_FIGURE);
	bool is_text =
	    column->is_text || (column->role != COLUMN_KEY && (has_text || writer->schema->is_fixed));
	put_name(out, str(field));
	if (!is_text && written_number(out, cell, column->mark))
		return;
	if (is_page && is_one_of(str(field), WORDS("model", "hardware")))
		cell = without_footnotes(cell);
	bool may_be_word =
	    !writer->schema->is_fixed && (column->is_text || has_text || column->role == COLUMN_KEY);
	if (!cell.n || (!may_be_word && is_placeholder(cell)))
		buf_puts(out, "null");
	else if (!column->is_text && is_one_of(cell, WORDS("true", "false")))
		buf_add_lower(out, cell);
	else
		quote_json(out, without_formula_guard(cell));
}

/* A column such as Verified should say yes, and one such as Error or Exit code no. */
static bool passes_check(const Column *column, Str cell)
{
	Str name = str(column->own), total = cell, part = str_cut(&total, '/');
	if (is_blank_cell(cell) ||
	    (status_parse(cell) == STATUS_GOOD && !str_eq_nocase(cell, STR("true"))))
		return true;
	if (tells_of_failure(name) || str_find(name, "code") || str_starts(name, "exit") ||
	    is_one_of(name, WORDS("exception", "timed_out")))
		return is_one_of(cell, WORDS("0", "0.0", "no", "n", "false"));
	return is_one_of(cell, WORDS("1", "yes", "y", "true", "✓", "✔", "✅")) || str_eq(part, total);
}

static bool shows_failure(const RowWriter *writer, const Column *column, Str cell)
{
	if (column->role == COLUMN_STATUS)
		return !passes_check(column, cell);
	return column->role == COLUMN_CONTEXT && !writer->schema->is_fixed && is_failure_word(cell);
}

static void put_column(RowWriter *writer, Column *column)
{
	Str cell = cell_of(writer, column), field = str(column->field);
	if (column->yields_to_row && put_by_label(writer, column, cell))
		return;
	if (column->caution && cell.n)
		array_add_text(&writer->cautions, str(column->caution));
	if (holds_results(column)) {
		put_result(writer, column, cell);
	} else if (column->role == COLUMN_STATUS && str_is(field, "status")) {
		writer->status = cell;
	} else if (!str_is(field, "case") && (cell.n || column->header.n || column->cells)) {
		put_as_written(writer, column, column->field, cell);
		if (column->is_verbatim)
			array_add_text(&writer->verbatim, field);
		if (shows_failure(writer, column, cell))
			add_doubt(writer, field, cell);
	}
}

static void put_copy(RowWriter *writer, const Column *column)
{
	if (!map_add(&writer->derived, str(column->own)))
		return;
	put_as_written(writer, column, column->own, cell_of(writer, column));
	array_add_text(&writer->verbatim, str(column->own));
}

/* A Status of "ok" may only mean that the program ran. */
static void put_status(RowWriter *writer)
{
	Buf *out = &writer->members;
	Str status = writer->status;
	if (!status_voids_values(status_parse(status)) && (writer->failures.n || writer->doubts.n)) {
		if (status.n)
			put_text(out, displaced_name(STR("status")), status);
		status = writer->failures.n ? STR("failed") : buf_str(&writer->doubts);
	}
	if (status.n)
		put_text(out, "status", status);
	if (writer->failures.n && !has_field(writer, "reason"))
		put_text(out, "reason", buf_str(&writer->failures));
}

void row_write(RowWriter *writer, const GridRow *row, const char *caution)
{
	const Schema *schema = writer->schema;
	Buf *out = &writer->members;
	out->n = writer->case_text.n = writer->failures.n = writer->doubts.n = 0;
	writer->directions.n = writer->verbatim.n = writer->cautions.n = 0;
	writer->row = row;
	if (writer->reads_labels)
		writer->label = label_read(grid_cell(row, 0));
	writer->status = STR("");
	writer->has_result = false;
	map_release(&writer->derived);
	if (caution)
		array_add_text(&writer->cautions, str(caution));
	put_row_name(out, schema, row);
	for (size_t i = 0; i < schema->columns.n; i++) {
		put_column(writer, &schema->columns.at[i]);
		if (schema->columns.at[i].keeps_copy)
			put_copy(writer, &schema->columns.at[i]);
	}
	if (schema->grid->heading.n && !has_field(writer, "section"))
		put_text(out, "section", schema->grid->heading);
	put_status(writer);
	put_if_any(out, "key_fields", schema->key_fields);
	if (writer->directions.n) {
		put_plain_name(out, "directions");
		buf_printf(out, "{%s}", buf_str(&writer->directions).p);
	}
	/* Even an empty list tells a later bench2json not to guess at this record again. */
	if (writer->verbatim.n || schema->is_corrected)
		put_json(out, "verbatim", writer->verbatim.n ? buf_str(&writer->verbatim) : STR("[]"));
	if (!schema->is_fixed)
		put_if_any(out, "cautions", buf_str(&writer->cautions));
	add_row_case(&writer->case_text, schema, row);
	if (writer->occurrence > 1) {
		buf_separate(&writer->case_text, " ");
		buf_printf(&writer->case_text, "occurrence=%zu", writer->occurrence);
	}
}

/* Whether a comparer must be told to leave alone a column that holds no results. */
static bool is_verbatim(const Schema *schema, const Column *column)
{
	Str field = str(column->field);
	if (column->role == COLUMN_KEY)
		return metric_is_known(field);
	return column->role == COLUMN_IGNORE || (!schema->is_fixed && !has_own_meaning(field));
}

/* A column that goes to another field stays under its own name too, for scripts. */
static bool keeps_copy(const RowWriter *writer, const Column *column)
{
	if (writer->schema->is_fixed || reserved_role(str(column->own)) ||
	    str_starts(str(column->field), "input_"))
		return false;
	return has_unit_of_row(column) || !has_field(writer, column->own);
}

void row_writer_open(RowWriter *writer, Schema *schema, size_t occurrence)
{
	*writer =
	    (RowWriter){schema, occurrence, .metric_column = column_among(schema, metric_column_names),
	                .unit_column = column_among(schema, unit_column_names)};
	Builder fields = {0};
	const Record *record = record_of_fields(&fields, schema);
	for (Column *column = schema->columns.at; column < END(schema->columns); column++) {
		map_intern(&writer->fields, str(column->field));
		plan_units(column);
		column->yields_to_row &= !schema->is_fixed;
		writer->reads_labels |= column->yields_to_row;
		column->is_verbatim = is_verbatim(schema, column);
		column->is_spread = metric_is_spread(record, str(column->field));
	}
	for (Column *column = schema->columns.at; column < END(schema->columns); column++)
		column->keeps_copy = keeps_copy(writer, column);
	builder_release(&fields);
}

void row_writer_close(RowWriter *writer)
{
	Buf *buffers[] = {&writer->members,    &writer->case_text, &writer->failures, &writer->doubts,
	                  &writer->directions, &writer->verbatim,  &writer->cautions, &writer->scratch};
	for (size_t i = 0; i < COUNT(buffers); i++)
		buf_release(buffers[i]);
	map_release(&writer->fields);
	map_release(&writer->derived);
}
