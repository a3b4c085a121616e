#include "page/rows.h"

#include "base/number.h"
#include "ndjson/write.h"
#include "records/key.h"
#include "scorecard/scorecard.h"

typedef struct {
	size_t last_table, count;
} Sighting;

typedef struct {
	Map models; /* whose cell has given a unit, which holds for later rows that give none */
	VEC(Unit) model_units;
	KeySpec key;
	Map identities;
	VEC(Sighting) sightings; /* of each identity */
	size_t tables, empty_rows, plain_tables;
	Backlog *records;
} PageReading;

/* The record being made of one row. */
typedef struct {
	PageReading *reading;
	const Layout *layout;
	RowWriter writer;
	Place place;
	bool measured;
} RowDraft;

static Str cell_at(const RowDraft *draft, size_t column)
{
	const Grid *grid = &draft->layout->grid;
	return grid_cell(grid, draft->writer.row, &grid->columns.at[column]);
}

static const char *advice_on_mark(DecimalMark mark)
{
	return mark == DECIMAL_POINT ? "; if the table has decimal commas, pass --decimal comma"
	                             : "; it has a decimal point";
}

static bool is_stray_result(const RowDraft *draft, const GridColumn *column, Str cell)
{
	Quantity quantity;
	return column->results && !column->is_label && !column->in_case &&
	       !draft->layout->grid.is_literal && quantity_parse(&quantity, cell, column->mark) &&
	       better_in_unit(&quantity.unit);
}

static void set_value(RowDraft *draft, const GridColumn *column, const PageColumn *page, Str cell)
{
	Quantities parsed;
	bool other_mark =
	    (str_find(cell, ",") || str_find(cell, ".")) &&
	    (draft->layout->mark_in_doubt || !quantities_parse(&parsed, cell, column->mark)) &&
	    quantities_parse(&parsed, cell, !column->mark);
	/* A label such as "7B" or "4 KB" is a name, and no quantity. */
	bool is_name = (column->is_label || column->in_case) && !is_blank_cell(cell) &&
	               !is_written_number(cell, column->mark) &&
	               !is_written_number(cell, !column->mark);
	if (!is_name)
		draft->measured |=
		    page->is_measured ? !is_blank_cell(cell) : is_stray_result(draft, column, cell);
	if (!is_name && !other_mark && row_set_value(&draft->writer, column))
		return;
	if (!is_name && !other_mark && !draft->layout->rules->numbers_rows &&
	    row_set_unreadable(&draft->writer, column))
		return;
	if (is_name && quantity_parse(parsed.at, cell, column->mark) && parsed.at->unit_text.n > 1)
		row_set_value(&draft->writer, column);
	row_set_text(&draft->writer, row_usual_field(&draft->writer, column), cell);
	if (!is_name &&
	    (page->is_measured || page->use == USE_BATCH || (column->numbers && is_digit(*cell.p))))
		warn_at(draft->place, "'%.*s' under '%.*s' is not clearly one number, and stays text%s",
		        STR_ARG(str_excerpt(cell)), STR_ARG(column->header),
		        other_mark ? advice_on_mark(column->mark) : "");
}

static void set_model(RowDraft *draft, const char *field, Str cell)
{
	PageReading *reading = draft->reading;
	Str model = without_footnotes(cell), base, inside;
	Unit unit;
	bool gives_unit = split_bracket(model, &base, &inside) && unit_parse(&unit, inside) &&
	                  is_published_rate(&unit);
	if (gives_unit)
		model = base;
	size_t known =
	    gives_unit ? map_intern(&reading->models, model) : map_find(&reading->models, model);
	if (gives_unit && known == reading->model_units.n)
		PUSH(reading->model_units, unit);
	else if (gives_unit)
		reading->model_units.at[known] = unit;
	if (known < reading->model_units.n)
		draft->writer.unit = reading->model_units.at[known];
	row_set_text(&draft->writer, field, model);
}

/* A bare target is in the unit of the measurement beside it. */
static void take_unit_from_values(RowDraft *draft)
{
	for (size_t i = 0; i < draft->layout->columns.n; i++) {
		const GridColumn *column = &draft->layout->grid.columns.at[i];
		Quantities quantities;
		if (column->takes_row_unit &&
		    quantities_parse(&quantities, cell_at(draft, i), column->mark) &&
		    is_published_rate(&quantities.at[0].unit)) {
			draft->writer.unit = quantities.at[0].unit;
			return;
		}
	}
}

static void set_cell(RowDraft *draft, size_t number)
{
	const GridColumn *column = &draft->layout->grid.columns.at[number];
	const PageColumn *page = &draft->layout->columns.at[number];
	Str cell = cell_at(draft, number);
	if (page->use == USE_VALUE || page->use == USE_BATCH)
		set_value(draft, column, page, cell);
	else if (page->use == USE_NAME ? !cell.n : is_placeholder(cell))
		row_set_json(&draft->writer, column->field, "null");
	else
		row_set_text(&draft->writer, column->field,
		             page->use == USE_HARDWARE ? without_footnotes(cell) : cell);
	if (page->use == USE_HARDWARE && str_find(cell, ".") && is_written_number(cell, DECIMAL_POINT))
		warn_at(draft->place, "the hardware is the number '%.*s'; are two cells swapped?",
		        STR_ARG(cell));
}

