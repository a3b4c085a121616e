#include "feed/sides.h"

#include "feed/page_baseline.h"

static bool both_saw(const Feed *feeds, const char *name)
{
	return feed_saw(&feeds[BASELINE], name) && feed_saw(&feeds[CANDIDATE], name);
}

static bool gained(const Feed *feeds, const char *name)
{
	return !feed_saw(&feeds[BASELINE], name) && feed_saw(&feeds[CANDIDATE], name);
}

static void add_stand_in(CommonKey *key, const Feed *feeds, Str name)
{
	const char *kept = keep(name);
	if (is_identity_field(name) || !both_saw(feeds, kept) || is_listed(key->shared, kept))
		return;
	PUSH(key->shared, kept);
	key->any_in_both = true;
}

static void stand_in_for_case(CommonKey *key, const Feed *feeds, Backlog records)
{
	Map parameters = {0};
	Record record = {0};
	while (backlog_pop(&records, &record))
		add_parameters_in(&parameters, &record, "case");
	for (size_t i = 0; i < parameters.keys.n; i++)
		for (Words prefix = WORDS("", "param_", "parameter_"); *prefix; prefix++)
			add_stand_in(key, feeds, str(keepf("%s%s", *prefix, parameters.keys.at[i].p)));
	add_stand_in(key, feeds, STR("parameters"));
	map_release(&parameters);
	record_release(&record);
}

static bool always_equal(Backlog records, const char *name, Str other)
{
	Record record = {0};
	bool equal = true;
	while (equal && backlog_pop(&records, &record))
		equal =
		    str_eq(field_bare(record_get(&record, name)), field_bare(record_find(&record, other)));
	record_release(&record);
	return equal;
}

/* The first field of the user's own that `name` is a copy of. */
static void stand_in_for_copy(CommonKey *key, const Feed *feeds, Backlog records, const char *name)
{
	Record first = {0};
	Backlog preview = records;
	backlog_pop(&preview, &first);
	Str text = field_bare(record_get(&first, name));
	for (size_t i = 0, before = key->shared.n; i < first.fields.n && key->shared.n == before; i++) {
		const Field *field = &first.fields.at[i];
		if (text.n && str_eq(field_bare(field), text) &&
		    role_in(&first, field->name) == ROLE_UNKNOWN &&
		    always_equal(records, name, field->name))
			add_stand_in(key, feeds, field->name);
	}
	record_release(&first);
}

/* The "case" that all of two or more records have; else NULL. */
static const char *constant_case(Backlog records)
{
	Record record = {0};
	const char *first = NULL;
	size_t count = 0;
	bool constant = true;
	for (; constant && backlog_pop(&records, &record); count++) {
		Str text = field_bare(record_get(&record, "case"));
		first = first ? first : keep(text);
		constant = text.n && str_is(text, first);
	}
	record_release(&record);
	return constant && count > 1 ? first : NULL;
}

/* One case for each whole side, as with fp32 against int8, is what the user is comparing. */
static bool case_tells_sides_apart(const Backlog *records)
{
	const char *before = constant_case(records[BASELINE]),
	           *after = constant_case(records[CANDIDATE]);
	if (!before || !after || strcmp(before, after) == 0)
		return false;
	alert("all of the baseline has %s and all of the candidate %s; comparing them all the same",
	      before, after);
	return true;
}

/* Both feeds have looked ahead. */
static CommonKey find_common_key(const Feed *feeds, bool may_compare_cases)
{
	CommonKey key = {0};
	Backlog first_records[SIDES] = {feeds[BASELINE].ahead, feeds[CANDIDATE].ahead};
	for (Words name = identity_fields(); *name; name++) {
		if (strcmp(*name, "case") == 0 && may_compare_cases &&
		    case_tells_sides_apart(first_records))
			continue;
		bool in_baseline = feed_saw(&feeds[BASELINE], *name);
		if (in_baseline == feed_saw(&feeds[CANDIDATE], *name)) {
			PUSH(key.shared, *name);
			key.any_in_both |= in_baseline;
			continue;
		}
		PUSH(key.one_sided, *name);
		Backlog records = first_records[in_baseline ? BASELINE : CANDIDATE];
		if (strcmp(*name, "case") == 0)
			stand_in_for_case(&key, feeds, records);
		else if (is_one_of(str(*name), naming_fields()))
			stand_in_for_copy(&key, feeds, records, *name);
	}
	return key;
}

CommonKey common_key(Feed *feeds)
{
	for (Side side = BASELINE; side < SIDES; side++) {
		feed_look_ahead(&feeds[side], DECIDING_RECORDS);
		feed_require_records(&feeds[side]);
	}
	if (feeds[BASELINE].count < DECIDING_RECORDS && feeds[CANDIDATE].count < DECIDING_RECORDS)
		update_page_baseline(&feeds[BASELINE], &feeds[CANDIDATE]);
	return find_common_key(feeds, true);
}

CommonKey common_key_of_arms(Feed *feed, const char *arm_field)
{
	Backlog records[SIDES] = {0};
	Map arms = {0};
	Record record = {0};
	for (Backlog first = feed_look_ahead(feed, DECIDING_RECORDS); backlog_pop(&first, &record);) {
		size_t arm = map_intern(&arms, field_bare(record_get(&record, arm_field)));
		backlog_push(&records[arm ? CANDIDATE : BASELINE], record.text, record.place);
	}
	Feed sides[SIDES] = {0};
	for (Side side = BASELINE; side < SIDES; side++)
		feed_replace_ahead(&sides[side], records[side]);
	/* The rest of a long stream may yet have what its start lacks. */
	bool is_older = arms.keys.n > 1 && feed->count < DECIDING_RECORDS &&
	                (gained(sides, "case") || gained(sides, "name"));
	CommonKey key = is_older ? find_common_key(sides, false) : (CommonKey){0};
	for (Side side = BASELINE; side < SIDES; side++)
		feed_close(&sides[side]);
	map_release(&arms);
	record_release(&record);
	return key;
}

void common_key_release(CommonKey *key)
{
	free(key->shared.at);
	free(key->one_sided.at);
}
