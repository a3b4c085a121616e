#include "known.h"

#include <fnmatch.h>

#include "config/node.h"
#include "history/commit.h"
#include "records/builder.h"

/* Each list is NULL if the file has none. */
static struct {
	const Node *accept, *rename, *removed;
	bool *accept_used, *rename_used;
} known;

/* The keys of an entry that do not select benchmarks by their identity. */
static const Words own_keys = WORDS("metric", "commit", "date", "reason");

static size_t count_of(const Node *list)
{
	return list ? list->count : 0;
}

static const Node *list_of(const Node *root, const char *key)
{
	const Node *list = node_get(root, key);
	if (!list || node_is_null(list))
		return NULL;
	node_expect(list, NODE_LIST, key);
	for (size_t i = 0; i < list->count; i++)
		node_expect(list->items[i].value, NODE_MAPPING, "an entry");
	return list;
}

static void check_fields(const Node *mapping)
{
	if (!mapping->count)
		die_at(mapping->place, "the entry names no field");
	for (size_t i = 0; i < mapping->count; i++) {
		node_expect(mapping->items[i].key, NODE_SCALAR, "a field's name");
		node_expect(mapping->items[i].value, NODE_SCALAR, mapping->items[i].key->text);
	}
}

static void check_rename(const Node *entry)
{
	node_allow_keys(entry, WORDS("from", "to", "reason"));
	const Node *from = node_get(entry, "from");
	NodeKind kind = from && from->kind == NODE_MAPPING ? NODE_MAPPING : NODE_SCALAR;
	from = node_require(entry, "from", kind);
	const Node *to = node_require(entry, "to", kind);
	if (kind == NODE_MAPPING) {
		check_fields(from);
		check_fields(to);
	}
}

void known_load(const char *path)
{
	const Node *root = yaml_load(path);
	if (node_is_null(root))
		return;
	node_allow_keys(node_expect(root, NODE_MAPPING, "the file"),
	                WORDS("accept", "rename", "removed"));
	known.accept = list_of(root, "accept");
	known.rename = list_of(root, "rename");
	known.removed = list_of(root, "removed");
	known.accept_used = keep_alloc(count_of(known.accept) + 1);
	known.rename_used = keep_alloc(count_of(known.rename) + 1);
	for (size_t i = 0; i < count_of(known.accept); i++) {
		const Node *entry = known.accept->items[i].value;
		check_fields(entry);
		if (!str(node_text(entry, "commit")).n && !str(node_text(entry, "date")).n)
			die_at(entry->place, "an accepted step needs its \"commit\" or \"date\"");
	}
	for (size_t i = 0; i < count_of(known.rename); i++)
		check_rename(known.rename->items[i].value);
	for (size_t i = 0; i < count_of(known.removed); i++) {
		const Node *entry = known.removed->items[i].value;
		check_fields(entry);
		if (node_get(entry, "commit") || node_get(entry, "date") ||
		    (entry->count == 1 && node_get(entry, "reason")))
			die_at(entry->place, "a removed benchmark is named by its identity or metric alone");
	}
}

/* Names are full of brackets, so a pattern is first tried as plain text. */
static bool field_matches(const Field *field, const Node *wanted, bool as_pattern)
{
	if (field_is_null(field) || node_is_null(wanted))
		return field_is_null(field) && node_is_null(wanted);
	static Buf scratch, text;
	text.n = 0;
	buf_add(&text, field_text(field, &scratch));
	return str_is(buf_str(&text), wanted->text) ||
	       (as_pattern && fnmatch(wanted->text, text.p, 0) == 0);
}

static bool identity_matches(const Record *identity, const Node *entry, bool as_pattern)
{
	for (size_t i = 0; i < entry->count; i++) {
		const char *name = entry->items[i].key->text;
		if (!is_one_of(str(name), own_keys) &&
		    !field_matches(record_get(identity, name), entry->items[i].value, as_pattern))
			return false;
	}
	return true;
}

static bool selects(const Node *entry, const Timeline *timeline)
{
	const char *metric = node_text(entry, "metric");
	return identity_matches(timeline->identity, entry, true) &&
	       (!metric || metric_same_quantity(str(metric), str(timeline->metric)));
}

