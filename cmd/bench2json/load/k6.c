/* k6 --summary-export, and the data of its handleSummary(), which has each metric under "values".
 */
#include "report.h"

/* Parts of what is judged, which last microseconds on a near server, and counts that restate it. */
static const Words unjudged =
    WORDS("http_req_blocked", "http_req_connecting", "http_req_tls_handshaking", "http_req_sending",
          "http_req_waiting", "http_req_receiving", "http_req_duration{expected_response:true}",
          "data_sent", "data_received", "vus", "vus_max");

static bool recognise(Input *input)
{
	return json_object_get(input->json, "root_group") && json_object_get(input->json, "metrics");
}

/* Returns the field, or NULL if there is no such number. */
static const char *set_figure(Input *input, const char *metric, const char *kind, double value,
                              const char *unit)
{
	return isnan(value) ? NULL
	                    : set_quantity(input, str(keepf("%s %s", metric, kind)), value, str(unit));
}

/* The export does not say which trends are times, but k6's own are. */
static void set_trend(Input *input, const char *name, const json_t *metric, const json_t *values)
{
	Str rest = str(name), stem = str_cut(&rest, '{');
	bool is_time = strcmp(optional_text(metric, "contains"), "time") == 0 ||
	               str_ends(stem, "_duration") || str_starts(stem, "http_req_") ||
	               str_is(stem, "ws_connecting");
	const char *unit = is_time ? "ms" : "";
	const char *mean = set_figure(input, name, "", number_at(input, values, "avg"), unit);
	if (mean)
		set_spreads(input, mean, values, (SpreadKeys){"sd", "med", "min", "max"}, str(unit));
	for (Member at = MEMBERS_OF(values); next_member(&at);) {
		Str share = str(at.key);
		if (str_take(&share, "p(") && take_end(&share, ")"))
			set_figure(input, name, keepf("p%.*s", STR_ARG(share)),
			           number_of(input, at.value, at.key), unit);
		else if (!mean && is_one_of(share, WORDS("med", "min", "max")))
			set_figure(input, name, at.key, number_of(input, at.value, at.key), unit);
	}
}

static void set_metric(Input *input, const char *name, const json_t *metric)
{
	const json_t *values =
	    json_object_get(metric, "values") ? json_object_get(metric, "values") : metric;
	double passes = number_at(input, values, "passes"), fails = number_at(input, values, "fails");
	/* As a share of the successes, many failed checks would be a small change. */
	if (str_starts(str(name), "checks") && !isnan(fails)) {
		set_direction(input,
		              set_figure(input, name, "failed", share_pct(fails, passes + fails), "%"),
		              BETTER_LOWER);
	} else if (!isnan(passes + fails)) {
		set_figure(input, name, "", share_pct(passes, passes + fails), "%");
		if (strcmp(name, "http_req_failed") == 0 && fails == 0 && passes > 0)
			set_failed(input, STR("no request succeeded"));
	} else if (is_one_of(str(name), WORDS("http_reqs", "iterations"))) {
		const char *field = keepf("%s_per_sec", name);
		set_number(input, field, number_at(input, values, "rate"));
		set_direction(input, field, BETTER_HIGHER);
	} else if (json_object_get(values, "rate") || json_object_get(values, "value")) {
		set_figure(input, name, "",
		           number_at(input, values, json_object_get(values, "count") ? "count" : "value"),
		           "");
	} else {
		set_trend(input, name, metric, values);
	}
}

/* Returns how many were crossed, for which the export has true. */
static size_t note_thresholds(Input *input, const char *name, const json_t *metric)
{
	size_t crossed = 0;
	for (Member at = MEMBERS_OF(json_object_get(metric, "thresholds")); next_member(&at);) {
		if (json_is_true(at.value) || json_is_false(json_object_get(at.value, "ok"))) {
			add_caution(input, "k6's own threshold %s of %s was crossed", at.key, name);
			crossed++;
		}
	}
	return crossed;
}

static void import(Input *input)
{
	const json_t *metrics = required_object(input, input->json, "metrics");
	begin_result(input, STR("k6"));
	size_t crossed = 0;
	for (Member at = MEMBERS_OF(metrics); next_member(&at);) {
		if (!is_one_of(str(at.key), unjudged))
			set_metric(input, at.key, at.value);
		crossed += note_thresholds(input, at.key, at.value);
	}
	set_number(input, "failed_thresholds", (double)crossed);
	set_direction(input, "failed_thresholds", BETTER_LOWER);
	/* k6 leaves the count out when it is 0, and only the baseline's metrics are compared. */
	if (!is_set(input, "dropped_iterations"))
		set_number(input, "dropped_iterations", 0);
	const json_t *most = json_object_get(metrics, "vus_max"),
	             *values = json_object_get(most, "values");
	note_option(input, "vus_max", setting_text(json_object_get(values ? values : most, "max")));
	if (str_find(input->within, "/"))
		add_case(input, STR("path"), input->within);
	end_result(input);
}

const Format k6_format = {"k6", recognise, import};
