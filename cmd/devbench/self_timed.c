/* A workload that is run once a block and prints its samples, of one benchmark or of many. */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/map.h"
#include "base/number.h"
#include "base/utf8.h"
#include "hook.h"
#include "io/output.h"
#include "meter.h"
#include "printed.h"
#include "records/metric.h"
#include "records/status.h"
#include "records/write.h"

enum { MAX_LINE = 1 << 20, CHUNK = 1 << 14, MAX_BENCHMARKS = 100000 };

typedef struct {
	Quota quota;
	bool named;
	Buf identity, last_warmup; /* fields */
} PrintedBenchmark;

typedef struct {
	Meter meter;
	const Instruments *instruments;
	KeySpec spec;
	Map keys;
	VEC(PrintedBenchmark) benchmarks;
	Record record;
	Buf json;
} SampleListener;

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

/* Returns whether the line is a number or an object, which is then in `record`. */
static bool parse_line(SampleListener *listener, Str line)
{
	Buf *json = &listener->json;
	double value;
	ScanError error;
	json->n = 0;
	if (number_parse(line, &value)) {
		buf_char(json, '{');
		put_name(json, str(listener->meter.settings->metric));
		add_number(json, value);
		buf_char(json, '}');
	} else {
		utf8_repair(json, line);
	}
	Str text = buf_str(json);
	return record_scan(&listener->record, text.p, &error) == text.p + text.n;
}

static const char *reason_in(const Record *record)
{
	for (Words name = WORDS("perfpipe_error", "reason"); *name; name++)
		if (record_get(record, *name))
			return field_keep(record_get(record, *name));
	if (status_reports_success(field_bare(record_get(record, "status"))))
		return "the workload gave no value";
	return keepf("the workload gave the status %s", field_keep(record_get(record, "status")));
}

/* The status of the sample that a record stands for; NULL for a message, such as
 * {"status":"loading"}. */
static const char *sample_status(SampleListener *listener, bool has_value)
{
	const Record *record = &listener->record;
	Str word = field_bare(record_get(record, "status"));
	Status status = status_parse(word);
	if (status == STATUS_FAILED || record_get(record, "perfpipe_error"))
		return "failed";
	if (has_value && status_reports_success(word))
		return "ok";
	bool named = key_of(&listener->spec, record).n > 0;
	if (named && status == STATUS_SKIPPED)
		return "skipped";
	bool lost_value = status == STATUS_ABSENT || status == STATUS_UNKNOWN ||
	                  record_find_metric(record, listener->meter.settings->metric);
	return has_value || (named && lost_value) ? "failed" : NULL;
}

/* Returns whether the line was a sample. Others are the workload's own messages. */
static bool take_line(SampleListener *listener, Str line)
{
	Meter *meter = &listener->meter;
	str_take(&line, "\xef\xbb\xbf");
	line = str_trim(line);
	if (!parse_line(listener, line)) {
		static bool warned;
		if (str_starts(line, "{\"") && !warned) {
			alert("%s printed a line that is not valid JSON, and so no sample: %.*s",
			      meter->trial->arm, STR_ARG(str_excerpt(line)));
			warned = true;
		}
		return false;
	}
	const Field *leading = leading_field(&listener->record, meter->settings->metric);
	const char *status = sample_status(listener, leading != NULL);
	if (!status)
		return false;
	PrintedBenchmark *benchmark = benchmark_of(listener, &listener->record);
	if (is_held_to_count(meter, benchmark) && meter_has_enough(meter, &benchmark->quota))
		return false;
	if (strcmp(status, "ok") == 0)
		take_value(listener, benchmark, field_number_or_nan(leading));
	else
		meter_add_unmeasured(meter, &benchmark->quota, buf_str(&benchmark->identity).p, status,
		                     reason_in(&listener->record));
	return true;
}

/* Takes the whole lines of `pending`, or with `all` the rest too. Returns whether any was
 * a sample. */
static bool take_lines(SampleListener *listener, Buf *pending, bool all)
{
	Str rest = buf_str(pending);
	bool any = false;
	while (rest.n && (all || rest.n > MAX_LINE || memchr(rest.p, '\n', rest.n))) {
		const char *start = rest.p;
		bool is_sample = take_line(listener, str_cut(&rest, '\n'));
		any |= is_sample;
		if (!is_sample && listener->instruments->log)
			write_all(listener->instruments->log, str_between(start, rest.p));
	}
	buf_drop_front(pending, pending->n - rest.n);
	return any;
}

static bool sustained_time_is_up(const Meter *meter)
{
	return meter->settings->seconds > 0 && meter_has_enough(meter, &(Quota){0});
}

