/* Puts questions to the grammar, one a line, so that tests can be written as tables. */
#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "records/directions.h"
#include "report/figure.h"
#include "text/quantity.h"

static const char *direction(Better better)
{
	return better ? better_word(better) : "unknown";
}

/* NAME */
static void ask_name(Buf *out, Str line)
{
	static const char *const ranges[] = {
	    [RANGE_ANY] = "any", [RANGE_NOT_NEGATIVE] = "not-negative", [RANGE_POSITIVE] = "positive"};
	buf_printf(out, "%s %s", direction(metric_better(line)), ranges[metric_range(line)]);
}

/* FROM, TO */
static void ask_convert(Buf *out, Str line)
{
	Str from = str_cut(&line, '\t');
	if (metric_same_quantity(from, line))
		number_format(out, metric_convert(1, from, line));
	else
		buf_puts(out, "different");
}

/* LABEL, UNIT */
static void ask_stated(Buf *out, Str line)
{
	Str label = str_cut(&line, '\t');
	StatedMetric metric = metric_from_unit(label, line);
	buf_printf(out, "%s ", metric.field);
	number_format(out, unit_scale_apply(metric.scale, 1));
	buf_printf(out, " %s", direction(metric.better));
}

/* NAME, VALUE */
static void ask_display(Buf *out, Str line)
{
	Str name = str_cut(&line, '\t');
	double value = NAN;
	number_parse(line, &value);
	add_figure(out, name, value, GLANCE_DIGITS);
	buf_puts(out, isfinite(value) ? "" : "-");
}

/* CELL */
static void ask_cell(Buf *out, Str line)
{
	Quantity quantity;
	if (!quantity_parse(&quantity, line, DECIMAL_POINT)) {
		buf_puts(out, "text");
		return;
	}
	buf_puts(out, quantity.json);
	if (unit_is_set(&quantity.unit))
		buf_printf(out, " %s", quantity.unit.name);
	if (isfinite(quantity.spread)) {
		buf_puts(out, " spread ");
		number_format(out, quantity.spread);
	}
}

static const struct {
	const char *name;
	void (*ask)(Buf *out, Str line);
} questions[] = {
    {"name", ask_name},       {"convert", ask_convert}, {"stated", ask_stated},
    {"display", ask_display}, {"cell", ask_cell},
};

int main(int argc, char **argv)
{
	size_t question = 0;
	while (argc == 2 && question < COUNT(questions) &&
	       strcmp(argv[1], questions[question].name) != 0)
		question++;
	if (argc != 2 || question == COUNT(questions))
		return EXIT_TROUBLE;
	Buf out = {0};
	for (char line[1024]; fgets(line, sizeof line, stdin); out.n = 0) {
		questions[question].ask(&out, (Str){line, strcspn(line, "\n")});
		puts(buf_str(&out).p);
	}
	buf_release(&out);
	return EXIT_SUCCESS;
}
