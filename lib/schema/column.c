#include "schema/column.h"

#include "base/date.h"
#include "base/number.h"
#include "base/snake_case.h"
#include "records/role.h"
#include "schema/cell.h"
#include "schema/figures.h"
#include "text/header.h"
#include "units/grammar.h"

static const char *snake(Str text)
{
	Buf name = {0};
	snake_case(&name, text);
	return buf_keep(&name);
}

/* As 2026-12-01, 1/12/2026 and "Sat Feb 9 11:33:00 2019" are. */
static bool looks_like_date(Str cell)
{
	bool has_year = str_find(cell, "20") || str_find(cell, "19");
	if (cell.n < strlen("1/1/2026") || !has_year)
		return false;
	return (is_digit(*cell.p) && !is_letter(cell.p[cell.n - 1]) &&
	        (str_count(cell, '-') == 2 || str_count(cell, '/') == 2)) ||
	       (str_count(cell, ':') == 2 && str_find(cell, " ") && !str_find(cell, "::"));
}

static bool is_mostly_words(Str cell)
{
	size_t letters = 0, digits = 0;
	for (size_t i = 0; i < cell.n; i++) {
		letters += is_letter(cell.p[i]) ? 1 : 0;
		digits += is_digit(cell.p[i]) ? 1 : 0;
	}
	return letters > digits || !digits;
}

static unsigned type_of_cell(Str cell, DecimalMark mark)
{
	double seconds;
	Quantities found;
	if (is_written_number(cell, mark))
		return number_is_integer(cell) ? CELLS_NUMBER : CELLS_NUMBER | CELLS_FRACTION;
	if (is_blank_cell(cell) || is_failure_word(cell))
		return 0;
	if (is_digit(*cell.p) && date_parse(cell, &seconds))
		return CELLS_DATE | CELLS_ISO_DATE;
	if (looks_like_date(cell))
		return CELLS_DATE;
	Str first = first_figure(cell);
	if (!read_cell(&found, first, mark, BETTER_UNKNOWN) &&
	    !read_cell(&found, first, !mark, BETTER_UNKNOWN))
		return is_letter(*cell.p) || is_mostly_words(cell) ? CELLS_WORD : CELLS_FIGURE;
	unsigned several = first.n < cell.n ? CELLS_SEVERAL : 0;
	Better better = better_in_unit(&found.at->unit);
	if (better == BETTER_LOWER || better == BETTER_HIGHER)
		return several | CELLS_AMOUNT | (better == BETTER_LOWER ? CELLS_LOWER : CELLS_HIGHER);
	if (several)
		return CELLS_SEVERAL | CELLS_FIGURE;
	return unit_is_set(&found.at->unit) ? CELLS_AMOUNT : CELLS_NUMBER | CELLS_AMOUNT;
}

/* The marks under which alone some cell is a number, and a cell that is one under either. */
typedef struct {
	bool only_point, only_comma;
	const GridRow *doubtful;
} MarkEvidence;

/* Between tabs, 1.234 cycles are as likely 1234. Between commas, a point is a point. */
static bool leaves_mark_in_doubt(const Grid *grid, const Column *column, Str cell)
{
	const Meaning *meaning = meaning_of(str(column->own));
	bool is_whole = meaning->dimension == DIMENSION_CYCLES ||
	                meaning->dimension == DIMENSION_INSTRUCTIONS ||
	                str_ends(str(column->own), "bytes");
	return grid->separator == ';' ||
	       (grid->separator == '\t' &&
	        (str_find(cell, ",") || (is_whole && !str_find(str(column->own), "_per_"))));
}

static bool is_quantity(Str cell, DecimalMark mark)
{
	Quantity unused;
	bool is_bare = strspn(cell.p, "0123456789.,") >= cell.n;
	return is_bare ? is_written_number(cell, mark) : quantity_parse(&unused, cell, mark);
}

static MarkEvidence evidence_in(const Schema *schema, size_t number)
{
	const Column *column = &schema->columns.at[number];
	const GridRows *rows = &schema->grid->rows;
	MarkEvidence evidence = {0};
	for (size_t i = 0; i < rows->n && !is_one_of(str(column->own), naming_fields()); i++) {
		Str cell = grid_cell(&rows->at[i], number);
		bool has_comma = memchr(cell.p, ',', cell.n);
		if (!has_comma && (evidence.only_point || !memchr(cell.p, '.', cell.n)))
			continue;
		bool with_point = is_quantity(cell, DECIMAL_POINT),
		     with_comma = is_quantity(cell, DECIMAL_COMMA);
		evidence.only_point |= with_point && !with_comma;
		evidence.only_comma |= with_comma && !with_point;
		if (with_point && with_comma && !evidence.doubtful &&
		    leaves_mark_in_doubt(schema->grid, column, cell))
			evidence.doubtful = &rows->at[i];
	}
	return evidence;
}

