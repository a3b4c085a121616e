/* The sheets that hold the records. */
#include <math.h>

#include "base/number.h"
#include "base/utf8.h"
#include "book.h"
#include "comparison/comparison.h"
#include "comparison/verdict.h"

enum { WIDEST = 50, FILTER_BUTTON = 3 }; /* in characters */

typedef enum {
	COLUMN_PLAIN,
	COLUMN_IDENTITY,
	COLUMN_CHANGE,
	COLUMN_RATIO,
	COLUMN_VERDICT
} ColumnKind;

/* A sheet's rules can only match whole words, so these are the spellings that our tools write. */
static const Words coloured_statuses = WORDS("fail", "failed", "timeout", "skipped");

typedef struct {
	Book *book;
	Table *table;
	ColumnKind *kinds;
	size_t *widths;
	size_t baseline, candidate, change, target, to_target; /* columns, or NOT_FOUND */
	Buf formula;
} SheetLayout;

static size_t find_column(const Table *table, const char *name)
{
	for (size_t i = 0; i < table->columns.n; i++)
		if (strcmp(table->columns.at[i].name, name) == 0)
			return i;
	return NOT_FOUND;
}

static ColumnKind kind_of(Str name)
{
	if (is_one_of(name, WORDS("ratio", "to_target")))
		return COLUMN_RATIO;
	if (str_is(name, "verdict") || str_ends(name, "status"))
		return COLUMN_VERDICT;
	if (is_change_field(name))
		return COLUMN_CHANGE;
	return is_identity_field(name) ? COLUMN_IDENTITY : COLUMN_PLAIN;
}

/* A formula only where it would give the value that the record has. */
static const char *formula_for(SheetLayout *layout, Cell cell, double value)
{
	const double rounding = 1e-9;
	bool is_change = cell.column == layout->change;
	size_t divisor = cell.column == layout->to_target ? layout->target : layout->baseline;
	if (divisor == NOT_FOUND || layout->candidate == NOT_FOUND ||
	    (!is_change && layout->kinds[cell.column] != COLUMN_RATIO))
		return NULL;
	double baseline = field_number_or_nan(layout->table->cells[divisor]);
	double candidate = field_number_or_nan(layout->table->cells[layout->candidate]);
	double computed =
	    is_change ? change_pct_of(baseline, candidate) : ratio_of(baseline, candidate);
	if (baseline == 0 || !(fabs(computed - value) <= rounding * fabs(value)))
		return NULL;
	char old[LXW_MAX_CELL_NAME_LENGTH], new[LXW_MAX_CELL_NAME_LENGTH];
	lxw_rowcol_to_cell(old, cell.row, (lxw_col_t)divisor);
	lxw_rowcol_to_cell(new, cell.row, (lxw_col_t)layout->candidate);
	layout->formula.n = 0;
	if (is_change)
		buf_printf(&layout->formula, "=(%s-%s)/%s*100", new, old, old);
	else
		buf_printf(&layout->formula, "=%s/%s", new, old);
	return buf_str(&layout->formula).p;
}

static size_t width_of_number(double size)
{
	if (size <= 1000 || !(size < EXACT_INTEGERS))
		return strlen("-1.00E+00");
	/* Every three digits bring a comma. */
	return (size_t)(log10(size) * 4 / 3) + strlen("+0.00%");
}

/* Returns the width that it takes. */
static size_t write_number(SheetLayout *layout, Cell cell, double value)
{
	ColumnKind kind = layout->kinds[cell.column];
	lxw_format *style = book_number_style(layout->book, value);
	if (kind == COLUMN_CHANGE || (kind == COLUMN_RATIO && value >= LEAST_IN_DECIMALS))
		style = layout->book->styles[kind == COLUMN_CHANGE ? STYLE_CHANGE : STYLE_SMALL];
	const char *formula = formula_for(layout, cell, value);
	if (formula)
		book_write_formula(cell, formula, value, style);
	else
		book_write_number(cell, value, kind == COLUMN_IDENTITY ? NULL : style);
	return width_of_number(fabs(value));
}

static size_t write_cell(SheetLayout *layout, Cell cell, const Field *field)
{
	if (field->type == VALUE_BOOL) {
		book_check(
		    worksheet_write_boolean(cell.sheet, cell.row, cell.column, field_is_true(field), NULL));
		return strlen("FALSE");
	}
	/* A spreadsheet keeps 15 digits; a longer integer stays whole as text. */
	Str digits = field->json;
	str_take(&digits, "-");
	if (field->type == VALUE_NUMBER && !(digits.n > EXACT_DIGITS && number_is_integer(digits)))
		return write_number(layout, cell, field_number_or_nan(field));
	Str text = field_text(field, &layout->book->scratch);
	book_write_text(layout->book, cell, text, NULL);
	return text.n > layout->widths[cell.column] ? utf8_width(text) : 0;
}

