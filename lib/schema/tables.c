#include "schema/tables.h"

#include <math.h>

#include "io/output.h"
#include "ndjson/write.h"
#include "schema/column.h"
#include "schema/figures.h"
#include "schema/identity.h"

/* Rows are rounded as they are printed, so their total may be off by this share. */
#define TOTAL_TOLERANCE 0.005

void tables_start(TableReader *reader)
{
	if (reader->shows_schema)
		output_leave_unmarked();
	if (reader->schema_file)
		corrections_load(&reader->corrections, yaml_load(reader->schema_file));
	for (size_t i = 0; i < reader->renames.n; i++)
		corrections_add_field(&reader->corrections, reader->renames.at[i]);
	for (size_t i = 0; i < reader->roles.n; i++)
		corrections_add_role(&reader->corrections, reader->roles.at[i]);
}

Schema tables_schema(TableReader *reader, Schema schema, const TableJob *job)
{
	reader->table++;
	schema.is_fixed = job->is_fixed;
	schema.keeps_unreadable = job->keeps_unreadable;
	if (job->shipped && corrections_apply(job->shipped, &schema, reader->table))
		settle_fields(&schema);
	schema.is_corrected = corrections_apply(&reader->corrections, &schema, reader->table);
	settle_fields(&schema);
	place_keys(&schema);
	for (size_t i = 0; i < schema.columns.n; i++)
		if (map_add(&reader->headers, column_name(&schema, &schema.columns.at[i])))
			PUSH(reader->shown, NULL);
	return schema;
}

static void add_yaml_text(Buf *out, const char *key, Str text)
{
	bool is_plain =
	    text.n && is_letter(*text.p) && text.p[text.n - 1] != ' ' &&
	    !is_one_of(text, WORDS("null", "true", "false", "yes", "no", "on", "off", "y", "n"));
	for (size_t i = 0; i < text.n; i++)
		is_plain &= is_alnum(text.p[i]) || strchr(" _-/()%.", text.p[i]);
	buf_puts(out, key);
	if (is_plain)
		buf_add(out, text);
	else
		quote_json(out, text);
}

/* A header is printed once, and again with its table's number wherever it means something else. */
static void show_schema(TableReader *reader, const Schema *schema)
{
	static bool has_begun;
	Buf *out = output(), meaning = {0};
	buf_puts(out, has_begun ? "" : "columns:\n");
	has_begun = true;
	for (const Column *column = schema->columns.at; column < END(schema->columns); column++) {
		meaning.n = 0;
		add_yaml_text(&meaning, ", field: ", str(column->field));
		buf_printf(&meaning, ", role: %s", role_word(column));
		if (column->unit)
			add_yaml_text(&meaning, ", unit: ", str(column->unit));
		else
			buf_puts(&meaning, ", unit: null");
		Str name = column_name(schema, column);
		const char **shown = &reader->shown.at[map_find(&reader->headers, name)];
		if (*shown && str_is(buf_str(&meaning), *shown))
			continue;
		add_yaml_text(out, "  - {header: ", name);
		if (*shown)
			buf_printf(out, ", table: %zu", reader->table);
		else
			*shown = keep(buf_str(&meaning));
		buf_add(out, buf_str(&meaning));
		add_yaml_text(out, ", why: ", str(column->why));
		buf_puts(out, "}\n");
	}
	output_commit();
	buf_release(&meaning);
}

/* As merged cells are saved: a gap under a key in the first column stands for that key. */
static void fill_gaps(Document *document, Grid *grid, const Schema *schema)
{
	if (grid->kind == GRID_JSON || schema->is_fixed || schema->columns.at->role != COLUMN_KEY)
		return;
	for (size_t i = 1; i < grid->rows.n; i++) {
		GridRow *row = &grid->rows.at[i];
		if (grid_cell(row, 0).n || !filled_cells(row))
			continue;
		for (size_t column = 0; column < row->n; column++)
			PUSH(document->row, column ? row->cells[column] : grid_cell(row - 1, 0));
		*row = document_end_row(document, row->line);
	}
}

static bool is_called_total(const GridRow *row)
{
	Str label = grid_cell(row, 0);
	return (str_starts_nocase(label, "total") || str_starts_nocase(label, "grand")) &&
	       is_one_of(str_cut(&label, ':'), WORDS("total", "totals", "grand total"));
}

/* Such a row can hide no change when it is left out. A total that is measured by itself could. */
static bool sums_other_rows(const Schema *schema, const GridRow *total)
{
	const GridRows *rows = &schema->grid->rows;
	for (size_t i = 0; i < schema->columns.n && rows->n > 1; i++) {
		const Column *column = &schema->columns.at[i];
		Quantity stated, part;
		if (!holds_results(column) || !quantity_parse(&stated, grid_cell(total, i), column->mark))
			continue;
		double sum = 0;
		for (const GridRow *row = rows->at; row < END(*rows); row++)
			if (row != total && quantity_parse(&part, grid_cell(row, i), column->mark))
				sum += units_convert(&part.unit, &stated.unit)
				           ? unit_convert(part.value, &part.unit, &stated.unit)
				           : part.value;
		if (sum > 0 && fabs(sum - stated.value) <= TOTAL_TOLERANCE * sum)
			return true;
	}
	return false;
}