/* A column's own numbers decide, or else the table's. */
static void find_marks(Schema *schema)
{
	MarkEvidence all = {0}, *own = xcalloc(schema->columns.n + 1, sizeof *own);
	for (size_t i = 0; i < schema->columns.n; i++) {
		own[i] = evidence_in(schema, i);
		all.only_point |= own[i].only_point;
		all.only_comma |= own[i].only_comma;
	}
	for (size_t i = 0; i < schema->columns.n; i++) {
		const MarkEvidence *evidence = own[i].only_point || own[i].only_comma ? &own[i] : &all;
		if (evidence->only_point == evidence->only_comma && own[i].doubtful)
			die_at((Place){schema->grid->file, own[i].doubtful->line},
			       "'%.*s' may have a decimal mark or a thousands separator; pass --decimal point "
			       "or --decimal comma",
			       STR_ARG(own[i].doubtful->cells[i]));
		if (evidence->only_comma && !evidence->only_point)
			schema->columns.at[i].mark = DECIMAL_COMMA;
	}
	free(own);
}

/* "Time/element" has the form of a unit, but leaves the unit to its cells. */
static bool has_size(Str text)
{
	Unit unit;
	return unit_parse(&unit, text) && (unit.dimension || unit.is_rate);
}

static Column column_of(Str header, size_t number, Map *names)
{
	Str label = without_footnotes(header), unit;
	Column column = {.header = header, .own = snake(label)};
	if (!*column.own)
		column.own = keepf("column_%zu", number + 1);
	const char *wanted = column.own;
	for (size_t copy = number + 1; !map_add(names, str(column.own)); copy++)
		column.own = keepf("%s_%zu", wanted, copy);
	column.field = column.stem = column.own;
	if (column.own == wanted && (column.scale = take_scale(&label)))
		column.field = column.stem = snake(label);
	if (take_unit(&label, &unit) && has_size(unit)) {
		column.unit = keep(unit);
		column.stem = snake(label);
	}
	return column;
}

void add_columns(Schema *schema, int decimal)
{
	const Grid *grid = schema->grid;
	Map names = {0};
	for (size_t i = 0; i < grid->header.n; i++) {
		PUSH(schema->columns, column_of(grid->header.cells[i], i, &names));
		if (decimal >= 0 && is_written_out(grid))
			LAST(schema->columns).mark = (DecimalMark)decimal;
	}
	map_release(&names);
	if (decimal < 0 && is_written_out(grid))
		find_marks(schema);
	for (const GridRow *row = grid->rows.at; row < END(grid->rows); row++) {
		for (size_t i = 0; i < row->n && i < schema->columns.n; i++) {
			Column *column = &schema->columns.at[i];
			Str cell = row->cells[i];
			if (cell.n && !(is_letter(*cell.p) && column->cells & CELLS_WORD)) /* nothing new */
				column->cells |= type_of_cell(cell, column->mark);
		}
	}
	/* Over times, "99th %" is a percentile. */
	for (Column *column = schema->columns.at; column < END(schema->columns); column++)
		if (str_is(str(column->unit), "%") && column->cells & (CELLS_LOWER | CELLS_HIGHER))
			column->unit = NULL;
}

void column_set_role(Column *column, ColumnRole role, Better better, const char *unit)
{
	bool held_results = holds_results(column);
	column->role = role;
	column->better = better;
	if (!held_results || !holds_results(column))
		column->field = column->own;
	if (!holds_results(column))
		column->unit = NULL;
	if (!unit || str_is(str(column->unit), unit))
		return;
	column->unit = unit;
	if (!has_unit_of_row(column))
		column->field = metric_from_unit(str(column->stem), str(unit)).field;
}

const Column *column_among(const Schema *schema, Words names)
{
	for (size_t i = 0; i < schema->columns.n; i++)
		if (is_one_of(str(schema->columns.at[i].own), names) ||
		    is_one_of(str(schema->columns.at[i].field), names))
			return &schema->columns.at[i];
	return NULL;
}

const Record *record_of_fields(Builder *fields, const Schema *schema)
{
	for (size_t i = 0; i < schema->columns.n; i++)
		builder_set_json(fields, str(schema->columns.at[i].field), STR("1"));
	return &fields->record;
}

bool has_own_meaning(Str field)
{
	static const Record no_fields;
	return reserved_role(field) && role_in(&no_fields, field) == reserved_role(field);
}

/* Under such a name a result would not be compared, nor a repeat pooled. */
static bool is_mistakable(const Column *column)
{
	Str field = str(column->field);
	if (is_one_of(field,
	              WORDS("directions", "verbatim", "cautions", "key_fields", "perfpipe_error")))
		return true;
	if (column->role != COLUMN_KEY && is_identity_field(field))
		return true;
	if (str_is(field, "status"))
		return column->role != COLUMN_STATUS;
	return holds_results(column) && has_own_meaning(field);
}

void settle_fields(Schema *schema)
{
	Map fields = {0};
	Column *end = END(schema->columns);
	for (Column *column = schema->columns.at; column < end; column++)
		if (strcmp(column->field, column->own) == 0)
			map_intern(&fields, str(column->own));
	for (Column *column = schema->columns.at; column < end; column++) {
		if (column->role == COLUMN_REPEAT && is_identity_field(str(column->field)))
			column->field = "repeat";
		bool is_new = strcmp(column->field, column->own) != 0 && !str_ends(str(column->field), "*");
		if (is_new && !map_add(&fields, str(column->field)))
			column->field = column->own;
		if (is_mistakable(column))
			do
				column->field = displaced_name(str(column->field));
			while (!map_add(&fields, str(column->field)));
	}
	map_release(&fields);
}

Str column_name(const Schema *schema, const Column *column)
{
	const Column *first = schema->columns.at;
	while (!str_eq(first->header, column->header))
		first++;
	return column->header.n && first == column ? column->header : str(column->own);
}
