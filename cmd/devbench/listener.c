#include "listener.h"

#include "base/utf8.h"
#include "io/file.h"
#include "io/output.h"
#include "ndjson/write.h"
#include "printed.h"

enum { MAX_LINE = 1 << 20, MAX_BENCHMARKS = 100000 };

static const char cut_off[] =
    "{\"status\":\"failed\",\"reason\":\"the workload's output ends in the middle of a record\"}";

SampleListener listener_for(const Trial *trial, const Instruments *instruments)
{
	SampleListener listener = {.meter = meter_for(trial), .instruments = instruments};
	key_spec_identity(&listener.spec, instruments->drops_identity ? WORDS("op", "case") : NULL);
	return listener;
}

static PrintedBenchmark *benchmark_of(SampleListener *listener, const Record *record)
{
	size_t number = map_intern(&listener->keys, key_of(&listener->spec, record));
	if (number < listener->benchmarks.n)
		return &listener->benchmarks.at[number];
	if (number == MAX_BENCHMARKS)
		die("the workload reports more benchmarks than the limit of %d", MAX_BENCHMARKS);
	bool drops_identity = listener->instruments->drops_identity;
	if (drops_identity && number > 0)
		die("the workload reports several benchmarks, which the release that began this study "
		    "took for one; start a new study");
	PrintedBenchmark benchmark = {0};
	if (!drops_identity)
		benchmark.named = put_printed_identity(&benchmark.identity, record, listener->meter.trial);
	PUSH(listener->benchmarks, benchmark);
	return &LAST(listener->benchmarks);
}

/* A harness cannot be told how many samples to print, so all count unless the user gave a number.
 */
static bool is_held_to_count(const Meter *meter, const PrintedBenchmark *benchmark)
{
	return !benchmark->named || meter->settings->samples_given;
}

static void put_values(SampleListener *listener, Buf *out)
{
	put_printed_values(out, &listener->record);
	/* These two were no identity then, and so were kept. */
	for (Words name = WORDS("op", "case"); listener->instruments->drops_identity && *name; name++)
		put_field(out, record_get(&listener->record, *name));
}

static void take_value(SampleListener *listener, PrintedBenchmark *benchmark, double value)
{
	Meter *meter = &listener->meter;
	if (meter_take_as_warmup(meter, &benchmark->quota, value)) {
		benchmark->last_warmup.n = 0;
		put_values(listener, &benchmark->last_warmup);
		return;
	}
	put_values(listener,
	           meter_begin_sample(meter, &benchmark->quota, buf_str(&benchmark->identity).p, "ok"));
	meter_end_sample(meter);
}

/* Two benchmarks under one name would be averaged, or the first discarded as a warm-up. */
static void check_parameters(SampleListener *listener, PrintedBenchmark *benchmark,
                             const Field *leading)
{
	static bool warned;
	if (warned || !benchmark->named)
		return;
	bool is_first = !benchmark->quota.warmups && !benchmark->quota.samples;
	Buf *parameters = is_first ? &benchmark->parameters : &listener->parameters;
	parameters->n = 0;
	put_possible_parameters(parameters, &listener->record, leading);
	if (!benchmark->parameters.n || str_eq(buf_str(parameters), buf_str(&benchmark->parameters)))
		return;
	alert("lines with {%.*s} and with {%.*s} are taken for one benchmark, {%.*s}; if they are two, "
	      "print what tells them apart in \"case\"",
	      STR_ARG(str_excerpt(buf_str(&benchmark->parameters))),
	      STR_ARG(str_excerpt(buf_str(parameters))),
	      STR_ARG(str_excerpt(buf_str(&benchmark->identity))));
	warned = true;
}

/* Returns whether the line is in `record`. A record that is cut off is how a broken stage of a
 * pipeline ends, and so stands for a failure. */
static bool scan_line(SampleListener *listener, Str line, bool ends_output)
{
	static bool warned;
	const Trial *trial = listener->meter.trial;
	if (scan_printed_line(&listener->record, &listener->json, line, trial->settings.metric))
		return true;
	if (!str_starts(line, "{\""))
		return false;
	if (ends_output && !listener->instruments->drops_identity)
		return scan_printed_line(&listener->record, &listener->json, str(cut_off), "");
	if (!warned)
		alert("%s printed a line that is not valid JSON, and so no sample: %.*s", trial->arm,
		      STR_ARG(str_excerpt(line)));
	warned = true;
	return false;
}

