#include "block.h"

#include <errno.h>
#include <math.h>

#include "base/duration.h"
#include "process/strays.h"
#include "process/words.h"

static const double grace_seconds = 2;

void check_programs(const Study *study)
{
	for (size_t c = 0; c < study->contests.n; c++) {
		for (size_t t = 0; t < study->contests.at[c].trials.n; t++) {
			const Trial *trial = &study->contests.at[c].trials.at[t];
			/* A hook may yet build what follows it, and a requirement may rule it out. */
			for (CommandKind kind = COMMAND_KINDS; kind--;) {
				if (trial->argv[kind] && !find_program(trial->argv[kind][0]))
					die("%s: cannot run '%s': no such program, or it is not executable",
					    command_names[kind], trial->argv[kind][0]);
				if (trial->argv[kind] && (kind == REQUIRES || kind == SETUP))
					break;
			}
		}
	}
}

void bench_open(Bench *bench, const Study *study, int log)
{
	*bench = (Bench){.log = log,
	                 .availability = keep_alloc(study->workloads * sizeof *bench->availability)};
	children_init(grace_seconds);
}

/* The functions that return text give what went wrong, or NULL. */
static const char *start_command(Bench *bench, const Trial *trial, CommandKind kind)
{
	child_finish(&bench->children[kind]);
	if (child_start(&bench->children[kind],
	                &(Command){.argv = trial->argv[kind], .out = bench->log, .err = bench->log}))
		return NULL;
	return keepf("%s: cannot run '%s': %s", command_names[kind], trial->argv[kind][0],
	             strerror(errno));
}

static const char *describe_end(const Bench *bench, CommandKind kind)
{
	Buf text = {0};
	buf_printf(&text, "the %s command ", command_names[kind]);
	child_describe(&text, &bench->children[kind]);
	return buf_keep(&text);
}

/* What a hook leaves running stays until the block is over. */
static const char *run_hook(Bench *bench, const Trial *trial, CommandKind kind)
{
	if (!trial->argv[kind])
		return NULL;
	Child *child = &bench->children[kind];
	const char *problem = start_command(bench, trial, kind);
	if (problem)
		return problem;
	if (child_wait(child, trial->settings.hook_timeout > 0
	                          ? child->started + trial->settings.hook_timeout
	                          : INFINITY))
		return child_succeeded(child) ? NULL : describe_end(bench, kind);
	child_finish(child);
	return keepf("the %s command timed out", command_names[kind]);
}

static const char *check_alive(Bench *bench, const Trial *trial)
{
	return trial->argv[BACKGROUND] && !child_is_running(&bench->children[BACKGROUND])
	           ? describe_end(bench, BACKGROUND)
	           : NULL;
}

/* A server that is already up would spoil the control too, so a control block asks as well. */
static void refuse_stale_server(Bench *bench, const Block *block)
{
	const Trial *asker = block->trial;
	for (size_t arm = 0; !asker->argv[READY] && arm < block->contest->arms; arm++)
		asker = &block->contest->trials.at[arm];
	if (asker->argv[READY] && !run_hook(bench, asker, READY))
		die("the ready check '%s' passes before the background has started: a stale server may be "
		    "running; stop it first",
		    asker->settings.commands[READY]);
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

static const char *open_session(Bench *bench, const Block *block)
{
	const Trial *trial = bench->open_for = block->trial;
	const char *problem = run_hook(bench, trial, RESET);
	if (problem || (problem = run_hook(bench, trial, SETUP)))
		return problem;
	sleep_seconds(trial->settings.cooldown);
	refuse_stale_server(bench, block);
	if (!trial->argv[BACKGROUND])
		sleep_seconds(bench->ready_seconds);
	else if ((problem = start_command(bench, trial, BACKGROUND)) ||
	         (problem = await_ready(bench, trial)))
		return problem;
	sleep_seconds(trial->settings.settle);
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
	size_t count = bench->warnings.keys.n;
	if (map_intern(&bench->warnings, str(message)) == count)
		warn("%s", message);
}

static void review(Bench *bench, const Trial *trial, const Measurement *result)
{
	double interval;
	if (result->still_cold)
		warn_once(bench, keepf("%s: not steady after %zu warm-up runs; measuring anyway",
		                       trial->name ? trial->name : trial->arm, result->warmups));
	if (!result->failed && trial->argv[BACKGROUND] &&
	    duration_parse(str(trial->level), &interval) && result->seconds < interval)
		warn_once(bench,
		          keepf("a block is shorter than the interval %s, so it may not meet a single poll",
		                trial->level));
}

static const char *try_block(Bench *bench, const Block *block, Measurement *result)
{
	const Trial *trial = block->trial;
	const char *problem = bench->open_for ? NULL : open_session(bench, block);
	if (!problem) {
		*result = measure(trial, bench->log);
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

Measurement run_block(Bench *bench, const Block *block, size_t *attempt)
{
	const Trial *trial = block->trial;
	*attempt = 1;
	if (!is_available(bench, trial)) {
		if (block->closes)
			close_session(bench);
		Buf reason = {0};
		buf_puts(&reason, "requires: ");
		join_words(&reason, trial->argv[REQUIRES]);
		return measure_nothing(trial, "skipped", buf_keep(&reason));
	}
	if (block->first_of_workload)
		sleep_seconds(trial->settings.workload_cooldown);
	for (;; ++*attempt) {
		Measurement result = {0};
		const char *problem = try_block(bench, block, &result);
		if (!problem) {
			review(bench, trial, &result);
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

void bench_close(Bench *bench)
{
	close_session(bench);
	map_release(&bench->warnings);
}
