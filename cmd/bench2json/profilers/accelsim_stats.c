/*
 * What Accel-Sim's get_stats.py prints: for each statistic a line of dashes, the expression that
 * found it, and a table of kernels by configurations, either way round.
 */
#include "counters.h"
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

static bool is_division(Str line)
{
	return str_starts(line, "----------------------------------------");
}

static bool is_header(Str line)
{
	return (str_starts(line, "APPS,") || str_starts(line, "CFG,")) && line.n > strlen("APPS,");
}

static bool recognise(Input *input)
{
	if (!text_has(input, "\nAPPS,") && !text_has(input, "\nCFG,"))
		return false;
	for (Lines at = lines_of(input); next_line(&at);)
		if (is_division(at.line) && next_line(&at) && is_header(peek_line(&at)))
			return true;
	return false;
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
		if (!strchr("\\^,", *rest.p))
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

/* The script joins its cells with commas, and quotes none. */
static void read_block(StatsFile *file, Lines *at)
{
	size_t title = map_intern(&file->titles, name_in(at->line));
	if (!next_line(at) || !is_header(at->line))
		refuse(file->input, "expected a line that starts with APPS or CFG; is the file cut off?");
	Str header = at->line;
	bool configs_are_rows = str_is(str_cut(&header, ','), "CFG");
	while (!is_division(peek_line(at)) && next_line(at) && at->line.n && *at->line.p != ',') {
		Str cells = at->line, row = str_cut(&cells, ',');
		if (str_count(at->line, ',') < str_count(header, ',') + 1)
			refuse(file->input, "the row is shorter than its header; is the file cut off?");
		for (Str columns = header; columns.n;) {
			Str column = str_cut(&columns, ',');
			take_cell(file, title, configs_are_rows ? row : column, configs_are_rows ? column : row,
			          str_cut(&cells, ','));
		}
	}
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
	for (Lines at = lines_of(input); next_line(&at);)
		if (is_division(at.line) && next_line(&at))
			read_block(&file, &at);
	/* An app that ended under no configuration is named only in the tables of builds. */
	for (int pass = 0; pass < 2; pass++)
		for (const Simulated *one = file.all.at; one < END(file.all); one++)
			write_simulated(&file, one, pass == 1);
	for (size_t i = 0; i < file.all.n; i++)
		free(file.all.at[i].statistics.at);
	free(file.all.at);
	map_release(&file.titles);
	map_release(&file.keys);
	map_release(&file.apps);
}

const Format accelsim_stats_format = {"accel-sim", recognise, import};
