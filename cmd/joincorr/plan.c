/* Chooses the key and the fields to carry, and afterwards checks what was asked for. */
#include "join.h"

static const char *const side_names[] = {"baseline", "candidate"};

size_t join_slot_of(const Join *join, const char *name)
{
	for (size_t i = 0; i < join->spec.parts.n; i++)
		if (strcmp(join->spec.parts.at[i], name) == 0)
			return SLOT_KEY + i;
	for (size_t i = 0; i < join->carried.n; i++)
		if (strcmp(join->carried.at[i].name, name) == 0)
			return join->carried.at[i].slot;
	return NOT_FOUND;
}

static void carry(Join *join, const char *name)
{
	Str rest = str(name);
	bool only_baseline = str_take(&rest, "baseline_"),
	     only_candidate = !only_baseline && str_take(&rest, "candidate_");
	bool taken =
	    join_slot_of(join, name) != NOT_FOUND ||
	    is_one_of(str(name), WORDS("baseline_status", "candidate_status", "candidate_reason"));
	if (!taken)
		PUSH(join->carried,
		     (Carried){name, rest.p, join->first_metric_slot++, {!only_candidate, !only_baseline}});
}

static void use_common_key(Join *join, const CommonKey *key)
{
	key_spec_add_all(&join->spec, key->shared);
	bool baseline_has_identity = false;
	for (size_t i = 0; i < key->one_sided.n; i++) {
		const char *name = key->one_sided.at[i];
		Side side = feed_saw(&join->feeds[BASELINE], name) ? BASELINE : CANDIDATE;
		baseline_has_identity |= side == BASELINE;
		if (!join->arms.apart || strcmp(name, "arm") != 0)
			inform("only the %s has \"%s\", so it is not part of the key", side_names[side], name);
	}
	/* A baseline with no identity at all is one row, or else its key repeats and says so. */
	if (!key->any_in_both && baseline_has_identity)
		die("the two sides have no identity field in common; name the key with --on");
}

static bool is_wanted(const Join *join, Str baseline, Str candidate)
{
	for (size_t i = 0; i < join->wanted[BASELINE].n; i++)
		if (str_is(baseline, join->wanted[BASELINE].at[i]) &&
		    str_is(candidate, join->wanted[CANDIDATE].at[i]))
			return true;
	return false;
}

static void want_metric(Join *join, const char *argument)
{
	Str candidate = str(argument), baseline = str_cut(&candidate, '=');
	if (!strchr(argument, '='))
		candidate = baseline;
	if (!baseline.n || !candidate.n)
		usage_error("--metric takes a name, or BASELINE_NAME=CANDIDATE_NAME");
	if (is_wanted(join, baseline, candidate))
		return;
	PUSH(join->wanted[BASELINE], keep(baseline));
	PUSH(join->wanted[CANDIDATE], keep(candidate));
}

void join_plan(Join *join, const JoinOptions *options, const char **paths)
{
	*join = (Join){.options = options};
	for (size_t i = 0; i < options->metrics.n; i++)
		want_metric(join, options->metrics.at[i]);
	for (Side side = BASELINE; side < SIDES; side++) {
		feed_open_file(&join->feeds[side], &paths[side], options->partial);
		join->found[side].wanted = join->wanted[side];
	}
	CommonKey key = common_key(join->feeds);
	/* A key that is named, with a way to merge what repeats, merges the arms too. */
	join->arms.apart = is_listed(key.one_sided, "arm") &&
	                   feed_saw(&join->feeds[CANDIDATE], "arm") && !is_listed(options->on, "arm") &&
	                   (!options->on.n || options->dup == DUP_ERROR);
	key_spec_add_all(&join->spec, options->on);
	if (!options->on.n)
		use_common_key(join, &key);
	join->first_metric_slot = SLOT_KEY + join->spec.parts.n;
	if (join->arms.apart) {
		join->arms.slot = join->first_metric_slot;
		carry(join, "arm");
	}
	for (size_t i = 0; !options->on.n && i < key.one_sided.n; i++)
		carry(join, key.one_sided.at[i]);
	for (size_t i = 0; i < options->keep.n; i++)
		carry(join, options->keep.at[i]);
	for (size_t i = 0; i < options->by.n; i++)
		carry(join, options->by.at[i]);
	common_key_release(&key);
}

