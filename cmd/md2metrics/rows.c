#include "rows.h"

#include "base/map.h"
#include "base/number.h"
#include "io/quote.h"
#include "records/write.h"
#include "scorecard/scorecard.h"

typedef struct {
	const Document *document;
	DecimalMark mark;
	Map models; /* whose cell has given a unit, which holds for later rows that give none */
	VEC(Unit) model_units;
	size_t empty_rows, plain_tables;
	Backlog *records;
} Reading;

/* The record being made of one row. */
typedef struct {
	Reading *reading;
	const Layout *layout;
	const TextRow *row;
	Place place;
	Unit unit;
	Buf json;
	Map fields;
	bool measured;
} RowDraft;

/* Starts a field, unless the record has it already. */
static bool open_field(RowDraft *draft, Str name)
{
	size_t count = draft->fields.keys.n;
	if (map_intern(&draft->fields, name) < count)
		return false;
	put_name(&draft->json, name);
	return true;
}

static void set_json(RowDraft *draft, const char *name, const char *json)
{
	if (open_field(draft, str(name)))
		buf_puts(&draft->json, json);
}

static void set_text(RowDraft *draft, const char *name, Str text)
{
	if (open_field(draft, str(name)))
		quote_json(&draft->json, text);
}

/* Decides the field for a quantity, and converts it. False if the column cannot hold it. */
static bool place_quantity(const RowDraft *draft, const TableColumn *column, Quantity *quantity,
                           Buf *field)
{
	Unit unit = quantity->unit.kind      ? quantity->unit
	            : column->takes_row_unit ? draft->unit
	                                     : column->unit;
	bool as_header = !unit.kind || strcmp(unit.name, column->unit.name) == 0;
	if (unit.kind == UNIT_TIME && (column->time_unit.kind || !as_header)) {
		Unit target = column->time_unit.kind ? column->time_unit : unit_parse(STR("us"));
		if (column->unit.kind == UNIT_TIME)
			buf_puts(field, column->field);
		else if (column->unit.kind == UNIT_RATE || column->takes_row_unit)
			buf_printf(field, "%stime_us", column->prefix);
		else
			buf_printf(field, "%s_%s", column->stem, target.name);
		return quantity_shift(quantity, unit.power - target.power);
	}
	if (as_header || (column->is_renamed && !column->unit.kind) ||
	    strcmp(unit.name, column->field) == 0)
		buf_puts(field, column->field);
	else if (unit.kind == UNIT_RATE)
		buf_printf(field, "%s%s", column->prefix, unit.name);
	else if (!column->unit.kind)
		buf_printf(field, "%s_%s", column->stem, unit.name);
	return field->n > 0;
}

static bool set_quantities(RowDraft *draft, const TableColumn *column, Quantities *quantities)
{
	Map names = {0};
	Buf field = {0};
	bool fits = true;
	for (size_t i = 0; i < quantities->n && fits; i++) {
		field.n = 0;
		fits = place_quantity(draft, column, &quantities->at[i], &field) &&
		       map_intern(&names, buf_str(&field)) == i &&
		       map_find(&draft->fields, buf_str(&field)) == NOT_FOUND;
	}
	for (size_t i = 0; i < quantities->n && fits; i++)
		set_json(draft, names.keys.at[i].p, quantities->at[i].json);
	buf_release(&field);
	map_release(&names);
	return fits;
}

/* The field for a cell that gives no unit of its own. */
static const char *usual_field(const RowDraft *draft, const TableColumn *column, Buf *field)
{
	if (column->time_unit.kind && !column->unit.kind)
		buf_printf(field, "%s_%s", column->stem, column->time_unit.name);
	else
		place_quantity(draft, column, &(Quantity){.json = "0"}, field);
	return buf_str(field).p;
}

