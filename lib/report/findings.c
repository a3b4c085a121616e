#include "report/findings.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "report/figure.h"
#include "report/remark.h"

static const VerdictMeaning other_topics[TOPIC_COUNT] = {
    [TOPIC_EXCUSED] = {"excused", "excused", "Excused", false},
    [TOPIC_NO_CHANGE_SHOWN] = {"with no change shown", "with no change shown", "No change shown",
                               false},
    [TOPIC_WITHIN_BUDGET] = {"within budget", "within budget", "Within budget", false},
    [TOPIC_UNCHANGED] = {"unchanged", "unchanged", "Unchanged", false},
    [TOPIC_NOT_COMPARED] = {"not compared", "not compared", "Not compared", false},
    [TOPIC_UNJUDGED] = {"not judged", "not judged", "Not judged", false},
    [TOPIC_LEFT_OUT] = {"left out", "left out", "Left out", false},
    [TOPIC_TOTAL] = {"total", "totals", "In all", false},
    [TOPIC_GREW] = {"grew", "grew", "Grew", false},
    [TOPIC_SHRANK] = {"shrank", "shrank", "Shrank", false},
    [TOPIC_MOVED] = {"moved", "moved", "Only moved", false},
    [TOPIC_OTHER_PARTS] = {"with no finding", "with no finding", "No finding", false},
};

static const Words more_labels =
    WORDS("input_metric", "simulator", "baseline_arm", "branch", "host", "commit", "date");

const VerdictMeaning *topic_meaning(Topic topic)
{
	return other_topics[topic].word ? &other_topics[topic] : &verdict_meanings[topic];
}

const char *topic_counted_as(Topic topic, size_t count)
{
	return count == 1 ? topic_meaning(topic)->word : topic_meaning(topic)->plural;
}

Tone topic_tone(Topic topic)
{
	if (topic == (Topic)VERDICT_INCONCLUSIVE || topic == TOPIC_EXCUSED || topic == TOPIC_LEFT_OUT)
		return TONE_DOUBTFUL;
	if (topic == (Topic)VERDICT_IMPROVED || topic == TOPIC_SHRANK)
		return TONE_GOOD;
	return topic_meaning(topic)->fails || topic == TOPIC_GREW ? TONE_BAD : TONE_PLAIN;
}

void check_sides(Strings sides)
{
	if (sides.n && sides.n != SIDES)
		usage_error("--sides takes two names, as in measured,simulated");
}

Findings findings_start(Strings sides)
{
	check_sides(sides);
	return (Findings){.digits = USUAL_DIGITS,
	                  .sides = {sides.n ? sides.at[BASELINE] : "baseline",
	                            sides.n ? sides.at[CANDIDATE] : "candidate"},
	                  .names.more = more_labels,
	                  .is_correlation = true};
}

double finding_ratio(const Finding *finding)
{
	return finding->no_ratio ? NAN : finding->values[CANDIDATE] / finding->values[BASELINE];
}

Gauge finding_gauge(const Findings *all, const Finding *finding)
{
	bool either_way = finding->better == BETTER_EQUAL;
	bool is_turned = finding->better == BETTER_HIGHER || (either_way && finding->change_pct < 0);
	double sign = is_turned ? -1 : 1, ends[] = {sign * finding->low_pct, sign * finding->high_pct};
	/* A change must pass both limits. On a baseline of 0 the absolute one is no percentage. */
	double limit =
	    fmax(finding->limit_pct, finding->limit_absolute / fabs(finding->values[BASELINE]) * 100);
	return (Gauge){.change = sign * finding->change_pct,
	               .low = fmin(ends[0], ends[1]),
	               .high = fmax(ends[0], ends[1]),
	               .limit = isinf(limit) ? NAN : limit,
	               .farthest = all->farthest_pct,
	               .limits_both_ways = either_way};
}

static Str text_of(Findings *all, const Record *record, const char *field)
{
	return field_text(record_get(record, field), &all->line);
}

