/* Judged records as JUnit XML: a test case for each comparison. */
#include "io/output.h"
#include "records/role.h"
#include "report/builders.h"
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
	Occurrences names; /* of the cases so far, with their class */
	Buf name, key, details;
	ReportCell cell;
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
static void add_case_name(Buf *out, const Findings *all, size_t row)
{
	Str metric = label_value(all->metrics, row);
	buf_add(out, metric.n ? metric : STR("value"));
	for (size_t i = 1; i < all->names.labels.n; i++) {
		const Label *label = &all->names.labels.at[i];
		if (label_number(label, row) && is_identity_field(str(label->field.name))) {
			buf_puts(out, ", ");
			add_qualified(out, label, label_value(label, row));
		}
	}
}

/* GitLab shows only one of the cases that share a name. */
static void number_if_repeated(Cases *cases, Str class)
{
	cases->key.n = 0;
	buf_printf(&cases->key, "%.*s\n%s", STR_ARG(class), buf_str(&cases->name).p);
	size_t occurrence = occurrences_add(&cases->names, buf_str(&cases->key));
	if (occurrence > 1)
		buf_printf(&cases->name, " #%zu", occurrence);
}

static void add_numbers(Cases *cases, const Report *report, const ReportGroup *group, size_t place)
{
	for (size_t i = 0; i < group->columns.n; i++) {
		const ReportColumn *column = &report->columns.at[group->columns.at[i]];
		if (!column_is_numeric(column))
			continue;
		group_cell(group, place, column, &cases->cell);
		if (cases->cell.text.n)
			buf_printf(&cases->details, "\n%s: %s", column->title, buf_str(&cases->cell.text).p);
	}
}

static void write_case(Cases *cases, const Report *report, const ReportGroup *group, size_t place)
{
	const Findings *all = group->source;
	size_t row = group_row(group, place);
	const Finding *finding = &all->rows.at[row];
	Str class = label_value(all->names.labels.at, row);
	bool fails = topic_meaning(finding->topic)->fails;
	cases->name.n = cases->details.n = 0;
	add_case_name(&cases->name, all, row);
	number_if_repeated(cases, class);
	buf_printf(&cases->details, "%s: %s", group->heading, finding->remark);
	add_numbers(cases, report, group, place);

	Buf *out = output();
	buf_puts(out, "    <testcase");
	add_attribute(out, "classname", class.n ? class : str(title));
	add_attribute(out, "name", buf_str(&cases->name));
	buf_puts(out, " time=\"0\">\n");
	if (is_skipped(finding->topic)) {
		buf_puts(out, "      <skipped");
		add_attribute(out, "message", str(finding->remark));
		buf_puts(out, "/>\n");
	}
	const char *element = fails ? "failure" : "system-out";
	buf_printf(out, "      <%s", element);
	if (fails) {
		add_attribute(out, "type", str(topic_counted_as(finding->topic, 1)));
		add_attribute(out, "message", str(finding->remark));
	}
	buf_char(out, '>');
	add_markup_text(out, buf_str(&cases->details));
	buf_printf(out, "</%s>\n    </testcase>\n", element);
	output_commit();
}

static void write_suite(const Report *report, const Findings *all)
{
	size_t tests = all->rows.n, failures = 0, skipped = 0;
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
		failures += topic_meaning(topic)->fails ? all->counts[topic] : 0;
		skipped += is_skipped(topic) ? all->counts[topic] : 0;
	}
	/* The page must be red whenever the gate is. */
	bool nothing_compared = !failures && !gate_passes(&all->gate);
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
	for (size_t i = 0; i < report->groups.n; i++)
		for (size_t place = 0; place < report->groups.at[i].count; place++)
			write_case(&cases, report, &report->groups.at[i], place);
	for (size_t i = 0; i < report->cautions.n; i++) {
		buf_puts(out, i ? "; " : "    <system-err>Caution: ");
		add_markup_text(out, str(report->cautions.at[i]));
	}
	buf_puts(out, report->cautions.n ? "</system-err>\n" : "");
	buf_puts(out, "  </testsuite>\n</testsuites>\n");
	occurrences_release(&cases.names);
	buf_release(&cases.name);
	buf_release(&cases.key);
	buf_release(&cases.details);
	buf_release(&cases.cell.text);
}

int main(int argc, char **argv)
{
	Feed feed;
	Findings all = findings_start((Strings){0});
	feed_open(&feed, tool_start(&tool, argc, argv), false);
	for (const Record *record; (record = feed_next(&feed));) {
		require_verdict(record);
		findings_add(&all, record);
	}
	int status = gate_exit_status(&all.gate, &feed);
	findings_finish(&all);
	Report report = {0};
	report_comparisons(&report, &all);
	write_suite(&report, &all);
	report_release(&report);
	findings_release(&all);
	feed_close(&feed);
	return tool_finish(exit_status ? status : EXIT_SUCCESS);
}
