#include "series/metric_set.h"

#include <math.h>

#include "records/role.h"
#include "text/quantity.h"

static void add_present(MetricSet *set, const Field *field, size_t number)
{
	bool converted = metric_convert(1, field->name, str(set->names.at[number])) != 1;
	PUSH(set->present, (MetricField){field, number, converted});
	set->taken_at.at[number] = set->updates;
}

static size_t add_name(MetricSet *set, const char *name)
{
	PUSH(set->names, name);
	PUSH(set->taken_at, 0);
	PUSH(set->is_known, set->wanted.n > 0);
	return set->names.n - 1;
}

static void find_wanted(MetricSet *set, const Record *record)
{
	for (size_t i = 0; i < set->wanted.n; i++) {
		if (i == set->names.n)
			add_name(set, set->wanted.at[i]);
		const Field *field = record_find_metric(record, set->wanted.at[i]);
		if (field && !set->taken_at.at[i])
			set->names.at[i] = keep(str_trim(field->name));
		if (field)
			add_present(set, field, i);
	}
}

static Str lowered(Buf *scratch, const Field *field)
{
	scratch->n = 0;
	buf_add_lower(scratch, str_trim(field->name));
	return buf_str(scratch);
}

/* A spelling is numbered when it starts a metric, so `spellings` and `names` go in step. */
static void take_by_quantity(MetricSet *set, const Field *field, Buf *scratch)
{
	scratch->n = 0;
	metric_quantity_key(scratch, field->name);
	size_t quantity = map_intern(&set->quantities, buf_str(scratch));
	bool is_new = quantity == set->quantity_numbers.n;
	size_t number = is_new ? NOT_FOUND : set->quantity_numbers.at[quantity];
	if (is_new || set->taken_at.at[number] == set->updates) {
		number = map_intern(&set->spellings, lowered(scratch, field));
		if (number < set->names.n) /* the same name again, in another letter case */
			return;
		add_name(set, keep(str_trim(field->name)));
	}
	if (is_new)
		PUSH(set->quantity_numbers, number);
	add_present(set, field, number);
}

/* Whether the field is one that `case` or the name was made from, or has another use. */
static bool is_in_use(const MetricSet *set, const Map *parameters, const Field *field, Buf *scratch)
{
	return is_listed_nocase(set->aside, str_trim(field->name)) ||
	       map_find(parameters, lowered(scratch, field)) != NOT_FOUND;
}

/* Outside a comparison, "ratio" is a number like any other. */
static Role role_of(const Record *record, const Field *field)
{
	Role role = role_in(record, field->name);
	return role == ROLE_COMPARISON && !record_get(record, "metric") ? ROLE_UNKNOWN : role;
}

static bool is_taken(const MetricSet *set, const Record *record, const Map *parameters,
                     const Field *field, Buf *scratch)
{
	Role role = role_of(record, field);
	if (role == ROLE_METRIC)
		return !set->counts_each_once || !is_part_of_sum(record, field->name);
	if (role != ROLE_UNKNOWN && role != ROLE_VERBATIM)
		return false;
	if (set->takes_verbatim && field->type == VALUE_NUMBER)
		return !is_in_use(set, parameters, field, scratch);
	/* An earlier record may have given it a direction, or not have listed it as verbatim. */
	size_t number = map_find(&set->spellings, lowered(scratch, field));
	if (number != NOT_FOUND && set->is_known.at[number])
		return true;
	return set->takes_unknown && role == ROLE_UNKNOWN && !metric_is_target(field->name) &&
	       (field->type == VALUE_NUMBER || number != NOT_FOUND) &&
	       !is_in_use(set, parameters, field, scratch);
}

/* Names that are known already go first, so that another unit of one cannot take its place. */
static void find_unnamed(MetricSet *set, const Record *record, const Map *parameters)
{
	VEC(const Field *) new_names = {0};
	Buf scratch = {0};
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		if (!is_taken(set, record, parameters, field, &scratch))
			continue;
		size_t number = map_find(&set->spellings, lowered(&scratch, field));
		if (number == NOT_FOUND || set->taken_at.at[number] == set->updates)
			PUSH(new_names, field);
		else
			add_present(set, field, number);
	}
	for (size_t i = 0; i < new_names.n; i++)
		take_by_quantity(set, new_names.at[i], &scratch);
	for (size_t i = 0; i < set->present.n; i++)
		if (set->takes_verbatim || role_in(record, set->present.at[i].field->name) == ROLE_METRIC)
			set->is_known.at[set->present.at[i].number] = true;
	free(new_names.at);
	buf_release(&scratch);
}

static bool is_quantity_in_words(const Field *field)
{
	Quantity quantity;
	return field->type == VALUE_STRING && metric_is_known(field->name) &&
	       (quantity_parse(&quantity, str_trim(field_bare(field)), DECIMAL_POINT) ||
	        quantity_parse(&quantity, str_trim(field_bare(field)), DECIMAL_COMMA));
}

