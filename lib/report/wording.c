/* What a report says, in words that every writer shares. */
#include <float.h>
#include <math.h>

#include "base/number.h"
#include "report/figure.h"
#include "report/findings.h"
#include "units/display.h"

enum { MOST_CAUTIONS = 3, HIDDEN_DIGITS = 3 };

static const VerdictMeaning other_topics[TOPIC_COUNT] = {
    [TOPIC_EXCUSED] = {"excused", "excused", "Excused", false},
    [TOPIC_NO_CHANGE_SHOWN] = {"with no change shown", "with no change shown", "No change shown",
                               false},
    [TOPIC_UNCHANGED] = {"unchanged", "unchanged", "Unchanged", false},
    [TOPIC_NOT_COMPARED] = {"not compared", "not compared", "Not compared", false},
    [TOPIC_UNJUDGED] = {"not judged", "not judged", "Not judged", false},
};

static const VerdictMeaning *meaning_of(Topic topic)
{
	return other_topics[topic].word ? &other_topics[topic] : &verdict_meanings[topic];
}

const char *topic_heading(Topic topic)
{
	return meaning_of(topic)->heading;
}

const char *topic_counted_as(Topic topic, size_t count)
{
	return count == 1 ? meaning_of(topic)->word : meaning_of(topic)->plural;
}

bool topic_fails(Topic topic)
{
	return meaning_of(topic)->fails;
}

bool topic_is_routine(Topic topic)
{
	return topic == TOPIC_NO_CHANGE_SHOWN || topic == TOPIC_UNCHANGED ||
	       topic == TOPIC_NOT_COMPARED;
}

const char *findings_answer(const Findings *report)
{
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
		if (topic_fails(topic) && report->topics[topic].n)
			return "FAIL";
	if (report->topics[TOPIC_UNJUDGED].n)
		return NULL;
	return gate_passes(&report->gate) ? "PASS" : "NOTHING COMPARED";
}

static void add_counts(Buf *out, const Findings *report, bool pools_routine)
{
	const char *separator = "";
	size_t pooled = 0;
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
		size_t count = report->topics[topic].n;
		if (pools_routine && topic_is_routine(topic)) {
			pooled += count;
		} else if (count) {
			buf_printf(out, "%s%zu %s", separator, count, topic_counted_as(topic, count));
			separator = ", ";
		}
	}
	if (pooled)
		buf_printf(out, "%s%zu passed", separator, pooled);
}

void findings_add_counts(Buf *out, const Findings *report)
{
	add_counts(out, report, false);
}

void findings_add_brief_counts(Buf *out, const Findings *report)
{
	add_counts(out, report, true);
}

/* Empty unless all findings have the same value. */
static Str shared_value(const Findings *report, const char *field)
{
	for (size_t i = 0; i < report->columns.n; i++)
		if (strcmp(report->columns.at[i]->field, field) == 0)
			return STR("");
	for (size_t i = 0; i < report->labels.n; i++)
		if (strcmp(report->labels.at[i].field, field) == 0)
			return old_label_of(&report->labels.at[i], 0);
	return STR("");
}

void label_add_value(Buf *out, const OldLabel *label, size_t finding)
{
	add_qualifier(out, str(label->title), old_label_of(label, finding));
}

void findings_add_context(Buf *out, const Findings *report)
{
	size_t start = out->n;
	Str arm = shared_value(report, "arm"), baseline = shared_value(report, "baseline_arm");
	if (baseline.n)
		buf_printf(out, "%.*s%sagainst %.*s", STR_ARG(arm), arm.n ? " " : "", STR_ARG(baseline));
	for (size_t i = 0; i < report->labels.n; i++) {
		const OldLabel *label = &report->labels.at[i];
		Str value = shared_value(report, label->field);
		if (!value.n || (baseline.n && is_one_of(str(label->field), WORDS("arm", "baseline_arm"))))
			continue;
		buf_puts(out, out->n > start ? ", " : "");
		label_add_value(out, label, 0);
	}
}

