#include "jmh.h"

const char *set_jmh_score(Input *input, Str mode, double score, Str unit)
{
	bool is_rate = is_unit_for("ops_per_sec", unit);
	const char *field = is_rate ? "ops_per_sec" : "time_us";
	set_text(input, "mode", mode);
	set_converted(input, field, score, unit);
	return field;
}

static bool is_percentile(Str label)
{
	double fraction;
	return str_take(&label, "p") && number_parse(label, &fraction);
}

void set_jmh_secondary(Input *input, const char *primary, Str label, double score, Str unit)
{
	static const struct {
		const char *label, *kind;
	} percentiles[] = {{"p0.00", "min"}, {"p0.50", "median"}, {"p1.00", "max"}};
	/* Older versions put a dot, and the method's name, before a label. */
	for (Str before; split_at(label, "·", &before, &label);)
		continue;
	for (size_t i = 0; i < COUNT(percentiles); i++) {
		if (str_is(label, percentiles[i].label)) {
			set_spread(input, primary, percentiles[i].kind, score, unit);
			return;
		}
	}
	/* The other results of the gc profiler follow the speed or the length of the run. */
	if (str_ends(label, "gc.alloc.rate.norm")) {
		set_converted(input, "alloc_bytes", score, unit);
		return;
	}
	if (str_starts(label, "gc.") || is_percentile(label))
		return;
	if (!str_ends(unit, "/op") && !str_starts(unit, "ops/"))
		add_caution(input, "%.*s is left out: it is no cost or rate of an operation",
		            STR_ARG(label));
	else
		set_quantity(input, label, score, str_is(unit, "#/op") ? STR("count/op") : unit);
}

bool split_jmh_label(Str name, Str *label)
{
	return split_at(name, ":", &name, label);
}