static void read_values(Findings *all, Finding *finding, const Record *record)
{
	const Field *sides[] = {record_get(record, "baseline"), record_get(record, "candidate")};
	double *values = finding->values;
	for (Side side = BASELINE; side < SIDES; side++)
		values[side] = field_number_or_nan(sides[side]);
	if (!all->digits || fmax(fabs(values[BASELINE]), fabs(values[CANDIDATE])) >= EXACT_INTEGERS) {
		all->line.n = 0;
		for (Side side = BASELINE; side < SIDES; side++) {
			buf_puts(&all->line, side == BASELINE ? "" : " ");
			buf_add(&all->line, isnan(values[side]) ? STR("") : str_trim(field_bare(sides[side])));
		}
		finding->as_read = arena_copy(&all->text, buf_str(&all->line)).p;
	}
	const Field *change = record_get(record, "change_pct");
	finding->change_pct = field_number_or_nan(change);
	if (!change && values[BASELINE] > 0)
		finding->change_pct = change_pct_of(values[BASELINE], values[CANDIDATE]);
	finding->low_pct = record_number_or_nan(record, "ci_low_pct");
	finding->high_pct = record_number_or_nan(record, "ci_high_pct");
	if (isnan(finding->low_pct) || isnan(finding->high_pct))
		finding->low_pct = finding->high_pct = NAN;
	finding->p = record_number_or_nan(record, "p_adj");
	all->has_corrected_p |= !isnan(finding->p);
	if (isnan(finding->p))
		finding->p = record_number_or_nan(record, "p");
	double one_in = record_number_or_nan(record, "stall_one_in");
	if (one_in > 0 && (all->stall_one_in == 0 || one_in < all->stall_one_in))
		all->stall_one_in = one_in;
	finding->is_relative = record_get(record, "geomean") != NULL;
	finding->failed = record_number_or_nan(record, "failed_candidate") > 0 ||
	                  status_is_lost(field_bare(record_get(record, "baseline_status")),
	                                 field_bare(record_get(record, "candidate_status")));
	finding->is_zero =
	    values[BASELINE] > 0 && values[CANDIDATE] <= 0 &&
	    !status_voids_values(status_parse(field_bare(record_get(record, "baseline_status")))) &&
	    !status_voids_values(status_parse(field_bare(record_get(record, "candidate_status"))));
	Str reason = why_no_ratio(record, values, &all->line);
	finding->no_ratio = reason.n ? (uint32_t)map_intern(&all->reasons, reason) + 1 : 0;
}

static Topic topic_of(const Judgement *judgement)
{
	bool passed = judgement->verdict == VERDICT_PASS;
	if (judgement->excused || (passed && judgement->excused_failure.n))
		return TOPIC_EXCUSED;
	if (!passed)
		return (Topic)judgement->verdict;
	if (!judgement->compared)
		return TOPIC_NOT_COMPARED;
	if (isnan(judgement->limit_pct) &&
	    !(isnan(judgement->max_value) && isnan(judgement->min_value)))
		return TOPIC_WITHIN_BUDGET;
	return judgement->unchanged ? TOPIC_UNCHANGED : TOPIC_NO_CHANGE_SHOWN;
}

static bool has_both_values(const Finding *finding)
{
	return !isnan(finding->values[BASELINE]) && !isnan(finding->values[CANDIDATE]) &&
	       !isnan(finding->change_pct);
}

static bool numbers_explain(Findings *all, const Finding *finding, const Judgement *judgement,
                            const Record *record)
{
	if (!has_both_values(finding) || !isnan(judgement->max_value) || !isnan(judgement->min_value) ||
	    judgement->excused_failure.n || has_flaws(&all->reader, record))
		return false;
	Gauge gauge = finding_gauge(all, finding);
	if (finding->topic == (Topic)VERDICT_REGRESSION)
		return !gauge.limits_both_ways && gauge.change > gauge.limit;
	return finding->topic == (Topic)VERDICT_IMPROVED || finding->topic == TOPIC_UNCHANGED ||
	       finding->topic == TOPIC_NO_CHANGE_SHOWN;
}

