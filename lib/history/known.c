#include "history/known.h"

#include <fnmatch.h>
#include <math.h>

#include "base/arithmetic.h"
#include "base/date.h"
#include "config/node.h"
#include "history/commit.h"
#include "history/git.h"
#include "history/intake.h"
#include "io/quote.h"
#include "records/builder.h"
#include "records/shortlist.h"

typedef struct {
	const NodeItem *entries;
	size_t count;
	bool *used;
	Shortlist shortlist;
} KnownList;

static struct {
	const char *path;
	KnownList accept, rename, removed;
	const Revision **landed; /* for each accepted step: the first to have its commit, or NULL */
} known;

/* In a shortlist, this field stands for each of those that name a benchmark. */
#define ANY_NAME ""

/* The keys of an entry that do not select benchmarks by their identity. */
static const Words own_keys = WORDS("metric", "commit", "date", "up_to_pct", "reason");

static KnownList list_of(const Node *root, const char *key)
{
	const Node *list = node_expect(node_get(root, key), NODE_LIST, key);
	if (!list)
		return (KnownList){0};
	for (size_t i = 0; i < list->count; i++)
		node_expect(list->items[i].value, NODE_MAPPING, "an entry");
	return (KnownList){.entries = list->items,
	                   .count = list->count,
	                   .used = keep_alloc(list->count * sizeof(bool))};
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

static void check_date(const Node *date)
{
	double seconds;
	if (date && !date_parse(str(date->text), &seconds))
		die_at(date->place,
		       "\"date\" must be in ISO 8601, as 2026-03-01 or 2026-03-01T12:00Z is, got '%s'",
		       date->text);
}

static bool is_whole_day(const char *date)
{
	return strlen(date) == strlen("YYYY-MM-DD");
}

static double bound_of(const Node *entry)
{
	const Node *bound = node_get(entry, "up_to_pct");
	double pct = INFINITY;
	if (bound)
		node_parse_option(bound, &(Option){.name = "up_to_pct", .type = OPT_NUMBER}, &pct);
	return pct / 100;
}

/* A pattern for all that starts with the first `length` bytes of `text`. */
static const char *starting_as(const char *text, size_t length)
{
	return keepf("%.*s*", (int)size_min(length, strcspn(text, "*?[\\")), text);
}

/* Lists the entry by the identity that `selection` names, and with `whole` by its own keys too. */
static void index_entry(KnownList *list, size_t entry, const Node *selection, bool whole)
{
	VEC(Condition) conditions = {0};
	for (size_t i = 0; i < selection->count; i++) {
		NodeItem item = selection->items[i];
		if (!is_one_of(str(item.key->text), own_keys) && !node_is_null(item.value))
			PUSH(conditions, (Condition){item.key->text, item.value->text});
	}
	const char *commit = node_text(selection, "commit"), *date = node_text(selection, "date");
	if (list == &known.accept && known.landed[entry])
		commit = known.landed[entry]->is_new ? NULL : keep(revision_commit(known.landed[entry]));
	if (whole && commit)
		PUSH(conditions,
		     (Condition){"commit",
		                 starting_as(commit, is_commit_hash(commit) ? SHORTEST_HASH : SIZE_MAX)});
	if (whole && date && is_whole_day(date))
		PUSH(conditions, (Condition){"date", starting_as(date, SIZE_MAX)});
	shortlist_add(&list->shortlist, entry, conditions.at, conditions.n,
	              whole ? node_text(selection, "metric") : NULL);
	free(conditions.at);
}

static void index_rename(size_t entry, const Node *from)
{
	if (from->kind == NODE_MAPPING)
		index_entry(&known.rename, entry, from, false);
	else
		shortlist_add(&known.rename.shortlist, entry, &(Condition){ANY_NAME, from->text}, 1, NULL);
}

void known_load(const char *path)
{
	const Node *root = yaml_load(path);
	if (node_is_null(root))
		return;
	node_allow_keys(node_expect(root, NODE_MAPPING, "the file"),
	                WORDS("accept", "rename", "removed"));
	known.path = path;
	known.accept = list_of(root, "accept");
	known.landed = keep_alloc(known.accept.count * sizeof(Revision *));
	known.rename = list_of(root, "rename");
	known.removed = list_of(root, "removed");
	for (size_t i = 0; i < known.accept.count; i++) {
		const Node *entry = known.accept.entries[i].value;
		check_fields(entry);
		if (!str(node_text(entry, "commit")).n && !str(node_text(entry, "date")).n)
			die_at(entry->place, "an accepted step needs its \"commit\" or \"date\"");
		check_date(node_get(entry, "date"));
		bound_of(entry);
	}
	for (size_t i = 0; i < known.rename.count; i++) {
		check_rename(known.rename.entries[i].value);
		index_rename(i, node_get(known.rename.entries[i].value, "from"));
	}
	for (size_t i = 0; i < known.removed.count; i++) {
		const Node *entry = known.removed.entries[i].value;
		check_fields(entry);
		if (node_get(entry, "commit") || node_get(entry, "date") ||
		    (entry->count == 1 && node_get(entry, "reason")))
			die_at(entry->place, "a removed benchmark is named by its identity or metric alone");
		index_entry(&known.removed, i, entry, true);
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

/* Starts the list's shortlist with the entries that may select this identity and metric. */
static void shortlist_for(KnownList *list, const Record *identity, const char *metric)
{
	static Buf scratch;
	shortlist_begin(&list->shortlist, str(metric));
	for (size_t i = 0; list->count && i < identity->fields.n; i++) {
		const Field *field = &identity->fields.at[i];
		Str text = field_text(field, &scratch);
		shortlist_find(&list->shortlist, field->name, text);
		if (is_one_of(str_trim(field->name), naming_fields()))
			shortlist_find(&list->shortlist, STR(ANY_NAME), text);
	}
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

/* Applies the first rename from number `first` on that fits, and returns its number or NOT_FOUND.
 */
static size_t rename_once(Builder *identity, size_t first)
{
	shortlist_for(&known.rename, &identity->record, NULL);
	Sizes found = known.rename.shortlist.found;
	if (found.n)
		qsort(found.at, found.n, sizeof *found.at, by_size);
	for (size_t i = 0; i < found.n; i++)
		if (found.at[i] >= first && apply_rename(identity, known.rename.entries[found.at[i]].value))
			return found.at[i];
	return NOT_FOUND;
}

const Record *known_rename(const Record *identity)
{
	if (!known.rename.count)
		return identity;
	Builder builder = {0};
	builder_set_fields(&builder, identity);
	bool renamed = false;
	for (size_t i = 0; (i = rename_once(&builder, i)) != NOT_FOUND; i++)
		renamed = known.rename.used[i] = true;
	if (renamed)
		identity = record_keep(&builder.record);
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
	if (is_whole_day(wanted))
		return str_starts(date, wanted);
	double wanted_seconds, seconds;
	return date_parse(str(wanted), &wanted_seconds) && date_parse(date, &seconds) &&
	       seconds == wanted_seconds;
}

static bool names_revision(const Node *entry, const Revision *landed, const Revision *revision)
{
	const char *commit = node_text(entry, "commit"), *date = node_text(entry, "date");
	return (landed ? landed == revision
	               : !commit || names_commit(commit, json_bare(revision->commit))) &&
	       (!date || names_date(date, json_bare(revision->date)));
}

/* A squash or a rebase gives a change a new hash, but its entry comes with it. Without a bound, a
 * mistyped hash would accept whatever came so. */
static void find_by_blame(Commits logged, size_t *ranks)
{
	Buf blamed = {0};
	Commits lines = {0}, names = {0};
	for (size_t i = 0; i < known.accept.count; i++) {
		const Node *entry = known.accept.entries[i].value;
		bool is_lost =
		    ranks[i] == NOT_FOUND && node_get(entry, "commit") && !isinf(bound_of(entry));
		if (is_lost && !lines.n) {
			git_blame(&blamed, known.path);
			PUSH(lines, STR(""));
			for (Str rest = buf_str(&blamed), line; (line = str_cut_line(&rest)).n;)
				PUSH(lines, str(keep(str_cut(&line, ' '))));
		}
		PUSH(names, is_lost && entry->place.line < lines.n ? lines.at[entry->place.line] : STR(""));
	}
	size_t *found = first_to_have(logged, names);
	for (size_t i = 0; i < names.n; i++)
		ranks[i] = size_min(ranks[i], found[i]);
	free(found);
	free(names.at);
	free(lines.at);
	buf_release(&blamed);
}

static void find_landings(const HistoryIntake *intake)
{
	size_t n = intake->revisions.n;
	Commits logged = {xcalloc(n, sizeof(Str)), n, n}, names = {0};
	const Revision **by_rank = xcalloc(n + 1, sizeof(Revision *));
	for (const Stop *stop = intake->stops.at; stop < END(intake->stops); stop++) {
		const Revision *revision = &intake->revisions.at[stop->revision];
		if (revision->is_new) {
			by_rank[n] = revision;
		} else if (stop->lane != NOT_FOUND) {
			by_rank[revision->rank] = revision;
			logged.at[revision->rank] = revision_commit(revision);
		}
	}
	if (is_any_in_repository(logged)) {
		for (size_t i = 0; i < known.accept.count; i++)
			PUSH(names, str(node_text(known.accept.entries[i].value, "commit")));
		size_t *ranks = first_to_have(logged, names);
		find_by_blame(logged, ranks);
		for (size_t i = 0; i < names.n; i++)
			known.landed[i] = ranks[i] == NOT_FOUND ? NULL : by_rank[ranks[i]];
		free(ranks);
	}
	free(names.at);
	free(logged.at);
	free(by_rank);
}

void known_locate(const History *history)
{
	if (known.accept.count)
		find_landings(history->intake);
	for (size_t i = 0; i < known.accept.count; i++)
		index_entry(&known.accept, i, known.accept.entries[i].value, true);
}

static void add_accepting(Map *entries, const Timeline *timeline, const Revision *revision)
{
	Shortlist *list = &known.accept.shortlist;
	shortlist_for(&known.accept, timeline->identity, timeline->metric);
	shortlist_find(list, STR("commit"), json_bare(revision->commit));
	shortlist_find(list, STR("date"), json_bare(revision->date));
	for (const size_t *i = list->found.at; i < END(list->found); i++) {
		const Node *entry = known.accept.entries[*i].value;
		if (names_revision(entry, known.landed[*i], revision) && selects(entry, timeline))
			map_add(entries, BYTES_OF(*i));
	}
}

/* A noisy step may move a little as points arrive, so any place where it may well be will do. */
double known_allowance(const Timeline *timeline, const Shift *shift)
{
	size_t last = timeline->points.at[shift_is_ramp(shift) ? shift->last : shift->latest];
	Map entries = {0};
	for (size_t at = timeline->points.at[shift->earliest - 1] + 1; known.accept.count && at <= last;
	     at++)
		add_accepting(&entries, timeline, timeline->outcomes.at[at].revision);
	double factor = 1;
	for (size_t i = 0, entry; i < entries.keys.n; i++) {
		memcpy(&entry, entries.keys.at[i].p, sizeof entry);
		known.accept.used[entry] = true;
		factor *= 1 + bound_of(known.accept.entries[entry].value);
	}
	map_release(&entries);
	return factor - 1;
}

const char *known_entry_for(const Timeline *timeline, const Revision *revision, double pct)
{
	if (!revision->commit.n && !revision->date.n)
		return NULL;
	Buf entry = {0};
	buf_puts(&entry, "- {");
	for (size_t i = 0; i < timeline->identity->fields.n; i++) {
		const Field *field = &timeline->identity->fields.at[i];
		if (is_one_of(field->name, own_keys) || field_is_null(field))
			continue;
		if (is_identity_field(field->name))
			buf_add(&entry, field->name);
		else
			quote_json(&entry, field->name);
		buf_printf(&entry, ": %.*s, ", STR_ARG(field->json));
	}
	buf_puts(&entry, "metric: ");
	quote_json(&entry, str(timeline->metric));
	buf_printf(&entry, ", %s: %.*s", revision->commit.n ? "commit" : "date",
	           STR_ARG(revision->commit.n ? revision->commit : revision->date));
	if (isfinite(pct))
		buf_printf(&entry, ", up_to_pct: %.1f", ceil(10 * fabs(pct)) / 10);
	buf_char(&entry, '}');
	return buf_keep(&entry);
}

bool known_as_removed(const Timeline *timeline)
{
	shortlist_for(&known.removed, timeline->identity, timeline->metric);
	Sizes found = known.removed.shortlist.found;
	for (size_t i = 0; i < found.n; i++)
		if (selects(known.removed.entries[found.at[i]].value, timeline))
			return true;
	return false;
}

void known_report_unused(void)
{
	for (size_t i = 0; i < known.accept.count; i++)
		if (!known.accept.used[i])
			warn_at(known.accept.entries[i].value->place, "no step was found that this accepts");
	for (size_t i = 0; i < known.rename.count; i++)
		if (!known.rename.used[i])
			warn_at(known.rename.entries[i].value->place, "no benchmark has this old name");
}
