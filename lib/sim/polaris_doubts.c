/* What makes one of Polaris's results doubtful, though it exits 0. */
#include "base/secret.h"
#include "io/source.h"
#include "sim/polaris.h"

/* "DATE | WARNING  | module:function:line - text". One trouble takes several lines of one function,
 * and comes again for each op, so only a function's first is kept. */
void polaris_add_warnings(Cautions *cautions, const PolarisJob *simulation, Str log)
{
	const char *own = keepf("workload=%s instance=b%.0f ", simulation->label, simulation->batch);
	Map functions = {0};
	while (log.n) {
		Str line = str_trim(str_cut_line(&log));
		str_cut(&line, '|');
		if (!is_one_of(str_trim(str_cut(&line, '|')), WORDS("WARNING", "ERROR")))
			continue;
		const char *dash = str_find(line, " - ");
		if (!dash || str_ends(line, "(NO DIFFERENCE)"))
			continue;
		Str site = str_between(line.p, dash),
		    text = str_between(dash + strlen(" - "), str_end(line));
		const char *subject = str_find(text, own), *number = str_last(site, ':');
		if (subject)
			text = str_between(subject + strlen(own), str_end(text));
		else if (str_find(text, " instance="))
			continue;
		str_take(&text, "WARNING: ");
		if (map_add(&functions, number ? str_between(site.p, number) : site))
			cautions_add(cautions, keepf("Polaris: %s", without_secrets(keep(text))));
	}
	map_release(&functions);
}

/* The shape of the next tensor under this key, as in "x[1x3x256x256]:float32"; empty if none. */
static Str next_shape(Str *text, const char *key)
{
	const char *found = str_find(*text, key);
	*text = found ? str_between(found + strlen(key), str_end(*text)) : STR("");
	Str rest = *text, value = str_cut(&rest, ',');
	str_cut(&value, '[');
	return str_cut(&value, ']');
}

/* Some workloads build one graph whatever "bs" says, and Polaris multiplies their throughput by it
 * all the same. Then the batch is no size of the first input, and leads no op's output. */
void polaris_check_batch(Cautions *cautions, const PolarisJob *simulation, const char *op_stats)
{
	enum { MOST_MB = 1024 };
	Buf text = source_read_log(op_stats, MOST_MB);
	Str rest = buf_str(&text), shape = next_shape(&rest, "\"input_tensors\":");
	const char *batch = keepf("%.0f", simulation->batch);
	bool has_batch = !shape.n;
	for (Str sizes = shape; sizes.n;)
		has_batch |= str_is(str_cut(&sizes, 'x'), batch);
	while (rest.n && !has_batch) {
		Str sizes = next_shape(&rest, "\"output_tensors\":");
		has_batch = str_is(str_cut(&sizes, 'x'), batch);
	}
	if (!has_batch)
		cautions_add(cautions,
		             keepf("%s ignores the batch: at batch %.0f its input is %.*s, so its score is "
		                   "not that of this batch",
		                   simulation->label, simulation->batch, STR_ARG(shape)));
	buf_release(&text);
}
