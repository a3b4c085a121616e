#include "measure.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <time.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/number.h"
#include "base/utf8.h"
#include "io/output.h"
#include "process/child.h"
#include "records/comparison.h"
#include "records/key.h"
#include "records/write.h"
#include "stats/summary.h"

enum { STEADY_RUNS = 10, MAX_LINE = 1 << 20, CHUNK = 1 << 14 };

static const Words own_fields = WORDS(
    "name", "test", "model", "section", "hardware", "batch", "mode", "package", "layer", "run",
    "arm", "level", "control", "round", "position", "sample", "status", "reason", "elapsed",
    "timestamp", "parameters", "warmups", "attempt", "block", "blocks", "block_samples", "study",
    "plan", "seed", "host", "system", "cpus", "load", "invocation", "perfpipe_error");

typedef struct {
	const Settings *settings;
	Measurement result;
	bool warm;
	Doubles warmup_values;
	double started;
	Buf fields;
} Meter;

static Meter meter_for(const Trial *trial)
{
	/* Frugal, because a child's peak memory is never reported as less than ours. */
	return (Meter){.settings = &trial->settings,
	               .result.samples.frugal = true,
	               .warm = !trial->settings.warmup_count,
	               .started = monotonic_seconds()};
}

static Measurement finish(Meter *meter)
{
	free(meter->warmup_values.at);
	buf_release(&meter->fields);
	return meter->result;
}

static bool is_done(const Meter *meter)
{
	if (meter->settings->seconds > 0)
		return meter->result.failed ||
		       (meter->result.count && meter->result.seconds >= meter->settings->seconds);
	return meter->result.count >= meter->settings->samples;
}

static Buf *begin_sample(Meter *meter, const char *status)
{
	meter->fields.n = 0;
	put_count(&meter->fields, "sample", ++meter->result.count);
	put_string(&meter->fields, "status", status);
	meter->result.good += strcmp(status, "ok") == 0;
	return &meter->fields;
}

static void end_sample(Meter *meter)
{
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	meter->result.seconds = monotonic_seconds() - meter->started;
	put_number(&meter->fields, "elapsed", round(meter->result.seconds * 1e6) / 1e6);
	put_number(&meter->fields, "timestamp",
	           ((double)now.tv_sec * 1e3 + round((double)now.tv_nsec / 1e6)) / 1e3);
	spool_add(&meter->result.samples, buf_str(&meter->fields));
}

/* A failure during the warm-up counts too: it takes a sample's place. */
static void add_unmeasured(Meter *meter, const char *status, const char *reason)
{
	put_string(begin_sample(meter, status), "reason", reason);
	end_sample(meter);
	meter->warm = true;
	meter->result.failed += strcmp(status, "skipped") != 0;
	meter->result.timed_out |= strcmp(status, "timeout") == 0;
}

/* Returns whether this run was part of the warm-up. */
static bool take_as_warmup(Meter *meter, double value)
{
	if (meter->warm)
		return false;
	bool steady = false;
	PUSH(meter->warmup_values, value);
	if (meter->settings->auto_warmup && meter->warmup_values.n >= STEADY_RUNS) {
		const double *recent = &LAST(meter->warmup_values) + 1 - STEADY_RUNS;
		steady = sd_of(recent, STEADY_RUNS) * 100 <=
		         meter->settings->warmup_cv * fabs(mean_of(recent, STEADY_RUNS));
	}
	meter->warm = ++meter->result.warmups == meter->settings->warmup_count || steady;
	meter->result.still_cold = meter->warm && meter->settings->auto_warmup && !steady;
	meter->started = monotonic_seconds();
	return true;
}

static double deadline_after(const Meter *meter, double start)
{
	return meter->settings->timeout > 0 ? start + meter->settings->timeout : INFINITY;
}

static void add_child_failure(Meter *meter, const Child *child, bool timed_out)
{
	Buf reason = {0};
	if (timed_out) {
		buf_puts(&reason, "timed out after ");
		duration_format(&reason, meter->settings->timeout);
	} else {
		child_describe(&reason, child);
	}
	add_unmeasured(meter, timed_out ? "timeout" : "failed", buf_str(&reason).p);
	buf_release(&reason);
}

static double microseconds(struct timeval time)
{
	return (double)time.tv_sec * 1e6 + (double)time.tv_usec;
}

static void time_one_run(Meter *meter, const Command *command)
{
	Child child;
	if (!child_start(&child, command)) {
		add_unmeasured(meter, "failed",
		               keepf("cannot run '%s': %s", command->argv[0], strerror(errno)));
		return;
	}
	double deadline = deadline_after(meter, child.started);
	bool timed_out = !child_wait(&child, deadline) || child.ended > deadline;
	child_finish(&child);
	double time_us = round((child.ended - child.started) * 1e9) / 1e3;
	if (timed_out || !child_succeeded(&child)) {
		add_child_failure(meter, &child, timed_out);
	} else if (!take_as_warmup(meter, time_us)) {
		Buf *out = begin_sample(meter, "ok");
		put_number(out, "time_us", time_us);
		put_number(out, "user_us", microseconds(child.usage.ru_utime));
		put_number(out, "system_us", microseconds(child.usage.ru_stime));
		put_number(out, "peak_memory_kb", (double)child.usage.ru_maxrss);
		end_sample(meter);
	}
}

