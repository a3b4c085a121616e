/*
 * What Accel-Sim's get_stats.py prints: for each statistic a line of dashes, the expression that
 * found it, and a table of kernels by configurations, either way round.
 */
#include "counters.h"
#include "grid/csv.h"
#include "support.h"

typedef struct {
	size_t statistic;
	double value;
} Statistic;

typedef struct {
	Str config, kernel;
	VEC(Statistic) statistics;
} Simulated;

typedef struct {
	Input *input;
	Map titles, keys, apps; /* an app is there once it has a kernel */
	VEC(Simulated) all;
} StatsFile;

static const char dashes[] = "----------------------------------------";

static bool is_header(Str cell)
{
	return str_eq_nocase(cell, STR("APPS")) || str_eq_nocase(cell, STR("CFG"));
}

/* The one after the first header's first cell, or 0. A spreadsheet may have saved it with another.
 */
static char find_separator(Input *input)
{
	size_t division = 0;
	for (Lines at = lines_of(input); next_line(&at);) {
		Str cell = {at.line.p, strcspn(at.line.p, ",;\t\n")};
		if (str_find(at.line, dashes))
			division = at.number;
		else if (division && at.number == division + 2 && cell.n < at.line.n &&
		         is_header(unquoted(str_trim(cell), '"')))
			return *str_end(cell);
	}
	return 0;
}

static bool recognise(Input *input)
{
	return text_has(input, dashes) &&
	       (text_may_have(input, "APPS") || text_may_have(input, "CFG")) && find_separator(input);
}

/* \s+L2_x\[HIT\]\s*=\s*(.*) is L2_x[HIT]. Newer versions print it so already. */
static Str name_in(Str title)
{
	Buf name = {0};
	for (Str rest = str_cut(&title, '='); rest.n;) {
		if (str_take(&rest, "\\s*") || str_take(&rest, "\\s+")) {
			buf_char(&name, ' ');
			continue;
		}
		if (!strchr("\\^", *rest.p))
			buf_char(&name, *rest.p);
		rest = str_skip(rest, 1);
	}
	return str_trim(str(buf_keep(&name)));
}

static void take_cell(StatsFile *file, size_t title, Str config, Str kernel, Str cell)
{
	if (!config.n || !kernel.n || str_is(config, "AVG") || str_is(kernel, "AVG"))
		return;
	Buf key = {0};
	buf_printf(&key, "%.*s,%.*s", STR_ARG(config), STR_ARG(kernel));
	size_t number = map_intern(&file->keys, buf_str(&key));
	buf_release(&key);
	if (number == file->all.n)
		PUSH(file->all, (Simulated){.config = config, .kernel = kernel});
	Str name = file->titles.keys.at[title];
	if (is_counter(FROM_GPGPUSIM, name))
		PUSH(file->all.at[number].statistics,
		     (Statistic){title, ungrouped_number(file->input, cell)});
	else if (!str_ends(name, "-build") && !str_is(name, "kernel_launch_uid"))
		pass_over_counter(name);
}

static void take_row(StatsFile *file, size_t title, const GridRow *header, const GridRow *row)
{
	if (row->n < filled_cells(header))
		refuse(file->input, "the row is shorter than its header; is the file cut off?");
	bool is_config = str_eq_nocase(header->cells[0], STR("CFG"));
	for (size_t i = 1; i < header->n; i++)
		take_cell(file, title, is_config ? row->cells[0] : header->cells[i],
		          is_config ? header->cells[i] : row->cells[0], grid_cell(row, i));
}

static void read_blocks(StatsFile *file, Document *document)
{
	enum { BEFORE, TITLE, HEADER, ROWS } next = BEFORE;
	char separator = find_separator(file->input);
	CsvReader csv;
	csv_open(&csv, document, plain_text(file->input), (char)(separator ? separator : ','));
	size_t title = 0;
	for (GridRow row, header = {0}; csv_next(&csv, &row);) {
		file->input->place.line = row.line;
		if (str_starts(grid_cell(&row, 0), dashes)) {
			next = TITLE;
		} else if (!filled_cells(&row)) {
			continue;
		} else if (next == TITLE) {
			title = map_intern(&file->titles, name_in(row.cells[0]));
			next = HEADER;
		} else if (next == HEADER) {
			if (!is_header(row.cells[0]))
				refuse(file->input, "expected a row that starts with APPS or CFG");
			header = row;
			next = ROWS;
		} else if (next == ROWS) {
			take_row(file, title, &header, &row);
		}
	}
	csv_close(&csv);
	if (next == TITLE || next == HEADER)
		refuse(file->input, "the last table has no header; is the file cut off?");
}

/* Removes the part after the last "--". */
static Str take_last_part(Str *text)
{
	for (size_t end = text->n; end >= strlen("--"); end--) {
		if (str_ends((Str){text->p, end}, "--")) {
			Str part = str_skip(*text, end);
			text->n = end - strlen("--");
			return part;
		}
	}
	return STR("");
}

/* APP/ARGUMENTS--KERNEL, and with -K then --N, which counts its launches from 0. */
static void write_simulated(StatsFile *file, const Simulated *one, bool is_last_pass)
{
	Input *input = file->input;
	Str app = one->kernel, kernel = take_last_part(&app);
	double launch = NAN;
	if (number_is_integer(kernel) && number_parse(kernel, &launch))
		kernel = take_last_part(&app);
	bool is_build = str_is(kernel, "all_kernels");
	if (is_build != is_last_pass || (is_build && map_find(&file->apps, app) != NOT_FOUND))
		return;
	if (!is_build)
		map_intern(&file->apps, app);
	begin_result(input, app);
	if (!is_build && !str_is(kernel, "final_kernel"))
		set_kernel(input, kernel, launch > 0 ? (size_t)fmin(launch, UINT32_MAX) + 1 : 1);
	if (!isnan(launch))
		count_launch(input, str(keepf("%.*s,%.*s", STR_ARG(one->config), STR_ARG(app))));
	set_text(input, "simulator", one->config);
	set_verbatim(input, "workload", app);
	bool has_value = false;
	for (const Statistic *s = one->statistics.at; s < END(one->statistics); s++) {
		take_counter(FROM_GPGPUSIM, file->titles.keys.at[s->statistic], s->value, STR(""));
		has_value |= !isnan(s->value);
	}
	set_counters(input, FROM_GPGPUSIM, WORDS("cycles", "thread_instructions"));
	if (!has_value)
		set_failed(input, STR("the simulation has no statistics"));
	end_result(input);
}

static void import(Input *input)
{
	StatsFile file = {.input = input};
	Document document = {.file = input->path};
	read_blocks(&file, &document);
	/* An app that ended under no configuration is named only in the tables of builds. */
	for (int pass = 0; pass < 2; pass++)
		for (const Simulated *one = file.all.at; one < END(file.all); one++)
			write_simulated(&file, one, pass == 1);
	for (size_t i = 0; i < file.all.n; i++)
		free(file.all.at[i].statistics.at);
	free(file.all.at);
	document_release(&document);
	map_release(&file.titles);
	map_release(&file.keys);
	map_release(&file.apps);
}

const Format accelsim_stats_format = {"accel-sim", recognise, import};
