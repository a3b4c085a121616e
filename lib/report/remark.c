#include "report/remark.h"

#include <math.h>

#include "base/number.h"

static bool has_flaws(Findings *report, const Record *record)
{
	Comparison comparison;
	comparison_read(&report->reader, record, &comparison);
	Flaws flaws = comparison_flaws(&comparison);
	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
		if (flaws.count[flaw] && flaw != FLAW_ASSUMED_CONTROL)
			return true;
	return false;
}

static bool numbers_tell_all(Findings *report, const Finding *finding, const Record *record)
{
	if (isnan(finding->baseline) || isnan(finding->candidate) || isnan(finding->change_pct) ||
	    !isnan(finding->judgement.max_value) || !isnan(finding->judgement.min_value) ||
	    finding->judgement.excused_failure.n || has_flaws(report, record))
		return false;
	if (finding->topic == (Topic)VERDICT_REGRESSION)
		return finding->better != BETTER_EQUAL &&
		       finding_harm(finding, finding->change_pct) > finding_limit_pct(finding);
	return finding->topic == (Topic)VERDICT_IMPROVED || finding->topic == TOPIC_UNCHANGED ||
	       finding->topic == TOPIC_NO_CHANGE_SHOWN || finding->topic == TOPIC_UNJUDGED;
}

static void add_clause(Buf *out, Str text)
{
	if (text.n && !memmem(buf_str(out).p, out->n, text.p, text.n)) {
		buf_separate(out, "; ");
		buf_add(out, text);
	}
}

static void add_field_as_clause(Findings *report, const Record *record, const char *field)
{
	add_clause(&report->line, field_text(record_get(record, field), &report->scratch[0]));
}

/* Stands in for the gate's reason. */
static Str doubt_about(const Finding *finding)
{
	if (finding->failed)
		return STR("the candidate failed");
	return isnan(finding->change_pct) ? STR("") : STR("some values are lost or in doubt");
}

/* The remark after "cycles +7.00%, limit 5%, ". One that opens in any other way is left whole. */
static Str after_numbers(const Finding *finding, Buf *opening)
{
	if (!isfinite(finding->change_pct) || !isfinite(finding->judgement.limit_pct))
		return finding->remark;
	opening->n = 0;
	buf_printf(opening, "%.*s ", STR_ARG(finding->metric));
	number_format_change(opening, finding->change_pct);
	buf_puts(opening, ", limit ");
	number_format(opening, finding->judgement.limit_pct);
	buf_char(opening, '%');
	Str rest = finding->remark;
	bool repeats = str_take(&rest, buf_str(opening).p) &&
	               (str_take(&rest, ", but ") || str_take(&rest, ", ") || str_take(&rest, "; "));
	return repeats ? rest : finding->remark;
}

void read_remark(Findings *report, Finding *finding, const Record *record)
{
	Buf *line = &report->line;
	line->n = 0;
	add_clause(line, finding->judgement.reason);
	bool is_plain = numbers_tell_all(report, finding, record);
	if (finding->topic == TOPIC_UNJUDGED && !is_plain) {
		add_clause(line, doubt_about(finding));
		add_field_as_clause(report, record, "candidate_reason");
	}
	size_t before_note = line->n;
	if (finding->topic != TOPIC_NOT_COMPARED)
		add_field_as_clause(report, record, "note");
	finding->remark = arena_copy(&report->text, buf_str(line));
	finding->needs_aside = !is_plain;
	finding->aside =
	    is_plain ? str_skip(finding->remark, before_note) : after_numbers(finding, line);
	str_take(&finding->aside, "; ");
}
