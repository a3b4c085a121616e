/* BenchmarkDotNet's JSON, brief or full. Times are in nanoseconds for one operation. */
#include "../defaults.h"
#include "base/secret.h"
#include "benchmarkdotnet_table.h"

static bool recognise(Input *input)
{
	return json_object_get(input->json, "HostEnvironmentInfo") &&
	       json_object_get(input->json, "Benchmarks");
}

/* Only DisplayInfo has it, as in "Type.Method: Job-ABCDEF(Runtime=.NET 8.0) [N=1]". The letters of
 * such an id can change from run to run. */
static Str job_of(const json_t *benchmark)
{
	Str job = str(optional_text(benchmark, "DisplayInfo")), rest;
	Str title = str(optional_text(benchmark, "MethodTitle"));
	if (title.n && str_find(job, title.p))
		job = str_between(str_find(job, title.p) + title.n, str_end(job));
	if (!split_at(job, ": ", &rest, &job))
		return STR("");
	split_at(job, " [", &job, &rest);
	return str_starts(job, "Job-") && str_find(job, "(")
	           ? str_between(str_find(job, "("), str_end(job))
	           : job;
}

static void begin_benchmark(Input *input, const json_t *benchmark, size_t occurrence)
{
	Str full = str(optional_text(benchmark, "FullName")), name = full, arguments = STR("");
	if (!full.n) {
		const char *space = optional_text(benchmark, "Namespace");
		Buf joined = {0};
		buf_printf(&joined, "%s%s%s.%s", space, *space ? "." : "", optional_text(benchmark, "Type"),
		           required_text(input, benchmark, "Method"));
		begin_result(input, buf_str(&joined));
		buf_release(&joined);
	} else {
		split_at(full, "(", &name, &arguments);
		begin_result(input, name);
	}
	for (Str rest = str(optional_text(benchmark, "Parameters")); rest.n;) {
		Str value = str_cut(&rest, '&'), parameter = str_cut(&value, '=');
		add_case(input, parameter, value);
	}
	Buf job = {0};
	buf_add(&job, job_of(benchmark));
	if (!dotnet_job_is_default(buf_str(&job)))
		add_case(input, STR("Job"), str(without_secrets(job.p)));
	buf_release(&job);
	set_occurrence(input, occurrence);
	const json_t *host = json_object_get(input->json, "HostEnvironmentInfo");
	set_dotnet_processor(input, str(optional_text(host, "ProcessorName")));
	set_text(input, "arch", str(optional_text(host, "Architecture")));
}

static void set_allocated(Input *input, const json_t *benchmark)
{
	const json_t *memory = json_object_get(benchmark, "Memory");
	double bytes = number_at(input, memory, "BytesAllocatedPerOperation");
	/* Without the diagnoser, some versions write zeros. */
	if (!isnan(bytes) && number_at(input, memory, "TotalOperations") != 0)
		set_number(input, "alloc_bytes", bytes);
}

static void set_summary(Input *input, const json_t *statistics)
{
	set_converted(input, "time_us", number_at(input, statistics, "Mean"), STR("ns"));
	set_spreads(input, "time_us", statistics,
	            (SpreadKeys){"StandardDeviation", "Median", "Min", "Max"}, STR("ns"));
	set_json(input, "n", json_object_get(statistics, "N"));
}

/* Long arguments are shortened, so two cases can look alike. */
static size_t occurrence_of(Input *input, const json_t *benchmark)
{
	Str job = str(without_secrets(keep(job_of(benchmark))));
	return count_occurrence(input, "%s\n%s\n%s\n%s\n%.*s", optional_text(benchmark, "Namespace"),
	                        optional_text(benchmark, "Type"), optional_text(benchmark, "Method"),
	                        optional_text(benchmark, "Parameters"), STR_ARG(job));
}

static void import_benchmark(Input *input, const json_t *benchmark)
{
	const json_t *statistics = json_object_get(benchmark, "Statistics"),
	             *values = json_object_get(statistics, "OriginalValues");
	size_t occurrence = occurrence_of(input, benchmark);
	for (size_t i = 0; i < json_array_size(values); i++) {
		begin_benchmark(input, benchmark, occurrence);
		set_converted(input, "time_us",
		              number_of(input, json_array_get(values, i), "OriginalValues"), STR("ns"));
		set_allocated(input, benchmark);
		end_result(input);
	}
	if (json_array_size(values))
		return;
	begin_benchmark(input, benchmark, occurrence);
	if (isnan(number_at(input, statistics, "Mean"))) {
		set_failed(input, STR("it has no statistics"));
	} else {
		set_summary(input, statistics);
		set_allocated(input, benchmark);
	}
	end_result(input);
}

static void import(Input *input)
{
	const json_t *benchmarks = required_array(input, input->json, "Benchmarks");
	for (size_t i = 0; i < json_array_size(benchmarks); i++)
		import_benchmark(input, json_array_get(benchmarks, i));
}

const Format benchmarkdotnet_json_format = {"benchmarkdotnet", recognise, import};
