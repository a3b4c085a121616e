/* A workload that is run once for each sample, and timed from outside. */
#include <math.h>
#include <sys/wait.h>

#include "base/arithmetic.h"
#include "base/clock.h"
#include "hook.h"
#include "launch.h"
#include "meter.h"
#include "ndjson/write.h"
#include "process/strays.h"

static double microseconds(struct timeval time)
{
	return (double)time.tv_sec * US_PER_SECOND + (double)time.tv_usec;
}

static double wall_microseconds(const Child *child)
{
	return round_to((child->ended - child->started) * US_PER_SECOND, NS_PER_SECOND / US_PER_SECOND);
}

static void put_usage(Buf *out, const Run *run)
{
	const Child *child = &run->child;
	double user = microseconds(child->usage.ru_utime), system = microseconds(child->usage.ru_stime);
	if (run->shell_cpu_us > 0 && run->shell_cpu_us < user + system) {
		double own_share = 1 - run->shell_cpu_us / (user + system);
		user = round(user * own_share);
		system = round(system * own_share);
	}
	put_number(out, "time_us", wall_microseconds(child));
	put_number(out, "user_us", user);
	put_number(out, "system_us", system);
	put_number(out, "cpu_us", user + system);
	put_number(out, "peak_memory_kb", (double)child->usage.ru_maxrss);
}

/* A helper may take a moment to wind up, which counts as part of the run. Work that goes on for as
 * long again is no such thing. */
static bool has_left_work(Child *child, Pids earlier)
{
	const double least_seconds = 0.005;
	double patience = fmax(child->ended - child->started, least_seconds);
	return !await_strays(child, earlier, child->ended + patience);
}

/* A signal is no answer, nor are the shell's statuses for a program that it could not run. */
static bool has_answered(const Child *child, const Settings *settings)
{
	enum { FIRST_OF_SHELL = 126 };
	return child_succeeded(child) ||
	       (settings->ignore_failure && !child->running && WIFEXITED(child->status) &&
	        WEXITSTATUS(child->status) < FIRST_OF_SHELL);
}

static void time_one_run(Meter *meter, Quota *quota, const Instruments *instruments)
{
	bool warming_up = meter_is_warming_up(meter, quota);
	/* Valgrind has nothing to warm up. */
	RunCounter none = {0}, *counter = instruments->counter;
	if (counter->simulates && warming_up && !meter->settings->auto_warmup)
		counter = &none;
	Launch launch = {counter_start(counter, meter->trial->argv[WORKLOAD]),
	                 .is_first = !quota->warmups && !quota->samples, .is_timed = !warming_up,
	                 .skips_shell = meter->settings->shell && !counter->field &&
	                                !invocation.by_earlier_release};
	Run run;
	Child *child = &run.child;
	double count;
	Pids earlier = groups_of_children();
	const char *obstacle = run_start(&run, meter->trial, instruments, launch);
	if (obstacle) {
		meter_add_unmeasured(meter, quota, NULL, "failed", obstacle);
		counter_stop(counter, &count);
		free(earlier.at);
		return;
	}
	double deadline = meter_deadline(meter, child->started);
	bool timed_out = !run_wait(&run, instruments, deadline) || child->ended > deadline;
	bool answered = has_answered(child, meter->settings);
	/* A warm-up run may start a daemon, such as a build server, for the later runs to use. */
	bool left_work = answered && !warming_up && has_left_work(child, earlier);
	free(earlier.at);
	child_finish(child);
	const char *uncounted = counter_stop(counter, &count);
	if (timed_out || !answered) {
		meter_add_child_failure(meter, quota, NULL, child, timed_out);
	} else if (left_work) {
		meter_add_unmeasured(meter, quota, NULL, "failed",
		                     "the command returned while its work went on; make it wait, or start "
		                     "what must stay in --setup");
	} else if (uncounted) {
		meter_add_unmeasured(meter, quota, NULL, "failed", uncounted);
	} else if (!meter_take_as_warmup(meter, quota,
	                                 counter->field ? count : wall_microseconds(child))) {
		Buf *out = meter_begin_sample(meter, quota, NULL, "ok");
		if (!counter->simulates)
			put_usage(out, &run);
		/* Arms that answer differently have not done the same work. */
		if (meter->settings->ignore_failure)
			put_string(out, "settings", keepf("exit status %d", WEXITSTATUS(child->status)));
		if (counter->field) {
			put_number(out, counter->field, count);
			put_string(out, "counter", counter->source);
		}
		meter_end_sample(meter);
	}
}

Measurement measure_runs(const Trial *trial, const Instruments *instruments)
{
	Meter meter = meter_for(trial);
	Quota quota = {0};
	while (!meter_has_enough(&meter, &quota) &&
	       !(instruments->witness && meter.result.first_failure)) {
		const char *problem = hook_run(instruments->preparer, trial, PREPARE, instruments->log);
		if (problem)
			meter_add_unmeasured(&meter, &quota, NULL, "failed", problem);
		else
			time_one_run(&meter, &quota, instruments);
	}
	free(quota.warmup_values.at);
	return meter_finish(&meter);
}
