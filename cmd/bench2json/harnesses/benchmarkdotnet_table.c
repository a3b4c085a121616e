/* The columns before Mean say what was run, and those from it on are results. */
#include "benchmarkdotnet_table.h"

#include "../defaults.h"
#include "io/path.h"
#include "units/vocabulary.h"

static const struct {
	const char *heading, *kind;
} spreads[] = {
    {"Error", "error"}, {"StdDev", "sd"}, {"Median", "median"}, {"Min", "min"}, {"Max", "max"}};

typedef struct {
	Input *input;
	const DotnetTable *table;
	const Str *cells;
	DecimalMark mark;
} DotnetRow;

/* By an option the unit is in the heading, as in "Mean [ns]". */
static Str heading_of(const DotnetTable *table, size_t column, Str *unit)
{
	Str heading = table->header.at[column];
	*unit = STR("");
	if (str_ends(heading, "]") && split_at(heading, "[", &heading, unit))
		unit->n--;
	return heading;
}

static size_t find_column(const DotnetTable *table, const char *name)
{
	Str unit;
	for (size_t i = table->header.n; i--;) /* a parameter may have a result's name */
		if (str_eq_nocase(heading_of(table, i, &unit), str(name)))
			return i;
	return NOT_FOUND;
}

/* It stands before the parameters, of which one may have its name. */
static size_t method_column(const DotnetTable *table)
{
	for (size_t i = 0; i < table->header.n; i++)
		if (str_eq_nocase(table->header.at[i], STR("Method")))
			return i;
	return NOT_FOUND;
}

/* Splits "1,234.5 ns" or "1,234.5ns". */
static Str number_in(const DotnetTable *table, size_t column, Str cell, Str *unit)
{
	Str number = cell;
	while (number.n && !is_digit(number.p[number.n - 1]))
		number.n--;
	heading_of(table, column, unit);
	if (number.n && number.n < cell.n)
		*unit = str_trim(str_skip(cell, number.n));
	str_take(unit, "\u00a0");
	return number;
}

static bool is_failure(Str cell)
{
	return str_is(cell, "NA") || str_is(cell, "?");
}

bool is_dotnet_table(const DotnetTable *table)
{
	size_t mean = find_column(table, "Mean");
	if (mean == NOT_FOUND || method_column(table) > mean || !table->lines.n)
		return false;
	Str unit, cell = table->cells.at[mean];
	return is_failure(cell) ||
	       (number_in(table, mean, cell, &unit).n && unit.n && !str_find(cell, "±"));
}

/* Numbers follow the locale. A time that reads only one way tells which. */
static DecimalMark decimal_mark(const Input *input, const DotnetTable *table)
{
	if (input->decimal >= 0)
		return (DecimalMark)input->decimal;
	for (size_t i = 0, mean = find_column(table, "Mean"); i < table->cells.n; i++) {
		size_t column = i % table->header.n;
		Str unit, number = number_in(table, column, table->cells.at[i], &unit);
		bool with_comma = is_written_number(number, DECIMAL_COMMA);
		if (column >= mean && with_comma != is_written_number(number, DECIMAL_POINT))
			return with_comma ? DECIMAL_COMMA : DECIMAL_POINT;
	}
	return table->has_semicolons ? DECIMAL_COMMA : DECIMAL_POINT;
}

/* In the unit of `field`; NAN if there is no such column, or no value. A dash is zero. */
static double value_under(const DotnetRow *row, const char *heading, const char *field)
{
	size_t column = find_column(row->table, heading);
	if (column == NOT_FOUND || column < find_column(row->table, "Mean") || !row->cells[column].n ||
	    is_failure(row->cells[column]) || str_is(row->cells[column], "N/A"))
		return NAN;
	if (str_is(row->cells[column], "-"))
		return 0;
	Str unit, number = number_in(row->table, column, row->cells[column], &unit);
	return in_unit_of(row->input, field,
	                  printed_number(row->input, number.n ? number : row->cells[column], row->mark),
	                  unit);
}

static Str cell_under(const DotnetRow *row, const char *heading)
{
	size_t column = find_column(row->table, heading);
	return column == NOT_FOUND ? STR("") : row->cells[column];
}

/* The Markdown has only the settings that vary, and a job is often named for its runtime. The CSV
 * has them all, from Job to WarmupCount. */
