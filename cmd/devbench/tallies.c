#include "tallies.h"

#include <math.h>

#include "base/number.h"
#include "comparison/verdict.h"
#include "ndjson/write.h"
#include "printed.h"
#include "records/directions.h"
#include "records/outcome.h"
#include "report/figure.h"
#include "stats/estimate.h"

static void read_until(Tallies *tallies, const char *text)
{
	const char *equals = strrchr(text, '=');
	Str limit = str(equals ? equals + 1 : text);
	if (!number_parse_percent(limit, &tallies->limit_pct) || tallies->limit_pct < 0 ||
	    equals == text)
		usage_error("--until takes a percentage, such as 5 or cpu_us=5, got '%s'", text);
	if (equals)
		tallies->metric = keep(str_trim(str_between(text, equals)));
}

void tallies_init(Tallies *tallies, Study *study)
{
	*tallies = (Tallies){.study = study,
	                     .of_trial = xcalloc(study->trials.n, sizeof *tallies->of_trial),
	                     .wanted = xcalloc(study->trials.n, sizeof *tallies->wanted)};
	key_spec_identity(&tallies->spec, WORDS("arm", "level"));
	if (invocation.until.n)
		read_until(tallies, invocation.until.at[0]);
}

static const char *own_identity(const Tallies *tallies, const Trial *trial)
{
	Buf members = {0};
	put_fields_except(&members, key_keep_fields(&tallies->spec),
	                  WORDS(trial->name ? "name" : "", trial->phase ? "section" : ""));
	return buf_keep(&members);
}

static const char *label_of(const Record *sample)
{
	Buf label = {0};
	for (Words name = identity_fields(); *name; name++) {
		const Field *field = record_get(sample, *name);
		if (field_is_null(field))
			continue;
		buf_separate(&label, ", ");
		buf_puts(&label, field_keep(field));
	}
	return buf_keep(&label);
}

