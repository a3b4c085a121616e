#include "records/metric_set.h"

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

/* Names that are known already go first, so that another unit of one cannot take its place. */
static void find_known(MetricSet *set, const Record *record)
{
	VEC(const Field *) new_names = {0};
	Buf scratch = {0};
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		Role role = role_in(record, field->name);
		size_t number = map_find(&set->spellings, lowered(&scratch, field));
		/* An earlier record's "directions" may have made it a metric. */
		bool may_be_metric = role == ROLE_UNKNOWN || role == ROLE_VERBATIM;
		if (role != ROLE_METRIC && (!may_be_metric || number == NOT_FOUND))
			continue;
		if (number == NOT_FOUND || set->taken_at.at[number] == set->updates)
			PUSH(new_names, field);
		else
			add_present(set, field, number);
	}
	for (size_t i = 0; i < new_names.n; i++)
		take_by_quantity(set, new_names.at[i], &scratch);
	free(new_names.at);
	buf_release(&scratch);
}

/* Whether it is a number, text such as "12 ms" under a metric's name, or an object or array with a
 * number inside. */
static bool holds_number(const Field *field)
{
	Quantity quantity;
	if (field->type == VALUE_STRING && metric_is_known(field->name) &&
	    (quantity_parse(&quantity, str_trim(field_bare(field)), DECIMAL_POINT) ||
	     quantity_parse(&quantity, str_trim(field_bare(field)), DECIMAL_COMMA)))
		return true;
	if (field->type != VALUE_OBJECT && field->type != VALUE_ARRAY)
		return !isnan(field_number_or_nan(field));
	bool in_string = false;
	for (const char *p = field->json.p; p < str_end(field->json); p++) {
		if (*p == '\\')
			p++;
		else if (*p == '"')
			in_string = !in_string;
		else if (!in_string && *p >= '0' && *p <= '9')
			return true;
	}
	return false;
}

static void find_others(MetricSet *set, const Record *record)
{
	Map parameters = {0};
	add_parameters_in(&parameters, record, "case");
	add_parameters_in(&parameters, record, "name");
	bool *taken = xcalloc(record->fields.n, sizeof *taken);
	for (size_t i = 0; i < set->present.n; i++)
		taken[set->present.at[i].field - record->fields.at] = true;
	Buf scratch = {0};
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		Role role = role_in(record, field->name);
		if ((role != ROLE_UNKNOWN && role != ROLE_METRIC) || taken[i] ||
		    map_find(&parameters, lowered(&scratch, field)) != NOT_FOUND)
			continue;
		if (!holds_number(field))
			PUSH(set->others, field);
		else
			map_intern(&set->left_out, str_trim(field->name));
	}
	buf_release(&scratch);
	map_release(&parameters);
	free(taken);
}

/* A field that was null or text so far may yet turn out to hold numbers. */
static void watch_others(MetricSet *set)
{
	for (size_t i = set->others.n; i--;) {
		if (set->others.at[i]->type == VALUE_NUMBER) {
			map_intern(&set->left_out, str_trim(set->others.at[i]->name));
			set->others.at[i] = set->others.at[--set->others.n];
		}
	}
}

/* A name such as "memory" is a metric from the first number that it holds. */
static bool has_gained_metric(const MetricSet *set, const Record *record)
{
	for (size_t i = 0; i < set->others.n && !set->wanted.n; i++)
		if (set->others.at[i]->type == VALUE_NUMBER &&
		    role_in(record, set->others.at[i]->name) == ROLE_METRIC)
			return true;
	return false;
}

bool metric_set_search(MetricSet *set, const Record *record)
{
	Str directions = record_directions(record);
	bool changed = record->shape != set->shape || !str_eq(directions, set->directions) ||
	               has_gained_metric(set, record);
	if (changed) {
		set->shape = record->shape;
		set->last_directions.n = set->present.n = set->others.n = 0;
		buf_add(&set->last_directions, directions);
		set->directions = buf_str(&set->last_directions);
		set->has_directions = record_get(record, "directions") != NULL;
		set->updates++;
		(set->wanted.n ? find_wanted : find_known)(set, record);
		find_others(set, record);
	}
	watch_others(set);
	set->is_settled = !set->others.n && !set->has_directions;
	return changed;
}

double metric_set_value(const MetricSet *set, const Record *record, const MetricField *metric)
{
	double value = field_number(record, metric->field);
	if (metric->converted && !isnan(value))
		value = metric_convert(value, metric->field->name, str(set->names.at[metric->number]));
	return isfinite(value) ? value : NAN;
}

void metric_set_release(MetricSet *set)
{
	free(set->names.at);
	free(set->present.at);
	free(set->quantity_numbers.at);
	free(set->taken_at.at);
	free(set->others.at);
	buf_release(&set->last_directions);
	map_release(&set->left_out);
	map_release(&set->spellings);
	map_release(&set->quantities);
}

void report_left_out(const char *what, const Map *names, const char *advice, bool strict)
{
	if (names->keys.n && strict)
		die("%s: %s (%s)", what, map_list(names), advice);
	if (names->keys.n)
		warn("%s: %s (%s)", what, map_list(names), advice);
}
