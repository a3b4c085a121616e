/* What each column holds, by its header and by what is under it. */
#include "base/arithmetic.h"
#include "base/number.h"
#include "ndjson/field.h"
#include "records/restated.h"
#include "records/role.h"
#include "tabular/grid.h"
#include "units/grammar.h"

static bool names_repeats(Str header)
{
	Terms terms;
	if (!terms_split(&terms, header) || !terms.n || terms.n > 2)
		return false;
	Str word = terms.at[0].text;
	return (counts_repeats(word) ||
	        is_one_of(word, WORDS("run", "iter", "attempt", "replicate", "frame", "epoch"))) &&
	       (terms.n == 1 ||
	        is_one_of(terms.at[1].text, WORDS("id", "no", "nr", "num", "number", "index", "idx")));
}

/* As 2026-12-01, 14:30:05 and "Sat Feb 9 11:33:00 2019" are. */
static bool looks_like_date(Str cell)
{
	if (cell.n < strlen("1:00:00"))
		return false;
	if (is_digit(*cell.p))
		return str_count(cell, '-') >= 2 || str_count(cell, '/') == 2 || str_count(cell, ':') >= 2;
	for (Str rest = cell; str_count(cell, ':') == 2 && rest.n;)
		if (clock_seconds(str_cut(&rest, ' ')) >= 0)
			return true;
	return false;
}

/* Whether it ends in a factor, or has a number before the unit of a result. */
static bool looks_like_figure(Str cell)
{
	enum { MAX_FIGURE = 40 };
	if (cell.n > MAX_FIGURE || !has_digit(cell))
		return false;
	for (Str before = STR(""), word; cell.n; before = word) {
		word = str_cut(&cell, ' ');
		Unit unit;
		bool is_factor =
		    word.n && is_digit(*word.p) && (str_ends(word, "x") || str_ends(word, "×"));
		if (is_factor ||
		    (before.n && is_digit(*before.p) && unit_parse(&unit, word) && better_in_unit(&unit)))
			return true;
	}
	return false;
}

static bool states_measurement(const Unit *unit)
{
	return unit_is_set(unit) && better_in_unit(unit);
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
	Caption own = caption_read(header);
	if (own.says_better)
		return own.better;
	if (grid->caption.says_better && is_value_column(field) && !grid->metric_column)
		return grid->caption.better;
	if (without_condition(header).n < header.n)
		return BETTER_UNKNOWN;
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
	Str header = str_trim(column->header), subject = without_condition(header);
	if (!better && subject.n < header.n) {
		better = metric_better(subject);
		column->has_misleading_name = !better && metric_better(field);
		column->is_metric = false;
	}
	column->stated = better == metric_better(field) ? BETTER_UNKNOWN : better;
	column->is_metric |= better != BETTER_UNKNOWN;
}

bool is_round_number(double value)
{
	enum { MAX_DIGITS = 100, MAX_MULTIPLE = 16, MAX_DECIMALS = 1000 };
	double thousandths = fabs(value) * MAX_DECIMALS;
	if (thousandths >= EXACT_INTEGERS || thousandths != floor(thousandths))
		return false;
	uint64_t digits = (uint64_t)thousandths, multiple = digits / MAX_DECIMALS;
	while (digits >= MAX_DIGITS && digits % 10 == 0)
		digits /= 10;
	while (multiple >= MAX_MULTIPLE && multiple % 2 == 0)
		multiple /= 2;
	return digits < MAX_DIGITS || (value == floor(value) && multiple < MAX_MULTIPLE);
}

/* Under a bare "Time", beside other results, clocks that only go forward tell the time of day. */
static bool holds_clocks(const Grid *grid, const GridColumn *column)
{
	const Meaning *meaning = meaning_of(str(column->field));
	if (grid->is_literal || !column->is_metric || meaning->dimension != DIMENSION_TIME ||
	    meaning->per)
		return false;
	bool has_clock = false, may_be_log = strcmp(column->field, "time") == 0;
	double previous = 0;
	for (size_t row = 0; row < size_min(grid->rows.n, MAX_SURVEYED_ROWS); row++) {
		Str cell = str_trim(grid_cell(grid, row, column));
		double seconds = clock_seconds(cell);
		if (isnan(seconds))
			continue;
		has_clock = true;
		may_be_log &= seconds >= previous && str_count(cell, ':') == 2 && !str_starts(cell, "0:") &&
		              !str_starts(cell, "00:");
		previous = seconds;
	}
	size_t metrics = 0;
	for (size_t i = 0; has_clock && i < grid->columns.n; i++)
		metrics += grid->columns.at[i].is_metric ? 1 : 0;
	return has_clock && !(may_be_log && metrics > 1);
}

