#include "series/pair.h"

#include "ndjson/write.h"
#include "records/directions.h"
#include "records/key.h"
#include "records/setup.h"
#include "series/renamed.h"

static const char *const side_names[] = {"baseline", "candidate"};

static Str test_with(Buf *out, KeySpec *test, const Record *record, Str name, Str value)
{
	out->n = 0;
	buf_add(out, key_of(test, record));
	buf_add_lower(out, name);
	buf_char(out, '=');
	buf_add(out, str_cut(&value, ' '));
	return buf_str(out);
}

/* The name of a field that a test has outside "case" in `records`, and inside it in `others`. */
static const char *parameter_outside_case(Backlog records, Backlog others)
{
	KeySpec test = {0};
	key_spec_identity(&test, WORDS("case", "arm", "run"));
	Map inside = {0};
	Record record = {0};
	Buf key = {0}, text = {0};
	while (backlog_pop(&others, &record)) {
		for (Str rest = field_text(record_get(&record, "case"), &text); rest.n;) {
			Str value = str_cut(&rest, ' '), name = str_cut(&value, '=');
			map_intern(&inside, test_with(&key, &test, &record, name, value));
		}
	}
	const char *found = NULL;
	while (inside.keys.n && !found && backlog_pop(&records, &record)) {
		Map own = {0};
		add_parameters_in(&own, &record, "case");
		for (const Field *field = record.fields.at; field < record.fields.at + record.fields.n;
		     field++) {
			Str pair = test_with(&key, &test, &record, field->name, field_text(field, &text));
			if (map_find(&inside, pair) == NOT_FOUND)
				continue;
			text.n = 0;
			buf_add_lower(&text, field->name);
			if (map_find(&own, buf_str(&text)) == NOT_FOUND)
				found = keep(field->name);
		}
		map_release(&own);
	}
	key_spec_release(&test);
	map_release(&inside);
	record_release(&record);
	buf_release(&key);
	buf_release(&text);
	return found;
}

/* An earlier release put a column in "case" where it told rows apart, and only there. */
static void refuse_older_identity(const Feed *feeds)
{
	const char *name = parameter_outside_case(feeds[BASELINE].ahead, feeds[CANDIDATE].ahead);
	if (!name)
		name = parameter_outside_case(feeds[CANDIDATE].ahead, feeds[BASELINE].ahead);
	if (name)
		die("the sides do not meet, since only one has \"%s\" in its \"case\"; pass the records "
		    "that an earlier release or your own program wrote through bench2json, as in "
		    "'bench2json %s > migrated.ndjson', or name the key with --on",
		    name, feed_name(&feeds[BASELINE]));
}

/* Adds the words of the record's name and case, among which is each NAME=VALUE. */
static void add_settings(Map *settings, const Record *record)
{
	Buf text = {0};
	for (Words field = WORDS("name", "case"); *field; field++)
		for (Str rest = field_text(record_get(record, *field), &text); rest.n;)
			map_intern(settings, str_cut(&rest, ' '));
	buf_release(&text);
}

/* A result that was taken for a parameter shows as tests that are missing, and others that are new.
 */
static const char *moved_parameter(const Map *settings)
{
	Map moved = {0};
	const char *found = NULL;
	for (Side side = BASELINE; side < SIDES; side++) {
		for (size_t i = 0; i < settings[side].keys.n && !found; i++) {
			Str setting = settings[side].keys.at[i], value = setting, name = str_cut(&value, '=');
			if (!value.n || !is_digit(*value.p) || map_find(&settings[!side], setting) != NOT_FOUND)
				continue;
			if (side == BASELINE)
				map_intern(&moved, name);
			else if (map_find(&moved, name) != NOT_FOUND)
				found = keep(name);
		}
	}
	map_release(&moved);
	return found;
}