void findings_add_shared_metric(Buf *out, const Findings *report)
{
	if (report->has_metric_column || !report->findings.at[0].metric.n)
		return;
	buf_separate(out, ", ");
	buf_printf(out, "metric %.*s", STR_ARG(report->findings.at[0].metric));
}

void findings_add_shared_limit(Buf *out, const Findings *report)
{
	if (!report->findings.n || report->limits_differ)
		return;
	const Judgement *judgement = &report->findings.at[0].judgement;
	if (isnan(judgement->limit_pct) && isnan(judgement->limit_absolute))
		return;
	buf_separate(out, ", ");
	buf_puts(out, "limit ");
	finding_add_limit(out, &report->findings.at[0]);
}

void findings_add_caution(Buf *out, const Findings *report)
{
	size_t count = report->setups.keys.n;
	for (size_t i = 0; i < count && i < MOST_CAUTIONS; i++)
		buf_printf(out, "%s%s", i ? "; " : "the two sides were not measured alike: ",
		           report->setups.keys.at[i].p);
	if (count > MOST_CAUTIONS)
		buf_printf(out, "; and %zu more", count - MOST_CAUTIONS);
	for (size_t i = 0; i < report->cautions.keys.n; i++) {
		buf_puts(out, i || count ? "; " : "");
		unescape_json(out, json_bare(report->cautions.keys.at[i]));
	}
}

void findings_add_topic_note(Buf *out, const Findings *report, Topic topic)
{
	if (topic != TOPIC_NO_CHANGE_SHOWN || !report->topics[topic].n)
		return;
	const Finding *worst = &report->findings.at[report->topics[topic].at[0]];
	if (isnan(worst->judgement.hidden_pct)) {
		buf_puts(out, "The samples do not bound the change that could be hidden.");
		return;
	}
	if (finding_harm(worst, worst->judgement.hidden_pct) <= 0) {
		buf_puts(out, "Only a change for the better could be hidden.");
		return;
	}
	buf_puts(out, "A change for the worse of up to ");
	number_format_rounded(out, fabs(worst->judgement.hidden_pct), HIDDEN_DIGITS);
	buf_puts(out, "% could be hidden.");
}

/* A row that fails the gate must not show the same value twice. */
static int digits_that_differ(const Finding *finding, int digits)
{
	if (!topic_fails(finding->topic) || !(fabs(finding->baseline - finding->candidate) > 0))
		return digits;
	Buf before = {0}, after = {0};
	for (; digits < DBL_DIG; digits++) {
		before.n = after.n = 0;
		add_figure(&before, finding->metric, finding->baseline, digits);
		add_figure(&after, finding->metric, finding->candidate, digits);
		if (!str_eq(buf_str(&before), buf_str(&after)))
			break;
	}
	buf_release(&before);
	buf_release(&after);
	return digits;
}

void findings_add_value(Buf *out, const Findings *report, const Finding *finding, Side side,
                        int digits)
{
	Str json = side == BASELINE ? finding->baseline_json : finding->candidate_json;
	bool is_count = !*display_unit(finding->metric, 1).label &&
	                map_find(&report->fractional_metrics, finding->metric) == NOT_FOUND;
	double value;
	if (!digits || (is_count && number_is_integer(json)) || !number_parse(json, &value))
		buf_add(out, json);
	else if (is_count)
		number_format(out, value);
	else
		add_figure(out, finding->metric, value, digits_that_differ(finding, digits));
}

void finding_add_limit(Buf *out, const Finding *finding)
{
	double percent = finding->judgement.limit_pct, absolute = finding->judgement.limit_absolute;
	if (isfinite(percent)) {
		number_format(out, percent);
		buf_puts(out, isfinite(absolute) ? "% and " : "%");
	}
	add_figure(out, finding->metric, absolute, USUAL_DIGITS);
}

void finding_add_interval(Buf *out, const Finding *finding)
{
	if (isnan(finding->low_pct) || isnan(finding->high_pct))
		return;
	number_format_change(out, finding->low_pct);
	buf_puts(out, " to ");
	number_format_change(out, finding->high_pct);
}
