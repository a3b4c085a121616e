/*
 * The schema names the columns. What it cannot say is that older pages state the hardware in a
 * heading or a header, and the unit beside the model: those are first given columns of their own.
 */
#include "scorecard/page.h"

#include "ndjson/write.h"
#include "records/runs.h"
#include "scorecard/scorecard.h"

static const Words hardware_words = WORDS("gs", "wh", "bh", "tg", "t3k", "galaxy", "grayskull",
                                          "wormhole", "blackhole", "quietbox", "loudbox");

typedef struct {
	Document *document;
	PolarisTables which;
	Map models; /* whose cell has given a unit, which holds for later rows that give none */
	Cells model_units;
	bool is_polaris; /* the table being read */
	Backlog records;
} PolarisPage;

static Corrections *polaris_schema(void)
{
	static const char text[] =
#include "polaris-schema.inc"
	    ;
	static Corrections schema;
	return shipped_schema(&schema, text);
}

/* The hardware of "N300 (2x WH) Throughput" or "Target GS end-to-end throughput"; else empty. */
static Str hardware_in_header(Str header)
{
	header = without_footnotes(header);
	if (!str_ends_nocase(header, " throughput"))
		return STR("");
	if (str_starts_nocase(header, "target "))
		str_cut(&header, ' ');
	Str rest = header, word = str_cut(&rest, ' ');
	bool is_product_code = word.n > 2 && is_letter(word.p[0]) && to_lower(word.p[0]) != 'p' &&
	                       is_digit(word.p[1]) && is_digit(word.p[word.n - 1]);
	if (!is_product_code && !is_one_of(word, hardware_words))
		return STR("");
	const char *bracket = str_starts(rest, "(") ? str_find(rest, ")") : NULL;
	return bracket ? str_between(word.p, bracket + 1) : word;
}

/* "Grayskull (GS) Models" names hardware; "Diffusion Models" does not. */
static Str hardware_in_heading(Str heading)
{
	if (!str_ends_nocase(heading, ") models"))
		return STR("");
	return (Str){heading.p, heading.n - strlen(" models")};
}

static bool is_rate(Str text)
{
	Unit unit;
	if (!unit_parse(&unit, text))
		return false;
	for (size_t i = 0; i < HEADLINE_COUNT; i++)
		if (strcmp(unit.name, headlines[i].metric) == 0)
			return true;
	return strcmp(unit.name, "tokens_per_sec") == 0;
}

/* The "fps" of "ResNet-50 (fps)", which is then taken off `model`; else empty. */
static Str take_rate(Str *model)
{
	Str base, inside;
	if (!split_bracket(without_footnotes(*model), &base, &inside) || !is_rate(inside))
		return STR("");
	*model = base;
	return inside;
}

/* The first rate that a cell states: a bare target is in the unit of the value beside it. */
static Str rate_in_cells(const GridRow *row)
{
	Quantities found;
	for (size_t i = 0; i < row->n; i++)
		if (quantities_parse(&found, row->cells[i], DECIMAL_POINT) && is_rate(found.at->unit_text))
			return found.at->unit_text;
	return STR("");
}

static bool is_polaris_table(const Grid *grid, PolarisTables which)
{
	if (which == POLARIS_ALL || corrections_are_for(polaris_schema(), grid))
		return true;
	if (which == POLARIS_LAYOUTS)
		return false;
	/* The oldest have only a model and its throughput. */
	for (size_t i = 0; i < grid->header.n && column_called(grid, WORDS("model")) == 0; i++)
		if (str_ends_nocase(without_footnotes(grid->header.cells[i]), "throughput"))
			return true;
	return corrections_find_metric(polaris_schema(), grid);
}

bool has_polaris_table(const Document *document, PolarisTables which)
{
	for (size_t i = 0; i < document->grids.n; i++)
		if (is_polaris_table(&document->grids.at[i], which))
			return true;
	return false;
}

static Str take_model_unit(PolarisPage *page, Str *model)
{
	Str unit = take_rate(model);
	size_t known = map_intern(&page->models, without_footnotes(*model));
	if (known == page->model_units.n)
		PUSH(page->model_units, unit);
	else if (unit.n)
		page->model_units.at[known] = unit;
	return page->model_units.at[known];
}

static Str without_hardware(Str header)
{
	Str hardware = hardware_in_header(header);
	if (!hardware.n)
		return header;
	Str after = str_trim(str_between(str_end(hardware), str_end(header)));
	return str(keepf("%.*s%.*s", STR_ARG(str_between(header.p, hardware.p)), STR_ARG(after)));
}

