#include "schema/identity.h"

#include "base/number.h"
#include "ndjson/write.h"
#include "records/role.h"
#include "schema/cell.h"
#include "schema/column.h"
#include "text/formula.h"

/* Each takes a pass over the rows. */
enum { MOST_SWEPT = 8 };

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

/* The first column that may be a key, and in which two rows of one test differ. */
static Column *column_in_doubt(Schema *schema, ColumnRole role, const GridRow **first,
                               const GridRow **second)
{
	const GridRows *rows = &schema->grid->rows;
	size_t found = schema->columns.n, doubts = 0;
	for (const Column *column = schema->columns.at; column < END(schema->columns); column++)
		doubts += column->may_be_key && column->role == role ? 1 : 0;
	Map tests = {0};
	Sizes first_rows = {0};
	Buf key = {0};
	for (size_t row = 0; row < rows->n && doubts; row++) {
		key.n = 0;
		for (size_t i = 0; i < schema->columns.n; i++) {
			if (tells_samples_apart(&schema->columns.at[i]))
				buf_add(&key, grid_cell(&rows->at[row], i));
			buf_char(&key, '\n');
		}
		size_t test = map_intern(&tests, buf_str(&key));
		if (test >= first_rows.n)
			PUSH(first_rows, row);
		const GridRow *earlier = &rows->at[first_rows.at[test]];
		for (size_t i = 0; i < found && earlier != &rows->at[row]; i++) {
			const Column *column = &schema->columns.at[i];
			if (column->may_be_key && column->role == role &&
			    !str_eq(grid_cell(earlier, i), grid_cell(&rows->at[row], i))) {
				found = i;
				*first = earlier;
				*second = &rows->at[row];
			}
		}
	}
	map_release(&tests);
	free(first_rows.at);
	buf_release(&key);
	return found < schema->columns.n ? &schema->columns.at[found] : NULL;
}

/* 1.1 and 1.10 are one number, but as sections or versions they are two tests. */
static bool spells_a_fraction_twice(const Schema *schema, size_t place)
{
	const GridRows *rows = &schema->grid->rows;
	Map spellings = {0}, numbers = {0};
	Buf number = {0};
	bool found = false;
	for (size_t row = 0; row < rows->n && !found; row++) {
		Str cell = grid_cell(&rows->at[row], place);
		number.n = 0;
		if (written_number(&number, cell, schema->columns.at[place].mark) &&
		    !number_is_integer(buf_str(&number)) && map_add(&spellings, cell))
			found = !map_add(&numbers, buf_str(&number));
	}
	map_release(&spellings);
	map_release(&numbers);
	buf_release(&number);
	return found;
}

void settle_doubtful_keys(Schema *schema)
{
	const GridRow *first, *second;
	Column *column;
	Buf swept = {0};
	for (size_t taken = 0;
	     taken < MOST_SWEPT && (column = column_in_doubt(schema, COLUMN_UNKNOWN, &first, &second));
	     taken++) {
		column_set_role(column, COLUMN_KEY, BETTER_UNKNOWN, NULL);
		array_add_text(&swept, str(column->field));
		column->caution = keepf("'%.*s' tells rows apart, so it is taken for a parameter; if it is "
		                        "a result, pass --column '%s=unknown'",
		                        STR_ARG(column_name(schema, column)), column->own);
	}
	schema->key_fields = str(buf_keep(&swept));
	for (size_t i = 0; i < schema->columns.n; i++) {
		column = &schema->columns.at[i];
		if (column->role == COLUMN_KEY && (column->cells & CELLS_FRACTION) && !column->is_text)
			column->is_text = spells_a_fraction_twice(schema, i);
	}
	if (!(column = column_in_doubt(schema, COLUMN_UNKNOWN, &first, &second)) &&
	    !(column = column_in_doubt(schema, COLUMN_CONTEXT, &first, &second)))
		return;
	size_t i = (size_t)(column - schema->columns.at);
	die_at((Place){schema->grid->file, second->line},
	       "two rows would be samples of one test, but have '%.*s' and '%.*s' under '%s'; if "
	       "that tells tests apart, pass --column '%s=key', and else --column '%s=%s'",
	       STR_ARG(str_excerpt(grid_cell(first, i))), STR_ARG(str_excerpt(grid_cell(second, i))),
	       column->own, column->own, column->own,
	       column->role == COLUMN_UNKNOWN ? "unknown" : "context");
}