static void check_wanted_metrics(const Join *join)
{
	const Feed *baseline = &join->feeds[BASELINE], *candidate = &join->feeds[CANDIDATE];
	for (size_t i = 0; i < join->wanted[BASELINE].n; i++) {
		const char *before = join->wanted[BASELINE].at[i], *after = join->wanted[CANDIDATE].at[i];
		if (!join->metrics.at[i].seen[BASELINE])
			feed_require(baseline, before);
		/* A candidate that has a status may lack the metric for good reason: every run failed. */
		if (!join->metrics.at[i].seen[CANDIDATE] && strcmp(before, after) != 0 &&
		    !feed_saw(candidate, "status"))
			feed_require(candidate, after);
	}
}

static void add_lowered(Map *names, const char *name)
{
	Buf lower = {0};
	buf_add_lower(&lower, str(name));
	map_intern(names, buf_str(&lower));
	buf_release(&lower);
}

/* The names, in lower case, of the fields that have a use. One that --metric names for one side
 * alone is among them, since both sides may be the same table. */
static Map fields_in_use(const Join *join)
{
	Map used = {0};
	for (size_t i = 0; i < join->spec.parts.n; i++)
		add_lowered(&used, join->spec.parts.at[i]);
	for (size_t i = 0; i < join->carried.n; i++)
		add_lowered(&used, join->carried.at[i].field);
	for (Side side = BASELINE; side < SIDES; side++)
		for (size_t i = 0; i < join->wanted[side].n; i++)
			add_lowered(&used, join->wanted[side].at[i]);
	return used;
}

static void name_uncompared(const Join *join)
{
	Map uncompared = {0}, used = fields_in_use(join);
	Buf lower = {0};
	for (Side side = BASELINE; side < SIDES; side++) {
		const Map *left_out = &join->found[side].left_out;
		for (size_t i = 0; i < left_out->keys.n; i++) {
			lower.n = 0;
			buf_add_lower(&lower, left_out->keys.at[i]);
			if (map_find(&used, buf_str(&lower)) == NOT_FOUND)
				map_intern(&uncompared, left_out->keys.at[i]);
		}
	}
	for (size_t i = 0; i < join->metrics.n; i++)
		if (!join->metrics.at[i].seen[BASELINE])
			map_intern(&uncompared, str(join->metrics.at[i].name));
	report_left_out("not compared", &uncompared,
	                "to compare one that both sides have, pass --metric NAME, or --better "
	                "NAME=lower|higher|equal; --keep NAME sets one aside",
	                join->options->strict);
	map_release(&uncompared);
	map_release(&used);
	buf_release(&lower);
}

void join_check(const Join *join)
{
	const Feed *baseline = &join->feeds[BASELINE], *candidate = &join->feeds[CANDIDATE];
	feed_require_all(baseline, join->options->on);
	feed_require_all(candidate, join->options->on);
	feed_require_all(baseline, metric_declared());
	for (size_t i = 0; i < join->carried.n; i++) {
		const Carried *carried = &join->carried.at[i];
		if (!carried->from[CANDIDATE] || !feed_saw(candidate, carried->field))
			feed_require(carried->from[BASELINE] ? baseline : candidate, carried->field);
	}
	check_wanted_metrics(join);
	if (!join->metrics.n || !(join->metrics.at[0].seen[BASELINE] || join->wanted[BASELINE].n))
		die("%s: no field is a known metric; name one with --metric, or with --better "
		    "NAME=lower|higher; the fields are: %s",
		    feed_name(baseline), feed_field_list(baseline));
	name_uncompared(join);
}

void join_release(Join *join)
{
	for (Side side = BASELINE; side < SIDES; side++) {
		feed_close(&join->feeds[side]);
		metric_set_release(&join->found[side]);
		free(join->wanted[side].at);
	}
	key_spec_release(&join->spec);
	map_release(&join->keys);
	map_release(&join->arms.names);
	map_release(&join->arms.keys);
	free(join->arms.json.at);
	free(join->arms.rows.at);
	free(join->rows.at);
	free(join->metrics.at);
	free(join->carried.at);
	arena_release(&join->memory);
}