static void set_value(RowDraft *draft, const TableColumn *column, Str cell)
{
	DecimalMark mark = draft->reading->mark;
	Quantities quantities, otherwise;
	bool empty = is_placeholder(without_footnotes(cell)),
	     reads = !empty && quantities_parse(&quantities, cell, mark);
	bool other_mark = (!reads || draft->layout->mark_in_doubt) &&
	                  (str_find(cell, ",") || str_find(cell, ".")) &&
	                  quantities_parse(&otherwise, cell, !mark);
	draft->measured |= column->is_measured && !empty;
	if (reads && !other_mark && set_quantities(draft, column, &quantities))
		return;
	Buf scratch = {0};
	const char *field = usual_field(draft, column, &scratch);
	if (empty)
		set_json(draft, field, "null");
	else
		set_text(draft, field, cell);
	if (!empty && (column->is_measured || column->role == ROLE_BATCH ||
	               (column->numbers && is_digit(*cell.p))))
		warn_at(draft->place, "'%.*s' under '%.*s' is not clearly one number, and stays text%s",
		        STR_ARG(str_excerpt(cell)), STR_ARG(column->header),
		        !other_mark             ? ""
		        : mark == DECIMAL_POINT ? "; if the table has decimal commas, pass --decimal comma"
		                                : "; it has a decimal point");
	buf_release(&scratch);
}

static void set_model(RowDraft *draft, const TableColumn *column, Str cell)
{
	Reading *reading = draft->reading;
	Str model = without_footnotes(cell), base, inside;
	Unit unit = split_bracket(model, &base, &inside) ? unit_parse(inside) : (Unit){0};
	size_t known = unit.kind == UNIT_RATE ? map_intern(&reading->models, model = base)
	                                      : map_find(&reading->models, model);
	if (known == reading->model_units.n)
		PUSH(reading->model_units, unit);
	if (unit.kind == UNIT_RATE)
		reading->model_units.at[known] = unit;
	if (known < reading->model_units.n)
		draft->unit = reading->model_units.at[known];
	set_text(draft, column->field, model);
}

/* A bare target is in the unit of the measurement beside it. */
static void take_unit_from_values(RowDraft *draft)
{
	for (size_t i = 0; i < draft->layout->columns.n; i++) {
		Quantities quantities;
		if (draft->layout->columns.at[i].takes_row_unit &&
		    quantities_parse(&quantities, draft->row->cells.at[i], draft->reading->mark) &&
		    quantities.at[0].unit.kind == UNIT_RATE) {
			draft->unit = quantities.at[0].unit;
			return;
		}
	}
}

static void set_name_from_labels(RowDraft *draft)
{
	Buf name = {0};
	size_t labels = 0;
	for (size_t i = 0; i < draft->layout->columns.n; i++)
		labels += draft->layout->columns.at[i].is_label;
	for (size_t i = 0; i < draft->layout->columns.n; i++) {
		const TableColumn *column = &draft->layout->columns.at[i];
		if (!column->is_label || !draft->row->cells.at[i].n)
			continue;
		buf_separate(&name, " ");
		if (labels > 1)
			buf_printf(&name, "%s=", column->field);
		buf_add(&name, draft->row->cells.at[i]);
	}
	set_text(draft, "name", buf_str(&name));
	buf_release(&name);
}

static void set_cell(RowDraft *draft, const TableColumn *column, Str cell)
{
	if (column->role == ROLE_VALUE || column->role == ROLE_BATCH)
		set_value(draft, column, cell);
	else if (column->role == ROLE_NAME ? !cell.n : is_placeholder(cell))
		set_json(draft, column->field, "null");
	else
		set_text(draft, column->field,
		         column->role == ROLE_HARDWARE ? without_footnotes(cell) : cell);
	if (column->role == ROLE_HARDWARE && str_find(cell, ".") &&
	    is_written_number(cell, DECIMAL_POINT))
		warn_at(draft->place, "the hardware is the number '%.*s'; are two cells swapped?",
		        STR_ARG(cell));
}

