#include "records/metric.h"

#include "base/number.h"
#include "records/status.h"
#include "units/grammar.h"

#define TARGET_PREFIX "target_"

static Strings declared;
static VEC(Better) declared_ways;

const char *better_word(Better better)
{
	static const char *const words[] = {
	    [BETTER_LOWER] = "lower", [BETTER_HIGHER] = "higher", [BETTER_EQUAL] = "equal"};
	return words[better];
}

Better better_parse(Str name)
{
	for (Better better = BETTER_LOWER; better <= BETTER_EQUAL; better++)
		if (str_eq_nocase(name, str(better_word(better))))
			return better;
	return BETTER_UNKNOWN;
}

void metric_declare(Strings assignments)
{
	for (size_t i = 0; i < assignments.n; i++) {
		Str way = str(assignments.at[i]), name = str_cut(&way, '=');
		if (!name.n || !better_parse(way))
			usage_error("--better takes METRIC=lower|higher|equal, got '%s'", assignments.at[i]);
		Better earlier = metric_declared_better(name);
		if (earlier && earlier != better_parse(way))
			usage_error("--better gives \"%.*s\" two directions, %s and %s; drop one",
			            STR_ARG(name), better_word(earlier), way.p);
		PUSH(declared, keep(name));
		PUSH(declared_ways, better_parse(way));
	}
}

Strings metric_declared(void)
{
	return declared;
}

Better metric_declared_better(Str name)
{
	for (size_t i = declared.n; i--;)
		if (str_eq_nocase(name, str(declared.at[i])))
			return declared_ways.at[i];
	return BETTER_UNKNOWN;
}

Better metric_better(Str name)
{
	Better better = metric_declared_better(str_trim(name));
	if (better)
		return better;
	name = str_trim(name);
	return metric_is_target(name) ? metric_better(str_skip(name, strlen(TARGET_PREFIX)))
	                              : meaning_of(name)->better;
}

bool metric_is_target(Str name)
{
	return str_starts_nocase(str_trim(name), TARGET_PREFIX);
}

bool metric_is_known(Str name)
{
	return metric_declared_better(str_trim(name)) ||
	       (!metric_is_target(name) && meaning_of(name)->better);
}

bool metric_same_quantity(Str a, Str b)
{
	return str_eq_nocase(a, b) || str_eq(meaning_of(a)->key, meaning_of(b)->key);
}

const Field *record_find_metric(const Record *record, const char *name)
{
	const Field *field = record_get(record, name);
	return field ? field : record_find_quantity(record, str(name));
}

bool metric_is_description(const Record *record, Str name)
{
	const Meaning *meaning = meaning_of(name);
	if (meaning->has_unit || meaning->per || meaning->dimension == DIMENSION_CYCLES ||
	    is_one_of(name, WORDS("fps", "score", "macs", "max_error")))
		return false;
	const Field *field = record_find(record, name);
	Str text = str_trim(field_bare(field));
	double number;
	/* Until a number comes, an empty "memory" may as well be waiting for "DRAM". */
	if (field && field->type == VALUE_NULL)
		return meaning->dimension != DIMENSION_TIME;
	if (!field || field->type != VALUE_STRING)
		return field && field->type == VALUE_BOOL;
	if (is_one_of(text, WORDS("true", "false")))
		return true;
	/* "timeout" is what became of a measurement, and must not pass unread. */
	return !is_placeholder(text) && status_parse(text) != STATUS_FAILED &&
	       !number_parse(text, &number);
}

double metric_convert(double value, Str from, Str to)
{
	if (str_eq(from, to))
		return value;
	const Meaning *source = meaning_of(from), *target = meaning_of(to);
	if (source->dimension != target->dimension || source->per != target->per ||
	    source->has_unit != target->has_unit)
		return value;
	return unit_scale_apply(unit_scale_over(source->scale, target->scale), value);
}

void metric_quantity_key(Buf *out, Str name)
{
	buf_add(out, meaning_of(name)->key);
}

MetricRange metric_range(Str name)
{
	return meaning_of(name)->range;
}

bool is_change_field(Str name)
{
	return str_ends(name, "change_pct") || str_ends(name, "drift_pct") ||
	       str_ends(name, "regression_pct") || (str_starts(name, "ci_") && str_ends(name, "_pct"));
}
