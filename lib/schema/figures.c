#include "schema/figures.h"

#include "base/arithmetic.h"
#include "schema/cell.h"

#define FURTHER " (number "

typedef struct {
	Str at[MAX_QUANTITIES];
	size_t n;
	Str unit; /* of them all, as in "1.2 / 1.7 ms" */
} Figures;

/* A page has "*" and ";" where markup stood between two numbers. */
static Figures listed_figures(Str list)
{
	Words separator = WORDS(" / ", "/", ";", "*");
	while (separator[1] && !str_find(list, *separator))
		separator++;
	Figures figures = {0};
	for (const char *end; figures.n + 2 < MAX_QUANTITIES && (end = str_find(list, *separator));) {
		figures.at[figures.n++] = str_trim(str_between(list.p, end));
		list = str_between(end + strlen(*separator), str_end(list));
	}
	figures.at[figures.n++] = list = str_trim(list);
	const char *space = str_last(list, ' ');
	if (space && !is_digit(space[1]) && is_written_number(*figures.at, DECIMAL_POINT))
		figures.unit = str_between(space, str_end(list));
	return figures;
}

/* What a bracket holds that may be a result of its own, as in "12 (15)", "77% (534)" and "3 ms
 * (peak 9 MB)". Empty for a share, a count or a spread of the number before it. */
static Str figure_in_bracket(Str before, Str remark)
{
	Quantity first, second;
	Str rest = remark, word = str_cut(&rest, ' ');
	const char *space = str_last(remark, ' ');
	if (space && !is_numeric_cell(remark)) {
		bool leads = is_letter(*word.p);
		Term term = term_of(leads ? word : str_between(space + 1, str_end(remark)));
		bool is_named = term.kind == TERM_CENTRE || term.kind == TERM_FILLER;
		remark = leads ? rest : str_between(remark.p, space);
		if (!is_named)
			return STR("");
	}
	if (!quantity_parse(&second, remark, DECIMAL_POINT))
		return STR("");
	bool is_own = !quantity_parse(&first, before, DECIMAL_POINT) || better_in_unit(&second.unit) ||
	              are_rivals(&first, &second);
	return is_own ? remark : STR("");
}

static Figures figures_in(Str cell)
{
	Figures whole = {{cell}, .n = 1};
	if (!cell.n || is_letter(*cell.p) || is_numeric_cell(cell))
		return whole;
	/* Those of "12 ms / 80 fps" have a field each already, by their units. */
	Quantities found;
	if (quantities_parse(&found, cell, DECIMAL_POINT) &&
	    !units_convert(&found.at[0].unit, &found.at[1].unit))
		return whole;
	Str list, remark;
	split_bracket(cell, &list, &remark);
	Figures figures = is_numeric_cell(list) ? (Figures){{list}, .n = 1} : listed_figures(list);
	if (remark.n && !(remark = figure_in_bracket(list, remark)).n)
		return whole;
	if (remark.n)
		figures.at[figures.n++] = remark;
	size_t numbers = 0;
	for (size_t i = 0; i < figures.n; i++) {
		if (is_numeric_cell(figures.at[i]))
			numbers++;
		else if (!is_placeholder(figures.at[i]))
			return whole;
	}
	return numbers && !(remark.n && figures.unit.n) ? figures : whole;
}

Str first_figure(Str cell)
{
	return figures_in(cell).at[0];
}

bool is_further_figure(Str header)
{
	return str_find(header, FURTHER);
}

/* The "p50 / p99" of "Latency p50 / p99 (ms)"; empty if the header lists no statistics. */
static Str listed_statistics(Str header)
{
	Terms terms;
	if (!str_find(header, "/") || !terms_split(&terms, header))
		return STR("");
	size_t first = 0;
	while (first + 1 < terms.n && terms.at[first + 1].kind != TERM_PER)
		first++;
	size_t last = first;
	while (last + 2 < terms.n && str_is(terms.at[last + 1].text, "/") &&
	       is_statistic(&terms.at[last]) && is_statistic(&terms.at[last + 2]))
		last += 2;
	return last > first ? str_between(terms.at[first].text.p, str_end(terms.at[last].text))
	                    : STR("");
}

static Str part_of_header(Str header, size_t part)
{
	Str list = listed_statistics(header), rest = list, statistic = STR("");
	for (size_t i = 0; i <= part; i++)
		statistic = str_trim(str_cut(&rest, '/'));
	if (statistic.n)
		return str(keepf("%.*s%.*s%.*s", STR_ARG(str_between(header.p, list.p)), STR_ARG(statistic),
		                 STR_ARG(str_between(str_end(list), str_end(header)))));
	return part ? str(keepf("%.*s" FURTHER "%zu)", STR_ARG(header), part + 1)) : header;
}

/* Where nothing is known to be a metric, such cells before the last column are no keys either. */
static size_t parts_of(const Schema *guess, size_t place)
{
	const Column *column = &guess->columns.at[place];
	if (!(column->cells & CELLS_SEVERAL))
		return 1;
	bool has_metric = false;
	for (const Column *other = guess->columns.at; other < END(guess->columns); other++)
		has_metric |= other->role == COLUMN_METRIC;
	size_t parts = str_count(listed_statistics(column->header), '/') + 1;
	if (parts == 1 && !holds_results(column) && !(place && column->is_label && !has_metric))
		return 1;
	for (const GridRow *row = guess->grid->rows.at; row < END(guess->grid->rows); row++)
		parts = size_max(parts, figures_in(grid_cell(row, place)).n);
	return parts;
}

static GridRow split_row(Document *document, const GridRow *row, Sizes parts, bool is_header)
{
	Buf text = {0};
	for (size_t i = 0; i < row->n; i++) {
		size_t count = i < parts.n ? parts.at[i] : 1;
		Figures figures =
		    count > 1 ? figures_in(row->cells[i]) : (Figures){{row->cells[i]}, .n = 1};
		for (size_t part = 0; part < count; part++) {
			Str cell = part < figures.n ? figures.at[part] : STR("");
			text.n = 0;
			buf_add(&text, is_header && count > 1 ? part_of_header(row->cells[i], part) : cell);
			if (!is_header && is_written_number(cell, DECIMAL_POINT))
				buf_add(&text, figures.unit);
			document_add_cell(document, buf_str(&text), row->line);
		}
	}
	buf_release(&text);
	return document_end_row(document, row->line);
}

bool split_figures(Document *document, Grid *grid, const Schema *guess)
{
	Sizes parts = {0};
	bool has_several = false;
	for (size_t i = 0; i < guess->columns.n; i++) {
		PUSH(parts, parts_of(guess, i));
		has_several |= LAST(parts) > 1;
	}
	for (size_t i = 0; i < grid->rows.n && has_several; i++)
		grid->rows.at[i] = split_row(document, &grid->rows.at[i], parts, false);
	if (has_several)
		grid->header = split_row(document, &grid->header, parts, true);
	free(parts.at);
	return has_several;
}
