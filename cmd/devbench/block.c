#include "block.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/clock.h"
#include "discretion.h"
#include "hook.h"
#include "launch.h"
#include "process/strays.h"
#include "process/usage.h"
#include "process/words.h"
#include "units/duration.h"

void check_programs(const Study *study)
{
	for (size_t t = 0; t < study->trials.n; t++) {
		const Trial *trial = study->trials.at[t];
		for (CommandKind kind = COMMAND_KINDS; kind--;) {
			if (!trial->argv[kind])
				continue;
			if (!find_program(trial->argv[kind][0]))
				die("%s: cannot run '%s': no such program, or it is not executable",
				    command_names[kind], trial->argv[kind][0]);
			/* These may yet build what follows them, or rule it out. */
			if (kind == REQUIRES || kind == SETUP || kind == PREPARE)
				break;
		}
	}
}

void bench_open(Bench *bench, const Study *study, int log, RunCounter *counter)
{
	*bench = (Bench){.instruments = {.log = log,
	                                 .counter = counter,
	                                 .preparer = &bench->children[PREPARE],
	                                 .drops_identity = study->by_first_release},
	                 .phases = {study->seed + (uint64_t)(monotonic_seconds() * NS_PER_SECOND)},
	                 .availability = keep_alloc(study->workloads * sizeof *bench->availability)};
}

/* The functions that return text give what went wrong, or NULL. */
static const char *run_hook(Bench *bench, const Trial *trial, CommandKind kind)
{
	return hook_run(&bench->children[kind], trial, kind, bench->instruments.log);
}

static const char *check_alive(Bench *bench, const Trial *trial)
{
	return trial->argv[BACKGROUND] && !child_is_running(&bench->children[BACKGROUND])
	           ? hook_describe_end(&bench->children[BACKGROUND], BACKGROUND)
	           : NULL;
}

/* A server that is already up would spoil the control too, so a control block asks as well. */
static void refuse_stale_server(Bench *bench, const PlannedBlock *block)
{
	const Trial *asker =
	    block->trial->argv[READY] ? block->trial : block->rotation->with_ready_check;
	if (asker && !run_hook(bench, asker, READY))
		die("the ready check '%s' passes before the background has started: a stale server may be "
		    "running; stop it first",
		    shown_hook(asker->settings.commands[READY]));
}

static const char *await_ready(Bench *bench, const Trial *trial)
{
	double start = monotonic_seconds();
	for (size_t tries = 1; run_hook(bench, trial, READY); tries++) {
		const char *problem = check_alive(bench, trial);
		if (problem)
			return problem;
		if (tries == trial->settings.ready_tries)
			return keepf("the background was not ready after %zu tries", tries);
		sleep_seconds(trial->settings.ready_interval);
	}
	bench->ready_seconds = monotonic_seconds() - start;
	return NULL;
}

/* A poller starts with the block, so without this its polls would always fall at the same places:
 * between the samples, or on them. */
static double random_wait(Bench *bench, const PlannedBlock *block)
{
	const size_t steps = 1000000;
	return phase_span(block) * (double)random_below(&bench->phases, steps) / (double)steps;
}

static const char *open_session(Bench *bench, const PlannedBlock *block)
{
	const Trial *trial = bench->open_for = block->trial;
	const char *problem = run_hook(bench, trial, RESET);
	if (problem || (problem = run_hook(bench, trial, SETUP)))
		return problem;
	sleep_seconds(trial->settings.cooldown);
	refuse_stale_server(bench, block);
	if (!trial->argv[BACKGROUND])
		sleep_seconds(bench->ready_seconds);
	else if ((problem = hook_start(&bench->children[BACKGROUND], trial, BACKGROUND,
	                               bench->instruments.log)) ||
	         (problem = await_ready(bench, trial)))
		return problem;
	sleep_seconds(trial->settings.settle + random_wait(bench, block));
	return NULL;
}

static const char *close_session(Bench *bench)
{
	child_finish(&bench->children[BACKGROUND]);
	const char *problem = bench->open_for ? run_hook(bench, bench->open_for, CLEANUP) : NULL;
	bench->open_for = NULL;
	for (CommandKind kind = WORKLOAD; kind < COMMAND_KINDS; kind++)
		child_finish(&bench->children[kind]);
	kill_strays();
	return problem;
}

static void warn_once(Bench *bench, const char *message)
{
	if (map_add(&bench->warnings, str(message)))
		warn("%s", message);
}