static void add_cases(const DotnetRow *row)
{
	const DotnetTable *table = row->table;
	size_t method = method_column(table), mean = find_column(table, "Mean"),
	       last_setting = table->csv_rows ? find_column(table, "WarmupCount") : NOT_FOUND;
	Str job = cell_under(row, "Job"), runtime = cell_under(row, "Runtime");
	for (size_t i = 0; i < mean; i++) {
		Str heading = table->header.at[i], cell = row->cells[i];
		bool is_setting = str_eq_nocase(heading, STR("Job")) ||
		                  (table->csv_rows && str_is(heading, "Runtime")) ||
		                  (last_setting != NOT_FOUND && i <= last_setting);
		if (i != method && cell.n && !str_is(cell, "?") && !is_setting)
			add_case(row->input, heading, cell);
	}
	if (dotnet_job_is_named(job) && (table->csv_rows || !runtime.n))
		add_case(row->input, STR("Job"), job);
	if (table->csv_rows && runtime.n && !dotnet_job_is_default(job))
		add_case(row->input, STR("Runtime"), runtime);
}

void set_dotnet_processor(Input *input, Str name)
{
	Str rest;
	split_at(name, "(Max: ", &name, &rest);
	/* Intel's names have a nominal speed of their own. */
	if (str_ends(name, "GHz") && !str_find_nocase(name, "Intel"))
		last_word(&name);
	set_text(input, "cpu", str_trim(name));
}

/* Only the file's name has the class, as in "Space.Class-report-github.md". */
static Str class_of(const Input *input)
{
	Str name = path_name(input->path);
	return str_find(name, "-report") ? str_cut(&name, '-') : STR("");
}

/* Whether it only describes the times, or counts events that come and go from run to run. */
static bool is_no_result(const Terms *terms, Str heading)
{
	return !terms->n || (terms->n == 1 && is_statistic(terms->at)) ||
	       has_word(terms, WORDS("ratio", "scaled", "gen", "gen0", "gen1", "gen2", "ci",
	                             "confidence", "welch", "whitney")) ||
	       is_one_of(heading, WORDS("error", "op/s", "rank", "place", "allocated", "skewness",
	                                "kurtosis", "mvalue", "iterations", "outliers",
	                                "completed work items", "lock contentions"));
}

/* Those of a diagnoser, or of the user's own, such as Code Size. */
static void set_other_results(const DotnetRow *row)
{
	const DotnetTable *table = row->table;
	for (size_t i = find_column(table, "Mean") + 1; i < table->header.n; i++) {
		Str unit, heading = heading_of(table, i, &unit);
		Str number =
		    str_is(row->cells[i], "-") ? STR("0") : number_in(table, i, row->cells[i], &unit);
		double value;
		Terms terms;
		if (!terms_split(&terms, heading) || is_no_result(&terms, heading) ||
		    !parse_printed(number, row->mark, &value))
			continue;
		/* A dash has no unit, and must go to the field that a number would. */
		if (!unit.n && value == 0 && has_word(&terms, WORDS("memory")))
			unit = STR("B");
		if (unit.n)
			set_quantity(row->input, heading, value, unit);
		else
			keep_number(row->input, heading, value);
	}
}

static void begin_row(const DotnetRow *row)
{
	Input *input = row->input;
	begin_result(input, unquoted(row->cells[method_column(row->table)], '\''));
	double mean = value_under(row, "Mean", "time_us"),
	       allocated = value_under(row, "Allocated", "alloc_bytes");
	if (isnan(mean))
		set_failed(input, STR("it has no mean"));
	else
		set_number(input, "time_us", mean);
	for (size_t i = 0; i < COUNT(spreads); i++)
		set_spread(input, "time_us", spreads[i].kind,
		           value_under(row, spreads[i].heading, "time_us"), STR(""));
	if (!isnan(mean) && !isnan(allocated))
		set_number(input, "alloc_bytes", allocated);
	if (!isnan(mean))
		set_other_results(row);
	add_cases(row);
	set_text(input, "class", class_of(input));
	set_dotnet_processor(input, row->table->processor);
	if (row->table->csv_rows)
		set_text(input, "arch", cell_under(row, "Platform"));
	set_occurrence(input, occurrence_of_result(input));
}

void import_dotnet_table(Input *input, const DotnetTable *table)
{
	DotnetRow row = {input, table, table->cells.at, decimal_mark(input, table)};
	for (size_t i = 0; i < table->lines.n; i++, row.cells += table->header.n) {
		input->place.line = table->lines.at[i];
		begin_row(&row);
		keep_cells(input, json_array_get(table->csv_rows, i), NULL);
		end_result(input);
	}
}

void dotnet_table_release(DotnetTable *table)
{
	free(table->header.at);
	free(table->cells.at);
	free(table->lines.at);
	json_decref(table->csv_rows);
	arena_release(&table->text);
	*table = (DotnetTable){0};
}
