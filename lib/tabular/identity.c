/*
 * Which columns tell rows apart. One whose header names a parameter, such as Threads, is always in
 * `case`, so that a row's identity does not depend on the other rows. For the rest, rows start in
 * groups by the identity that they have, and going from the left, a column that could be a
 * parameter joins `case` if it splits a group. So one that is the same throughout, such as the
 * version under test, never keeps two files from joining.
 */
#include "records/role.h"
#include "tabular/groups.h"
#include "units/grammar.h"

static const Words naming_fields_of_tables =
    WORDS("benchmark", "benchmark_name", "bench", "test_name", "testname", "test_case", "testcase",
          "case_name", "model_name", "algorithm", "algo", "method", "function", "kernel",
          "workload", "operation", "scenario", "command", "task");
static const Words parameter_words =
    WORDS("n", "m", "k", "size", "length", "len", "dim", "dims", "width", "height", "depth",
          "threads", "thread", "workers", "cores", "procs", "processes", "ranks", "nodes", "gpus",
          "clients", "connections", "concurrency", "users", "batch", "bs", "seq", "seqlen",
          "context", "ctx", "block", "chunk", "payload", "input", "buffer", "message", "msg",
          "file", "array", "resolution", "tp");
/* A header made of these and of parameter_words alone surely names a parameter: "Matrix size" does,
 * and "Compressed size" does not. */
static const Words subject_words =
    WORDS("matrix", "kernel", "window", "tile", "vector", "problem", "data", "grid", "image",
          "beam", "sequence", "prompt", "num", "nr", "number", "of", "count", "nthreads", "nprocs",
          "elements", "dataset", "precision", "dtype", "quantization", "shape", "distribution",
          "workload", "operation", "scenario", "variant", "param", "args");
/* The last word of a column that says when or how a run went. */
static const Words outcome_words = WORDS(
    "timestamp", "date", "datetime", "commit", "sha", "pid", "uuid", "status", "result", "results",
    "note", "notes", "comment", "comments", "remarks", "reason", "error", "output", "response",
    "correct", "verified", "valid", "success", "passed", "ok", "winner", "checksum", "rank", "unit",
    "units", "speedup", "ratio", "relative", "change", "improvement", "value");
static const Words index_fields = WORDS("column_1", "index", "idx", "no", "nr", "unnamed_0");

static bool has_word(const GridColumn *column, Words words)
{
	Terms terms;
	bool is_split = terms_split(&terms, column->header);
	for (size_t i = 0; is_split && i < terms.n; i++)
		if (is_one_of(terms.at[i].text, words))
			return true;
	return false;
}

static bool is_identity(const GridColumn *column)
{
	return column->is_label || (is_identity_field(str(column->field)) && !column->counts_repeats);
}

static bool is_outcome(const GridColumn *column)
{
	Str field = str(column->field);
	const char *last = str_last(field, '_');
	return is_one_of(last ? str(last + 1) : field, outcome_words) ||
	       column->dates * 2 > column->texts || meaning_of(field)->is_spread ||
	       metric_is_target(field) ||
	       is_one_of(field, WORDS("branch", "iterations", "rounds", "samples", "runs"));
}

bool is_derived_or_given(const GridColumn *column)
{
	return is_outcome(column) || has_word(column, parameter_words) ||
	       has_word(column,
	                WORDS("diff", "difference", "delta", "vs", "gain", "count", "pct", "%"));
}

bool may_be_given_size(const GridColumn *column)
{
	const Meaning *meaning = meaning_of(str(column->field));
	bool is_size =
	    !meaning->per &&
	    (meaning->dimension == DIMENSION_SIZE ||
	     (column->cell_unit.dimension == DIMENSION_SIZE && !column->cell_unit.has_divisor));
	return is_size && !metric_better(str(column->stem)) &&
	       (has_word(column, parameter_words) || !meaning->better);
}

static size_t first_result(const Grid *grid)
{
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (column->is_metric && !may_be_given_size(column))
			return i;
	}
	size_t last = grid->columns.n ? grid->columns.n - 1 : 0;
	for (size_t i = 1; i < last; i++)
		if (grid->columns.at[i].fractions && !has_word(&grid->columns.at[i], parameter_words))
			return i;
	return last;
}

static bool is_wordy(const GridColumn *column)
{
	return column->is_text || column->texts > column->numbers;
}