static void review(Bench *bench, const PlannedBlock *block, const Measurement *result)
{
	const Trial *trial = block->trial;
	double interval;
	if (result->still_cold)
		warn_once(bench, keepf("%s: not steady after %zu warm-up runs; measuring anyway",
		                       trial->name ? trial->name : trial->arm, result->warmups));
	if (!result->failed && trial->argv[BACKGROUND] &&
	    duration_parse(str(trial->level), &interval) && result->seconds < interval)
		warn_once(
		    bench,
		    keepf("a block is shorter than the interval %s, so it may not meet a single poll%s",
		          trial->level, block->rotation->period < interval ? "; see --period" : ""));
}

static Measurement measure(const Bench *bench, const Trial *trial)
{
	if (is_profiling())
		return measure_profiles(trial, &bench->instruments);
	return (trial->settings.self_timed ? measure_self_timed : measure_runs)(trial,
	                                                                        &bench->instruments);
}

static Measurement measure_with_background(const Bench *bench, const Trial *trial)
{
	ChildUsage before = child_usage(&bench->children[BACKGROUND]);
	double start = monotonic_seconds();
	Measurement result = measure(bench, trial);
	ChildUsage after = child_usage(&bench->children[BACKGROUND]);
	/* A process that has left the group takes its time with it. */
	double used =
	    after.cpu_seconds < before.cpu_seconds ? NAN : after.cpu_seconds - before.cpu_seconds;
	result.has_background = true;
	result.background_cpu_us = round(used * US_PER_SECOND);
	result.background_cpu_pct = round_to(100 * used / (monotonic_seconds() - start), 100);
	result.background_peak_memory_kb = after.peak_memory_kb;
	return result;
}

static const char *try_block(Bench *bench, const PlannedBlock *block, Measurement *result)
{
	const Trial *trial = block->trial;
	const char *problem = bench->open_for ? NULL : open_session(bench, block);
	if (!problem) {
		*result =
		    trial->argv[BACKGROUND] ? measure_with_background(bench, trial) : measure(bench, trial);
		if (!(problem = check_alive(bench, trial)))
			problem = run_hook(bench, trial, HEALTH);
	}
	const char *closing =
	    problem || block->closes || result->timed_out ? close_session(bench) : NULL;
	return problem ? problem : closing;
}

static bool is_available(Bench *bench, const Trial *trial)
{
	if (bench->availability[trial->workload] == UNASKED) {
		bool available = !run_hook(bench, trial, REQUIRES);
		bench->availability[trial->workload] = available ? AVAILABLE : UNAVAILABLE;
		if (!available)
			inform("skipping %s: its requirement is not met",
			       trial->name ? trial->name : "the study");
	}
	return bench->availability[trial->workload] == AVAILABLE;
}

static Measurement attempt_block(Bench *bench, const PlannedBlock *block, size_t *attempt)
{
	const Trial *trial = block->trial;
	if (!is_available(bench, trial)) {
		if (block->closes)
			close_session(bench);
		return measure_nothing(
		    trial, "skipped",
		    keepf("requires: %s", shown_hook(trial->settings.commands[REQUIRES])));
	}
	if (block->first_of_workload)
		sleep_seconds(trial->settings.workload_cooldown);
	for (;; ++*attempt) {
		Measurement result = {0};
		const char *problem = try_block(bench, block, &result);
		if (!problem) {
			review(bench, block, &result);
			return result;
		}
		spool_release(&result.samples);
		bool again = *attempt <= trial->settings.retries;
		warn("round %zu, %s: %s%s", block->round, trial->arm, problem,
		     again ? "; trying the block again" : "");
		if (!again)
			return measure_nothing(trial, "failed", problem);
	}
}

/* A background may well be what breaks a workload, and that is a finding. */
static bool stops_at_failure(const PlannedBlock *block)
{
	return !invocation.keep_going && block->round == 1 && !block->trial->argv[BACKGROUND] &&
	       !str_is(str(block->position), "after");
}

Measurement run_block(Bench *bench, const PlannedBlock *block)
{
	size_t attempt = 1;
	bool watches = stops_at_failure(block);
	Witness witness = watches ? witness_open(bench->instruments.log) : (Witness){0};
	bench->instruments.witness = watches ? &witness : NULL;
	Measurement result = attempt_block(bench, block, &attempt);
	bench->instruments.witness = NULL;
	result.attempt = attempt;
	if (watches && result.first_failure) {
		const Trial *trial = block->trial;
		close_session(bench);
		witness_show(&witness);
		die("'%s'%s%s %s on its first run; %s--keep-going records failures and goes on",
		    trial->settings.commands[WORKLOAD], trial->case_name ? " with " : "",
		    str(trial->case_name).p, result.first_failure,
		    trial->settings.self_timed || is_profiling() || trial->settings.ignore_failure
		        ? ""
		        : "--ignore-failure measures it all the same, and ");
	}
	if (watches)
		witness_close(&witness);
	return result;
}

void bench_close(Bench *bench)
{
	close_session(bench);
	map_release(&bench->warnings);
}
