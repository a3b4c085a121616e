/* What criterion prints: NAME time: [LOW UNIT ESTIMATE UNIT HIGH UNIT], and perhaps a throughput.
 */
#include "cargo_bench.h"

typedef struct {
	double value;
	Str unit;
} PrintedEstimate;

typedef struct {
	PrintedEstimate low, centre, high;
} EstimateRange;

/* Splits a line at its label. The same labels stand before a change, which is in percent. */
static bool split_estimate(Str line, const char *label, Str *name, Str *figures)
{
	while (split_at(line, label, name, figures)) {
		if (str_take(figures, "["))
			return !str_find(*figures, "%");
		line = *figures;
	}
	return false;
}

static bool parse_range(Str figures, EstimateRange *range)
{
	PrintedEstimate *parts[] = {&range->low, &range->centre, &range->high};
	Str after;
	if (!split_at(figures, "]", &figures, &after))
		return false;
	for (size_t i = 0; i < COUNT(parts); i++)
		if (!number_parse(next_word(&figures), &parts[i]->value) ||
		    !(parts[i]->unit = next_word(&figures)).n)
			return false;
	return !figures.n;
}

bool is_criterion_result(Str line)
{
	Str name, figures;
	EstimateRange range;
	return (split_estimate(line, "time: ", &name, &figures) && parse_range(figures, &range)) ||
	       (str_starts(line, "Benchmarking ") && str_find(line, ": Warming up for "));
}

/* Its "b" is a bit, where other programs mean a byte. */
static Str plain_unit(Str unit)
{
	static const char *const bits[][2] = {
	    {"b/s", "bit/s"}, {"Kb/s", "kbit/s"}, {"Mb/s", "Mbit/s"}, {"Gb/s", "Gbit/s"}};
	for (size_t i = 0; i < COUNT(bits); i++)
		if (str_is(unit, bits[i][0]))
			return str(bits[i][1]);
	return unit;
}

/* Returns the field. */
static const char *set_range(Input *input, Str figures)
{
	EstimateRange range;
	if (!parse_range(figures, &range))
		refuse(input, "expected three values with their units, got '[%.*s'",
		       STR_ARG(str_excerpt(figures)));
	range.low.unit = plain_unit(range.low.unit);
	range.centre.unit = plain_unit(range.centre.unit);
	range.high.unit = plain_unit(range.high.unit);
	const char *field = set_quantity(input, STR(""), range.centre.value, range.centre.unit);
	if (!is_unit_for(field, range.low.unit) || !is_unit_for(field, range.high.unit))
		return field;
	double low = in_unit_of(input, field, range.low.value, range.low.unit),
	       high = in_unit_of(input, field, range.high.value, range.high.unit);
	set_computed_error(input, field, (high - low) / 2);
	return field;
}

/* With both elements and bytes there are two lines, and the second may have no label. */
static void read_throughputs(CargoLog *log)
{
	for (bool is_first = true;; is_first = false) {
		Str line = peek_line(&log->at), before, figures = line;
		EstimateRange range;
		bool is_bare = !is_first && str_take(&figures, "[") && parse_range(figures, &range);
		if (!is_bare && !split_estimate(line, "thrpt: ", &before, &figures))
			return;
		next_line(&log->at);
		mark_verbatim(log->input, set_range(log->input, figures));
	}
}

static bool take_progress(CargoLog *log, Str line)
{
	Str name, rest;
	if (!str_take(&line, "Benchmarking "))
		return false;
	for (Words stage = WORDS(": Warming up for ", ": Collecting ", ": Analyzing"); *stage;
	     stage++) {
		if (split_at(line, *stage, &name, &rest)) {
			log->running = name;
			return true;
		}
	}
	return false;
}

bool take_criterion_line(CargoLog *log)
{
	Str line = str_trim(log->at.line), name, figures;
	if (!split_estimate(line, "time: ", &name, &figures) || (figures.n && is_letter(*figures.p)))
		return take_progress(log, line);
	/* A long name has a line of its own. On a terminal, the last stage stays before a short one. */
	Str stage;
	if (!name.n)
		name = log->previous;
	if (str_starts(name, "Benchmarking ") && split_at(name, ": Analyzing", &stage, &name) &&
	    !name.n)
		name = str_skip(stage, strlen("Benchmarking "));
	begin_cargo_result(log, name);
	set_range(log->input, figures);
	read_throughputs(log);
	end_result(log->input);
	return true;
}
