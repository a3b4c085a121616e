/*
 * Anyone's own table, whether it was CSV, Markdown or HTML. A reader fills a Grid with headers and
 * cells. grid_survey() works out what each column holds, grid_find_case() which of them tell rows
 * apart, and a RowWriter turns a row's cells into fields.
 */
#pragma once

#include "base/map.h"
#include "tabular/caption.h"
#include "text/quantity.h"

/* How a column says that a row's run went wrong. */
typedef enum {
	CHECK_NONE,
	CHECK_WORD,      /* Result: FAIL */
	CHECK_TRUTH,     /* Verified: the same, or 0 */
	CHECK_FLAG,      /* Crashed: true */
	CHECK_NOTE,      /* Notes: segfault */
	CHECK_EXIT_CODE, /* anything but 0 */
	CHECK_MESSAGE,   /* Error: any text */
} ColumnCheck;

/* What it takes to read a cell as a number. All from TAKEN_AS_EXACT on get a warning. */
typedef enum {
	UNREADABLE,
	AS_WRITTEN,
	TAKEN_AS_EXACT,       /* ~100 */
	TAKEN_AS_BOUND,       /* <1 ms */
	TAKEN_AS_MINUTES,     /* 1:23 */
	TAKEN_AS_MIDDLE,      /* 5-10 ms */
	TAKEN_AS_SUM,         /* 36 + 2 */
	TAKEN_WITHOUT_REMARK, /* 2.4 ns (416 MHz) */
	LIBERTY_COUNT,
} Liberty;

/* So many rows are enough to show the kind of a column's values. */
enum { MAX_SURVEYED_ROWS = 1000 };

typedef struct {
	Str header;
	const char *field;          /* for a value in the header's own unit */
	const char *stem;           /* the field without a unit */
	const char *prefix;         /* for a rate that names its field: "target_". NULL if none does */
	const char *unscaled_field; /* for the number as written, under a header such as "FPS (k)" */
	Unit unit;                  /* the header's */
	Unit time_unit;             /* that times are written in, if the field fixes one */
	Unit cell_unit;             /* the first that a cell gives */
	int magnitude;              /* the header's power of ten */
	DecimalMark mark;
	Better stated;          /* what the header or the caption says, where the field cannot */
	StatedMetric captioned; /* for the same value in the caption's unit; all zero if it has none */
	ColumnCheck check;
	bool is_contender;        /* one of those that a table of Metric, A and B sets side by side */
	bool is_text;             /* whatever its cells look like */
	bool is_fixed;            /* the field stays, whatever unit a cell gives */
	bool takes_row_unit;      /* a "throughput" whose unit is given elsewhere in the row */
	bool is_metric;           /* its header or the units of its cells say that it was measured */
	bool is_label;            /* part of the row's `name` */
	bool is_verbatim;         /* never compared, whatever its name: a corner such as "ops/s" */
	bool has_misleading_name; /* as "Requests (30 s)" would pass for a time */
	bool holds_clocks;        /* spans of time such as 1:23.5 */
	bool in_case;
	bool counts_repeats;
	bool has_counts;                         /* a number other than 0 and 1 */
	size_t numbers, fractions, texts, dates; /* how many cells are such */
	size_t with_units, results;              /* numbers with any unit, and with that of a result */
	size_t figures;                          /* texts such as "4.0x" and "debug: 6 ns" */
	size_t round_numbers;                    /* as a person picks them: 50, 1000, 768 */
	struct {
		size_t count, first_row;
	} liberties[LIBERTY_COUNT];
} GridColumn;

typedef struct {
	const Str *cells;
	size_t cell_count, line;
} GridRow;

