#include "standings.h"

#include <math.h>

#include "base/number.h"
#include "printed.h"
#include "records/directions.h"
#include "records/status.h"
#include "records/verdict.h"
#include "records/write.h"

static void read_until(Standings *standings, const char *text)
{
	const char *equals = strrchr(text, '=');
	Str limit = str(equals ? equals + 1 : text);
	if (!number_parse_percent(limit, &standings->limit_pct) || standings->limit_pct < 0 ||
	    equals == text)
		usage_error("--until takes a percentage, such as 5 or cpu_us=5, got '%s'", text);
	if (equals)
		standings->metric = keep(str_trim(str_between(text, equals)));
}

void standings_init(Standings *standings, Study *study)
{
	*standings = (Standings){.study = study,
	                         .of_trial = xcalloc(study->trials.n, sizeof *standings->of_trial),
	                         .wanted = xcalloc(study->trials.n, sizeof *standings->wanted)};
	key_spec_identity(&standings->spec, WORDS("arm", "level"));
	if (invocation.until.n)
		read_until(standings, invocation.until.at[0]);
}

static const char *own_identity(const Standings *standings, const Trial *trial)
{
	Buf members = {0};
	put_fields_except(&members, key_keep_fields(&standings->spec),
	                  WORDS(trial->name ? "name" : "", trial->phase ? "section" : ""));
	return buf_keep(&members);
}

static size_t number_of(Map *keys, Buf *key, size_t owner, Str rest)
{
	key->n = 0;
	buf_printf(key, "%zu\n", owner);
	buf_add(key, rest);
	return map_intern(keys, buf_str(key));
}

static Standing *standing_of(Standings *standings, const Trial *trial, const Record *sample)
{
	Str identity = key_of(&standings->spec, sample);
	size_t benchmark =
	    number_of(&standings->benchmark_keys, &standings->key, trial->workload, identity);
	if (benchmark == standings->benchmarks.n)
		PUSH(standings->benchmarks, (BenchmarkFacts){.control = NOT_FOUND});
	size_t number = number_of(&standings->standing_keys, &standings->key, trial->number, identity);
	if (number == standings->all.n) {
		PUSH(standings->all, (Standing){.trial = trial,
		                                .benchmark = benchmark,
		                                .identity = own_identity(standings, trial)});
		PUSH(standings->of_trial[trial->number], number);
		if (trial->control)
			standings->benchmarks.at[benchmark].control = number;
	}
	return &standings->all.at[number];
}

static const char *metrics_in(const Record *sample)
{
	Buf names = {0};
	for (size_t i = 0; i < sample->fields.n; i++) {
		if (role_in(sample, sample->fields.at[i].name) != ROLE_METRIC)
			continue;
		buf_separate(&names, ", ");
		buf_add(&names, sample->fields.at[i].name);
	}
	return buf_keep(&names);
}

/* A benchmark that lacks the study's metric is watched in its own: abtest compares it all the
 * same, and a handful of rounds that nobody watched would pass for a decision. */
static const char *metric_to_watch(Standings *standings, const Trial *trial, const Record *sample)
{
	if (!standings->first_metrics)
		standings->first_metrics = metrics_in(sample);
	if (standings->metric &&
	    !isnan(field_number_or_nan(record_find_metric(sample, standings->metric)))) {
		standings->metric_was_seen = true;
		return standings->metric;
	}
	const Field *leading = leading_field(sample, trial->settings.metric);
	return leading ? keep(str_trim(leading->name)) : NULL;
}

static OtherMetric *find_other(const Standing *standing, Str name)
{
	for (size_t i = 0; i < standing->others.n; i++)
		if (metric_same_quantity(name, str(standing->others.at[i].name)))
			return &standing->others.at[i];
	return NULL;
}

static void add_other_values(Standing *standing, const Record *sample, const Field *watched)
{
	for (const Field *field = sample->fields.at; field < sample->fields.at + sample->fields.n;
	     field++) {
		if (field == watched || field->type != VALUE_NUMBER || reserved_role(field->name) ||
		    role_in(sample, field->name) != ROLE_METRIC || is_part_of_sum(sample, field->name))
			continue;
		if (!find_other(standing, field->name))
			PUSH(standing->others,
			     (OtherMetric){
			         .name = keep(field->name),
			         .better = settle_better(stated_better(record_directions(sample), field->name),
			                                 field->name)});
		OtherMetric *other = find_other(standing, field->name);
		PUSH(other->values,
		     metric_convert(field_number_or_nan(field), field->name, str(other->name)));
	}
}

static void add_value(Standings *standings, Standing *standing, const Record *sample)
{
	BenchmarkFacts *benchmark = &standings->benchmarks.at[standing->benchmark];
	if (!benchmark->metric)
		benchmark->metric = metric_to_watch(standings, standing->trial, sample);
	const char *metric = benchmark->metric;
	const Field *field = metric ? record_find_metric(sample, metric) : NULL;
	double value = field_number_or_nan(field);
	if (!field || isnan(value))
		return;
	Better *better = &benchmark->better;
	*better = reconcile_better(
	    *better, settle_better(stated_better(record_directions(sample), str(metric)), str(metric)));
	if (!*better)
		die("--until: nothing says which way is better for \"%s\"; have the workload print "
		    "\"directions\":{\"%s\":\"lower\"}, or name the metric by its unit",
		    metric, metric);
	PUSH(standing->values, metric_convert(value, field->name, str(metric)));
	if (!standings->study->by_earlier_release)
		add_other_values(standing, sample, field);
}