/* Tables under one heading often have the same rows, for different machines. */
static size_t occurrence_of(TableReader *reader, const Grid *grid)
{
	Buf key = {0};
	buf_add(&key, grid->heading);
	for (size_t i = 0; i < grid->header.n; i++)
		buf_printf(&key, "\n%.*s", STR_ARG(grid->header.cells[i]));
	size_t occurrence = occurrences_add(&reader->occurrences, buf_str(&key));
	buf_release(&key);
	return occurrence;
}

static bool has_measurements(const Schema *schema)
{
	for (const Column *column = schema->columns.at; column < END(schema->columns); column++)
		if (holds_results(column) &&
		    (column->better || column->cells & (CELLS_NUMBER | CELLS_AMOUNT)))
			return true;
	return false;
}

static void advise_if_no_metric(const Schema *schema)
{
	for (const Column *column = schema->columns.at; column < END(schema->columns); column++)
		if (column->better || has_unit_of_row(column) ||
		    column->cells & (CELLS_LOWER | CELLS_HIGHER))
			return;
	if (!schema->is_fixed && has_measurements(schema))
		inform("%s:%zu: nothing says which way is better for any column; pass --column '*=lower' "
		       "or '*=higher', or see --show-schema",
		       schema->grid->file, schema->grid->header.line);
}

static void write_rows(TableReader *reader, Schema *schema, const TableJob *job,
                       const char *document_caution)
{
	const Grid *grid = schema->grid;
	RowWriter writer;
	row_writer_open(&writer, schema, schema->is_fixed ? 1 : occurrence_of(reader, grid));
	bool has_met_total = false;
	for (const GridRow *row = grid->rows.at; row < END(grid->rows); row++) {
		Place place = {grid->file, row->line};
		const char *caution = warn_of_width(grid, row);
		if (!has_met_total && (has_met_total = is_called_total(row))) {
			if (sums_other_rows(schema, row)) {
				inform("%s:%zu: left out the total of the other rows", place.file, place.line);
				continue;
			}
			caution = "this total is not the sum of the other rows, so it counts as a test";
		}
		row_write(&writer, row, caution ? caution : document_caution);
		if (grid->kind == GRID_PAGE && !writer.has_result) {
			reader->empty_rows++;
			explain("%s:%zu: the row has no measurement", place.file, place.line);
			continue;
		}
		if (map_find(&writer.fields, STR("source")) == NOT_FOUND)
			put_string(&writer.members, "source", place.file);
		if (grid->kind == GRID_PAGE && map_find(&writer.fields, STR("line")) == NOT_FOUND)
			put_count(&writer.members, "line", place.line);
		job->write(buf_str(&writer.members), buf_str(&writer.case_text), place, job->context);
	}
	if (!writer.has_label_with_direction)
		advise_if_no_metric(schema);
	row_writer_close(&writer);
}

void tables_read(TableReader *reader, Document *document, Grid *grid, const TableJob *job)
{
	Schema schema = schema_guess(grid, reader->decimal);
	if (!job->is_fixed && split_figures(document, grid, &schema)) {
		free(schema.columns.at);
		schema = schema_guess(grid, reader->decimal);
	}
	schema = tables_schema(reader, schema, job);
	if (reader->shows_schema) {
		show_schema(reader, &schema);
	} else if ((grid->kind == GRID_PAGE || grid->kind == GRID_WORKBOOK) &&
	           !has_measurements(&schema)) {
		reader->plain_tables++;
		explain("%s:%zu: the table has no measurement", grid->file, grid->header.line);
	} else if (schema.columns.n) {
		fill_gaps(document, grid, &schema);
		settle_doubtful_keys(&schema);
		write_rows(reader, &schema, job, document->caution);
	}
	free(schema.columns.at);
}

void tables_end_file(TableReader *reader, const char *file)
{
	if (reader->plain_tables)
		inform("%s: left out %zu table%s with no measurement (-v says where)", file,
		       reader->plain_tables, plural(reader->plain_tables));
	if (reader->empty_rows)
		inform("%s: left out %zu row%s with no measurement", file, reader->empty_rows,
		       plural(reader->empty_rows));
	reader->table = reader->plain_tables = reader->empty_rows = 0;
	occurrences_release(&reader->occurrences);
}

void tables_finish(const TableReader *reader)
{
	bool has_tables = reader->headers.keys.n;
	for (size_t i = 0; i < reader->corrections.list.n; i++)
		if (!reader->corrections.list.at[i].has_matched)
			die("%s: no table has that header; %s%s", reader->corrections.list.at[i].origin,
			    has_tables ? "the headers are: " : "no input was read as a table (-v says as what)",
			    has_tables ? map_list(&reader->headers) : "");
	if (reader->shows_schema && !has_tables)
		die("there is no table, and so no schema");
}
