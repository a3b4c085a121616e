#include "table.h"

#include "arms.h"
#include "grid/json.h"
#include "registry.h"
#include "scorecard/page.h"
#include "units/grammar.h"

TableReader table_reader = {.decimal = -1};

/* Its count and cycles say how long it measured. */
static const char benchmarkjs_schema[] = "when: [[name, count, cycles, hz]]\n"
                                         "columns: [{header: [count, cycles], role: ignore}]\n";

/* Without colour codes. A no-break space in a name is otherwise left as it is. */
static Str text_of(Input *input)
{
	return memchr(input->text.p, '\033', input->text.n) ? plain_text(input) : input->text;
}

static void write_row(Str members, Str case_text, Place place, void *input)
{
	(void)place;
	((Input *)input)->records++;
	write_with_arm(members, case_text);
}

static void write_polaris_page(Input *input, Document *document)
{
	Backlog records = read_polaris_page(&table_reader, document, POLARIS_LAYOUTS);
	Record record = {0};
	while (backlog_pop(&records, &record))
		write_row(record_members(&record), STR(""), record.place, input);
	record_release(&record);
	backlog_release(&records);
}

static void write_document(Input *input, Document *document)
{
	static Corrections benchmarkjs;
	TableJob job = {write_row, input, .shipped = shipped_schema(&benchmarkjs, benchmarkjs_schema)};
	if (has_polaris_table(document, POLARIS_LAYOUTS))
		write_polaris_page(input, document);
	else
		for (size_t i = 0; i < document->grids.n; i++)
			tables_read(&table_reader, document, &document->grids.at[i], &job);
	if (table_reader.shows_schema)
		input->passed_over++;
	tables_end_file(&table_reader, input->path);
	document_release(document);
}

void import_tables_beside(Input *input, Document *document)
{
	for (Grid *grid = document->grids.at; grid < END(document->grids); grid++)
		if (grid->rows.n)
			tables_read(&table_reader, document, grid, &(TableJob){write_row, .context = input});
	tables_end_file(&table_reader, input->path);
	document_release(document);
}

static bool recognise_page(Input *input)
{
	Str text = text_of(input);
	return may_be_page(text) &&
	       (str_starts(str_trim(text), "<") || !is_even_sheet(input->path, text));
}

static void import_page(Input *input)
{
	Document document = {.file = input->path};
	read_page(&document, text_of(input));
	if (document.lost_numbers)
		note_left_out(input, "line %zu has numbers in rows that make no table",
		              document.lost_numbers);
	write_document(input, &document);
	if (!input->records && !input->passed_over && !input->within.n)
		refuse(input, "%s",
		       unread_output(input)
		           ? unread_output(input)
		           : "no table in this page has a measurement, which is a cell of one number");
}

static bool recognise_log(Input *input)
{
	return is_log(plain_text(input)) && !unread_output(input);
}

static void import_log(Input *input)
{
	Document document = {.file = input->path};
	read_log(&document, plain_text(input));
	write_document(input, &document);
}

static bool recognise_sheet(Input *input)
{
	return is_sheet(input->path, text_of(input)) && !unread_output(input);
}

static void import_sheet(Input *input)
{
	Document document = {.file = input->path};
	if (input->json)
		refuse(input, "this is JSON, not CSV");
	read_sheet(&document, text_of(input));
	write_document(input, &document);
}

static bool recognise_workbook(Input *input)
{
	return input->is_zip;
}

static void import_workbook(Input *input)
{
	Document document = {.file = input->path};
	read_workbook(&document, buf_str(&input->bytes));
	write_document(input, &document);
}

/* One value under a name that says nothing is likelier a setting than a result. */
static bool has_results(const Grid *grid)
{
	bool has_metric = false;
	for (size_t i = 0; i < grid->header.n; i++)
		has_metric |= meaning_of(grid->header.cells[i])->better != BETTER_UNKNOWN;
	return has_metric || (first_row_with_number(grid) && grid->rows.n * grid->header.n > 1);
}

static bool recognise_json(Input *input)
{
	return input->json || json_error_code(&input->json_error) == json_error_end_of_input_expected;
}

static void import_json(Input *input)
{
	Document document = {.file = input->path};
	const json_t *json = input->json ? input->json : json_objects(input);
	read_json(&document, json, input->object_lines);
	if (!has_results(document.grids.at))
		refuse(input, "not in a format that can be read (--help lists them), and as a table this "
		              "JSON has no results");
	write_document(input, &document);
}

const Format xlsx_format = {"xlsx", recognise_workbook, import_workbook};
const Format markdown_format = {"markdown", recognise_page, import_page};
const Format labelled_format = {"labelled", recognise_log, import_log};
const Format csv_format = {"csv", recognise_sheet, import_sheet};
const Format json_format = {"json", recognise_json, import_json};

bool reads_table(const Format *format)
{
	return format == &xlsx_format || format == &markdown_format || format == &csv_format ||
	       format == &labelled_format || format == &json_format;
}