/* Starts the remark. Returns how much of that the row's numbers say too. */
static size_t read_judgement(Findings *all, Finding *finding, const Record *record, Buf *remark)
{
	Judgement judgement;
	if (all->ignores_verdicts || !judgement_read(&judgement, record, all->scratch)) {
		if (finding->no_ratio)
			add_clause(remark, all->reasons.keys.at[finding->no_ratio - 1]);
		else if (finding->failed)
			add_clause(remark, STR("the candidate failed"));
		else if (!all->ignores_verdicts && has_flaws(&all->reader, record))
			add_clause(remark, STR("some values are lost or in doubt"));
		add_clause(remark, field_text(record_get(record, "candidate_reason"), all->scratch));
		return 0;
	}
	gate_add(&all->gate, record, &judgement);
	finding->topic = topic_of(&judgement);
	finding->limit_pct = judgement.limit_pct;
	finding->limit_absolute = judgement.limit_absolute;
	finding->hidden_pct = judgement.hidden_pct;
	add_clause(remark, judgement.reason);
	if (numbers_explain(all, finding, &judgement, record))
		return remark->n;
	return length_of_numbers(buf_str(remark), label_value(all->metrics, all->rows.n),
	                         finding->change_pct, finding->limit_pct);
}

static void read_remark(Findings *all, Finding *finding, const Record *record)
{
	Buf *remark = &all->line;
	remark->n = 0;
	size_t repeated = read_judgement(all, finding, record, remark);
	add_clause(remark, field_text(record_get(record, "note"), all->scratch));
	Str aside = str_skip(buf_str(remark), repeated);
	str_take(&aside, "; ");
	finding->aside = (uint32_t)(remark->n - aside.n);
	finding->remark = remark->n ? arena_copy(&all->text, buf_str(remark)).p : "";
}

static void read_part(Findings *all, Finding *finding, const Record *record)
{
	all->has_parts = true;
	all->is_correlation = false;
	finding->topic = topic_of_part(record);
	finding->low_pct = record_number_or_nan(record, "delta_low");
	finding->high_pct = record_number_or_nan(record, "delta_high");
	all->line.n = 0;
	describe_part(&all->line, record);
	finding->remark = arena_copy(&all->text, buf_str(&all->line)).p;
}

static void read_step(Findings *all, Finding *finding, const Record *record)
{
	finding->is_suite = record_get(record, "suite_size") != NULL;
	if (finding->topic == TOPIC_EXCUSED && field_is_true(record_get(record, "with_suite")))
		all->with_suite++;
	if (!topic_meaning(finding->topic)->fails)
		return;
	double age = record_number_or_nan(record, "commits_ago");
	finding->step_age = age >= 0 && age < UINT32_MAX ? (uint32_t)age + 1 : 0;
	Str line = text_of(all, record, "accept");
	if (line.n)
		map_intern(&all->accepts, line);
}

static bool has_fraction(double value)
{
	return isfinite(value) && value != floor(value);
}

static void join_series(Findings *all, Finding *finding)
{
	all->line.n = 0;
	add_row_key(&all->line, &all->names, all->rows.n, all->series_labels);
	finding->series = (uint32_t)map_intern(&all->series_keys, buf_str(&all->line));
	if (finding->series == all->series.n)
		PUSH(all->series, (FindingSeries){.first = all->rows.n});
	size_t metric = label_number(all->metrics, all->rows.n);
	while (all->has_fraction.n <= metric)
		PUSH(all->has_fraction, false);
	all->has_fraction.at[metric] |=
	    has_fraction(finding->values[BASELINE]) || has_fraction(finding->values[CANDIDATE]);
}

static bool same_number(double a, double b)
{
	return a == b || (isnan(a) && isnan(b));
}

static bool has_first_limit(const Findings *all, size_t row)
{
	const Finding *a = all->rows.at, *b = &all->rows.at[row];
	return same_number(a->limit_pct, b->limit_pct) &&
	       same_number(a->limit_absolute, b->limit_absolute) &&
	       (isnan(a->limit_absolute) ||
	        label_number(all->metrics, 0) == label_number(all->metrics, row));
}