/* Adds the cells that are for `hardware`, then Hardware if that is not empty, and Unit. */
static GridRow row_for(PolarisPage *page, const Grid *grid, const GridRow *row, Str hardware)
{
	Document *document = page->document;
	bool is_header = row == &grid->header;
	size_t model = column_called(grid, WORDS("model", "models"));
	Str unit = STR("");
	for (size_t i = 0; i < grid->header.n; i++) {
		Str cell = grid_cell(row, i), own = hardware_in_header(grid->header.cells[i]);
		if (i == model && !is_header)
			unit = take_model_unit(page, &cell);
		if (!own.n || str_eq(own, hardware))
			PUSH(document->row, is_header ? without_hardware(cell) : cell);
	}
	if (hardware.n)
		PUSH(document->row, is_header ? STR("Hardware") : hardware);
	if (rate_in_cells(row).n)
		unit = rate_in_cells(row);
	PUSH(document->row, is_header ? STR("Unit") : unit);
	return document_end_row(document, row->line);
}

static void warn_of_slipped_cells(const Record *row)
{
	Str hardware = field_bare(record_get(row, "hardware"));
	const Field *batch = record_get(row, "batch");
	if (str_find(hardware, ".") && is_written_number(hardware, DECIMAL_POINT))
		warn_at(row->place, "the hardware is the number '%.*s'; are two cells swapped?",
		        STR_ARG(hardware));
	if (batch && batch->type == VALUE_STRING)
		warn_at(row->place, "'%.*s' under 'Batch' is not clearly one number, and stays text",
		        STR_ARG(str_excerpt(field_bare(batch))));
}

static void keep_row(Str members, Str case_text, Place place, void *context)
{
	PolarisPage *page = context;
	Buf given = {0}, text = {0};
	Record row = {.place = place};
	buf_printf(&given, "{%.*s}", STR_ARG(members));
	record_rescan(&row, buf_str(&given).p);
	buf_char(&text, '{');
	put_fields_except(&text, &row,
	                  page->is_polaris ? WORDS("unit", "source", "line") : WORDS("source", "line"));
	if (case_text.n)
		put_text(&text, "case", case_text);
	if (page->is_polaris) {
		warn_of_slipped_cells(&row);
		put_scorecard(&text, &row);
	}
	put_field(&text, record_get(&row, "source"));
	put_field(&text, record_get(&row, "line"));
	buf_char(&text, '}');
	backlog_push(&page->records, buf_str(&text), place);
	record_release(&row);
	buf_release(&given);
	buf_release(&text);
}

static void read_for_hardware(TableReader *reader, PolarisPage *page, const Grid *grid,
                              Str hardware)
{
	Grid rewritten = *grid;
	rewritten.header = row_for(page, grid, &grid->header, hardware);
	rewritten.rows = (GridRows){0};
	for (size_t i = 0; i < grid->rows.n; i++) {
		warn_of_width(grid, &grid->rows.at[i]);
		PUSH(rewritten.rows, row_for(page, grid, &grid->rows.at[i], hardware));
	}
	Corrections columns = {.list = polaris_schema()->list};
	TableJob job = {keep_row, page, &columns, .is_fixed = true,
	                .keeps_unreadable = page->which != POLARIS_LAYOUTS};
	tables_read(reader, page->document, &rewritten, &job);
	free(rewritten.rows.at);
}

static void read_polaris_table(TableReader *reader, PolarisPage *page, const Grid *grid)
{
	Map machines = {0};
	for (size_t i = 0; i < grid->header.n; i++) {
		Str hardware = hardware_in_header(grid->header.cells[i]);
		if (hardware.n && map_add(&machines, hardware))
			read_for_hardware(reader, page, grid, hardware);
	}
	bool has_column = column_called(grid, WORDS("hardware", "device", "hw")) != NOT_FOUND;
	if (!machines.keys.n)
		read_for_hardware(reader, page, grid,
		                  has_column ? STR("") : hardware_in_heading(grid->heading));
	map_release(&machines);
}

Backlog read_polaris_page(TableReader *reader, Document *document, PolarisTables which)
{
	PolarisPage page = {document, .which = which};
	for (Grid *grid = document->grids.at; grid < END(document->grids); grid++) {
		page.is_polaris = is_polaris_table(grid, which);
		if (page.is_polaris)
			read_polaris_table(reader, &page, grid);
		else
			tables_read(reader, document, grid, &(TableJob){keep_row, .context = &page});
	}
	map_release(&page.models);
	free(page.model_units.at);
	return has_polaris_table(document, which) ? number_runs(&page.records) : page.records;
}
