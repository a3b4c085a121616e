#include "schema/identity.h"

#include "ndjson/write.h"
#include "records/role.h"
#include "schema/cell.h"
#include "text/formula.h"

/* Without a Name, Test or Model, the first of these names a row by itself. */
static const Words naming_headers =
    WORDS("bench", "testname", "test_case", "testcase", "algorithm", "algo", "method", "function",
          "kernel", "workload", "operation", "scenario", "command", "task");

static bool has_naming_field(const Schema *schema)
{
	for (size_t i = 0; i < schema->columns.n; i++)
		if (is_one_of(str(schema->columns.at[i].field), WORDS("name", "test", "model", "layer")))
			return true;
	return false;
}

void place_keys(Schema *schema)
{
	Column *columns = schema->columns.at, *naming = NULL;
	bool has_label = schema->is_fixed;
	for (size_t i = 0; i < schema->columns.n; i++) {
		Str field = str(columns[i].field);
		if (columns[i].role != COLUMN_KEY || (is_identity_field(field) && !str_is(field, "case")))
			continue;
		columns[i].part = IN_CASE;
		has_label |= columns[i].is_label;
		if (!naming && !schema->is_fixed && is_one_of(field, naming_headers))
			naming = &columns[i];
	}
	if (has_naming_field(schema))
		return;
	if (naming)
		naming->part = IN_NAME;
	for (size_t i = 0; i < schema->first_result && has_label && !naming; i++)
		if (columns[i].part == IN_CASE)
			columns[i].part = IN_NAME;
}

static size_t count_parts(const Schema *schema, unsigned part)
{
	size_t count = 0;
	for (size_t i = 0; i < schema->columns.n; i++)
		if (schema->columns.at[i].part == part)
			count++;
	return count;
}

void put_row_name(Buf *out, const Schema *schema, const GridRow *row)
{
	static Buf name;
	size_t parts = count_parts(schema, IN_NAME);
	name.n = 0;
	for (size_t i = 0; i < schema->columns.n && parts; i++) {
		if (schema->columns.at[i].part != IN_NAME || !grid_cell(row, i).n)
			continue;
		buf_separate(&name, " ");
		if (parts > 1)
			buf_printf(&name, "%s=", schema->columns.at[i].field);
		buf_add(&name, without_formula_guard(row->cells[i]));
	}
	if (parts)
		put_text(out, "name", buf_str(&name));
	else if (schema->grid->heading.n && !has_naming_field(schema) && !count_parts(schema, IN_CASE))
		put_text(out, "model", schema->grid->heading);
}

/* A table with a `case` of its own has named some of its parameters there already. */
static Str own_case(const Schema *schema, const GridRow *row)
{
	for (size_t i = 0; i < schema->columns.n; i++)
		if (strcmp(schema->columns.at[i].field, "case") == 0)
			return grid_cell(row, i);
	return STR("");
}

void add_row_case(Buf *out, const Schema *schema, const GridRow *row)
{
	static Buf part;
	Str stated = own_case(schema, row);
	for (size_t i = 0; i < schema->columns.n; i++) {
		const Column *column = &schema->columns.at[i];
		Str cell = grid_cell(row, i);
		/* After the results, a column of placeholders alone would be no key. */
		if (column->part != IN_CASE || !cell.n ||
		    (i >= schema->first_result && is_blank_cell(cell)))
			continue;
		part.n = 0;
		if (strcmp(column->field, "case") != 0) {
			buf_puts(&part, column->field);
			buf_char(&part, '=');
			if (str_find(stated, buf_str(&part).p))
				continue;
		}
		if (is_one_of(cell, WORDS("true", "false")))
			buf_add_lower(&part, cell);
		else if (column->is_text || !written_number(&part, cell, column->mark))
			buf_add(&part, without_formula_guard(cell));
		buf_separate(out, " ");
		buf_add(out, buf_str(&part));
	}
}

static bool tells_samples_apart(const Column *column)
{
	return column->role == COLUMN_KEY || column->role == COLUMN_REPEAT ||
	       (column->role == COLUMN_CONTEXT && column->is_text && !column->may_be_key);
}

static void refuse_if_different(const Schema *schema, const GridRow *first, const GridRow *second)
{
	for (size_t i = 0; i < schema->columns.n; i++) {
		const Column *column = &schema->columns.at[i];
		if (!column->may_be_key || str_eq(grid_cell(first, i), grid_cell(second, i)))
			continue;
		die_at((Place){schema->grid->file, second->line},
		       "two rows would be samples of one test, but have '%.*s' and '%.*s' under '%s'; if "
		       "that tells tests apart, pass --column '%s=key', and else --column '%s=%s'",
		       STR_ARG(str_excerpt(grid_cell(first, i))),
		       STR_ARG(str_excerpt(grid_cell(second, i))), column->own, column->own, column->own,
		       column->role == COLUMN_UNKNOWN ? "unknown" : "context");
	}
}

void refuse_doubtful_samples(const Schema *schema)
{
	const GridRows *rows = &schema->grid->rows;
	bool has_doubt = false;
	for (size_t i = 0; i < schema->columns.n; i++)
		has_doubt |= schema->columns.at[i].may_be_key;
	Map tests = {0};
	Sizes first_rows = {0};
	Buf key = {0};
	for (size_t row = 0; row < rows->n && has_doubt; row++) {
		key.n = 0;
		for (size_t i = 0; i < schema->columns.n; i++) {
			if (tells_samples_apart(&schema->columns.at[i]))
				buf_add(&key, grid_cell(&rows->at[row], i));
			buf_char(&key, '\n');
		}
		size_t test = map_intern(&tests, buf_str(&key));
		if (test >= first_rows.n)
			PUSH(first_rows, row);
		else
			refuse_if_different(schema, &rows->at[first_rows.at[test]], &rows->at[row]);
	}
	map_release(&tests);
	free(first_rows.at);
	buf_release(&key);
}
