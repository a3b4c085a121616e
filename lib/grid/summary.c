#include "grid/summary.h"

#include "base/number.h"
#include "text/quantity.h"
#include "units/grammar.h"

/* A whole number or a size may as well describe the run, as a job's number or the memory does. */
static bool is_result(Str label, const Quantity *value)
{
	const Meaning *meaning = meaning_of(label);
	if (meaning->better)
		return meaning->dimension != DIMENSION_SIZE || meaning->per;
	if (is_one_of(label, WORDS("version", "timeout")))
		return false;
	return value->unit.is_rate || value->unit.dimension == DIMENSION_TIME ||
	       (!unit_is_set(&value->unit) && !number_is_integer(str(value->json)));
}

bool summary_take(Summary *summary, const GridRow *row)
{
	Buf line = {0};
	for (size_t i = 0; i < row->n; i++)
		buf_printf(&line, "%.*s ", STR_ARG(row->cells[i]));
	Str value = buf_str(&line), label = str_trim(str_cut(&value, ':'));
	value = str_trim(value);
	Quantity quantity;
	Str number = {value.p, value.n - (str_ends(value, "x") ? 1 : 0)};
	bool is_figure =
	    label.n && is_letter(*label.p) && quantity_parse(&quantity, number, DECIMAL_POINT);
	if (is_figure) {
		PUSH(summary->labels, str(keep(label)));
		PUSH(summary->values, str(keep(value)));
		summary->line = summary->line ? summary->line : row->line;
		summary->has_result |= is_result(label, &quantity);
	}
	buf_release(&line);
	return is_figure;
}

static GridRow row_of(Document *document, const char *first, Cells cells, size_t line)
{
	document_add_cell(document, str(first), line);
	for (size_t i = 0; i < cells.n; i++)
		document_add_cell(document, cells.at[i], line);
	return document_end_row(document, line);
}

void summary_finish(Summary *summary, Document *document, const Grid *model)
{
	if (summary->has_result) {
		Grid grid = {.kind = model->kind, .separator = model->separator};
		grid.header = row_of(document, "name", summary->labels, summary->line);
		PUSH(grid.rows, row_of(document, "(summary)", summary->values, summary->line));
		document_add_grid(document, grid);
	}
	free(summary->labels.at);
	free(summary->values.at);
}