/* Reads until the workload ends or a sustained run's time is up. Returns false on a timeout. */
static bool follow_output(SampleListener *listener, Child *child, int fd)
{
	Meter *meter = &listener->meter;
	Buf pending = {0};
	double deadline = meter_deadline(meter, child->started);
	for (bool open = true; monotonic_seconds() < deadline && !sustained_time_is_up(meter);) {
		bool running = child_is_running(child);
		ssize_t got = open ? read(fd, buf_room(&pending, CHUNK), CHUNK) : 0;
		pending.n += got > 0 ? (size_t)got : 0;
		open &= got != 0;
		if (take_lines(listener, &pending, got <= 0 && !running))
			deadline = meter_deadline(meter, monotonic_seconds());
		if (got <= 0 && !running)
			break;
		await_event(open ? fd : -1, running ? deadline : 0);
	}
	buf_release(&pending);
	return !child->running || monotonic_seconds() < deadline;
}

/* A named benchmark that ended within its warm-up has its last value for a sample. */
static void keep_last_warmups(SampleListener *listener)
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

/* A workload of one benchmark that owes samples has them as failures. Returns whether it owed any.
 */
static bool fail_shortfall(SampleListener *listener, const Child *child, bool timed_out)
{
	Meter *meter = &listener->meter;
	PrintedBenchmark silent = {0};
	PrintedBenchmark *only = listener->benchmarks.n ? listener->benchmarks.at : &silent;
	if (listener->benchmarks.n > 1 || !is_held_to_count(meter, only) ||
	    meter_has_enough(meter, &only->quota))
		return false;
	const char *identity = only->named ? buf_str(&only->identity).p : NULL;
	const char *reason = keepf("the workload ended after %zu samples, warm-up included",
	                           only->quota.warmups + only->quota.samples);
	while (!meter_has_enough(meter, &only->quota)) {
		if (timed_out)
			meter_add_child_failure(meter, &only->quota, identity, child, true);
		else
			meter_add_unmeasured(meter, &only->quota, identity, "failed", reason);
	}
	return true;
}

/* A workload that ends badly does not vouch for what it printed. */
static void fail_whole_block(Meter *meter, const Child *child, bool timed_out)
{
	Quota quota = {0};
	spool_release(&meter->result.samples);
	meter->result = (Measurement){.samples.frugal = true, .warmups = meter->result.warmups};
	while (!meter_has_enough(meter, &quota))
		meter_add_child_failure(meter, &quota, NULL, child, timed_out);
}

/* Returns NULL, or why the workload could not be started. */
static const char *listen_to_workload(SampleListener *listener)
{
	Meter *meter = &listener->meter;
	int ends[2];
	if (pipe2(ends, O_CLOEXEC) != 0 || fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0)
		die("cannot make a pipe: %s", strerror(errno));
	setenv("DEVBENCH_SAMPLES", keepf("%zu", samples_wanted(meter->settings)), 1);
	Command command = {
	    .argv = meter->trial->argv[WORKLOAD], .out = ends[1], .err = listener->instruments->log};
	Child child;
	const char *obstacle = child_start(&child, &command)
	                           ? NULL
	                           : keepf("cannot run '%s': %s", command.argv[0], strerror(errno));
	close(ends[1]);
	bool timed_out = !obstacle && !follow_output(listener, &child, ends[0]);
	bool crashed = !child.running && !child_succeeded(&child);
	child_finish(&child);
	close(ends[0]);
	if (obstacle)
		return obstacle;
	if (!timed_out)
		keep_last_warmups(listener);
	bool fell_short = !crashed && fail_shortfall(listener, &child, timed_out);
	if (crashed || (timed_out && !fell_short))
		fail_whole_block(meter, &child, timed_out);
	return NULL;
}

static void release_listener(SampleListener *listener)
{
	for (size_t i = 0; i < listener->benchmarks.n; i++) {
		free(listener->benchmarks.at[i].quota.warmup_values.at);
		buf_release(&listener->benchmarks.at[i].identity);
		buf_release(&listener->benchmarks.at[i].last_warmup);
	}
	free(listener->benchmarks.at);
	key_spec_release(&listener->spec);
	map_release(&listener->keys);
	record_release(&listener->record);
	buf_release(&listener->json);
}

Measurement measure_self_timed(const Trial *trial, const Instruments *instruments)
{
	const char *problem = hook_run(instruments->preparer, trial, PREPARE, instruments->log);
	SampleListener listener = {.meter = meter_for(trial), .instruments = instruments};
	key_spec_identity(&listener.spec, instruments->drops_identity ? WORDS("op", "case") : NULL);
	if (!problem)
		problem = listen_to_workload(&listener);
	release_listener(&listener);
	return problem ? measure_nothing(trial, "failed", problem) : meter_finish(&listener.meter);
}