/* Where headers name hardware, a row gives a record for each; `hardware` says which this is. */
static void fill_draft(RowDraft *draft, Str heading, const char *hardware)
{
	const Layout *layout = draft->layout;
	if (layout->has_labels)
		set_name_from_labels(draft);
	else if (!layout->has_model && heading.n)
		set_model(draft, &(TableColumn){.field = "model"}, heading);
	for (size_t i = 0; i < layout->columns.n; i++)
		if (layout->columns.at[i].role == ROLE_MODEL)
			set_model(draft, &layout->columns.at[i], draft->row->cells.at[i]);
	take_unit_from_values(draft);
	for (size_t i = 0; i < layout->columns.n; i++) {
		const TableColumn *column = &layout->columns.at[i];
		if (!column->hardware || (hardware && strcmp(column->hardware, hardware) == 0))
			set_cell(draft, column, draft->row->cells.at[i]);
	}
	if (hardware || layout->hardware.n)
		set_text(draft, "hardware", hardware ? str(hardware) : layout->hardware);
	if (heading.n)
		set_text(draft, "section", heading);
}

static void finish_draft(RowDraft *draft)
{
	Record record = {.place = draft->place};
	Buf whole = {0};
	buf_printf(&whole, "%s}", buf_str(&draft->json).p);
	record_rescan(&record, buf_str(&whole).p);
	put_scorecard(&draft->json, &record);
	set_text(draft, "source", str(draft->place.file));
	if (open_field(draft, STR("line")))
		number_format(&draft->json, (double)draft->place.line);
	buf_char(&draft->json, '}');
	backlog_push(draft->reading->records, buf_str(&draft->json), draft->place);
	record_release(&record);
	buf_release(&whole);
}

static bool read_row(Reading *reading, const Layout *layout, const TextTable *table,
                     const TextRow *row, const char *hardware)
{
	RowDraft draft = {.reading = reading,
	                  .layout = layout,
	                  .row = row,
	                  .place = {reading->document->name, row->line}};
	buf_char(&draft.json, '{');
	fill_draft(&draft, table->heading, hardware);
	if (draft.measured)
		finish_draft(&draft);
	buf_release(&draft.json);
	map_release(&draft.fields);
	return draft.measured;
}

/* A header that is repeated further down is no measurement. */
static bool repeats_header(const TextTable *table, const TextRow *row)
{
	for (size_t i = 0; i < row->cells.n; i++)
		if (!str_eq(row->cells.at[i], table->rows.at[0].cells.at[i]))
			return false;
	return true;
}

static void read_table(Reading *reading, const TextTable *table, const TableRules *rules)
{
	Layout layout = layout_of(table, rules);
	Map hardware = {0};
	for (size_t i = 0; i < layout.columns.n; i++)
		if (layout.columns.at[i].hardware)
			map_intern(&hardware, str(layout.columns.at[i].hardware));
	reading->plain_tables += !layout.has_measurements;
	for (size_t r = 1; r < table->rows.n && layout.has_measurements; r++) {
		const TextRow *row = &table->rows.at[r];
		bool any = false;
		for (size_t h = 0; (h < hardware.keys.n || !h) && !repeats_header(table, row); h++)
			any |= read_row(reading, &layout, table, row,
			                hardware.keys.n ? hardware.keys.at[h].p : NULL);
		reading->empty_rows += !any;
		if (!any)
			explain("%s:%zu: the row has no measurement", reading->document->name, row->line);
	}
	map_release(&hardware);
	free(layout.columns.at);
}

void document_to_records(const Document *document, const TableRules *rules, Backlog *records)
{
	Reading reading = {
	    .document = document, .mark = (DecimalMark)rules->decimal, .records = records};
	for (size_t i = 0; i < document->tables.n; i++)
		read_table(&reading, &document->tables.at[i], rules);
	if (reading.plain_tables)
		inform("%s: left out %zu table%s with no measurement", document->name, reading.plain_tables,
		       plural(reading.plain_tables));
	if (reading.empty_rows)
		inform("%s: left out %zu row%s with no measurement", document->name, reading.empty_rows,
		       plural(reading.empty_rows));
	map_release(&reading.models);
	free(reading.model_units.at);
}
