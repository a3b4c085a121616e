#include "report/remark.h"

#include <math.h>

#include "base/number.h"

Str why_no_ratio(const Record *record, const double values[SIDES], Buf *scratch)
{
	Str statuses[] = {field_bare(record_get(record, "baseline_status")),
	                  field_bare(record_get(record, "candidate_status"))};
	bool is_void[] = {status_voids_values(status_parse(statuses[BASELINE])),
	                  status_voids_values(status_parse(statuses[CANDIDATE]))};
	bool are_positive = values[BASELINE] > 0 && values[CANDIDATE] > 0;
	if (are_positive && !is_void[BASELINE] && !is_void[CANDIDATE])
		return isnormal(values[CANDIDATE] / values[BASELINE]) ? STR("")
		                                                      : STR("the ratio is out of range");
	Str reason = field_text(record_get(record, "candidate_reason"), scratch);
	Match match = match_in(record_get(record, "match"));
	if (reason.n)
		return reason;
	if (match != MATCH_BOTH)
		return match == MATCH_BASELINE_ONLY ? STR("not in the candidate")
		                                    : STR("not in the baseline");
	for (Side side = SIDES; side-- > 0;) {
		scratch->n = 0;
		buf_puts(scratch, side == BASELINE ? "the baseline" : "the candidate");
		if (is_void[side])
			buf_printf(scratch, "'s status is %.*s", STR_ARG(statuses[side]));
		else
			buf_puts(scratch, " has no value");
		if (is_void[side] || isnan(values[side]))
			return buf_str(scratch);
	}
	return STR("a value is not above 0");
}

void add_clause(Buf *remark, Str text)
{
	if (!text.n || memmem(buf_str(remark).p, remark->n, text.p, text.n))
		return;
	buf_separate(remark, "; ");
	for (Str rest = text; rest.n;) {
		Str part = str_cut(&rest, '\0');
		buf_add(remark, part);
		buf_puts(remark, str_end(part) < str_end(text) ? "\\u0000" : "");
	}
}

size_t length_of_numbers(Str reason, Str metric, double change_pct, double limit_pct)
{
	if (!isfinite(change_pct) || !isfinite(limit_pct))
		return 0;
	Buf opening = {0};
	buf_printf(&opening, "%.*s ", STR_ARG(metric));
	number_format_change(&opening, change_pct);
	buf_puts(&opening, ", limit ");
	number_format(&opening, limit_pct);
	buf_char(&opening, '%');
	Str rest = reason;
	bool repeats = str_take(&rest, buf_str(&opening).p) &&
	               (str_take(&rest, ", but ") || str_take(&rest, ", ") || str_take(&rest, "; "));
	buf_release(&opening);
	return repeats ? reason.n - rest.n : 0;
}

bool has_flaws(ComparisonReader *reader, const Record *record)
{
	Comparison comparison;
	comparison_read(reader, record, &comparison);
	Flaws flaws = comparison_flaws(&comparison);
	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
		if (flaws.count[flaw] && flaw != FLAW_ASSUMED_CONTROL)
			return true;
	return false;
}