static const char *why_tests_do_not_meet(const Feed *feeds)
{
	CaseForms forms = {0};
	Map settings[SIDES] = {0};
	Record record = {0};
	bool saw_all =
	    feeds[BASELINE].count < DECIDING_RECORDS && feeds[CANDIDATE].count < DECIDING_RECORDS;
	for (Side side = BASELINE; side < SIDES; side++) {
		for (Backlog ahead = feeds[side].ahead; backlog_pop(&ahead, &record);) {
			case_forms_add(&forms, &record, side);
			if (saw_all)
				add_settings(&settings[side], &record);
		}
	}
	const char *renamed = case_forms_finish(&forms), *moved = moved_parameter(settings);
	record_release(&record);
	for (Side side = BASELINE; side < SIDES; side++)
		map_release(&settings[side]);
	return renamed || !moved
	           ? renamed
	           : keepf("tests with another \"%s\" do not meet; if that is a result in a table, "
	                   "pass bench2json --column '%s=lower' or '%s=higher'",
	                   moved, moved, moved);
}

CommonKey common_key(Feed *feeds, bool is_overruled)
{
	for (Side side = BASELINE; side < SIDES; side++) {
		feed_look_ahead(&feeds[side], DECIDING_RECORDS);
		feed_require_records(&feeds[side]);
	}
	if (!is_overruled)
		refuse_older_identity(feeds);
	CommonKey key = {.caution = is_overruled ? NULL : why_tests_do_not_meet(feeds)};
	bool any_in_both = false, any_in_baseline = false;
	for (Words name = identity_fields(); *name; name++) {
		bool in_baseline = feed_saw(&feeds[BASELINE], *name),
		     in_candidate = feed_saw(&feeds[CANDIDATE], *name);
		any_in_both |= in_baseline && in_candidate;
		any_in_baseline |= in_baseline;
		/* Rows with other parameters are other tests. */
		if (in_baseline == in_candidate || strcmp(*name, "case") == 0)
			PUSH(key.shared, *name);
		else
			PUSH(key.one_sided, *name);
	}
	/* A baseline with no identity at all is one test. */
	if (any_in_baseline && !any_in_both && !is_overruled)
		die("the two sides have no identity field in common; name the key with --on");
	return key;
}

const char *one_sided_caution(const Feed *feeds, const char *name)
{
	return keepf("only the %s has \"%s\", so it is not part of the key",
	             side_names[feed_saw(&feeds[BASELINE], name) ? BASELINE : CANDIDATE], name);
}

const char *lone_metric_caution(Side side, const char *name)
{
	return keepf("only the %s has %s, so it is not compared", side_names[side], name);
}

void common_key_release(CommonKey *key)
{
	free(key->shared.at);
	free(key->one_sided.at);
}

void refuse_without_metric(const Feed *feed)
{
	die("%s: no field is a known metric; say which way is better for one with --better "
	    "NAME=lower|higher or for all with bench2json --column '*=lower', or name one with "
	    "--metric; the fields are: %s",
	    feed_name(feed), feed_field_list(feed));
}

Better pair_direction(Better baseline, Better candidate, Str metric)
{
	return settle_better(reconcile_better(baseline, candidate), metric);
}

static void put_all_cautions(Buf *out, const Pair *pair)
{
	Str before = pair->sides[BASELINE].cautions, after = pair->sides[CANDIDATE].cautions;
	if (!before.n && !after.n) {
		if (pair->cautions)
			put_cautions(out, pair->cautions);
		return;
	}
	Cautions all = {0};
	if (pair->cautions)
		cautions_merge(&all, pair->cautions);
	cautions_take(&all, before);
	cautions_take(&all, after);
	put_cautions(out, &all);
	map_release(&all);
}

const char *put_pair_doubts(Buf *out, const Pair *pair)
{
	static Buf difference;
	const PairSide *baseline = &pair->sides[BASELINE], *candidate = &pair->sides[CANDIDATE];
	put_if_any(out, "baseline_status", baseline->status);
	put_if_any(out, "candidate_status", candidate->status);
	put_if_any(out, "candidate_reason", candidate->reason);
	Flaws flaws = pair->flaws;
	/* A new test that measured nothing is broken, though no baseline shows what it lacks. */
	if (!baseline->present && candidate->has_only_nulls)
		flaws.count[FLAW_MISSING_VALUES] = 1;
	put_flaws(out, &flaws);
	difference.n = 0;
	bool differs = baseline->setup.n && setup_describe_difference(&difference, baseline->setup,
	                                                              candidate->setup, pair->metric);
	if (differs)
		put_text(out, "setup_differs", buf_str(&difference));
	put_all_cautions(out, pair);
	put_key_fields(out);
	return differs ? difference.p : NULL;
}