static bool apply_rename(Builder *identity, const Node *entry)
{
	const Node *from = node_get(entry, "from"), *to = node_get(entry, "to");
	if (from->kind == NODE_SCALAR) {
		for (Words name = naming_fields(); *name; name++) {
			if (field_matches(record_get(&identity->record, *name), from, false)) {
				builder_set_text(identity, str(*name), str(to->text));
				return true;
			}
		}
		return false;
	}
	if (!identity_matches(&identity->record, from, false))
		return false;
	Buf json = {0};
	for (size_t i = 0; i < to->count; i++) {
		json.n = 0;
		node_to_json(&json, to->items[i].value);
		builder_set_json(identity, str(to->items[i].key->text), buf_str(&json));
	}
	buf_release(&json);
	return true;
}

static const Record *keep_record(const Record *record)
{
	Record *kept = keep_alloc(sizeof *kept);
	kept->shape = new_shape();
	kept->fields.n = record->fields.n;
	kept->fields.at = keep_alloc(record->fields.n * sizeof(Field));
	for (size_t i = 0; i < record->fields.n; i++) {
		Field field = record->fields.at[i];
		field.name.p = keep(field.name);
		field.json.p = keep(field.json);
		kept->fields.at[i] = field;
	}
	return kept;
}

const Record *known_rename(const Record *identity)
{
	if (!known.rename)
		return identity;
	Builder builder = {0};
	builder_set_fields(&builder, identity);
	bool renamed = false;
	for (size_t i = 0; i < known.rename->count; i++)
		if (apply_rename(&builder, known.rename->items[i].value))
			renamed = known.rename_used[i] = true;
	if (renamed)
		identity = keep_record(&builder.record);
	builder_release(&builder);
	return identity;
}

static bool names_commit(const char *wanted, Str commit)
{
	if (!is_commit_hash(wanted))
		return str_is(commit, wanted);
	return str_starts(commit, wanted) ||
	       (commit.n >= SHORTEST_HASH && str_eq(commit, (Str){wanted, strnlen(wanted, commit.n)}));
}

static bool names_date(const char *wanted, Str date)
{
	return str_take(&date, wanted) && (!date.n || *date.p == 'T' || *date.p == ' ');
}

static bool names_revision(const Node *entry, const Revision *revision)
{
	const char *commit = node_text(entry, "commit"), *date = node_text(entry, "date");
	return (!commit || names_commit(commit, json_bare(revision->commit))) &&
	       (!date || names_date(date, json_bare(revision->date)));
}

/* A noisy step may move a little as points arrive, so any place where it may well be will do. */
bool known_accepts(const Timeline *timeline, const Shift *shift)
{
	size_t first = timeline->points.at[shift->earliest - 1] + 1,
	       last = timeline->points.at[shift_is_ramp(shift) ? shift->last : shift->latest];
	bool accepted = false;
	for (size_t i = 0; i < count_of(known.accept); i++) {
		const Node *entry = known.accept->items[i].value;
		if (!selects(entry, timeline))
			continue;
		for (size_t at = first; at <= last; at++)
			if (names_revision(entry, timeline->outcomes.at[at].revision))
				accepted = known.accept_used[i] = true;
	}
	return accepted;
}

bool known_accepts_newest(const Timeline *timeline)
{
	Shift newest = step_at(timeline->values.n - 1);
	return known_accepts(timeline, &newest);
}

bool known_as_removed(const Timeline *timeline)
{
	for (size_t i = 0; i < count_of(known.removed); i++)
		if (selects(known.removed->items[i].value, timeline))
			return true;
	return false;
}

void known_report_unused(void)
{
	for (size_t i = 0; i < count_of(known.accept); i++)
		if (!known.accept_used[i])
			warn_at(known.accept->items[i].value->place, "no step was found that this accepts");
	for (size_t i = 0; i < count_of(known.rename); i++)
		if (!known.rename_used[i])
			warn_at(known.rename->items[i].value->place, "no benchmark has this old name");
}
