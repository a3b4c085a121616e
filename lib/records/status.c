#include "records/status.h"

static const struct {
	Words words;
	int gravity; /* which prevails when runs are taken together */
	bool voids_values, unclear;
} statuses[] = {
    [STATUS_NONE] = {WORDS(""), 0, false, false},
    [STATUS_GOOD] = {WORDS("ok", "pass", "passed", "success", "true"), 2, false, false},
    [STATUS_FAILED] = {WORDS("fail", "failed", "failure", "timeout", "error", "crash", "crashed",
                             "false"),
                       6, true, false},
    [STATUS_SKIPPED] = {WORDS("skip", "skipped"), 1, true, false},
    [STATUS_ABSENT] = {NULL, 3, true, false}, /* any word that starts with "missing" */
    [STATUS_UNKNOWN] = {WORDS("unknown"), 4, false, true},
    [STATUS_FOREIGN] = {NULL, 5, false, true},
};

Status status_parse(Str word)
{
	if (!word.n)
		return STATUS_NONE;
	if (str_is(word, "ok")) /* nearly every record */
		return STATUS_GOOD;
	word = str_trim(word);
	for (Status status = STATUS_NONE; status < COUNT(statuses); status++)
		if (is_one_of(word, statuses[status].words))
			return status;
	return str_starts_nocase(word, "missing") ? STATUS_ABSENT : STATUS_FOREIGN;
}

bool status_voids_values(Status status)
{
	return statuses[status].voids_values;
}

bool status_is_unclear(Status status)
{
	return statuses[status].unclear;
}

bool status_is_lost(Str baseline, Str candidate)
{
	Status after = status_parse(candidate);
	if (status_is_unclear(after))
		return !str_eq_nocase(str_trim(baseline), str_trim(candidate));
	return after == STATUS_FAILED || after == STATUS_ABSENT;
}

bool status_reports_success(Str word)
{
	Status status = status_parse(word);
	return status == STATUS_NONE || status == STATUS_GOOD || str_is(word, "0");
}

Str status_of_both(Str a, Str b)
{
	Status first = status_parse(a), second = status_parse(b);
	if (first == STATUS_FOREIGN && second == STATUS_FOREIGN && !str_eq_nocase(a, b))
		return STR("mixed");
	return statuses[second].gravity > statuses[first].gravity ? b : a;
}
