#include "records/directions.h"

/* Neighbouring records nearly always state the same, so the last object is kept scanned. */
static const Record *scanned(Str directions)
{
	static Buf text;
	static Record object;
	if (!str_eq(directions, (Str){text.p, text.n})) {
		text.n = 0;
		buf_add(&text, directions);
		record_rescan(&object, buf_str(&text).p);
	}
	return &object;
}

Str record_directions(const Record *record)
{
	static Lookup lookup = {.name = "directions"};
	const Field *field = look_up(&lookup, record);
	if (field_is_null(field))
		return STR("");
	const Record *object = field->type == VALUE_OBJECT ? scanned(field->json) : NULL;
	bool valid = object != NULL;
	for (size_t i = 0; valid && i < object->fields.n; i++)
		valid = better_parse(field_bare(&object->fields.at[i])) != BETTER_UNKNOWN;
	if (!valid)
		die_at(record->place,
		       "\"directions\" must give each metric lower, higher or equal, got %.*s",
		       STR_ARG(str_excerpt(field->json)));
	return field->json;
}

Better stated_better(Str directions, Str metric)
{
	if (!directions.n)
		return BETTER_UNKNOWN;
	const Record *object = scanned(directions);
	const Field *field = record_find(object, metric);
	for (size_t i = 0; i < object->fields.n && !field; i++)
		if (metric_same_quantity(object->fields.at[i].name, metric))
			field = &object->fields.at[i];
	return better_parse(field_bare(field));
}

Better settle_better(Better stated, Str metric)
{
	Better declared = metric_declared_better(metric);
	if (declared)
		return declared;
	return stated ? stated : metric_better(metric);
}

Better reconcile_better(Better a, Better b)
{
	if (a && b && a != b)
		return BETTER_EQUAL;
	return a ? a : b;
}

bool is_improvement(Better better, double before, double after)
{
	return (better == BETTER_LOWER && after < before) ||
	       (better == BETTER_HIGHER && after > before);
}

const char *better_word(Better better)
{
	static const char *const words[] = {
	    [BETTER_LOWER] = "lower", [BETTER_HIGHER] = "higher", [BETTER_EQUAL] = "equal"};
	return words[better];
}

size_t check_declared_metrics(const Map *metrics)
{
	Strings declared = metric_declared();
	size_t unused = 0;
	for (size_t i = 0; i < declared.n; i++) {
		bool used = false;
		for (size_t m = 0; m < metrics->keys.n && !used; m++)
			used = metric_same_quantity(metrics->keys.at[m], str(declared.at[i]));
		if (!used) {
			alert("--better: no comparison has the metric \"%s\"; the metrics are: %s",
			      declared.at[i], map_list(metrics));
			unused++;
		}
	}
	return unused;
}
