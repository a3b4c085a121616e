#include "meter.h"

#include <math.h>
#include <time.h>

#include "base/arithmetic.h"
#include "base/clock.h"
#include "base/secret.h"
#include "ndjson/write.h"
#include "records/status.h"
#include "stats/summary.h"
#include "units/duration.h"

enum { STEADY_RUNS = 10 };

Meter meter_for(const Trial *trial)
{
	/* Frugal, because a child's peak memory is never reported as less than ours. */
	return (Meter){.trial = trial,
	               .settings = &trial->settings,
	               .result.samples.frugal = true,
	               .started = monotonic_seconds()};
}

Measurement meter_finish(Meter *meter)
{
	buf_release(&meter->fields);
	return meter->result;
}

bool meter_has_enough(const Meter *meter, const Quota *quota)
{
	if (meter->settings->seconds > 0)
		return meter->result.failed ||
		       (meter->result.count && meter->result.seconds >= meter->settings->seconds);
	return quota->samples >= meter->settings->samples;
}

static bool is_steady(const Settings *settings, Doubles values)
{
	if (values.n < STEADY_RUNS)
		return false;
	const double *recent = values.at + values.n - STEADY_RUNS;
	return sd_of(recent, STEADY_RUNS) * 100 <=
	       settings->warmup_cv * fabs(mean_of(recent, STEADY_RUNS));
}

bool meter_is_warming_up(const Meter *meter, const Quota *quota)
{
	return !quota->warm && meter->settings->warmup_count;
}

bool meter_take_as_warmup(Meter *meter, Quota *quota, double value)
{
	const Settings *settings = meter->settings;
	if (!meter_is_warming_up(meter, quota))
		return false;
	if (settings->auto_warmup)
		PUSH(quota->warmup_values, value);
	bool steady = is_steady(settings, quota->warmup_values);
	quota->warm = ++quota->warmups == settings->warmup_count || steady;
	meter->result.still_cold |= quota->warm && settings->auto_warmup && !steady;
	if (!meter->result.count)
		meter->started = monotonic_seconds();
	return true;
}

Buf *meter_begin_sample(Meter *meter, Quota *quota, const char *identity, const char *status)
{
	Measurement *result = &meter->result;
	quota->samples++;
	quota->warm = true;
	if (quota->warmups > result->warmups)
		result->warmups = quota->warmups;
	if (status_parse(str(status)) == STATUS_GOOD)
		result->good++;
	if (status_parse(str(status)) == STATUS_FAILED)
		result->failed++;
	meter->fields.n = 0;
	if (identity)
		put_members(&meter->fields, str(identity));
	else if (meter->trial->case_name)
		put_string(&meter->fields, "case", meter->trial->case_name);
	put_count(&meter->fields, "sample", ++result->count);
	put_string(&meter->fields, "status", status);
	return &meter->fields;
}

void meter_end_sample(Meter *meter)
{
	meter->result.seconds = monotonic_seconds() - meter->started;
	put_number(&meter->fields, "elapsed", round_to(meter->result.seconds, US_PER_SECOND));
	put_number(&meter->fields, "timestamp", round_to(clock_seconds(CLOCK_REALTIME), MS_PER_SECOND));
	spool_add(&meter->result.samples, buf_str(&meter->fields));
}

void meter_add_unmeasured(Meter *meter, Quota *quota, const char *identity, const char *status,
                          const char *reason)
{
	put_string(meter_begin_sample(meter, quota, identity, status), "reason",
	           without_secrets(reason));
	meter_end_sample(meter);
}

void meter_add_child_failure(Meter *meter, Quota *quota, const char *identity, const Child *child,
                             bool timed_out)
{
	Buf reason = {0};
	if (timed_out) {
		buf_puts(&reason, "timed out after ");
		duration_format(&reason, meter->settings->timeout);
	} else {
		child_describe(&reason, child);
	}
	meter->result.timed_out |= timed_out;
	if (!timed_out && !meter->result.count && !quota->warmups)
		meter->result.first_failure = keep(buf_str(&reason));
	meter_add_unmeasured(meter, quota, identity, timed_out ? "timeout" : "failed",
	                     buf_str(&reason).p);
	buf_release(&reason);
}

double meter_deadline(const Meter *meter, double start)
{
	return meter->settings->timeout > 0 ? start + meter->settings->timeout : INFINITY;
}

Measurement measure_nothing(const Trial *trial, const char *status, const char *reason)
{
	Meter meter = meter_for(trial);
	Quota quota = {0};
	do
		meter_add_unmeasured(&meter, &quota, NULL, status, reason);
	while (!trial->settings.sustain && !meter_has_enough(&meter, &quota));
	return meter_finish(&meter);
}
