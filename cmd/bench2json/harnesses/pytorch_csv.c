/* The CSV of PyTorch's operator benchmarks. */
#include "../format.h"
#include "io/path.h"

static const struct {
	const char *header, *field;
	bool is_text;
} columns[] = {
    {"case_name", "name", true},
    {"benchmarking_module_name", "module", true},
    {"benchmarking_framework", "framework", true},
    {"tag", "tag", true},
    {"execution_time", "time_us", false},
};

static bool recognise(Input *input)
{
	const Sheet *sheet = text_may_have(input, "execution") ? sheet_of(input) : NULL;
	return sheet && sheet_column(sheet, "case_name") && sheet_column(sheet, "execution_time");
}

static void import(Input *input)
{
	if (!recognise(input))
		die_at((Place){input->path, 0}, "expected the columns Case Name and Execution Time");
	Sheet *sheet = sheet_of(input);
	for (size_t i = 0; i < COUNT(columns); i++) {
		SheetColumn *column = sheet_column(sheet, columns[i].header);
		if (column) {
			column->field = columns[i].field;
			column->is_text = columns[i].is_text;
		}
	}
	sheet_settle_types(sheet, input->decimal);
	for (size_t row = 0; row < sheet->rows.n; row++) {
		if (!sheet_cell(sheet, row, sheet_column(sheet, "name")).n)
			die_at((Place){input->path, sheet->rows.at[row].line}, "the row has no Case Name");
		Buf *out = begin_measurement(input);
		sheet_put_row(out, sheet, row);
		if (!sheet_column(sheet, "mode"))
			put_string(out, "mode",
			           str_find(path_name(input->path), "_compile") ? "compile" : "eager");
		end_sheet_record(input);
	}
}

const Format pytorch_csv_format = {"pytorch-csv", recognise, import};
