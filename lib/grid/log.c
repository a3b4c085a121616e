/*
 * A log of labelled values. Those before the first result are settings, and hold until they are
 * stated again. A row ends at a title, at a label that it has already, and before a line of
 * several.
 */
#include "base/map.h"
#include "grid/labelled.h"
#include "units/grammar.h"

enum { MAX_LOG_LABELS = 500, MAX_LOG_CELLS = 5000000 };

typedef struct {
	Document *document;
	LabelledValues row;
	size_t settings; /* so many of `row` outlast it */
	size_t line;     /* of its first result; 0 if it has none */
	size_t cells;
	Str title;
	Map tables; /* by title and labels */
	VEC(Grid) grids;
} Log;

static void end_row(Log *log)
{
	if (!log->line)
		return;
	if ((log->cells += log->row.n) > MAX_LOG_CELLS)
		die_at((Place){log->document->file, log->line},
		       "as a table it has more cells than the limit of %d", MAX_LOG_CELLS);
	Buf key = {0};
	buf_add(&key, log->title);
	for (size_t i = 0; i < log->row.n; i++)
		buf_printf(&key, "\n%.*s", STR_ARG(log->row.at[i].label));
	size_t table = map_intern(&log->tables, buf_str(&key));
	buf_release(&key);
	if (table == log->grids.n)
		PUSH(log->grids, (Grid){.kind = GRID_SHEET,
		                        .heading = log->title,
		                        .captions = {log->title},
		                        .header = labelled_row(log->document, log->row, true, log->line)});
	PUSH(log->grids.at[table].rows, labelled_row(log->document, log->row, false, log->line));
	log->row.n = log->settings;
	log->line = 0;
}

static size_t place_of(const Log *log, Str label)
{
	size_t place = 0;
	while (place < log->row.n && !str_eq(log->row.at[place].label, label))
		place++;
	return place;
}

static void add_values(Log *log, LabelledValues values, size_t line)
{
	bool has_result = false;
	for (size_t i = 0; i < values.n; i++) {
		has_result |= labelled_is_result(values.at[i]);
		if (values.n > 1 || place_of(log, values.at[i].label) < log->row.n)
			end_row(log);
	}
	if (has_result && !log->line)
		log->line = line;
	for (size_t i = 0; i < values.n; i++) {
		size_t place = place_of(log, values.at[i].label);
		if (place == MAX_LOG_LABELS)
			die_at((Place){log->document->file, line}, "more labels than the limit of %d",
			       MAX_LOG_LABELS);
		if (place == log->row.n)
			PUSH(log->row, values.at[i]);
		log->row.at[place] = values.at[i];
	}
	if (!log->line)
		log->settings = log->row.n;
}

static Str without_strokes(Str line)
{
	while (line.n && strchr("=-*#>| \t", *line.p))
		line = str_skip(line, 1);
	while (line.n && strchr("=-*#|,;: \t", line.p[line.n - 1]))
		line.n--;
	return line;
}

/* A title with a date or a clock would make each run another test. */
static bool tells_time(Str line)
{
	for (size_t i = 2; i + 2 < line.n; i++)
		if (strchr(":-/", line.p[i]) && is_digit(line.p[i - 2]) && is_digit(line.p[i - 1]) &&
		    is_digit(line.p[i + 1]) && is_digit(line.p[i + 2]))
			return true;
	return false;
}

/* But "threads=12 duration=30s" says what is run, and "Min = 1.5 ms, Max = 2 ms" is the harness's.
 */
static bool is_row_of_numbers(LabelledValues values)
{
	bool has_speed = false;
	for (const Labelled *one = values.at; one < END(values); one++) {
		Term label = term_of(one->label);
		if (!labelled_is_number(*one) || is_statistic(&label))
			return false;
		has_speed |= is_speed(one->value) && (values.n > 2 || str_find(one->value, "."));
	}
	return has_speed && values.n > 1;
}

void read_log(Document *document, Str text, bool is_amid_output)
{
	Log log = {.document = document};
	PUSH(log.row, (Labelled){STR(""), STR("")}); /* a table's first column would name its rows */
	log.settings = 1;
	LabelledValues values = {0};
	for (size_t number = 1; text.n; number++) {
		Str line = str_cut_line(&text);
		if (is_amid_output && str_count(line, ':') + str_count(line, '=') < 2)
			continue;
		line = without_strokes(line);
		labelled_parse(&values, line);
		if (values.n && str_is(values.at->label, "name") && tells_time(values.at->value))
			values.at->label = STR("timestamp");
		if (values.n && (!is_amid_output || is_row_of_numbers(values))) {
			add_values(&log, values, number);
		} else if (line.n) {
			end_row(&log);
			log.title = is_amid_output || tells_time(line) ? STR("") : line;
		}
	}
	end_row(&log);
	for (size_t i = 0; i < log.grids.n; i++)
		document_add_grid(document, log.grids.at[i]);
	free(log.grids.at);
	free(log.row.at);
	free(values.at);
	map_release(&log.tables);
}

typedef enum { NO_NUMBER, HAS_NUMBER, HAS_SPEED } Content;

static Content content_of(Str line)
{
	Content content = NO_NUMBER;
	for (Str word, before = STR(""); line.n;
	     line = str_skip(line, word.n < line.n ? word.n + 1 : word.n)) {
		for (word = (Str){line.p, 0}; word.n < line.n && !strchr(" \t,;|()", word.p[word.n]);)
			word.n++;
		if (is_speed(word) || (before.n && is_speed(str_between(before.p, str_end(word)))))
			return HAS_SPEED;
		before = is_numeric_cell(word) ? word : STR("");
		content = before.n ? HAS_NUMBER : content;
	}
	return content;
}

bool is_log(Str text)
{
	LabelledValues values = {0};
	bool has_result = false, loses_number = false, awaits_values = false;
	while (text.n && !loses_number) {
		Str line = without_strokes(str_cut_line(&text));
		labelled_parse(&values, line);
		for (size_t i = 0; i < values.n; i++)
			has_result |= labelled_is_number(values.at[i]) &&
			              (is_speed(values.at[i].value) || meaning_of(values.at[i].label)->better);
		/* A number outside the values must be in their title, as that of "Test 1" is. */
		Content content = values.n ? NO_NUMBER : content_of(line);
		bool is_row =
		    content == HAS_NUMBER && (strcspn(line.p, ",;|\t\n") < line.n || str_find(line, "  "));
		loses_number = content == HAS_SPEED || is_row || (awaits_values && line.n && !values.n);
		awaits_values = line.n ? content == HAS_NUMBER : awaits_values;
	}
	free(values.at);
	return has_result && !loses_number && !awaits_values;
}