/* Returns whether the line was a sample. Others are the workload's own messages. */
static bool take_line(SampleListener *listener, Str line, bool ends_output)
{
	Meter *meter = &listener->meter;
	const Record *record = &listener->record;
	str_take(&line, BYTE_ORDER_MARK);
	if (!scan_line(listener, str_trim(line), ends_output))
		return false;
	bool named = key_of(&listener->spec, record).n > 0;
	const char *status = printed_status(record, meter->settings->metric, named);
	if (!status)
		return false;
	PrintedBenchmark *benchmark = benchmark_of(listener, record);
	const Field *leading = leading_field(record, meter->settings->metric);
	bool is_good = strcmp(status, "ok") == 0;
	if (is_good)
		check_parameters(listener, benchmark, leading);
	if (is_held_to_count(meter, benchmark) && meter_has_enough(meter, &benchmark->quota))
		return false;
	if (is_good)
		take_value(listener, benchmark, field_number_or_nan(leading));
	else
		meter_add_unmeasured(meter, &benchmark->quota, buf_str(&benchmark->identity).p, status,
		                     printed_reason(record));
	return true;
}

bool listener_take_lines(SampleListener *listener, Buf *pending, bool all)
{
	Str rest = buf_str(pending);
	bool any = false;
	while (rest.n && (all || rest.n > MAX_LINE || memchr(rest.p, '\n', rest.n))) {
		const char *start = rest.p;
		bool ends_output = all && !memchr(rest.p, '\n', rest.n);
		bool is_sample = take_line(listener, str_cut(&rest, '\n'), ends_output);
		any |= is_sample;
		if (!is_sample && listener->instruments->log)
			write_all(listener->instruments->log, str_between(start, rest.p));
	}
	buf_drop_front(pending, pending->n - rest.n);
	return any;
}

void listener_keep_last_warmups(SampleListener *listener)
{
	for (size_t i = 0; i < listener->benchmarks.n; i++) {
		PrintedBenchmark *benchmark = &listener->benchmarks.at[i];
		if (!benchmark->named || benchmark->quota.samples || !benchmark->quota.warmups)
			continue;
		benchmark->quota.warmups--;
		put_members(meter_begin_sample(&listener->meter, &benchmark->quota,
		                               buf_str(&benchmark->identity).p, "ok"),
		            buf_str(&benchmark->last_warmup));
		meter_end_sample(&listener->meter);
	}
}

bool listener_fail_shortfall(SampleListener *listener, const Child *child, bool timed_out)
{
	Meter *meter = &listener->meter;
	PrintedBenchmark silent = {0};
	PrintedBenchmark *only = listener->benchmarks.n ? listener->benchmarks.at : &silent;
	if (listener->benchmarks.n > 1 || !is_held_to_count(meter, only) ||
	    meter_has_enough(meter, &only->quota))
		return false;
	const char *identity = only->named ? buf_str(&only->identity).p : NULL;
	size_t printed = only->quota.warmups + only->quota.samples;
	const char *reason =
	    keepf("the workload ended after %zu samples, warm-up included%s", printed,
	          printed ? "" : "; a sample is a number or a JSON object, as bench2json writes");
	while (!meter_has_enough(meter, &only->quota)) {
		if (timed_out)
			meter_add_child_failure(meter, &only->quota, identity, child, true);
		else
			meter_add_unmeasured(meter, &only->quota, identity, "failed", reason);
	}
	return true;
}

void listener_release(SampleListener *listener)
{
	for (size_t i = 0; i < listener->benchmarks.n; i++) {
		free(listener->benchmarks.at[i].quota.warmup_values.at);
		buf_release(&listener->benchmarks.at[i].identity);
		buf_release(&listener->benchmarks.at[i].last_warmup);
		buf_release(&listener->benchmarks.at[i].parameters);
	}
	free(listener->benchmarks.at);
	key_spec_release(&listener->spec);
	map_release(&listener->keys);
	record_release(&listener->record);
	buf_release(&listener->json);
	buf_release(&listener->parameters);
}
