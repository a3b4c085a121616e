/* JMH's CSV, with commas or semicolons. Numbers follow the locale. */
#include "../known_csv.h"
#include "jmh.h"

static const Words required = WORDS("benchmark", "mode", "samples", "score", "unit");

static bool recognise(Input *input)
{
	return has_csv_header(input, required);
}

typedef struct {
	json_t *cells, *parameters;
	double score, error;
	size_t line;
} JmhCsvRow;

/* Parameters keep their points in any locale, so the file's likelier mark may not be a score's. */
static double score_under(const KnownCsv *csv, const char *field)
{
	Str cell = cell_text(csv, field);
	return is_written_number(cell, csv->mark) ? cell_number(csv, field)
	                                          : ungrouped_number(csv->input, cell);
}

static JmhCsvRow read_row(const KnownCsv *csv)
{
	JmhCsvRow row = {row_object(csv), json_object(), score_under(csv, "score"), NAN,
	                 csv->lines.number};
	for (size_t i = 0; i < csv->headers.n && i < csv->row.n; i++) {
		const char *field = csv->fields.keys.at[i].p;
		Str name = csv->headers.at[i];
		if (str_starts(str(field), "score_error"))
			row.error = score_under(csv, field);
		else if (take_nocase(&name, "Param:") && csv->row.cells[i].n)
			json_object_set_new(row.parameters, str_trim(name).p, json_string(csv->row.cells[i].p));
	}
	return row;
}

static Str text_in(const JmhCsvRow *row, const char *field)
{
	return str(optional_text(row->cells, field));
}

static void begin_row(Input *input, const JmhCsvRow *row)
{
	input->place.line = row->line;
	begin_result(input, text_in(row, "benchmark"));
	set_text(input, "mode", text_in(row, "mode"));
	for (Member at = MEMBERS_OF(row->parameters); next_member(&at);)
		add_case_json(input, str(at.key), at.value);
	note_setting(input, "threads", text_in(row, "threads"));
}

/* Elsewhere a "score" is better when higher, so the file's own needs its direction. */
static void end_row(Input *input, const JmhCsvRow *row)
{
	Str unit = text_in(row, "unit");
	set_number(input, "score", row->score);
	mark_verbatim(input, "score");
	keep_cells(input, row->cells, NULL);
	set_text(input, "score_metric", unit);
	set_direction(input, "score", is_unit_for("ops_per_sec", unit) ? BETTER_HIGHER : BETTER_LOWER);
	end_result(input);
}

/* Writes the first row with the secondary rows under it, and returns how many rows that is. */
static size_t write_benchmark(Input *input, const JmhCsvRow *rows, size_t count)
{
	Str unit = text_in(rows, "unit"), label;
	begin_row(input, rows);
	const char *field = set_jmh_score(input, text_in(rows, "mode"), rows->score, unit);
	set_spread(input, field, "error", rows->error, unit);
	size_t taken = 1;
	for (; taken < count && split_jmh_label(text_in(&rows[taken], "benchmark"), &label); taken++)
		set_jmh_secondary(input, field, label, rows[taken].score, text_in(&rows[taken], "unit"));
	end_row(input, rows);
	return taken;
}

static void import(Input *input)
{
	VEC(JmhCsvRow) rows = {0};
	KnownCsv csv;
	for (known_csv_open(&csv, input, required); known_csv_next(&csv);)
		PUSH(rows, read_row(&csv));
	for (size_t i = 0; i < rows.n;)
		i += write_benchmark(input, rows.at + i, rows.n - i);
	known_csv_close(&csv);
	for (size_t i = 0; i < rows.n; i++) {
		json_decref(rows.at[i].cells);
		json_decref(rows.at[i].parameters);
	}
	free(rows.at);
}

const Format jmh_csv_format = {"jmh-csv", recognise, import};