static double leading_value(const Meter *meter, const Record *record)
{
	double value = field_number_or_nan(record_find_metric(record, meter->settings->metric));
	for (size_t i = 0; i < record->fields.n && isnan(value); i++)
		if (metric_is_known(record->fields.at[i].name))
			value = field_number_or_nan(&record->fields.at[i]);
	for (size_t i = 0; i < record->fields.n && isnan(value); i++)
		if (record->fields.at[i].type == VALUE_NUMBER &&
		    !is_one_of(record->fields.at[i].name, own_fields))
			value = field_number_or_nan(&record->fields.at[i]);
	return value;
}

/* Returns whether the line was a sample. Others are the workload's own messages. */
static bool take_line(Meter *meter, Str line)
{
	Buf json = {0};
	double value;
	line = str_trim(line);
	if (number_parse(line, &value)) {
		buf_char(&json, '{');
		put_name(&json, str(meter->settings->metric));
		add_number(&json, value);
		buf_char(&json, '}');
	} else {
		utf8_repair(&json, line);
	}
	Record record = {0};
	ScanError error;
	bool is_object = record_scan(&record, buf_str(&json).p, &error) == json.p + json.n;
	Str status = is_object ? field_bare(record_get(&record, "status")) : STR("");
	value = is_object ? leading_value(meter, &record) : NAN;
	/* Without a value, {"status":"loading"} is only a message. */
	bool failed =
	    isnan(value) ? status_parse(status) == STATUS_FAILED : !status_reports_success(status);
	if (failed) {
		add_unmeasured(meter, "failed",
		               record_get(&record, "reason")
		                   ? field_keep(record_get(&record, "reason"))
		                   : keepf("the workload gave the status %.*s", STR_ARG(status)));
	} else if (!isnan(value) && !take_as_warmup(meter, value)) {
		put_fields_except(begin_sample(meter, "ok"), &record, own_fields);
		end_sample(meter);
	}
	record_release(&record);
	buf_release(&json);
	return failed || !isnan(value);
}

/* Takes the whole lines of `pending`, or with `all` the rest too. Returns whether any was
 * a sample. */
static bool take_lines(Meter *meter, Buf *pending, bool all, int log)
{
	Str rest = buf_str(pending);
	bool any = false;
	while (rest.n && (all || rest.n > MAX_LINE || memchr(rest.p, '\n', rest.n))) {
		const char *start = rest.p;
		Str line = str_cut(&rest, '\n');
		bool is_sample = !is_done(meter) && take_line(meter, line);
		any |= is_sample;
		if (!is_sample && log)
			write_all(log, str_between(start, rest.p));
	}
	buf_drop_front(pending, pending->n - rest.n);
	return any;
}

/* Reads until the workload ends or a sustained run's time is up. Returns false on a timeout. */
static bool follow_output(Meter *meter, Child *child, int fd, int log)
{
	Buf pending = {0};
	double deadline = deadline_after(meter, child->started);
	for (bool open = true;
	     monotonic_seconds() < deadline && !(meter->settings->seconds > 0 && is_done(meter));) {
		bool running = child_is_running(child);
		ssize_t got = open ? read(fd, buf_room(&pending, CHUNK), CHUNK) : 0;
		pending.n += got > 0 ? (size_t)got : 0;
		open &= got != 0;
		if (take_lines(meter, &pending, got <= 0 && !running, log))
			deadline = deadline_after(meter, monotonic_seconds());
		if (got <= 0 && !running)
			break;
		await_event(open ? fd : -1, running ? deadline : 0);
	}
	buf_release(&pending);
	return !child->running || monotonic_seconds() < deadline;
}

static void discard_samples(Meter *meter)
{
	spool_release(&meter->result.samples);
	meter->result = (Measurement){.samples.frugal = true, .warmups = meter->result.warmups};
}

static void run_self_timed(Meter *meter, Command command)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC) != 0 || fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0)
		die("cannot make a pipe: %s", strerror(errno));
	setenv("DEVBENCH_SAMPLES", keepf("%zu", samples_wanted(meter->settings)), 1);
	command.out = ends[1];
	Child child;
	const char *obstacle = child_start(&child, &command)
	                           ? NULL
	                           : keepf("cannot run '%s': %s", command.argv[0], strerror(errno));
	close(ends[1]);
	bool timed_out = !obstacle && !follow_output(meter, &child, ends[0], command.err);
	bool crashed = !obstacle && !child.running && !child_succeeded(&child);
	child_finish(&child);
	close(ends[0]);
	/* A workload that ends badly does not vouch for what it printed. */
	if (crashed || (timed_out && is_done(meter)))
		discard_samples(meter);
	const char *shortfall = keepf("the workload ended after %zu samples, warm-up included",
	                              meter->result.warmups + meter->result.count);
	while (!is_done(meter)) {
		if (crashed || timed_out)
			add_child_failure(meter, &child, timed_out);
		else
			add_unmeasured(meter, "failed", obstacle ? obstacle : shortfall);
	}
}

Measurement measure(const Trial *trial, int log)
{
	Meter meter = meter_for(trial);
	Command command = {.argv = trial->argv[WORKLOAD], .out = log, .err = log};
	if (trial->settings.self_timed)
		run_self_timed(&meter, command);
	while (!is_done(&meter))
		time_one_run(&meter, &command);
	return finish(&meter);
}

Measurement measure_nothing(const Trial *trial, const char *status, const char *reason)
{
	Meter meter = meter_for(trial);
	do
		add_unmeasured(&meter, status, reason);
	while (!trial->settings.sustain && !is_done(&meter));
	return finish(&meter);
}
