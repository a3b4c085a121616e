/* Judged records as JUnit XML: a test case for each comparison. */
#include <math.h>

#include "base/number.h"
#include "io/output.h"
#include "records/role.h"
#include "report/figure.h"
#include "report/findings.h"
#include "text/markup.h"

static const char *title = "perfpipe";
static bool exit_status;

static const Option options[] = {
    {"title", 't', "TEXT", OPT_TEXT, &title, "the name of the suite (default perfpipe)"},
    EXIT_STATUS_OPTION(exit_status),
    {0},
};

static const Tool tool = {"json2junit",
                          "[-e] [--title TEXT] [FILE...]",
                          "Write judged records as JUnit XML, for GitLab and Jenkins.",
                          "benchgate corr.ndjson | json2junit -e > junit.xml",
                          options,
                          false};

typedef struct {
	Map names;    /* of the cases so far, with their class */
	Sizes counts; /* of each name */
	Buf name, key, details;
} Cases;

static void add_attribute(Buf *out, const char *name, Str value)
{
	buf_printf(out, " %s=\"", name);
	add_markup_text(out, value);
	buf_char(out, '"');
}

static bool is_skipped(Topic topic)
{
	return topic == TOPIC_EXCUSED || topic == TOPIC_NOT_COMPARED || topic == (Topic)VERDICT_NEW;
}

/* A CI server follows a case from run to run by its name, so the name has the whole identity,
 * whatever the other cases are. */
static void add_case_name(Buf *out, const Findings *report, size_t number)
{
	Str metric = report->findings.at[number].metric;
	buf_add(out, metric.n ? metric : STR("value"));
	for (size_t i = 1; i < report->labels.n; i++) {
		const OldLabel *label = &report->labels.at[i];
		if (old_label_of(label, number).n && is_identity_field(str(label->field))) {
			buf_puts(out, ", ");
			label_add_value(out, label, number);
		}
	}
}

/* GitLab shows only one of the cases that share a name. */
static void number_if_repeated(Cases *cases, Str class)
{
	cases->key.n = 0;
	buf_printf(&cases->key, "%.*s\n%s", STR_ARG(class), buf_str(&cases->name).p);
	size_t known = map_intern(&cases->names, buf_str(&cases->key));
	if (known >= cases->counts.n)
		PUSH(cases->counts, 0);
	if (++cases->counts.at[known] > 1)
		buf_printf(&cases->name, " #%zu", cases->counts.at[known]);
}

static void add_value(Buf *out, const char *side, Str metric, Str json)
{
	if (json.n) {
		buf_printf(out, "\n%s: ", side);
		add_figure_as_read(out, metric, json, USUAL_DIGITS);
	}
}

static void add_details(Buf *out, const Finding *finding)
{
	buf_printf(out, "%s: %.*s", topic_heading(finding->topic), STR_ARG(finding->remark));
	add_value(out, "baseline", finding->metric, finding->baseline_json);
	add_value(out, "candidate", finding->metric, finding->candidate_json);
	if (!isnan(finding->low_pct) && !isnan(finding->high_pct)) {
		buf_puts(out, "\n95% interval: ");
		finding_add_interval(out, finding);
	}
	if (!isnan(finding->p)) {
		buf_puts(out, "\np: ");
		add_p_value(out, finding->p, USUAL_DIGITS);
	}
}

static void write_case(Cases *cases, const Findings *report, size_t number)
{
	const Finding *finding = &report->findings.at[number];
	Str class = old_label_of(&report->labels.at[0], number);
	cases->name.n = cases->details.n = 0;
	add_case_name(&cases->name, report, number);
	number_if_repeated(cases, class);
	add_details(&cases->details, finding);

	Buf *out = output();
	buf_puts(out, "    <testcase");
	add_attribute(out, "classname", class.n ? class : str(title));
	add_attribute(out, "name", buf_str(&cases->name));
	buf_puts(out, " time=\"0\">\n");
	if (is_skipped(finding->topic)) {
		buf_puts(out, "      <skipped");
		add_attribute(out, "message", finding->remark);
		buf_puts(out, "/>\n");
	}
	const char *element = topic_fails(finding->topic) ? "failure" : "system-out";
	buf_printf(out, "      <%s", element);
	if (topic_fails(finding->topic)) {
		add_attribute(out, "type", str(topic_counted_as(finding->topic, 1)));
		add_attribute(out, "message", finding->remark);
	}
	buf_char(out, '>');
	add_markup_text(out, buf_str(&cases->details));
	buf_printf(out, "</%s>\n    </testcase>\n", element);
	output_commit();
}

static void write_suite(const Findings *report)
{
	size_t tests = report->findings.n, failures = 0, skipped = 0;
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
		failures += topic_fails(topic) ? report->topics[topic].n : 0;
		skipped += is_skipped(topic) ? report->topics[topic].n : 0;
	}
	/* The page must be red whenever the gate is. */
	bool nothing_compared = !failures && !gate_passes(&report->gate);
	if (nothing_compared) {
		tests++;
		failures++;
	}
	Buf *out = output();
	buf_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
	add_attribute(out, "name", str(title));
	buf_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"0\">\n",
	           tests, failures, skipped);
	if (nothing_compared)
		buf_puts(
		    out,
		    "    <testcase classname=\"benchgate\" name=\"something is compared\" time=\"0\">\n"
		    "      <failure type=\"missing\" message=\"nothing was compared\"/>\n"
		    "    </testcase>\n");
	Cases cases = {0};
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
		for (size_t i = 0; i < report->topics[topic].n; i++)
			write_case(&cases, report, report->topics[topic].at[i]);
	Buf caution = {0};
	findings_add_caution(&caution, report);
	if (caution.n) {
		buf_puts(out, "    <system-err>Caution: ");
		add_markup_text(out, buf_str(&caution));
		buf_puts(out, "</system-err>\n");
	}
	buf_release(&caution);
	buf_puts(out, "  </testsuite>\n</testsuites>\n");
	map_release(&cases.names);
	free(cases.counts.at);
	buf_release(&cases.name);
	buf_release(&cases.key);
	buf_release(&cases.details);
}

int main(int argc, char **argv)
{
	Feed feed;
	Findings report = {0};
	Gate gate = {0};
	feed_open(&feed, tool_start(&tool, argc, argv), false);
	for (const Record *record; (record = feed_next(&feed));) {
		gate_add_record(&gate, record);
		findings_add(&report, record);
	}
	int status = gate_exit_status(&gate, &feed);
	findings_finish(&report);
	write_suite(&report);
	findings_release(&report);
	feed_close(&feed);
	return tool_finish(exit_status ? status : EXIT_SUCCESS);
}
