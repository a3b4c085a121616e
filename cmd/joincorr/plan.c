/* Chooses the key and the fields to carry, and afterwards checks what was asked for. */
#include "join.h"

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

const char *join_column_of(const Join *join, size_t metric)
{
	const Strings *wanted = join->wanted;
	if (!wanted[BASELINE].n || join_slot_of(join, "simulator") != NOT_FOUND)
		return NULL;
	const char *column = wanted[CANDIDATE].at[metric];
	bool is_shared = false;
	for (size_t i = 0; i < wanted[BASELINE].n; i++)
		is_shared |=
		    i != metric && strcmp(wanted[BASELINE].at[i], wanted[BASELINE].at[metric]) == 0;
	bool is_own = strcmp(column, wanted[BASELINE].at[metric]) != 0;
	return is_shared || (is_own && join->options->stats) ? column : NULL;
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

static void use_common_key(Join *join, CommonKey *key)
{
	Labels labels = labels_start(key->shared, join->arms.field);
	for (Side side = BASELINE; side < SIDES; side++)
		labels_survey(&labels, &join->feeds[side], side, DECIDING_RECORDS);
	labels_widen_key(&labels, &key->shared, NULL);
	labels_release(&labels);
	key_spec_add_all(&join->spec, key->shared);
	if (key->caution)
		cautions_add(&join->cautions, key->caution);
	for (size_t i = 0; i < key->one_sided.n; i++)
		if (strcmp(key->one_sided.at[i], "arm") != 0)
			cautions_add(&join->cautions, one_sided_caution(join->feeds, key->one_sided.at[i]));
}

static bool has_only(const Join *join, Side side, const char *field)
{
	return feed_saw(&join->feeds[side], field) && !feed_saw(&join->feeds[!side], field);
}

/* As bench2json reads them: Nsight Compute and GPGPU-Sim or Accel-Sim, or perf and gem5. */
static bool are_profiler_and_simulator(Join *join)
{
	Feed *baseline = &join->feeds[BASELINE], *candidate = &join->feeds[CANDIDATE];
	feed_look_ahead(baseline, DECIDING_RECORDS);
	Backlog ahead = feed_look_ahead(candidate, DECIDING_RECORDS);
	Record first = {0};
	bool is_gem5 =
	    backlog_pop(&ahead, &first) && str_is(field_bare(record_get(&first, "name")), "gem5");
	record_release(&first);
	return has_only(join, CANDIDATE, "simulator") &&
	       feed_saw(baseline, is_gem5 ? "counter" : "launch");
}

/* A profiler and a simulator name their rows each in its own way, and share only this much. */
static void use_counter_key(Join *join)
{
	Strings key = {0};
	for (Words field = WORDS("workload", "op", "launch"); *field; field++)
		if (feed_saw(&join->feeds[BASELINE], *field) && feed_saw(&join->feeds[CANDIDATE], *field))
			widen_key(&key, *field);
	if (!is_listed(key, "op"))
		PUSH(key, "layer"); /* a core of gem5's is not the whole */
	key_spec_add_all(&join->spec, key);
	free(key.at);
}

/* One that --metric names for one side alone is among them, since both may be the same table. */
static void set_aside_fields_in_use(const Join *join, MetricSet *set)
{
	for (size_t i = 0; i < join->spec.parts.n; i++)
		PUSH(set->aside, join->spec.parts.at[i]);
	for (size_t i = 0; i < join->carried.n; i++)
		PUSH(set->aside, join->carried.at[i].field);
	for (Side side = BASELINE; side < SIDES; side++)
		for (size_t i = 0; i < join->wanted[side].n; i++)
			PUSH(set->aside, join->wanted[side].at[i]);
}

static void want_metric(Join *join, const char *argument)
{
	Str candidate = str(argument), baseline = str_cut(&candidate, '=');
	if (!strchr(argument, '='))
		candidate = baseline;
	if (!baseline.n || !candidate.n)
		usage_error("--metric takes a name, or BASELINE_NAME=CANDIDATE_NAME");
	for (size_t i = 0; i < join->wanted[BASELINE].n; i++)
		if (str_is(baseline, join->wanted[BASELINE].at[i]) &&
		    str_is(candidate, join->wanted[CANDIDATE].at[i]))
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
		join->found[side] = (MetricSet){.wanted = join->wanted[side],
		                                .takes_unknown = !options->stats,
		                                .counts_each_once = true};
	}
	join->is_of_counters = are_profiler_and_simulator(join);
	join->found[BASELINE].takes_verbatim = join->is_of_counters;
	bool has_own_key = options->on.n || join->is_of_counters;
	CommonKey key = common_key(join->feeds, has_own_key);
	const char *arm = "arm";
	if (!has_only(join, CANDIDATE, arm) && has_only(join, CANDIDATE, "simulator"))
		arm = "simulator";
	join->arms.field = arm;
	/* A key that is named, with a way to merge what repeats, merges the arms too. */
	join->arms.apart = has_only(join, CANDIDATE, arm) && !is_listed(options->on, arm) &&
	                   (!options->on.n || options->dup == DUP_ERROR);
	key_spec_add_all(&join->spec, options->on);
	if (!has_own_key)
		use_common_key(join, &key);
	else if (!options->on.n)
		use_counter_key(join);
	join->first_metric_slot = SLOT_KEY + join->spec.parts.n;
	if (join->arms.apart) {
		join->arms.slot = join->first_metric_slot;
		carry(join, arm);
	}
	for (size_t i = 0; !has_own_key && i < key.one_sided.n; i++)
		carry(join, key.one_sided.at[i]);
	for (size_t i = 0; i < options->keep.n; i++)
		carry(join, options->keep.at[i]);
	for (size_t i = 0; i < options->by.n; i++)
		carry(join, options->by.at[i]);
	if (options->stats && has_only(join, CANDIDATE, "simulator"))
		carry(join, "simulator");
	if (options->choose)
		carry(join, options->choose);
	for (Side side = BASELINE; side < SIDES; side++)
		set_aside_fields_in_use(join, &join->found[side]);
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

/* Each side has counters that the other cannot have. But a simulator with none at all has failed.
 */
static void keep_shared_counters(Join *join)
{
	Map lone[SIDES] = {0};
	bool shares_any = false;
	for (const JoinedMetric *one = join->metrics.at; one < END(join->metrics); one++)
		shares_any |= one->seen[BASELINE] && one->seen[CANDIDATE];
	for (size_t i = 0; i < join->metrics.n && shares_any; i++) {
		JoinedMetric *one = &join->metrics.at[i];
		one->is_compared = one->seen[BASELINE] && one->seen[CANDIDATE];
		if (!one->is_compared)
			map_intern(&lone[one->seen[BASELINE] ? BASELINE : CANDIDATE], str(one->name));
		one->is_lone = !one->is_compared;
	}
	for (Side side = BASELINE; side < SIDES; side++) {
		const char *text =
		    keepf("not compared, since only the %s has them: %s",
		          side == BASELINE ? "profiler" : "simulator", map_list(&lone[side]));
		if (lone[side].keys.n && join->options->strict)
			die("--strict: %s", text);
		if (lone[side].keys.n)
			cautions_add(&join->cautions, text);
		map_release(&lone[side]);
	}
}

static void note_one_sided_metrics(Join *join)
{
	for (size_t i = 0; i < join->metrics.n && !join->wanted[BASELINE].n; i++) {
		const JoinedMetric *metric = &join->metrics.at[i];
		/* A known metric that the candidate lacks is missing, row by row. */
		if (metric->seen[BASELINE] && (metric->seen[CANDIDATE] || metric->is_compared))
			continue;
		const char *text =
		    lone_metric_caution(metric->seen[BASELINE] ? BASELINE : CANDIDATE, metric->name);
		if (join->options->strict)
			die("--strict: %s", text);
		cautions_add(&join->cautions, text);
	}
}

void join_check(Join *join)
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
	bool has_metric = join->wanted[BASELINE].n > 0;
	for (size_t i = 0; i < join->metrics.n; i++)
		has_metric |= join->metrics.at[i].is_compared && join->metrics.at[i].seen[BASELINE];
	if (!has_metric)
		refuse_without_metric(baseline);
	for (Side side = BASELINE; side < SIDES; side++)
		metric_set_report(&join->found[side], join->options->strict, &join->cautions);
	if (join->is_of_counters && !join->wanted[BASELINE].n)
		keep_shared_counters(join);
	else
		note_one_sided_metrics(join);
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
	map_release(&join->cautions);
	map_release(&join->arms.names);
	map_release(&join->arms.keys);
	free(join->arms.json.at);
	free(join->arms.rows.at);
	free(join->rows.at);
	free(join->metrics.at);
	free(join->carried.at);
	arena_release(&join->memory);
}