/* How many of a column's cells are of the kinds that only its survey needs. */
typedef struct {
	size_t words, failures;
} CellKinds;

static void count_number(GridColumn *column, double value)
{
	column->numbers++;
	column->fractions += value == floor(value) ? 0 : 1;
	column->round_numbers += is_round_number(value) ? 1 : 0;
}

static void survey_cell(const Grid *grid, GridColumn *column, size_t row, CellKinds *kinds)
{
	Str cell = str_trim(grid_cell(grid, row, column));
	bool is_padded = cell.n > 1 && *cell.p == '0' && number_is_integer(cell);
	double value;
	if (!is_padded && number_parse(cell, &value)) {
		count_number(column, value);
		column->has_counts |= value != 0 && value != 1;
		return;
	}
	Quantities parsed;
	Liberty liberty = grid_read_cell(grid, column, cell, &parsed);
	/* In the first column, "3070 (8 GB)" is a name. */
	if (liberty > TAKEN_AS_EXACT && column == grid->columns.at && !column->is_metric)
		liberty = UNREADABLE;
	if (liberty || quantities_parse(&parsed, cell, !column->mark)) {
		count_number(column, parsed.at->value);
		column->with_units += unit_is_set(&parsed.at->unit) ? 1 : 0;
		column->results += states_measurement(&parsed.at->unit) ? 1 : 0;
		if (!unit_is_set(&column->cell_unit))
			column->cell_unit = parsed.at->unit;
		if (!column->liberties[liberty].count++)
			column->liberties[liberty].first_row = row;
	} else if (!is_blank_cell(cell)) {
		column->texts++;
		column->dates += looks_like_date(cell) ? 1 : 0;
		column->figures += looks_like_figure(cell) ? 1 : 0;
		kinds->words += is_letter(*cell.p) ? 1 : 0;
		kinds->failures += column->is_metric && is_failure_cell(cell) ? 1 : 0;
	}
}

static void survey_column(const Grid *grid, GridColumn *column)
{
	CellKinds kinds = {0};
	column->holds_clocks = holds_clocks(grid, column);
	for (size_t row = 0; row < grid->rows.n; row++)
		survey_cell(grid, column, row, &kinds);
	bool only_describes = !column->numbers && kinds.failures * 2 < column->texts;
	/* Over the names of the rows, "ops/s" or "Time (ms)" speaks for the other columns. */
	if (only_describes && column->is_metric && column == grid->columns.at && grid->columns.n > 1 &&
	    kinds.words * 2 > column->texts) {
		column->is_metric = false;
		column->is_verbatim = true;
	}
	/* "Memory" may be over DDR4, and "Time" over dates. */
	if (only_describes && !unit_is_set(&column->unit))
		column->is_metric = false;
	if (column->results > column->texts - kinds.words && column->results >= kinds.words / 2)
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

void grid_survey(Grid *grid)
{
	grid->unit_column = column_among(grid, unit_column_names);
	grid->metric_column = column_among(grid, metric_column_names);
	grid->commit_column =
	    column_among(grid, WORDS("commit", "commit_id", "commit_hash", "commit_sha", "git_commit",
	                             "git_hash", "git_sha", "git_rev", "sha", "revision"));
	if (grid->commit_column)
		grid->date_column = column_among(grid, WORDS("date", "commit_date", "datetime", "timestamp",
		                                             "run_date", "run_timestamp"));
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		map_intern(&grid->fields, str(column->field));
		find_direction(grid, column);
	}
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		survey_column(grid, column);
		/* Words under Run name what was run. */
		column->counts_repeats =
		    names_repeats(column->header) &&
		    !(is_identity_field(str(column->field)) && column_is_wordy(column));
		column->check = check_of(column);
		if (strcmp(column->field, "status") == 0)
			grid->status_column = column;
		grid->has_dates |= column->dates > 0 || str_is(str(column->field), "date");
		grid->has_checks |= column->check != CHECK_NONE;
	}
	grid_find_contenders(grid);
}

void grid_release(Grid *grid)
{
	free(grid->columns.at);
	free(grid->rows.at);
	free(grid->first_cell_rows.at);
	map_release(&grid->fields);
}
