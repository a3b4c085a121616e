/* Any CSV or TSV with a header. */
#include "format.h"

static bool recognise(Input *input)
{
	return sheet_of(input) && sheet_is_convincing(&input->sheet);
}

static void import(Input *input)
{
	Sheet *sheet = sheet_of(input);
	if (!sheet)
		die_at((Place){input->path, 0}, "this is JSON, not CSV");
	sheet_settle_types(sheet, input->decimal);
	for (size_t row = 0; row < sheet->rows.n; row++) {
		sheet_put_row(begin_measurement(input), sheet, row);
		end_sheet_record(input);
	}
}

const Format csv_format = {"csv", recognise, import};