static bool surely_names_parameter(const GridColumn *column)
{
	Terms terms;
	size_t telling = 0;
	if (!terms_split(&terms, column->header))
		return false;
	for (size_t i = 0; i < terms.n; i++) {
		Str word = terms.at[i].text;
		bool is_size_unit =
		    terms.at[i].kind == TERM_UNIT && terms.at[i].dimension == DIMENSION_SIZE;
		if (!is_size_unit && !is_one_of(word, parameter_words) && !is_one_of(word, subject_words))
			return false;
		/* "Size (KB)" and "File size (KB)" are as often what a run made. */
		bool is_vague =
		    is_size_unit || is_one_of(word, WORDS("num", "nr", "number", "of", "count")) ||
		    (column->is_metric && is_one_of(word, WORDS("size", "file", "data", "image")));
		telling += is_vague ? 0 : 1;
	}
	return telling > 0;
}

typedef enum {
	NO_PARAMETER,
	SURE_PARAMETER,
	LIKELY_PARAMETER,
	POSSIBLE_PARAMETER, /* if nothing else, not even a count of repeats, tells rows apart */
	ROW_NUMBER,         /* if the rows have no identity at all */
} Likelihood;

static Likelihood likelihood_of(const GridColumn *column, bool precedes_results)
{
	if (is_identity(column) || column->counts_repeats || column->is_contender || is_outcome(column))
		return NO_PARAMETER;
	if (precedes_results && (!column->is_metric || may_be_given_size(column)) &&
	    surely_names_parameter(column))
		return SURE_PARAMETER;
	if (column->is_metric)
		return precedes_results && may_be_given_size(column) ? LIKELY_PARAMETER : NO_PARAMETER;
	if (is_wordy(column))
		return precedes_results ? LIKELY_PARAMETER : POSSIBLE_PARAMETER;
	if (is_one_of(str(column->field), index_fields))
		return ROW_NUMBER;
	if (has_word(column, parameter_words))
		return precedes_results ? LIKELY_PARAMETER : POSSIBLE_PARAMETER;
	return precedes_results ? POSSIBLE_PARAMETER : NO_PARAMETER;
}

/* Whether the column takes each of its values twice on average, as a setting does over repeats. */
static bool has_few_values(const Grid *grid, const GridColumn *column)
{
	RowGroups values = one_group(grid);
	split_groups(&values, grid, column);
	free(values.of_row);
	return values.count * 2 <= grid->rows.n;
}

static void add_to_case(Grid *grid, RowGroups *groups, Likelihood wanted)
{
	size_t results = first_result(grid);
	/* A table that has a `case` has said what its parameters are. */
	bool is_unconditional = wanted == SURE_PARAMETER && !grid_has_field(grid, STR("case"));
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		if (column->in_case || likelihood_of(column, i < results) != wanted)
			continue;
		/* A fraction that is new in every row was measured, unless it leads the table. */
		if (wanted == POSSIBLE_PARAMETER && i && column->fractions && !has_few_values(grid, column))
			continue;
		column->in_case = split_groups(groups, grid, column) || is_unconditional;
		column->is_metric &= !column->in_case;
	}
}

void grid_find_case(Grid *grid)
{
	RowGroups groups = one_group(grid);
	bool has_identity = false, has_repeats = false;
	for (size_t i = 0; i < grid->columns.n; i++) {
		if (is_identity(&grid->columns.at[i])) {
			split_groups(&groups, grid, &grid->columns.at[i]);
			has_identity = true;
		}
	}
	add_to_case(grid, &groups, SURE_PARAMETER);
	add_to_case(grid, &groups, LIKELY_PARAMETER);
	for (size_t i = 0; i < grid->columns.n; i++) {
		if (grid->columns.at[i].counts_repeats) {
			split_groups(&groups, grid, &grid->columns.at[i]);
			has_repeats = true;
		}
	}
	add_to_case(grid, &groups, POSSIBLE_PARAMETER);
	if (!has_identity && !has_repeats && groups.count == 1)
		add_to_case(grid, &groups, ROW_NUMBER);
	free(groups.of_row);
}

void grid_carry_first_column(Grid *grid)
{
	const GridColumn *first = grid->columns.at;
	if (!grid->columns.n || !is_wordy(first) || first->numbers + first->texts == grid->rows.n ||
	    is_outcome(first))
		return;
	for (size_t row = 0; row < grid->rows.n; row++) {
		bool is_gap = row && !str_trim(grid_cell(grid, row, first)).n;
		size_t holding = is_gap ? LAST(grid->first_cell_rows) : row;
		PUSH(grid->first_cell_rows, holding);
	}
}

void grid_find_name(Grid *grid)
{
	for (size_t i = 0; i < grid->columns.n; i++)
		if (is_one_of(str(grid->columns.at[i].field), naming_fields()))
			return;
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		if (is_one_of(str(column->field), naming_fields_of_tables) && is_wordy(column)) {
			column->is_label = true;
			return;
		}
	}
}
