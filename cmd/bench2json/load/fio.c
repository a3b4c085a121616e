/* fio --output-format=json, perhaps after its notices: a result for each job and direction. */
#include "../format.h"

static bool recognise(Input *input)
{
	return any_object_has(input, "fio version");
}

static void begin_job(Input *input, const json_t *report, const json_t *job)
{
	begin_result(input, str(required_text(input, job, "jobname")));
	for (Words key = WORDS("rw", "bs", "iodepth", "numjobs"); *key; key++) {
		const json_t *value = json_object_get(json_object_get(job, "job options"), *key);
		if (value || (value = json_object_get(json_object_get(report, "global options"), *key)))
			add_case_json(input, str(*key), value);
	}
}

/* Version 2 has "lat" in microseconds, and 3 "lat_ns". Under gtod_reduce all are 0. */
static void set_latencies(Input *input, const json_t *side)
{
	bool in_ns = json_object_get(side, "lat_ns");
	Str unit = in_ns ? STR("ns") : STR("us");
	const json_t *whole = json_object_get(side, in_ns ? "lat_ns" : "lat"),
	             *ranked = json_object_get(whole, "percentile");
	if (!ranked)
		ranked = json_object_get(json_object_get(side, in_ns ? "clat_ns" : "clat"), "percentile");
	if (number_at(input, whole, "mean") > 0) {
		set_converted(input, "latency_us", number_at(input, whole, "mean"), unit);
		set_spreads(input, "latency_us", whole, (SpreadKeys){"stddev", "median", "min", "max"},
		            unit);
	}
	if (number_at(input, ranked, "99.000000") > 0)
		set_converted(input, "latency_p99_us", number_at(input, ranked, "99.000000"), unit);
	if (number_at(input, ranked, "99.900000") > 0)
		set_converted(input, "latency_p99_9_us", number_at(input, ranked, "99.900000"), unit);
}

static void import_job(Input *input, const json_t *report, const json_t *job, size_t number)
{
	double error = number_at(input, job, "error");
	size_t before = input->records;
	for (Words direction = WORDS("read", "write", "trim", "mixed", "sync");
	     *direction && !(error > 0); direction++) {
		const json_t *side = json_object_get(job, *direction);
		bool is_sync = !json_object_get(side, "iops");
		if (!(number_at(input, is_sync ? json_object_get(side, "lat_ns") : side,
		                is_sync ? "mean" : "iops") > 0))
			continue;
		begin_job(input, report, job);
		add_case(input, STR("io"), str(*direction));
		/* Without group_reporting, the copies of a job run side by side and are no samples. */
		set_occurrence(input,
		               count_occurrence(input, "%zu\n%s\n%s", number, optional_text(job, "jobname"),
		                                buf_str(&input->case_text).p));
		set_json(input, "iops", json_object_get(side, "iops"));
		set_json(input, "bytes_per_sec", json_object_get(side, "bw_bytes"));
		mark_verbatim(input, "bytes_per_sec");
		set_latencies(input, side);
		end_result(input);
	}
	if (input->records > before)
		return;
	begin_job(input, report, job);
	set_failed(input, error > 0 ? str(keepf("error %.0f", error)) : STR("it did no I/O"));
	end_result(input);
}

static void import(Input *input)
{
	const json_t *report;
	for (size_t number = 0; (report = json_object_at(input, number)); number++) {
		if (!json_object_get(report, "fio version"))
			continue;
		const json_t *jobs = required_array(
		    input, report, json_object_get(report, "client_stats") ? "client_stats" : "jobs");
		state_unix_date(input, number_at(input, report, "timestamp"));
		for (size_t i = 0; i < json_array_size(jobs); i++)
			import_job(input, report, json_array_get(jobs, i), number);
	}
}

const Format fio_format = {"fio", recognise, import};
