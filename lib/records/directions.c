#include "records/directions.h"

typedef struct {
	Buf text;
	Record object;
	bool valid;
	Map keys;         /* each name, and each quantity */
	VEC(Better) ways; /* of the first field with each key */
} ScannedDirections;

typedef enum { BY_NAME, BY_QUANTITY, KEY_KINDS } MetricKeyKind;

static Str key_for(MetricKeyKind kind, Str metric)
{
	static Buf key;
	key.n = 0;
	buf_char(&key, (char)kind);
	if (kind == BY_NAME)
		buf_add_lower(&key, str_trim(metric));
	else
		metric_quantity_key(&key, metric);
	return buf_str(&key);
}

static void scan_directions(ScannedDirections *into, Str directions)
{
	into->text.n = into->ways.n = 0;
	map_release(&into->keys);
	buf_add(&into->text, directions);
	record_rescan(&into->object, buf_str(&into->text).p);
	into->valid = true;
	for (size_t i = 0; i < into->object.fields.n; i++) {
		const Field *field = &into->object.fields.at[i];
		Better better = better_parse(field_bare(field));
		into->valid &= better != BETTER_UNKNOWN;
		for (MetricKeyKind kind = BY_NAME; kind < KEY_KINDS; kind++)
			if (map_add(&into->keys, key_for(kind, field->name)))
				PUSH(into->ways, better);
	}
}

/* Neighbouring records nearly always state the same, so the last objects are kept scanned: two, for
 * the two sides of a comparison. */
static const ScannedDirections *scanned(Str directions)
{
	static ScannedDirections kept[2];
	static size_t oldest;
	for (size_t i = 0; i < COUNT(kept); i++)
		if (str_eq(directions, (Str){kept[i].text.p, kept[i].text.n}))
			return &kept[i];
	ScannedDirections *fresh = &kept[oldest];
	oldest = (oldest + 1) % COUNT(kept);
	scan_directions(fresh, directions);
	return fresh;
}

Str record_directions(const Record *record)
{
	static Lookup lookup = {.name = "directions"};
	const Field *field = look_up(&lookup, record);
	if (field_is_null(field))
		return STR("");
	if (field->type != VALUE_OBJECT || !scanned(field->json)->valid)
		die_at(record->place,
		       "\"directions\" must give each metric lower, higher or equal, got %.*s",
		       STR_ARG(str_excerpt(field->json)));
	return field->json;
}

Better stated_better(Str directions, Str metric)
{
	if (!directions.n)
		return BETTER_UNKNOWN;
	const ScannedDirections *stated = scanned(directions);
	for (MetricKeyKind kind = BY_NAME; kind < KEY_KINDS; kind++) {
		size_t number = map_find(&stated->keys, key_for(kind, metric));
		if (number != NOT_FOUND)
			return stated->ways.at[number];
	}
	return BETTER_UNKNOWN;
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

void check_declared_metrics(const Map *metrics, bool strict)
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
	if (unused && strict)
		die("--strict: a --better matched nothing");
}