/* Wherever it stands in the column that ends at `last`. */
static void colour_word(const Book *book, Cell last, const char *word, Style style)
{
	lxw_conditional_format rule = {.type = LXW_CONDITIONAL_TYPE_CELL,
	                               .criteria = LXW_CONDITIONAL_CRITERIA_EQUAL_TO,
	                               .value_string = (char *)keepf("\"%s\"", word),
	                               .format = book->styles[style]};
	book_check(worksheet_conditional_format_range(last.sheet, 1, last.column, last.row, last.column,
	                                              &rule));
}

static void colour_column(const SheetLayout *layout, lxw_worksheet *sheet, lxw_col_t column,
                          lxw_row_t rows)
{
	/* Blue and orange, not green and red: whether a ratio above 1 is good depends on
	 * the question. */
	lxw_conditional_format scale = {.type = LXW_CONDITIONAL_3_COLOR_SCALE,
	                                .min_rule_type = LXW_CONDITIONAL_RULE_TYPE_NUMBER,
	                                .min_value = 0.5,
	                                .min_color = 0x7fb2e5,
	                                .mid_rule_type = LXW_CONDITIONAL_RULE_TYPE_NUMBER,
	                                .mid_value = 1,
	                                .mid_color = 0xffffff,
	                                .max_rule_type = LXW_CONDITIONAL_RULE_TYPE_NUMBER,
	                                .max_value = 2,
	                                .max_color = 0xf5a85c};
	if (layout->kinds[column] == COLUMN_RATIO)
		book_check(worksheet_conditional_format_range(sheet, 1, column, rows, column, &scale));
	if (layout->kinds[column] != COLUMN_VERDICT)
		return;
	Cell last = {sheet, rows, column};
	for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
		if (verdict_meanings[verdict].fails && verdict != VERDICT_INCONCLUSIVE)
			colour_word(layout->book, last, verdict_meanings[verdict].word, STYLE_BAD);
	colour_word(layout->book, last, verdict_meanings[VERDICT_INCONCLUSIVE].word, STYLE_DOUBTFUL);
	colour_word(layout->book, last, verdict_meanings[VERDICT_IMPROVED].word, STYLE_GOOD);
	for (Words word = coloured_statuses; *word; word++)
		colour_word(layout->book, last, *word,
		            status_parse(str(*word)) == STATUS_FAILED ? STYLE_BAD : STYLE_DOUBTFUL);
}

static void write_sheet(SheetLayout *layout, const char *title, size_t rows)
{
	Table *table = layout->table;
	if (rows > MAX_ROWS)
		die("%zu rows do not fit on a sheet, which holds %d; use --by or --limit", rows, MAX_ROWS);
	Cell cell = {book_add_sheet(layout->book, title), 0, 0};
	if (!table->columns.n)
		return;
	book_check(
	    worksheet_autofilter(cell.sheet, 0, 0, (lxw_row_t)rows, (lxw_col_t)(table->columns.n - 1)));
	worksheet_freeze_panes(cell.sheet, 1, 0);
	for (; cell.column < table->columns.n; cell.column++) {
		Str heading = table->columns.at[cell.column].title;
		book_write_text(layout->book, cell, heading, layout->book->styles[STYLE_HEADER]);
		layout->widths[cell.column] = utf8_width(heading) + FILTER_BUTTON;
	}
	for (cell.row = 1; cell.row <= rows && table_next(table); cell.row++) {
		for (cell.column = 0; cell.column < table->columns.n; cell.column++) {
			const Field *field = table->cells[cell.column];
			size_t width = field_is_null(field) ? 0 : write_cell(layout, cell, field);
			if (width > layout->widths[cell.column])
				layout->widths[cell.column] = width;
		}
	}
	for (lxw_col_t column = 0; column < (lxw_col_t)table->columns.n; column++) {
		book_check(worksheet_set_column(cell.sheet, column, column,
		                                fmin((double)layout->widths[column] + 1, WIDEST), NULL));
		if (rows)
			colour_column(layout, cell.sheet, column, (lxw_row_t)rows);
	}
}

void write_data_sheets(Book *book, Table *table, const char *default_title)
{
	SheetLayout layout = {book,
	                      table,
	                      xcalloc(table->columns.n, sizeof(ColumnKind)),
	                      xcalloc(table->columns.n, sizeof(size_t)),
	                      find_column(table, "baseline"),
	                      find_column(table, "candidate"),
	                      find_column(table, "change_pct"),
	                      find_column(table, "target_score"),
	                      find_column(table, "to_target"),
	                      {0}};
	for (size_t i = 0; i < table->columns.n; i++)
		layout.kinds[i] = kind_of(str(table->columns.at[i].name));
	size_t start = 0;
	do {
		size_t group = table->index && table->rows ? table->index[start].group : 0,
		       end = table_group_end(table, group, start);
		write_sheet(&layout, *table->groups.at[group] ? table->groups.at[group] : default_title,
		            end - start);
		start = end;
	} while (start < table->rows);
	free(layout.kinds);
	free(layout.widths);
	buf_release(&layout.formula);
}