/* Where headers name hardware, a row gives a record for each; `hardware` says which this is. */
static void fill_draft(RowDraft *draft, Str heading, const char *hardware)
{
	const Layout *layout = draft->layout;
	RowWriter *writer = &draft->writer;
	row_set_name(writer);
	row_check(writer);
	if (!layout->has_labels && !layout->has_model && heading.n)
		set_model(draft, "model", heading);
	for (size_t i = 0; i < layout->columns.n; i++)
		if (layout->columns.at[i].use == USE_MODEL)
			set_model(draft, layout->grid.columns.at[i].field, cell_at(draft, i));
	take_unit_from_values(draft);
	for (size_t i = 0; i < layout->columns.n; i++) {
		const char *own = layout->columns.at[i].hardware;
		if (!own || (hardware && strcmp(own, hardware) == 0))
			set_cell(draft, i);
	}
	if (hardware || layout->hardware.n)
		row_set_text(writer, "hardware", hardware ? str(hardware) : layout->hardware);
	if (heading.n)
		row_set_text(writer, "section", heading);
	row_finish(writer);
}

/* Tables under one heading often have the same rows, for different machines. Those are no samples
 * of one thing, and nor is a chance pair in one table. Returns which of them this is, from 1. */
static size_t occurrence_of(const RowDraft *draft, const Record *record, Str case_text)
{
	PageReading *reading = draft->reading;
	Buf identity = {0};
	buf_add(&identity, key_of(&reading->key, record));
	buf_add(&identity, case_text);
	if (map_add(&reading->identities, buf_str(&identity)))
		PUSH(reading->sightings, (Sighting){0});
	Sighting *seen = &reading->sightings.at[map_find(&reading->identities, buf_str(&identity))];
	if (seen->last_table != reading->tables || !draft->layout->grid.has_samples)
		*seen = (Sighting){reading->tables, seen->count + 1};
	buf_release(&identity);
	return seen->count;
}

static void put_case(const RowDraft *draft, const Record *record)
{
	Buf text = {0};
	row_add_case(&draft->writer, &text);
	size_t occurrence =
	    draft->layout->rules->numbers_rows ? 1 : occurrence_of(draft, record, buf_str(&text));
	if (occurrence > 1) {
		buf_separate(&text, " ");
		buf_printf(&text, "occurrence=%zu", occurrence);
	}
	if (text.n && !record_get(record, "case"))
		put_text(draft->writer.out, "case", buf_str(&text));
	buf_release(&text);
}

static void finish_draft(const RowDraft *draft)
{
	Buf *json = draft->writer.out, whole = {0};
	Record record = {.place = draft->place};
	buf_printf(&whole, "%s}", buf_str(json).p);
	record_rescan(&record, buf_str(&whole).p);
	put_case(draft, &record);
	put_scorecard(json, &record);
	if (!record_get(&record, "source"))
		put_string(json, "source", draft->place.file);
	if (!record_get(&record, "line"))
		put_count(json, "line", draft->place.line);
	buf_char(json, '}');
	backlog_push(draft->reading->records, buf_str(json), draft->place);
	record_release(&record);
	buf_release(&whole);
}

static bool read_row(PageReading *reading, const Layout *layout, Str heading, size_t row,
                     const char *hardware)
{
	Buf json = {0};
	RowDraft draft = {.reading = reading,
	                  .layout = layout,
	                  .writer = {.grid = &layout->grid, .row = row, .out = &json},
	                  .place = {layout->grid.file, layout->grid.rows.at[row].line}};
	buf_char(&json, '{');
	fill_draft(&draft, heading, hardware);
	if (draft.measured)
		finish_draft(&draft);
	buf_release(&json);
	return draft.measured;
}

static void read_table(PageReading *reading, const TextTable *table, const char *name,
                       const TableRules *rules)
{
	Layout layout = layout_of(table, name, rules);
	Map hardware = {0};
	for (size_t i = 0; i < layout.columns.n; i++)
		if (layout.columns.at[i].hardware)
			map_intern(&hardware, str(layout.columns.at[i].hardware));
	reading->tables++;
	if (!layout.has_measurements && table->rows.n) {
		reading->plain_tables++;
		explain("%s:%zu: the table has no measurement", name, table->rows.at->line);
	}
	for (size_t row = 0; row < layout.grid.rows.n && layout.has_measurements; row++) {
		bool any = !hardware.keys.n && read_row(reading, &layout, table->heading, row, NULL);
		for (size_t i = 0; i < hardware.keys.n; i++)
			any |= read_row(reading, &layout, table->heading, row, hardware.keys.at[i].p);
		reading->empty_rows += !any;
		if (!any)
			explain("%s:%zu: the row has no measurement", name, layout.grid.rows.at[row].line);
	}
	map_release(&hardware);
	layout_release(&layout);
}

void page_to_records(const char *name, Str text, const TableRules *rules, Backlog *records)
{
	Document document = {.name = name, .heading = STR("")};
	if (is_html_page(name, text))
		read_html(&document, text, 1);
	else
		read_markdown(&document, text);
	PageReading reading = {.records = records};
	key_spec_identity(&reading.key, NULL);
	document_close_section(&document);
	for (size_t i = 0; i < document.tables.n; i++)
		read_table(&reading, &document.tables.at[i], name, rules);
	if (reading.plain_tables)
		inform("%s: left out %zu table%s with no measurement (-v says where)", name,
		       reading.plain_tables, plural(reading.plain_tables));
	if (reading.empty_rows)
		inform("%s: left out %zu row%s with no measurement", name, reading.empty_rows,
		       plural(reading.empty_rows));
	key_spec_release(&reading.key);
	map_release(&reading.identities);
	free(reading.sightings.at);
	map_release(&reading.models);
	free(reading.model_units.at);
	document_release(&document);
}
