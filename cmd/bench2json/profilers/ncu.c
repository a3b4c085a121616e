/*
 * Nsight Compute's --csv. The details page has a row for each metric of a launch; the raw page has
 * a row for each launch, under a row of units. Launches of one kernel and shape are samples.
 */
#include "../known_csv.h"
#include "counters.h"
#include "support.h"

/* A raw page with no more than this was asked for with --metrics, and all of it is of interest. */
enum { MAX_CHOSEN_METRICS = 40 };

static const Words required = WORDS("kernel_name", "id", "process_id", "process_name");

static const Words judged =
    WORDS("time_us", "cycles", "instructions", "dram_read_bytes", "dram_write_bytes");

/* Those are in a record already, under the table's names. */
static const Words headlines =
    WORDS("gpu__time_duration.sum", "gpu__time_duration.avg", "gpu__time_duration",
          "gpc__cycles_elapsed.max", "gpc__elapsed_cycles_max", "smsp__inst_executed.sum",
          "smsp__inst_executed_sum", "dram__bytes_read.sum", "dram__read_bytes",
          "dram__bytes_write.sum", "dram__write_bytes");

static bool recognise(Input *input)
{
	return has_csv_header(input, required) || text_has(input, "==ERROR== LaunchFailed");
}

/* Nsight's Kbyte is 1000 bytes, and it scales any unit in this way. */
static double unscaled(double value, Str *unit)
{
	static const char prefixes[] = "KMGT";
	const char *prefix = unit->n > 1 && is_letter(*unit->p) ? strchr(prefixes, *unit->p) : NULL;
	if (!prefix)
		return value;
	*unit = str_skip(*unit, 1);
	return number_shift(value, 3 * (int)(prefix - prefixes + 1));
}

static bool is_about_the_setup(Str name)
{
	return str_starts(name, "device__") || str_starts(name, "launch__") ||
	       str_starts(name, "profiler__") || !str_find(name, "__");
}

static void take_metric(const KnownCsv *row, Str name, Str unit, const char *column, bool chosen)
{
	bool is_detail = strcmp(column, "metric_value") == 0;
	bool is_in_table = is_counter(FROM_NCU, name);
	/* Of a section's many figures, those in bytes a second say how fast the kernel was. */
	bool is_kept =
	    is_about_the_setup(name) ? str_find(unit, "byte/s") && !str_find(name, "__") : chosen;
	double value = is_in_table ? cell_number(row, column) : NAN;
	if (!is_in_table && !parse_printed(cell_text(row, column), row->mark, &value))
		return;
	value = unscaled(value, &unit);
	if (is_in_table)
		take_counter(FROM_NCU, name, value, unit);
	if (is_kept && !(is_in_table && is_one_of(name, headlines)))
		set_quantity(row->input, name, value, unit);
	else if (!is_in_table && (is_detail || !is_about_the_setup(name)))
		pass_over_counter(name);
}

static void add_shape(const KnownCsv *row, Str name, const char *column, const char *raw_column)
{
	Str text = cell_text(row, column);
	Buf shape = {0};
	for (size_t i = 0; i < text.n; i++) {
		if (is_digit(text.p[i]))
			buf_char(&shape, text.p[i]);
		else if (text.p[i] == ',')
			buf_char(&shape, 'x');
	}
	if (!text.n && !isnan(cell_number(row, raw_column)))
		number_format(&shape, cell_number(row, raw_column));
	if (shape.n)
		add_case(row->input, name, buf_str(&shape));
	buf_release(&shape);
}

static void begin_launch(const KnownCsv *row)
{
	Str kernel = cell_text(row, "kernel_name");
	if (!kernel.n)
		refuse(row->input, "a row has no Kernel Name");
	begin_result(row->input, STR(""));
	set_text(row->input, "layer", kernel);
	set_text(row->input, "op", kernel_function(kernel));
	add_shape(row, STR("grid"), "grid_size", "launch_grid_size");
	add_shape(row, STR("block"), "block_size", "launch_block_size");
	set_text(row->input, "arch", cell_text(row, "cc")); /* the compute capability */
	count_launch(row->input, STR(""));
	state_path(row->input, row->input->within);
	state_workload(row->input);
}

static void end_launch(Input *input)
{
	set_counters(input, FROM_NCU, judged);
	if (is_set(input, "time_us"))
		mark_verbatim(input, "memory_throughput_bytes_per_sec");
	else
		add_caution(input, "no duration was collected; ask ncu for gpu__time_duration.sum");
	end_result(input);
}

static void import_details(KnownCsv *csv)
{
	Buf launch = {0}, previous = {0};
	while (known_csv_next(csv)) {
		launch.n = 0;
		buf_printf(&launch, "%s %s", cell_text(csv, "process_id").p, cell_text(csv, "id").p);
		if (!str_eq(buf_str(&launch), buf_str(&previous))) {
			if (previous.n)
				end_launch(csv->input);
			begin_launch(csv);
			previous.n = 0;
			buf_add(&previous, buf_str(&launch));
		}
		take_metric(csv, cell_text(csv, "metric_name"), cell_text(csv, "metric_unit"),
		            "metric_value", true);
	}
	if (previous.n)
		end_launch(csv->input);
	buf_release(&launch);
	buf_release(&previous);
}

static void import_raw(KnownCsv *csv)
{
	json_t *units = NULL;
	size_t metrics = 0;
	while (known_csv_next(csv)) {
		if (!cell_text(csv, "id").n) {
			json_decref(units);
			units = row_object(csv);
			metrics = 0;
			for (size_t i = 0; i < csv->headers.n; i++)
				if (!is_about_the_setup(csv->headers.at[i]))
					metrics++;
			continue;
		}
		if (!units)
			refuse(csv->input, "the row of units under the header is missing");
		begin_launch(csv);
		for (size_t i = 0; i < csv->headers.n; i++) {
			const char *column = csv->fields.keys.at[i].p;
			take_metric(csv, csv->headers.at[i], str(optional_text(units, column)), column,
			            metrics <= MAX_CHOSEN_METRICS);
		}
		end_launch(csv->input);
	}
	json_decref(units);
}

static void import(Input *input)
{
	Str error = STR("");
	for (Lines at = lines_of(input); !error.n && next_line(&at);)
		if (str_take(&at.line, "==ERROR=="))
			error = str_trim(at.line);
	if (!error.n || has_csv_header(input, required)) {
		KnownCsv csv;
		known_csv_open(&csv, input, required);
		if (map_find(&csv.fields, STR("metric_value")) == NOT_FOUND)
			import_raw(&csv);
		else
			import_details(&csv);
		known_csv_close(&csv);
	}
	if (error.n)
		write_failure(input, STR(WHOLE_RUN), error);
}

const Format ncu_format = {"ncu", recognise, import};