const char *standings_add(Standings *standings, const PlannedBlock *block, const Record *sample)
{
	Standing *standing = standing_of(standings, block->trial, sample);
	Status status = record_status(sample);
	standing->last_round = block->round;
	standing->last_position = block->position;
	standing->failed |= status != STATUS_GOOD;
	standing->measured |= status == STATUS_GOOD;
	if (invocation.until.n && status == STATUS_GOOD)
		add_value(standings, standing, sample);
	const char *watched = standings->benchmarks.at[standing->benchmark].metric;
	return watched ? watched : standings->metric;
}

Strings standings_absent(const Standings *standings, const PlannedBlock *block)
{
	Strings absent = {0};
	Sizes known = standings->of_trial[block->trial->number];
	for (size_t i = 0; i < known.n; i++) {
		const Standing *standing = &standings->all.at[known.at[i]];
		if (standing->measured &&
		    (standing->last_round != block->round || standing->last_position != block->position))
			PUSH(absent, standing->identity);
	}
	return absent;
}

/* NULL for the control itself, and for a benchmark that the control lacks. */
static const Standing *control_of(const Standings *standings, const Standing *standing)
{
	size_t control = standings->benchmarks.at[standing->benchmark].control;
	return standing->trial->control || control == NOT_FOUND ? NULL : &standings->all.at[control];
}

static void pair_with_control(const Standings *standings, Standing *standing)
{
	const Standing *control = control_of(standings, standing);
	if (control && control->values.n && standing->values.n)
		sequence_add(&standing->sequence, mean_of(control->values.at, control->values.n),
		             mean_of(standing->values.at, standing->values.n));
	for (size_t i = 0; control && i < standing->others.n; i++) {
		OtherMetric *own = &standing->others.at[i];
		const OtherMetric *controls = find_other(control, str(own->name));
		if (controls && controls->values.n && own->values.n)
			sequence_add(&own->sequence,
			             metric_convert(mean_of(controls->values.at, controls->values.n),
			                            str(controls->name), str(own->name)),
			             mean_of(own->values.at, own->values.n));
	}
}

static SequenceGoal goal_for(const Standings *standings, Better better, double limit_pct)
{
	return (SequenceGoal){limit_pct, better != BETTER_HIGHER, better != BETTER_LOWER,
	                      standings->comparisons};
}

/* The gate would call such a metric inconclusive. */
static bool has_suspect_metric(const Standings *standings, const Standing *standing)
{
	for (size_t i = 0; i < standing->others.n; i++) {
		const OtherMetric *other = &standing->others.at[i];
		SequenceGoal goal =
		    goal_for(standings, other->better, unwatched_limit_pct(standings->limit_pct));
		if (sequence_seems_past(&other->sequence, goal) &&
		    sequence_side(&other->sequence, goal) == SEQUENCE_UNDECIDED)
			return true;
	}
	return false;
}

/* A sample that failed or was skipped ends a comparison too: more rounds would not mend it. */
static void want_if_undecided(Standings *standings, const Standing *standing)
{
	const Standing *control = control_of(standings, standing);
	if (!control || !standing->sequence.rounds || standing->failed || control->failed)
		return;
	Better better = standings->benchmarks.at[standing->benchmark].better;
	SequenceSide side =
	    sequence_side(&standing->sequence, goal_for(standings, better, standings->limit_pct));
	if (side == SEQUENCE_PAST_LIMIT ||
	    (side == SEQUENCE_WITHIN_LIMIT && !has_suspect_metric(standings, standing)))
		return;
	standings->undecided++;
	standings->wanted[standing->trial->number] = standings->wanted[control->trial->number] = true;
}

void standings_end_round(Standings *standings)
{
	Study *study = standings->study;
	if (standings->metric && standings->first_metrics && !standings->metric_was_seen)
		die("--until: no sample has the metric \"%s\"; the first has %s", standings->metric,
		    *standings->first_metrics ? standings->first_metrics : "no known metric");
	for (size_t i = 0; i < standings->all.n; i++) {
		Standing *standing = &standings->all.at[i];
		pair_with_control(standings, standing);
		if (study->round == 1 && standing->sequence.rounds)
			standings->comparisons++;
	}
	standings->undecided = 0;
	memset(standings->wanted, 0, study->trials.n * sizeof *standings->wanted);
	for (size_t i = 0; i < standings->all.n; i++) {
		standings->all.at[i].values.n = 0;
		for (size_t m = 0; m < standings->all.at[i].others.n; m++)
			standings->all.at[i].others.at[m].values.n = 0;
		want_if_undecided(standings, &standings->all.at[i]);
	}
}