/* All zero is empty. The cells are borrowed. */
typedef struct {
	const char *file;
	Caption caption;
	VEC(GridColumn) columns;
	VEC(GridRow) rows;
	Map fields;
	/* If the first column has gaps, the row whose first cell holds for each row; else empty. */
	Sizes first_cell_rows;
	bool has_checks, has_dates;
	bool has_samples; /* rows that agree in identity are repeats, and not a chance pair */
	/* A cell is a number only if it is nothing else, and only words such as OOM are failures. */
	bool is_literal;
	/* In a table of metric, value and unit rows. Either may be NULL. */
	const GridColumn *metric_column, *unit_column;
	/* NULL if there is none. Only a table with commits has its dates looked for. */
	const GridColumn *status_column, *commit_column, *date_column;
} Grid;

static inline Str grid_cell(const Grid *grid, size_t row, const GridColumn *column)
{
	size_t number = (size_t)(column - grid->columns.at);
	const GridRow *cells = &grid->rows.at[row];
	return number < cells->cell_count ? cells->cells[number] : STR("");
}

/* The cell, trimmed. A gap in the first column stands for the cell above it. */
static inline Str grid_carried_cell(const Grid *grid, size_t row, const GridColumn *column)
{
	bool carries = column == grid->columns.at && grid->first_cell_rows.n;
	return str_trim(grid_cell(grid, carries ? grid->first_cell_rows.at[row] : row, column));
}

static inline bool grid_has_field(const Grid *grid, Str field)
{
	return map_find(&grid->fields, field) != NOT_FOUND;
}

static inline bool column_is_wordy(const GridColumn *column)
{
	return column->is_text || column->texts > column->numbers;
}

static inline bool column_is_round(const GridColumn *column)
{
	return column->round_numbers * 4 >= column->numbers * 3;
}

static inline bool column_has_figures(const GridColumn *column)
{
	return column->figures * 2 > column->texts + column->numbers;
}

static inline Better column_better(const GridColumn *column)
{
	return column->stated ? column->stated : metric_better(str(column->field));
}

/* Such cells have a unit, but say how the machine was set. */
static inline bool holds_clock_speeds(const GridColumn *column)
{
	return column->cell_unit.dimension == DIMENSION_FREQUENCY && !column_better(column);
}

void grid_release(Grid *grid);

/* Headers: header.c. */

/* `text` in snake case. It lasts as long as the program. */
const char *field_name_of(Str text);
/* Removes the unit from "Speed (t/s/u)" or "ttft ms", and returns it. */
Unit take_header_unit(Str *header);
/* Whether it counts parameters or operations, so that "B" is billions. */
bool counts_model(Str label);
/* Removes the scale from "FPS (k)" or "Params (B)", and returns its power of ten. */
int take_header_magnitude(Str *header);
/* A column whose field is its header in snake case. */
GridColumn plain_column(Str header);
/* Removes and returns the first row if it gives the units of the numbers below it; else all zero.
 */
GridRow take_unit_row(Grid *grid);
/* "Time" and "ms" make "Time (ms)". */
Str header_with_unit(Str header, Str unit_cell);

/* Whether a word of the header is one of these. */
bool header_has_word(const GridColumn *column, Words words);
bool header_has_kind(const GridColumn *column, TermKind kind);
/* "Latency (1000 QPS)", "p99 at 60 fps" and "Read 4 KB" without the amount, which is a condition.
 */
Str without_condition(Str header);
/* Whether all of the header is an amount, as "4 KB" is. Its unit is then not that of the cells. */
bool header_is_amount(Str header);

/* Cells: cell.c. */

/* Whether the cell says that there is no value, without saying that anything went wrong. */
bool is_blank_cell(Str cell);
bool has_digit(Str text);
/* Whether it says OOM, timeout, error or the like. */
bool is_failure_cell(Str cell);
/* "1:23.5" is 83.5, and "1:00:00" 3600. NAN for any other text. */
double clock_seconds(Str cell);
Liberty grid_read_cell(const Grid *grid, const GridColumn *column, Str cell, Quantities *found);
/* Warns once for each column and each liberty that was taken with its cells. */
void grid_report_liberties(const Grid *grid);

/* Columns: survey.c, results.c, parameters.c and identity.c. */

