/* What each column holds, by its header and by what is under it. */
#include "base/number.h"
#include "records/field.h"
#include "records/role.h"
#include "tabular/grid.h"

bool is_blank_cell(Str cell)
{
	return is_placeholder(without_footnotes(cell));
}

static bool names_repeats(Str header)
{
	Terms terms;
	if (!terms_split(&terms, header) || !terms.n || terms.n > 2)
		return false;
	Str word = terms.at[0].text;
	return (counts_repeats(word) ||
	        is_one_of(word, WORDS("run", "iter", "attempt", "replicate"))) &&
	       (terms.n == 1 ||
	        is_one_of(terms.at[1].text, WORDS("id", "no", "nr", "num", "number", "index", "idx")));
}

bool is_failure_cell(Str cell)
{
	Words signs = WORDS("oom", "out of memory", "fail", "err", "timeout", "timed out", "crash",
	                    "killed", "dnf", "segfault", "abort", "❌", "✗");
	for (Words sign = signs; *sign; sign++)
		if (str_find_nocase(cell, *sign))
			return true;
	return false;
}

/* As 2026-12-01 and 14:30:05 are. */
static bool looks_like_date(Str cell)
{
	return cell.n >= strlen("1:00:00") && is_digit(*cell.p) &&
	       (str_count(cell, '-') >= 2 || str_count(cell, '/') == 2 || str_count(cell, ':') >= 2);
}

static bool states_measurement(const Unit *unit)
{
	return unit->dimension == DIMENSION_SIZE ||
	       (unit_is_set(unit) && metric_better(str(unit->base)));
}

static Better stated_by_header(const GridColumn *column)
{
	Str header = str_trim(column->header);
	/* GFLOPS is a rate, but GFLOPs is as often the size of a model. */
	if (str_ends(header, "GFLOPs"))
		return BETTER_EQUAL;
	bool is_plain = !metric_better(str(column->field)) && !reserved_role(str(column->field));
	return is_plain && !column->is_text && metric_is_known(header) ? metric_better(header)
	                                                               : BETTER_UNKNOWN;
}

static void survey_column(const Grid *grid, GridColumn *column)
{
	size_t measured = 0, words = 0;
	for (size_t row = 0; row < grid->rows.n; row++) {
		Str cell = str_trim(grid_cell(grid, row, column));
		Quantities parsed;
		double value;
		if (cell.n && (*cell.p != '0' || !number_is_integer(cell)) && number_parse(cell, &value)) {
			column->numbers++;
			column->fractions += !number_is_integer(cell);
		} else if (quantities_parse(&parsed, cell, column->mark) ||
		           quantities_parse(&parsed, cell, !column->mark)) {
			column->numbers++;
			column->fractions += !number_is_integer(str(parsed.at->json));
			measured += states_measurement(&parsed.at->unit);
			if (!unit_is_set(&column->cell_unit))
				column->cell_unit = parsed.at->unit;
		} else if (!is_blank_cell(cell)) {
			column->texts++;
			column->dates += looks_like_date(cell);
			words += is_letter(*cell.p);
		}
	}
	/* "Memory" may be over DDR4, and "Time" over dates. */
	if (!column->numbers && column->texts && !unit_is_set(&column->unit) &&
	    (words < column->texts || !is_failure_cell(grid_cell(grid, 0, column))))
		column->is_metric = false;
	if (measured > column->texts - words && measured >= words / 2)
		column->is_metric = true;
	column->is_metric &= !column->is_text;
}

static const GridColumn *column_among(const Grid *grid, Words fields)
{
	for (size_t i = 0; i < grid->columns.n; i++)
		if (is_one_of(str(grid->columns.at[i].field), fields) && grid->columns.at[i].texts)
			return &grid->columns.at[i];
	return NULL;
}

void grid_survey(Grid *grid)
{
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		map_intern(&grid->fields, str(column->field));
		column->stated = stated_by_header(column);
		column->is_metric |= column->stated != BETTER_UNKNOWN;
		survey_column(grid, column);
		column->counts_repeats = names_repeats(column->header);
	}
	grid->unit_column = column_among(grid, WORDS("unit", "units", "time_unit", "uom"));
	grid->metric_column = column_among(grid, WORDS("metric", "metrics", "metric_name", "measure",
	                                               "measurement", "stat", "counter"));
}

void grid_release(Grid *grid)
{
	free(grid->columns.at);
	free(grid->rows.at);
	map_release(&grid->fields);
}
