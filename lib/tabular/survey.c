/* What each column holds, by its header and by what is under it. */
#include "base/number.h"
#include "records/field.h"
#include "records/restated.h"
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

static Better better_in_words(Str text)
{
	const struct {
		Words phrases;
		Better better;
	} sayings[] = {
	    {WORDS("lower is better", "less is better", "smaller is better", "lower the better",
	           "lower=better", "lower = better"),
	     BETTER_LOWER},
	    {WORDS("higher is better", "more is better", "bigger is better", "larger is better",
	           "higher the better", "higher=better", "higher = better"),
	     BETTER_HIGHER},
	};
	Better found = BETTER_UNKNOWN;
	for (size_t i = 0; i < COUNT(sayings); i++) {
		for (Words phrase = sayings[i].phrases; *phrase; phrase++) {
			if (!str_find_nocase(text, *phrase))
				continue;
			if (found && found != sayings[i].better)
				return BETTER_UNKNOWN;
			found = sayings[i].better;
		}
	}
	return found;
}

/* Papers mark a column with the way that is better. */
static Better better_by_arrow(Str header)
{
	if (str_find(header, "↓"))
		return str_find(header, "↑") ? BETTER_UNKNOWN : BETTER_LOWER;
	return str_find(header, "↑") ? BETTER_HIGHER : BETTER_UNKNOWN;
}

static Better better_by_header(const Grid *grid, const GridColumn *column)
{
	Str header = str_trim(column->header), field = str(column->field);
	Better said = better_in_words(header);
	if (!said && is_value_column(field) && !grid->metric_column)
		said = better_in_words(grid->title);
	if (said)
		return said;
	/* GFLOPS is a rate, but GFLOPs is as often the size of a model. */
	if (str_ends(header, "GFLOPs"))
		return BETTER_EQUAL;
	/* The header has the letter case that tells "MS/s" from "ms/s". */
	if (metric_is_known(header) && (!metric_better(field) || str_find(header, "MS/s")))
		return metric_better(header);
	/* Where the name has a direction, "↓" may mean a download or the order of the rows. */
	return metric_better(field) ? BETTER_UNKNOWN : better_by_arrow(header);
}

static void find_direction(const Grid *grid, GridColumn *column)
{
	Str field = str(column->field);
	if (column->is_text || reserved_role(field))
		return;
	Better better = better_by_header(grid, column);
	column->stated = better == metric_better(field) ? BETTER_UNKNOWN : better;
	column->is_metric |= better != BETTER_UNKNOWN;
}

static ColumnCheck check_of(const GridColumn *column)
{
	Str field = str(column->field);
	const char *underscore = str_last(field, '_');
	Str last = underscore ? str(underscore + 1) : field;
	if (is_one_of(field, WORDS("exit_code", "exitcode", "exit_status", "return_code", "returncode",
	                           "retcode")))
		return CHECK_EXIT_CODE;
	if (column->is_metric)
		return CHECK_NONE;
	if (is_one_of(field, WORDS("error", "error_message", "error_msg", "exception")))
		return column->numbers ? CHECK_NONE : CHECK_MESSAGE;
	if (is_one_of(last, WORDS("ok", "success", "pass", "passed", "verified", "valid", "correct")))
		return column->fractions || column->has_counts ? CHECK_WORD : CHECK_TRUTH;
	return is_one_of(last, WORDS("result", "outcome", "verdict", "check", "correctness",
	                             "verification", "validation", "status"))
	           ? CHECK_WORD
	           : CHECK_NONE;
}

static void survey_column(const Grid *grid, GridColumn *column)
{
	size_t measured = 0, words = 0;
	for (size_t row = 0; row < grid->rows.n; row++) {
		Str cell = str_trim(grid_cell(grid, row, column));
		Quantities parsed;
		double value;
		if (cell.n && (*cell.p != '0' || cell.n == 1 || !number_is_integer(cell)) &&
		    number_parse(cell, &value)) {
			column->numbers++;
			column->fractions += number_is_integer(cell) ? 0 : 1;
			column->has_counts |= value != 0 && value != 1;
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
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		for (size_t row = 0; is_one_of(str(column->field), fields) && row < grid->rows.n; row++) {
			Str cell = str_trim(grid_cell(grid, row, column));
			if (!is_blank_cell(cell) && !is_written_number(cell, column->mark))
				return column;
		}
	}
	return NULL;
}

/* With no column for the value, the numbers right of the metric are those of several contenders. */
static void find_contenders(Grid *grid)
{
	for (size_t i = 0; i < grid->columns.n; i++)
		if (is_value_column(str(grid->columns.at[i].field)))
			return;
	for (size_t i = (size_t)(grid->metric_column - grid->columns.at) + 1; i < grid->columns.n;
	     i++) {
		GridColumn *column = &grid->columns.at[i];
		Str field = str(column->field);
		column->is_contender = column->numbers && !column->is_text && !column->counts_repeats &&
		                       !metric_better(field) && !is_identity_field(field) &&
		                       !is_derived_or_given(column);
	}
}

void grid_survey(Grid *grid)
{
	grid->unit_column = column_among(grid, unit_column_names);
	grid->metric_column = column_among(grid, metric_column_names);
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		map_intern(&grid->fields, str(column->field));
		find_direction(grid, column);
		survey_column(grid, column);
		column->counts_repeats = names_repeats(column->header);
		column->check = check_of(column);
		grid->has_checks |= column->check != CHECK_NONE;
	}
	/* The table's own status is the last word. */
	grid->has_checks &= !grid_has_field(grid, STR("status"));
	if (grid->metric_column)
		find_contenders(grid);
}

void grid_release(Grid *grid)
{
	free(grid->columns.at);
	free(grid->rows.at);
	free(grid->first_cell_rows.at);
	map_release(&grid->fields);
}
