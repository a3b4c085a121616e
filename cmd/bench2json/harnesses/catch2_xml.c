/* Catch2's XML reporter, versions 2 and 3. Times are in nanoseconds. */
#include "../format.h"

typedef struct {
	Buf test, sections;
	Sizes section_starts;
	bool in_benchmark, has_outcome, test_failed;
} CatchReport;

/* A program's own output may come before the document. */
static const char *document_start(const Input *input)
{
	const char *start = str_find(input->text, "<Catch2TestRun");
	return start ? start : str_find(input->text, "<Catch name=");
}

static bool recognise(Input *input)
{
	return text_may_have(input, "<Catch") && document_start(input);
}

static void begin_in_test(Input *input, CatchReport *report, Str name)
{
	begin_result(input, name);
	set_text(input, "test", buf_str(&report->test));
	set_text(input, "section", buf_str(&report->sections));
}

static void open_in_benchmark(Input *input, CatchReport *report, Str element, Words attributes)
{
	Str value = xml_attribute(attributes, "value");
	if (str_is(element, "mean")) {
		set_converted(input, "time_us", ungrouped_number(input, value), STR("ns"));
		report->has_outcome = true;
	} else if (str_is(element, "standardDeviation")) {
		set_spread(input, "time_us", "sd", ungrouped_number(input, value), STR("ns"));
	} else if (is_one_of(element, WORDS("failed", "FatalErrorCondition"))) {
		set_failed(input, xml_attribute(attributes, "message"));
		report->has_outcome = report->test_failed = true;
	}
}

static void on_open(Input *input, void *context, Str element, Words attributes)
{
	CatchReport *report = context;
	Str name = str_trim(xml_attribute(attributes, "name"));
	if (report->in_benchmark) {
		open_in_benchmark(input, report, element, attributes);
	} else if (str_is(element, "TestCase")) {
		report->test.n = 0;
		report->test_failed = false;
		buf_add(&report->test, name);
	} else if (str_is(element, "Section")) {
		PUSH(report->section_starts, report->sections.n);
		buf_separate(&report->sections, " / ");
		buf_add(&report->sections, name);
	} else if (str_is(element, "BenchmarkResults")) {
		begin_in_test(input, report, name);
		if (xml_attribute(attributes, "samples").n)
			set_number(input, "n", ungrouped_number(input, xml_attribute(attributes, "samples")));
		report->in_benchmark = true;
		report->has_outcome = false;
	} else if (str_is(element, "OverallResult") &&
	           str_is(xml_attribute(attributes, "success"), "false") && !report->test_failed) {
		begin_in_test(input, report, str(WHOLE_RUN));
		set_failed(input, STR("the test case failed"));
		end_result(input);
	}
}

static void on_close(Input *input, void *context, Str element)
{
	CatchReport *report = context;
	if (str_is(element, "BenchmarkResults") && report->in_benchmark) {
		if (!report->has_outcome)
			set_failed(input, STR("it has no mean"));
		set_occurrence(input, occurrence_of_result(input));
		end_result(input);
		report->in_benchmark = false;
	} else if (str_is(element, "Section") && !report->in_benchmark && report->section_starts.n) {
		report->sections.n = report->section_starts.at[--report->section_starts.n];
	}
}

static void import(Input *input)
{
	const char *start = document_start(input);
	CatchReport report = {0};
	read_xml(input, start ? str_between(start, str_end(input->text)) : input->text,
	         (XmlHandlers){on_open, on_close}, &report);
	buf_release(&report.test);
	buf_release(&report.sections);
	free(report.section_starts.at);
}

const Format catch2_xml_format = {"catch2-xml", recognise, import};