static ArmTally *tally_of(Tallies *tallies, const Trial *trial, const Record *sample)
{
	Str identity = key_of(&tallies->spec, sample);
	size_t benchmark = map_intern_under(&tallies->benchmark_keys, trial->workload, identity);
	if (benchmark == tallies->benchmarks.n)
		PUSH(tallies->benchmarks, (BenchmarkFacts){.control = NOT_FOUND});
	size_t number = map_intern_under(&tallies->tally_keys, trial->number, identity);
	if (number == tallies->all.n) {
		PUSH(tallies->all, (ArmTally){.trial = trial,
		                              .benchmark = benchmark,
		                              .identity = own_identity(tallies, trial)});
		PUSH(tallies->of_trial[trial->number], number);
		if (trial->control)
			tallies->benchmarks.at[benchmark].control = number;
	}
	return &tallies->all.at[number];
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
static const char *metric_to_watch(Tallies *tallies, const Trial *trial, const Record *sample)
{
	if (!tallies->first_metrics)
		tallies->first_metrics = metrics_in(sample);
	if (tallies->metric &&
	    !isnan(field_number_or_nan(record_find_metric(sample, tallies->metric)))) {
		tallies->metric_was_seen = true;
		return tallies->metric;
	}
	const Field *leading = leading_field(sample, trial->settings.metric);
	return leading ? keep(str_trim(leading->name)) : NULL;
}

static OtherMetric *find_other(const ArmTally *tally, Str name)
{
	for (size_t i = 0; i < tally->others.n; i++)
		if (metric_same_quantity(name, str(tally->others.at[i].name)))
			return &tally->others.at[i];
	return NULL;
}

static void add_other_values(ArmTally *tally, const Record *sample, const Field *watched)
{
	for (const Field *field = sample->fields.at; field < sample->fields.at + sample->fields.n;
	     field++) {
		if (field == watched || field->type != VALUE_NUMBER || reserved_role(field->name) ||
		    role_in(sample, field->name) != ROLE_METRIC || is_part_of_sum(sample, field->name))
			continue;
		if (!find_other(tally, field->name))
			PUSH(tally->others,
			     (OtherMetric){
			         .name = keep(field->name),
			         .better = settle_better(stated_better(record_directions(sample), field->name),
			                                 field->name)});
		OtherMetric *other = find_other(tally, field->name);
		PUSH(other->values,
		     metric_convert(field_number_or_nan(field), field->name, str(other->name)));
	}
}

static void add_value(Tallies *tallies, ArmTally *tally, const Record *sample)
{
	BenchmarkFacts *benchmark = &tallies->benchmarks.at[tally->benchmark];
	if (!benchmark->metric)
		benchmark->metric = metric_to_watch(tallies, tally->trial, sample);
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
	tally->sequence.counts_work = is_count_of_work(metric) && !invocation.by_earlier_release;
	PUSH(tally->values, metric_convert(value, field->name, str(metric)));
	if (!invocation.by_earlier_release)
		add_other_values(tally, sample, field);
}

static void add_to_sum(ArmTally *tally, const Record *sample)
{
	const Field *field = tally->leading ? record_get(sample, tally->leading)
	                                    : leading_field(sample, tally->trial->settings.metric);
	if (!field || field->type != VALUE_NUMBER)
		return;
	if (!tally->leading) {
		tally->leading = keep(field->name);
		tally->label = label_of(sample);
	}
	tally->samples++;
	tally->sum += field_number_or_nan(field);
}

const char *tallies_add(Tallies *tallies, const PlannedBlock *block, const Record *sample)
{
	ArmTally *tally = tally_of(tallies, block->trial, sample);
	Status status = record_status(sample);
	tally->last_round = block->round;
	tally->last_position = block->position;
	tally->failed |= status != STATUS_GOOD;
	tally->measured |= status == STATUS_GOOD;
	if (status == STATUS_GOOD && !is_profiling())
		add_to_sum(tally, sample);
	if (invocation.until.n && status == STATUS_GOOD)
		add_value(tallies, tally, sample);
	const char *watched = tallies->benchmarks.at[tally->benchmark].metric;
	return watched ? watched : tallies->metric;
}

Strings tallies_absent(const Tallies *tallies, const PlannedBlock *block)
{
	Strings absent = {0};
	Sizes known = tallies->of_trial[block->trial->number];
	for (size_t i = 0; i < known.n; i++) {
		const ArmTally *tally = &tallies->all.at[known.at[i]];
		if (tally->measured &&
		    (tally->last_round != block->round || tally->last_position != block->position))
			PUSH(absent, tally->identity);
	}
	return absent;
}

/* NULL for the control itself, and for a benchmark that the control lacks. */
static const ArmTally *control_of(const Tallies *tallies, const ArmTally *tally)
{
	size_t control = tallies->benchmarks.at[tally->benchmark].control;
	return tally->trial->control || control == NOT_FOUND ? NULL : &tallies->all.at[control];
}

static void pair_with_control(const Tallies *tallies, ArmTally *tally)
{
	const ArmTally *control = control_of(tallies, tally);
	if (control && control->values.n && tally->values.n)
		sequence_add(&tally->sequence, mean_of(control->values.at, control->values.n),
		             mean_of(tally->values.at, tally->values.n));
	for (size_t i = 0; control && i < tally->others.n; i++) {
		OtherMetric *own = &tally->others.at[i];
		const OtherMetric *controls = find_other(control, str(own->name));
		if (controls && controls->values.n && own->values.n)
			sequence_add(&own->sequence,
			             metric_convert(mean_of(controls->values.at, controls->values.n),
			                            str(controls->name), str(own->name)),
			             mean_of(own->values.at, own->values.n));
	}
}

static SequenceGoal goal_for(const Tallies *tallies, Better better, double limit_pct)
{
	return (SequenceGoal){limit_pct, better != BETTER_HIGHER, better != BETTER_LOWER,
	                      tallies->comparisons,
	                      better == BETTER_LOWER && !invocation.by_earlier_release};
}

/* The gate would call such a metric inconclusive. */
static bool has_suspect_metric(const Tallies *tallies, const ArmTally *tally)
{
	for (size_t i = 0; i < tally->others.n; i++) {
		const OtherMetric *other = &tally->others.at[i];
		SequenceGoal goal =
		    goal_for(tallies, other->better, unwatched_limit_pct(tallies->limit_pct));
		if (sequence_seems_past(&other->sequence, goal) &&
		    sequence_side(&other->sequence, goal) == SEQUENCE_UNDECIDED)
			return true;
	}
	return false;
}

static double mean_so_far(const ArmTally *tally)
{
	return tally->sum / (double)tally->samples;
}

/* A few rounds of a steady command may pass between two stalls, and more cost little. */
static bool could_soon_meet_a_stall(const Tallies *tallies, const ArmTally *tally)
{
	static const double quick_us = 125000, wanted_one_in = 40;
	return !tally->trial->settings.self_timed && !invocation.by_earlier_release &&
	       str_is(str(tallies->benchmarks.at[tally->benchmark].metric), "time_us") &&
	       mean_so_far(tally) <= quick_us && stall_one_in(tally->samples) < wanted_one_in;
}

/* A sample that failed or was skipped ends a comparison too: more rounds would not mend it. */
static void want_if_undecided(Tallies *tallies, const ArmTally *tally)
{
	const ArmTally *control = control_of(tallies, tally);
	if (!control || !tally->sequence.rounds || tally->failed || control->failed)
		return;
	Better better = tallies->benchmarks.at[tally->benchmark].better;
	SequenceSide side =
	    sequence_side(&tally->sequence, goal_for(tallies, better, tallies->limit_pct));
	if (side == SEQUENCE_PAST_LIMIT)
		return;
	if (side == SEQUENCE_UNDECIDED || has_suspect_metric(tallies, tally))
		tallies->undecided++;
	else if (!could_soon_meet_a_stall(tallies, tally))
		return;
	tallies->wanted[tally->trial->number] = tallies->wanted[control->trial->number] = true;
}

void tallies_end_round(Tallies *tallies)
{
	Study *study = tallies->study;
	memset(tallies->wanted, !invocation.until.n, study->trials.n * sizeof *tallies->wanted);
	if (!invocation.until.n)
		return;
	if (tallies->metric && tallies->first_metrics && !tallies->metric_was_seen)
		die("--until: no sample has the metric \"%s\"; the first has %s", tallies->metric,
		    *tallies->first_metrics ? tallies->first_metrics : "no known metric");
	for (size_t i = 0; i < tallies->all.n; i++) {
		ArmTally *tally = &tallies->all.at[i];
		pair_with_control(tallies, tally);
		if (study->round == 1 && tally->sequence.rounds)
			tallies->comparisons++;
	}
	tallies->undecided = 0;
	for (size_t i = 0; i < tallies->all.n; i++) {
		tallies->all.at[i].values.n = 0;
		for (size_t m = 0; m < tallies->all.at[i].others.n; m++)
			tallies->all.at[i].others.at[m].values.n = 0;
		want_if_undecided(tallies, &tallies->all.at[i]);
	}
}

void tallies_show(const Tallies *tallies)
{
	for (const ArmTally *tally = tallies->all.at; tally < END(tallies->all); tally++) {
		const ArmTally *control = control_of(tallies, tally);
		if (!tally->samples)
			continue;
		Buf line = {0};
		buf_printf(&line, "%s: mean %s of %zu sample%s", tally->label,
		           quantity_text(str(tally->leading), mean_so_far(tally)), tally->samples,
		           plural(tally->samples));
		if (control && control->sum > 0 && strcmp(control->leading, tally->leading) == 0)
			buf_printf(&line, ", %s the control's",
			           ratio_text(mean_so_far(tally) / mean_so_far(control)));
		inform("%s", buf_keep(&line));
	}
}
