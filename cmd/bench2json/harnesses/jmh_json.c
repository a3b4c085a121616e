/* JMH's JSON. Each iteration is a sample, and each fork a process. */
#include "jmh.h"

#include "base/secret.h"

static bool recognise(Input *input)
{
	return json_object_get(json_array_get(input->json, 0), "primaryMetric");
}

/* The mode "sample" has pairs of a value and a count for each iteration. */
static double histogram_mean(const Input *input, const json_t *pairs)
{
	double sum = 0, count = 0;
	for (size_t i = 0; i < json_array_size(pairs); i++) {
		const json_t *pair = json_array_get(pairs, i);
		double times = number_of(input, json_array_get(pair, 1), "rawDataHistogram");
		sum += times * number_of(input, json_array_get(pair, 0), "rawDataHistogram");
		count += times;
	}
	return count > 0 ? sum / count : NAN;
}

static const json_t *forks_of(const json_t *metric)
{
	const json_t *forks = json_object_get(metric, "rawData");
	return json_array_size(forks) ? forks : json_object_get(metric, "rawDataHistogram");
}

static double finite_or_nan(const Input *input, const json_t *value, const char *what)
{
	return is_one_of(str(json_string_value(value)), WORDS("NaN", "+INF", "-INF"))
	           ? NAN
	           : number_of(input, value, what);
}

/* The value of one iteration or, if the metric has none for it, of the whole benchmark. */
static double value_in(const Input *input, const json_t *metric, size_t fork, size_t iteration)
{
	const json_t *value = json_array_get(json_array_get(forks_of(metric), fork), iteration);
	if (json_is_array(value))
		return histogram_mean(input, value);
	return finite_or_nan(input, value ? value : json_object_get(metric, "score"), "score");
}

/* People compare one VM with another, so these are no setup. */
static void describe_vm(Input *input, const json_t *benchmark)
{
	const json_t *arguments = json_object_get(benchmark, "jvmArgs");
	Buf text = {0};
	for (size_t i = 0; i < json_array_size(arguments); i++) {
		buf_separate(&text, " ");
		buf_add(&text, setting_text(json_array_get(arguments, i)));
	}
	set_text(input, "jdk_version", str(optional_text(benchmark, "jdkVersion")));
	set_text(input, "vm_name", str(optional_text(benchmark, "vmName")));
	set_text(input, "jvm_args", str(without_secrets(buf_str(&text).p)));
	buf_release(&text);
}

/* `fork` is NOT_FOUND for a benchmark that was saved without its iterations. */
static void write_result(Input *input, const json_t *benchmark, size_t fork, size_t iteration)
{
	const json_t *primary = json_object_get(benchmark, "primaryMetric");
	Str unit = str(required_text(input, primary, "scoreUnit"));
	begin_result(input, str(required_text(input, benchmark, "benchmark")));
	const char *field = set_jmh_score(input, str(required_text(input, benchmark, "mode")),
	                                  value_in(input, primary, fork, iteration), unit);
	if (fork == NOT_FOUND)
		set_spread(input, field, "error",
		           finite_or_nan(input, json_object_get(primary, "scoreError"), "scoreError"),
		           unit);
	else
		set_number(input, "process", (double)fork);
	for (Member at = MEMBERS_OF(json_object_get(benchmark, "secondaryMetrics")); next_member(&at);)
		set_jmh_secondary(input, field, str(at.key), value_in(input, at.value, fork, iteration),
		                  str(optional_text(at.value, "scoreUnit")));
	for (Member at = MEMBERS_OF(json_object_get(benchmark, "params")); next_member(&at);)
		add_case_json(input, str(at.key), at.value);
	describe_vm(input, benchmark);
	note_setting(input, "threads", setting_text(json_object_get(benchmark, "threads")));
	end_result(input);
}

static void import(Input *input)
{
	if (!json_is_array(input->json))
		refuse(input, "expected an array of benchmarks");
	for (size_t i = 0; i < json_array_size(input->json); i++) {
		const json_t *benchmark = json_array_get(input->json, i);
		const json_t *forks = forks_of(required_object(input, benchmark, "primaryMetric"));
		size_t before = input->records;
		for (size_t fork = 0; fork < json_array_size(forks); fork++)
			for (size_t j = 0; j < json_array_size(json_array_get(forks, fork)); j++)
				write_result(input, benchmark, fork, j);
		if (input->records == before)
			write_result(input, benchmark, NOT_FOUND, 0);
	}
}

const Format jmh_json_format = {"jmh", recognise, import};