/* Whether it is a number, or an object or array with a number inside. */
static bool holds_number(const Field *field)
{
	if (field->type != VALUE_OBJECT && field->type != VALUE_ARRAY)
		return !isnan(field_number_or_nan(field));
	bool in_string = false;
	for (const char *p = field->json.p; p < str_end(field->json); p++) {
		if (*p == '\\')
			p++;
		else if (*p == '"')
			in_string = !in_string;
		else if (!in_string && is_digit(*p))
			return true;
	}
	return false;
}

static void find_others(MetricSet *set, const Record *record, const Map *parameters)
{
	bool *taken = xcalloc(record->fields.n, sizeof *taken);
	for (size_t i = 0; i < set->present.n; i++)
		taken[set->present.at[i].field - record->fields.at] = true;
	Buf scratch = {0};
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		Role role = role_of(record, field);
		if ((role != ROLE_UNKNOWN && role != ROLE_METRIC) || taken[i] ||
		    is_one_of(field->name, setup_fields()) || metric_is_target(field->name) ||
		    is_part_of_sum(record, field->name) || is_in_use(set, parameters, field, &scratch))
			continue;
		if (set->takes_unknown && !set->wanted.n && is_quantity_in_words(field))
			die_at(record->place,
			       "\"%.*s\" is %.*s, which is text; read the records with bench2json, or set it "
			       "aside with --ignore",
			       STR_ARG(field->name), STR_ARG(str_excerpt(field->json)));
		if (holds_number(field))
			map_intern(&set->left_out, str_trim(field->name));
		else
			PUSH(set->others, field);
	}
	buf_release(&scratch);
	free(taken);
}

/* A field that was null or text so far may yet turn out to hold numbers. */
static bool has_gained_number(const MetricSet *set)
{
	for (size_t i = 0; i < set->others.n; i++)
		if (set->others.at[i]->type == VALUE_NUMBER)
			return true;
	return false;
}

static bool replace_if_different(Buf *last, Str text)
{
	if (str_eq((Str){last->p, last->n}, text))
		return false;
	last->n = 0;
	buf_add(last, text);
	return true;
}

bool metric_set_search(MetricSet *set, const Record *record)
{
	set->verbatim.name = "verbatim";
	const Field *verbatim = look_up(&set->verbatim, record);
	bool changed = replace_if_different(&set->last_directions, record_directions(record));
	changed |= replace_if_different(&set->last_verbatim, field_bare(verbatim));
	if (!changed && record->shape == set->shape && !has_gained_number(set))
		return false;
	set->shape = record->shape;
	set->directions = buf_str(&set->last_directions);
	set->present.n = set->others.n = 0;
	set->updates++;
	Map parameters = {0};
	add_parameters_in(&parameters, record, "case");
	add_parameters_in(&parameters, record, "name");
	if (set->wanted.n)
		find_wanted(set, record);
	else
		find_unnamed(set, record, &parameters);
	find_others(set, record, &parameters);
	map_release(&parameters);
	set->is_settled = !set->others.n && !verbatim && !record_get(record, "directions");
	return true;
}

double metric_set_value(const MetricSet *set, const Record *record, const MetricField *metric)
{
	double value = set->is_known.at[metric->number] ? field_number(record, metric->field)
	                                                : field_number_or_nan(metric->field);
	if (metric->converted && !isnan(value))
		value = metric_convert(value, metric->field->name, str(set->names.at[metric->number]));
	return isfinite(value) ? value : NAN;
}

bool metric_set_has_known(const MetricSet *set)
{
	for (size_t i = 0; i < set->is_known.n; i++)
		if (set->is_known.at[i])
			return true;
	return false;
}

void metric_set_report(const MetricSet *set, bool strict, Cautions *cautions)
{
	static const char advice[] =
	    "take one with --metric or --better, or set it aside with --ignore";
	for (size_t i = 0; strict && i < set->names.n; i++)
		if (!set->is_known.at[i])
			die("--strict: nothing says what \"%s\" is; %s", set->names.at[i], advice);
	if (!set->left_out.keys.n)
		return;
	const char *text = keepf("left out: %s", map_list(&set->left_out));
	if (strict)
		die("--strict: %s; %s", text, advice);
	if (set->wanted.n || !cautions)
		warn("%s", text);
	else
		cautions_add(cautions,
		             keepf("%s, which hold numbers in text, an array or an object", text));
}

void metric_set_check_declared(const MetricSet *set, bool strict)
{
	Map names = {0};
	for (size_t i = 0; i < set->names.n; i++)
		map_intern(&names, str(set->names.at[i]));
	check_declared_metrics(&names, strict);
	map_release(&names);
}

void metric_set_release(MetricSet *set)
{
	free(set->aside.at);
	free(set->names.at);
	free(set->is_known.at);
	free(set->present.at);
	free(set->quantity_numbers.at);
	free(set->taken_at.at);
	free(set->others.at);
	buf_release(&set->last_directions);
	buf_release(&set->last_verbatim);
	map_release(&set->left_out);
	map_release(&set->spellings);
	map_release(&set->quantities);
}