void grid_survey(Grid *grid);
/* Whether it has two significant digits, or is a small multiple of a power of two. */
bool is_round_number(double value);
/* Finds the column that names each row's metric, if any, and the contenders right of it. */
void grid_find_contenders(Grid *grid);
/* Makes metrics of the numbers that only the caption explains. */
void grid_apply_caption(Grid *grid);
/* "Size (KB)" may be what a run was given, where "Memory (KB)" is what it took. */
bool may_be_given_size(const GridColumn *column);
/* Whether it is a metric, and neither such a size nor a clock speed. */
bool holds_results(const GridColumn *column);
/* Whether its name is that of a remark on the results, such as a speedup or a winner. */
bool is_derived(const GridColumn *column);
/* The same, or that of a parameter. */
bool is_derived_or_given(const GridColumn *column);
/* Whether it comes first and has round amounts, such as "100 Hz", under a name that is no metric.
 */
bool leads_sweep(const Grid *grid, const GridColumn *column);
/* "Mean" and "p99" are results, but do not say of what. */
bool is_bare_statistic(const GridColumn *column);
bool is_note(const GridColumn *column);
/* Whether its numbers were likelier chosen than measured. */
bool seems_chosen(const GridColumn *column);
size_t count_values(const Grid *grid, const GridColumn *column);
/* Whether it takes each of its values twice on average, as a setting does. */
static inline bool repeats_values(const Grid *grid, const GridColumn *column)
{
	return count_values(grid, column) * 2 <= grid->rows.n;
}
/* Makes one column the label, unless some field names the rows already. */
void grid_find_name(Grid *grid);
/* Lets a name in the first column hold for the empty cells below it. */
void grid_carry_first_column(Grid *grid);
void grid_find_case(Grid *grid);

/* check.c. */
ColumnCheck check_of(const GridColumn *column);

/* Rows: row.c, placement.c, check.c and finish.c. */

typedef struct {
	const Grid *grid;
	size_t row;
	Buf *out;    /* the members of a JSON object */
	Map written; /* fields; each is written once */
	Unit unit;   /* for columns that take the row's */
	Buf failures, directions;
	Buf doubts; /* a status in the table's own words */
} RowWriter;

static inline Str row_cell(const RowWriter *writer, const GridColumn *column)
{
	return str_trim(grid_cell(writer->grid, writer->row, column));
}

static inline Place row_place(const RowWriter *writer)
{
	return (Place){writer->grid->file, writer->grid->rows.at[writer->row].line};
}

/* Comes first, and notes the checks that went wrong. */
void row_check(RowWriter *writer);
/* Writes the name of a field, unless the row has it already. */
bool row_open_field(RowWriter *writer, Str name);
void row_set_json(RowWriter *writer, const char *name, const char *json);
void row_set_text(RowWriter *writer, const char *name, Str text);
/* Writes a field, unless a column has its name. */
void row_set_derived(RowWriter *writer, Str field, double value);
/* The field for a cell that gives no unit of its own. Valid until the next call. */
const char *row_usual_field(const RowWriter *writer, const GridColumn *column);
/* False, with nothing written, if the column cannot hold them. */
bool row_set_quantities(RowWriter *writer, const GridColumn *column, Quantities *quantities);
/* Writes a cell that holds quantities, nothing, or under a metric a word such as OOM, which is the
 * row's failure. False, with nothing written, for any other. */
bool row_set_value(RowWriter *writer, const GridColumn *column);
/* Sets aside a metric's cell that cannot be read, so that it does not stop the other rows, and
 * gives the row a status that quotes it. False, with nothing written, where that cannot be done. */
bool row_set_unreadable(RowWriter *writer, const GridColumn *column);
/* Writes `name`, if the grid has labels. */
void row_set_name(RowWriter *writer);
/* Appends the row's "FIELD=value FIELD=value". */
void row_add_case(const RowWriter *writer, Buf *out);
/* Writes what follows from several cells: values in a unit column's unit, `status`, `reason`,
 * `directions` and `verbatim`. Frees the writer. */
void row_finish(RowWriter *writer);
/* Whether rates in this unit name their field by themselves, as tokens_per_sec does. */
bool is_published_rate(const Unit *unit);
