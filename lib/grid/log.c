/*
 * A log of labelled values. Those before the first result are settings, and hold until they are
 * stated again. A row ends at a title, at a label that it has already, and before a line of
 * several.
 */
#include "base/map.h"
#include "grid/labelled.h"
#include "text/failure.h"
#include "text/quantity.h"
#include "units/grammar.h"

enum { MAX_LOG_LABELS = 500, MAX_LOG_CELLS = 5000000 };

typedef struct {
	Document *document;
	LabelledValues row;
	size_t settings; /* so many of `row` outlast it */
	size_t line;     /* of its first result; 0 if it has none */
	size_t cells;
	Str title;           /* of the row */
	Str heading, remark; /* the last line with no label that was set off by strokes, and after it */
	bool has_new_title;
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

static void set_value(Log *log, Labelled one, size_t line)
{
	size_t place = place_of(log, one.label);
	if (place == MAX_LOG_LABELS)
		die_at((Place){log->document->file, line}, "more labels than the limit of %d",
		       MAX_LOG_LABELS);
	if (place == log->row.n)
		PUSH(log->row, one);
	log->row.at[place] = one;
}

/* A size before the first row may as well be the machine's, and a whole number a job's. */
static bool is_result(const Log *log, Labelled one)
{
	const Meaning *meaning = meaning_of(one.label);
	if (!labelled_is_number(one) || is_one_of(one.label, WORDS("version", "timeout")))
		return false;
	if (meaning->better)
		return meaning->dimension != DIMENSION_SIZE || meaning->per || log->cells;
	return is_speed(one.value) || (str_find(one.value, ".") && !str_ends(one.value, ")"));
}

static void add_values(Log *log, LabelledValues values, size_t line)
{
	for (size_t i = 0; i < values.n; i++)
		if (log->has_new_title || values.n > 1 || place_of(log, values.at[i].label) < log->row.n)
			end_row(log);
	if (log->has_new_title && log->heading.n && log->remark.n)
		log->title = str(keepf("%.*s / %.*s", STR_ARG(log->heading), STR_ARG(log->remark)));
	else if (log->has_new_title)
		log->title = log->heading.n ? log->heading : log->remark;
	log->has_new_title = false;
	for (size_t i = 0; i < values.n; i++) {
		if (!log->line && is_result(log, values.at[i]))
			log->line = line;
		set_value(log, values.at[i], line);
	}
	if (!log->line)
		log->settings = log->row.n;
}

static Str without_strokes(Str line)
{
	while (line.n && strchr("=-*#>|` \t", *line.p))
		line = str_skip(line, 1);
	while (line.n && strchr("=-*#|`,;: \t", line.p[line.n - 1]))
		line.n--;
	return line;
}

/* A date or a clock would make each run another test. */
static bool tells_time(Str line)
{
	for (size_t i = 2; i + 2 < line.n; i++)
		if (strchr(":-/", line.p[i]) && is_digit(line.p[i - 2]) && is_digit(line.p[i - 1]) &&
		    is_digit(line.p[i + 1]) && is_digit(line.p[i + 2]))
			return true;
	return false;
}

static void add_other_line(Log *log, Str written, Str line, size_t number)
{
	Str title = tells_time(line) ? STR("") : line;
	bool is_heading = strchr("#=", *str_trim(written).p);
	if (!is_heading && log->line && (has_failure_word(line) || is_crash_line(written)))
		set_value(log, (Labelled){STR("status"), line}, number);
	log->heading = is_heading ? title : log->heading;
	log->remark = is_heading ? STR("") : title;
	log->has_new_title = true;
}

void read_log(Document *document, Str text)
{
	Log log = {.document = document, .settings = 1};
	PUSH(log.row, (Labelled){STR(""), STR("")}); /* a table's first column would name its rows */
	LabelledValues values = {0};
	size_t last_number = 0;
	for (size_t number = 1; text.n; number++) {
		Str written = str_cut_line(&text), line = without_strokes(written);
		labelled_parse(&values, line);
		if (values.n && str_is(values.at->label, "name") && tells_time(values.at->value))
			values.at->label = STR("timestamp");
		if (values.n)
			add_values(&log, values, number);
		else if (line.n)
			add_other_line(&log, written, line, number);
		if (log.line || (values.n && labelled_is_number(LAST(values))))
			last_number = log.line ? 0 : number;
	}
	/* Numbers after the last row are the settings of none. */
	log.line = log.line ? log.line : last_number;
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

/* Whether it is a piece of a table's row, in which a cell may well have a colon or an "=". */
static bool has_cells(Str text)
{
	bool is_cut = str_find(text, "  ");
	for (size_t i = 0; i + 1 < text.n; i++)
		is_cut |= strchr(";|\t", text.p[i]) || (text.p[i] == ',' && text.p[i + 1] != ' ');
	return is_cut && content_of(text) != NO_NUMBER;
}

static bool hides_number(Labelled one)
{
	Str value, remark;
	split_bracket(one.value, &value, &remark);
	return has_cells(one.label) || (!labelled_is_number(one) && has_cells(one.value)) ||
	       (str_find(remark, ", ") && content_of(remark) == HAS_SPEED);
}

bool is_log(Str text)
{
	LabelledValues values = {0};
	bool has_result = false, loses_number = str_starts(str_trim(text), "<"), awaits_result = false;
	while (text.n && !loses_number) {
		Str line = without_strokes(str_cut_line(&text));
		labelled_parse(&values, line);
		for (const Labelled *one = values.at; one < END(values); one++) {
			loses_number |= hides_number(*one);
			if (labelled_is_number(*one) &&
			    (is_speed(one->value) || meaning_of(one->label)->better)) {
				has_result = true;
				awaits_result = false;
			}
		}
		if (values.n || !line.n)
			continue;
		/* A number outside the values must be in a result's title, as that of "Test 1" is. */
		Content content = content_of(line);
		loses_number = awaits_result || content == HAS_SPEED || has_cells(line);
		awaits_result = content == HAS_NUMBER;
	}
	free(values.at);
	return has_result && !loses_number && !awaits_result;
}
