/* A workload that is run once a block and prints its samples, of one benchmark or of many. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"
#include "hook.h"
#include "launch.h"
#include "listener.h"

enum { CHUNK = 1 << 14 };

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
		if (listener_take_lines(listener, &pending, got <= 0 && !running))
			deadline = meter_deadline(meter, monotonic_seconds());
		if (got <= 0 && !running)
			break;
		await_event(open ? fd : -1, running ? deadline : 0);
	}
	buf_release(&pending);
	return !child->running || monotonic_seconds() < deadline;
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
	Run run;
	const char *obstacle =
	    run_start(&run, meter->trial, listener->instruments,
	              (Launch){meter->trial->argv[WORKLOAD], ends[1], .is_first = true});
	Child child = run.child;
	close(ends[1]);
	bool timed_out = !obstacle && !follow_output(listener, &child, ends[0]);
	bool crashed = !child.running && !child_succeeded(&child);
	child_finish(&child);
	close(ends[0]);
	if (obstacle)
		return obstacle;
	if (!timed_out)
		listener_keep_last_warmups(listener);
	bool fell_short = !crashed && listener_fail_shortfall(listener, &child, timed_out);
	if (crashed || (timed_out && !fell_short))
		fail_whole_block(meter, &child, timed_out);
	return NULL;
}

Measurement measure_self_timed(const Trial *trial, const Instruments *instruments)
{
	const char *problem = hook_run(instruments->preparer, trial, PREPARE, instruments->log);
	SampleListener listener = listener_for(trial, instruments);
	if (!problem)
		problem = listen_to_workload(&listener);
	listener_release(&listener);
	return problem ? measure_nothing(trial, "failed", problem) : meter_finish(&listener.meter);
}
