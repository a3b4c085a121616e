/*
 * What iai prints, and its successor gungraun, once called iai-callgrind: a name, then indented
 * rows of Valgrind's counts, as "Instructions: 375 (+2%)" or "Instructions: NEW|OLD (+2%)".
 */
#include "cargo_bench.h"
#include "records/role.h"

static bool parse_row(Str line, Str *label, double *count, bool *has_old)
{
	Str figures;
	if (!split_at(line, ":", label, &figures) || !figures.n)
		return false;
	Str word = next_word(&figures), old = word, new = str_cut(&old, '|');
	figures = str_trim(figures);
	*has_old = new.n < word.n;
	*count = NAN;
	return (!figures.n || *figures.p == '(') &&
	       (number_parse(new, count) || (*has_old && str_is(new, "N/A")));
}

bool is_iai_result(Str line)
{
	Str label;
	double count;
	bool has_old;
	return line.n && is_space(*line.p) && parse_row(line, &label, &count, &has_old) &&
	       ((has_old && str_find(line, "(")) ||
	        (str_is(label, "Instructions") && str_starts(line, "  I")));
}

/* "======= DHAT =======" */
static bool is_tool_heading(Str line, Str *tool)
{
	return str_starts(next_word(&line), "===") && (*tool = next_word(&line)).n &&
	       str_starts(next_word(&line), "===");
}

void set_valgrind_count(Input *input, Str tool, Str label, double count)
{
	Buf words = {0}, field = {0};
	/* Callgrind and Cachegrind count the same things, and a run has one of them. */
	bool is_main_tool = !tool.n || is_one_of(tool, WORDS("callgrind", "cachegrind"));
	buf_printf(&words, "%.*s %.*s", STR_ARG(is_main_tool ? STR("") : tool), STR_ARG(label));
	snake_case(&field, buf_str(&words));
	if (field.n && !isnan(count)) {
		if (is_set(input, buf_str(&field).p) && !reserved_role(buf_str(&field)))
			set_number(input, field.p, count);
		else
			keep_number(input, buf_str(&field), count);
		if (str_is(label, "Total read+write")) /* the sum of the hits */
			mark_verbatim(input, field.p);
		if (is_one_of(label, WORDS("Total bytes", "Total blocks", "Errors")))
			set_direction(input, field.p, BETTER_LOWER);
	}
	buf_release(&words);
	buf_release(&field);
}

/* "file::group::function id:arguments" without the arguments, which may run over lines. */
static Str without_arguments(Str heading)
{
	Str rest = heading, path = next_word(&rest), id = next_word(&rest);
	id = str_cut(&id, ':');
	return !id.n || !(is_alnum(*id.p) || *id.p == '_') ? path : str_between(path.p, str_end(id));
}

static void read_block(CargoLog *log)
{
	Str tool = STR(""), label;
	double count;
	bool has_old;
	for (;;) {
		Str line = str_trim(log->at.line);
		if (!is_tool_heading(line, &tool) && parse_row(line, &label, &count, &has_old))
			set_valgrind_count(log->input, tool, label, count);
		if (is_open_end(&log->at) && !str_ends(line, ")") && !str_ends(line, "]"))
			refuse(log->input, "the file ends in the middle of a result; is it cut off?");
		Lines next = log->at;
		if (!next_line(&next) || !str_starts(next.line, "  ") ||
		    str_starts(str_trim(next.line), "Running "))
			return;
		log->at = next;
	}
}

bool take_iai_line(CargoLog *log)
{
	Str line = log->at.line, rest = line, tool;
	if (!is_iai_result(line) &&
	    !(log->heading.n && str_starts(line, "  =") && is_tool_heading(line, &tool))) {
		if (line.n && !is_space(*line.p) && str_find(next_word(&rest), "::"))
			log->heading = line;
		return false;
	}
	bool is_old_iai =
	    !str_find(line, "|") && !str_find(line, "===") && !str_eq(log->heading, log->previous);
	begin_cargo_result(log, log->heading.n && !is_old_iai ? without_arguments(log->heading)
	                                                      : log->previous);
	log->heading.n = 0;
	read_block(log);
	end_result(log->input);
	return true;
}