void findings_add(Findings *all, const Record *record)
{
	const Field *verdict = record_get(record, "verdict");
	if (!is_comparison(record) && !(verdict && record_get(record, "metric")))
		die_at(record->place, "this is no comparison: it has no \"baseline\" or \"candidate\"");
	/* A step of a history is told from others of its series by its commit, or else by its date. */
	bool is_step = record_get(record, "index") || record_get(record, "points") ||
	               record_get(record, "suite_size");
	bool is_dated = is_step && field_is_null(record_get(record, "commit"));
	Words unsaid = is_step ? WORDS("date") : WORDS("branch", "host", "date");
	row_names_add(&all->names, record, is_dated ? NULL : unsaid, text_of(all, record, "metric"));
	if (!all->rows.n) {
		all->metrics = row_names_label(&all->names, "metric");
		all->series_labels = labels_of(&all->names, WORDS("arm", "simulator", "level", "metric"));
	}
	Finding finding = {.topic = TOPIC_UNJUDGED,
	                   .better = better_parse(field_bare(record_get(record, "better"))),
	                   .limit_pct = NAN,
	                   .limit_absolute = NAN,
	                   .hidden_pct = NAN};
	if (!finding.better)
		finding.better = metric_better(label_value(all->metrics, all->rows.n));
	read_values(all, &finding, record);
	if (!verdict && record_get(record, "finding") && record_get(record, "delta_low"))
		read_part(all, &finding, record);
	else
		read_remark(all, &finding, record);
	read_step(all, &finding, record);
	join_series(all, &finding);
	Str difference = text_of(all, record, "setup_differs");
	if (difference.n)
		map_intern(&all->setups, difference);
	cautions_take(&all->cautions, field_json(record_get(record, "cautions")));
	all->with_ratio += finding.no_ratio ? 0 : 1;
	all->has_steps |= is_step;
	all->has_intervals |= !isnan(finding.low_pct);
	all->is_correlation &=
	    field_is_null(verdict) && !is_step && !finding.is_relative && !all->has_intervals;
	PUSH(all->rows, finding);
	all->limits_differ |= !has_first_limit(all, all->rows.n - 1);
}

/* Within a topic, higher is shown first. */
static double urgency(const Findings *all, const Finding *finding)
{
	bool has_aside = finding->remark[finding->aside] != '\0';
	if (finding->topic == TOPIC_UNCHANGED || finding->topic == TOPIC_NOT_COMPARED)
		return has_aside ? 1 : 0;
	if (finding->failed)
		return INFINITY;
	if (all->is_correlation)
		return finding->no_ratio ? 0 : fabs(log(finding_ratio(finding)));
	Gauge gauge = finding_gauge(all, finding);
	if (finding->topic == TOPIC_NO_CHANGE_SHOWN)
		return isnan(gauge.high) ? INFINITY : gauge.high;
	if (finding->topic == TOPIC_UNJUDGED && isnan(gauge.change))
		return -INFINITY;
	if (finding->topic == TOPIC_UNJUDGED && finding->better)
		return gauge.change;
	return isnan(gauge.change) ? INFINITY : fabs(gauge.change);
}

static void put_in_order(Findings *all)
{
	size_t n = all->rows.n;
	double *calm = xcalloc(n, sizeof *calm), *place = xcalloc(n, sizeof *place);
	for (size_t i = 0; i < n; i++) {
		Finding *finding = &all->rows.at[i];
		if (all->is_correlation && finding->no_ratio)
			finding->topic = TOPIC_LEFT_OUT;
		all->counts[finding->topic]++;
		calm[i] = -urgency(all, finding);
		place[i] = (double)((uint64_t)finding->topic * UINT32_MAX + finding->step_age);
		PUSH(all->order, i);
	}
	sort_sequence(all->order.at, calm, n);
	sort_sequence(all->order.at, place, n);
	free(place);
	free(calm);
}

/* One huge failure must not squash the others, so the scale stops at a multiple of their median. */
static void set_scale(Findings *all)
{
	const double most_medians = 3, most_without_failures = 100;
	Doubles failures = {0};
	double farthest = 0;
	for (size_t i = 0; i < all->rows.n; i++) {
		const Finding *row = &all->rows.at[i];
		double reach = fmax(fabs(row->change_pct), fmax(fabs(row->low_pct), fabs(row->high_pct)));
		if (topic_meaning(row->topic)->fails && reach > 0)
			PUSH(failures, reach);
		farthest = fmax(farthest, reach);
	}
	sort_doubles(failures.at, failures.n);
	all->farthest_pct = fmin(farthest, most_without_failures);
	if (failures.n)
		all->farthest_pct = fmin(LAST(failures), most_medians * failures.at[(failures.n - 1) / 2]);
	free(failures.at);
}

