/* The CSV of PyTorch's operator benchmarks. */
#include "../arms.h"
#include "../known_csv.h"
#include "../table.h"
#include "io/path.h"

static const char schema[] = "columns:\n"
                             "- {header: benchmarking_module_name, field: module, role: context}\n"
                             "- {header: benchmarking_framework, field: framework, role: context}\n"
                             "- {header: [tag, run_backward], role: context}\n"
                             "- {header: execution_time, field: time_us, role: 'lower:us'}\n";

static bool recognise(Input *input)
{
	return has_csv_header(input, WORDS("case_name", "execution_time"));
}

typedef struct {
	Input *input;
	const char *mode; /* NULL if a column gives it */
} PytorchFile;

static void require_names(const Grid *grid)
{
	size_t column = column_called(grid, WORDS("case name", "case_name"));
	for (size_t i = 0; i < grid->rows.n; i++)
		if (!grid_cell(&grid->rows.at[i], column).n)
			die_at((Place){grid->file, grid->rows.at[i].line}, "the row has no Case Name");
}

static void write_row(Str members, Str case_text, Place place, void *context)
{
	(void)place;
	const PytorchFile *file = context;
	Buf *out = &file->input->members;
	out->n = 0;
	buf_add(out, members);
	if (file->mode)
		put_string(out, "mode", file->mode);
	file->input->records++;
	write_with_arm(buf_str(out), case_text);
}

static void import(Input *input)
{
	static Corrections columns;
	if (!recognise(input))
		die_at((Place){input->path, 0}, "expected the columns Case Name and Execution Time");
	Document document = {.file = input->path};
	read_sheet(&document, input->text);
	const char *mode = str_find(path_name(input->path), "_compile") ? "compile" : "eager";
	for (Grid *grid = document.grids.at; grid < END(document.grids); grid++) {
		PytorchFile file = {input, column_called(grid, WORDS("mode")) == NOT_FOUND ? mode : NULL};
		TableJob job = {write_row, &file, shipped_schema(&columns, schema), .is_fixed = true};
		require_names(grid);
		tables_read(&table_reader, &document, grid, &job);
	}
	tables_end_file(&table_reader, input->path);
	document_release(&document);
}

const Format pytorch_csv_format = {"pytorch-csv", recognise, import};
