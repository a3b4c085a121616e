/*
 * Nsight Compute's --csv. The details page has a row for each metric of a launch; the raw page has
 * a row for each launch, under a row of units. Launches of one kernel and shape are samples.
 */
#include "../known_csv.h"
#include "support.h"

/* A raw page with no more than this was asked for with --metrics, and all of it is of interest. */
enum { MAX_CHOSEN_METRICS = 40 };

static const Words required = WORDS("kernel_name", "id", "process_id", "process_name");

static const struct {
	const char *field;
	Words names; /* on either page, in any version */
	bool has_unit;
} headlines[] = {
    {"time_us",
     WORDS("Duration", "gpu__time_duration.sum", "gpu__time_duration.avg", "gpu__time_duration"),
     true},
    {"cycles", WORDS("Elapsed Cycles", "gpc__cycles_elapsed.max", "gpc__elapsed_cycles_max"),
     false},
    {"instructions",
     WORDS("Executed Instructions", "smsp__inst_executed.sum", "smsp__inst_executed_sum"), false},
    {"dram_read_bytes", WORDS("dram__bytes_read.sum", "dram__read_bytes"), true},
    {"dram_write_bytes", WORDS("dram__bytes_write.sum", "dram__write_bytes"), true},
};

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
	Input *input = row->input;
	double value;
	for (size_t i = 0; i < COUNT(headlines); i++) {
		if (!is_one_of(name, headlines[i].names))
			continue;
		value = unscaled(cell_number(row, column), &unit);
		if (headlines[i].has_unit && !isnan(value))
			value = in_unit_of(input, headlines[i].field, value, unit);
		/* Two sections may state it. A slowdown in either must show. */
		set_number(input, headlines[i].field,
		           fmax(value, record_number_or_nan(&input->result.record, headlines[i].field)));
		return;
	}
	/* Of a section's many figures, those in bytes a second say how fast the kernel was. */
	bool is_wanted =
	    is_about_the_setup(name) ? str_find(unit, "byte/s") && !str_find(name, "__") : chosen;
	if (is_wanted && parse_printed(cell_text(row, column), row->mark, &value)) {
		value = unscaled(value, &unit);
		set_quantity(input, name, value, unit);
	}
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
	state_path(row->input, row->input->within);
}

static void end_launch(Input *input)
{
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