static void measure_agreement(Findings *all)
{
	struct {
		Doubles values[SIDES];
		Sizes rows;
	} *paired = xcalloc(all->series.n, sizeof *paired);
	for (size_t row = 0; row < all->rows.n; row++) {
		const Finding *one = &all->rows.at[row];
		if (one->no_ratio && !one->is_zero)
			continue;
		for (Side side = BASELINE; side < SIDES; side++)
			PUSH(paired[one->series].values[side], one->values[side]);
		PUSH(paired[one->series].rows, row);
	}
	for (size_t i = 0; i < all->series.n; i++) {
		Agreement *agreement = &all->series.at[i].agreement;
		*agreement = agreement_of(paired[i].values[BASELINE].at, paired[i].values[CANDIDATE].at,
		                          paired[i].rows.n);
		if (agreement->n)
			agreement->furthest = paired[i].rows.at[agreement->furthest];
		free(paired[i].values[BASELINE].at);
		free(paired[i].values[CANDIDATE].at);
		free(paired[i].rows.at);
	}
	free(paired);
}

void findings_finish(Findings *all)
{
	if (!all->rows.n)
		return;
	labels_shorten_paths(row_names_label(&all->names, "arm"),
	                     row_names_label(&all->names, "baseline_arm"));
	if (all->has_parts)
		relate_parts_to_wholes(all);
	if (!all->is_correlation || !all->gets_no_table)
		put_in_order(all);
	set_scale(all);
	if (all->is_correlation)
		measure_agreement(all);
}

void findings_read(Findings *all, Table *table)
{
	for (table_rewind(table); table_next(table);)
		findings_add(all, &table->record);
	/* A gate that wrote nothing has not passed. */
	if (all->gate.judged)
		feed_require_records(&table->feed);
	findings_finish(all);
}

Ranked *findings_by_ratio(const Findings *all, bool by_series)
{
	double *ratios = xcalloc(all->rows.n, sizeof *ratios);
	for (size_t i = 0; i < all->rows.n; i++)
		ratios[i] = all->rows.at[i].no_ratio ? INFINITY : finding_ratio(&all->rows.at[i]);
	Ranked *order = sorted_with_places(ratios, all->rows.n);
	if (by_series && all->series.n > 1) {
		size_t *rows = xcalloc(all->with_ratio, sizeof *rows);
		double *series = xcalloc(all->rows.n, sizeof *series);
		for (size_t i = 0; i < all->with_ratio; i++) {
			rows[i] = order[i].index;
			series[rows[i]] = all->rows.at[rows[i]].series;
		}
		sort_sequence(rows, series, all->with_ratio);
		for (size_t i = 0; i < all->with_ratio; i++)
			order[i] = (Ranked){ratios[rows[i]], rows[i]};
		free(series);
		free(rows);
	}
	free(ratios);
	return order;
}

const char *series_title(const Findings *all, size_t series)
{
	return row_name(&all->names, all->series.at[series].first,
	                all->series_labels & varying_labels(&all->names));
}

const char *findings_coverage(const Findings *all)
{
	size_t n = all->rows.n;
	if (all->with_ratio == n)
		return keepf("%zu row%s", n, plural(n));
	return keepf("%zu of %zu row%s shown", all->with_ratio, n, plural(n));
}

Strings findings_reason_lines(const Findings *all, size_t most)
{
	size_t n = all->reasons.keys.n, left = all->rows.n - all->with_ratio;
	double *rarity = xcalloc(n, sizeof *rarity);
	for (size_t i = 0; i < all->rows.n; i++)
		if (all->rows.at[i].no_ratio)
			rarity[all->rows.at[i].no_ratio - 1]--;
	Ranked *order = sorted_with_places(rarity, n);
	Strings lines = {0};
	for (size_t i = 0; i < size_min(n, most); i++) {
		size_t count = (size_t)-order[i].value;
		PUSH(lines, keepf("%zu: %s", count, all->reasons.keys.at[order[i].index].p));
		left -= count;
	}
	if (left)
		PUSH(lines, keepf("%zu: other reasons", left));
	free(order);
	free(rarity);
	return lines;
}

void findings_release(Findings *all)
{
	free(all->rows.at);
	free(all->series.at);
	free(all->has_fraction.at);
	free(all->order.at);
	row_names_release(&all->names);
	map_release(&all->reasons);
	map_release(&all->setups);
	map_release(&all->accepts);
	map_release(&all->cautions);
	map_release(&all->series_keys);
	comparison_reader_release(&all->reader);
	arena_release(&all->text);
	buf_release(&all->scratch[0]);
	buf_release(&all->scratch[1]);
	buf_release(&all->line);
}
