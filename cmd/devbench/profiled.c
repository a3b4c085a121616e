/* --profile: a block's samples are its functions, each with its mean cost over the block's runs. */
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "hook.h"
#include "io/file.h"
#include "io/path.h"
#include "launch.h"
#include "meter.h"
#include "ndjson/write.h"
#include "process/words.h"
#include "profile/profile.h"
#include "valgrind.h"

/* Few programs keep frame pointers, so a little of the stack is copied, if perf can unwind that. */
static const char *call_graph = "--call-graph=dwarf,2048", *const frame_pointers =
                                                               "--call-graph=fp";

/* The software clock is there on every machine, and its samples are times. The "no" options spare
 * perf a second of work that only another machine would need. */
static const char *const *under_perf(Strings *words, const char *folder, const char *const *argv)
{
	words->n = 0;
	add_words(words, WORDS("perf", "record", "--quiet", "--event=cpu-clock", "--count=250000",
	                       call_graph, "--no-buildid", "--no-buildid-cache", "--no-bpf-event",
	                       "--output", path_join(folder, "data"), "--"));
	add_words(words, argv);
	PUSH(*words, NULL);
	return words->at;
}

static bool succeeds(Command command)
{
	Child child;
	if (!child_start(&child, &command))
		die_errno("cannot run", command.argv[0]);
	child_wait(&child, INFINITY);
	child_finish(&child);
	return child_succeeded(&child);
}

static bool can_record(void)
{
	Strings words = {0};
	bool records =
	    succeeds((Command){.argv = under_perf(&words, run_folder_make(), WORDS("true"))});
	run_folder_remove();
	free(words.at);
	return records;
}

void check_profiler(void)
{
	bool is_perf = invocation.profile == PROFILER_PERF;
	if (!find_program(is_perf ? "perf" : "valgrind"))
		die("--profile: there is no %s on the PATH; install %s", is_perf ? "perf" : "valgrind",
		    is_perf ? "linux-perf (linux-tools on Ubuntu), or use --profile callgrind"
		            : "it, or use --profile perf");
	/* Callgrind dies of the signals with which Go preempts. */
	if (!is_perf)
		setenv("GODEBUG", keepf("asyncpreemptoff=1,%s", str(getenv("GODEBUG")).p), 1);
	if (!is_perf || can_record())
		return;
	call_graph = frame_pointers;
	if (!can_record())
		die("--profile: 'perf record -e cpu-clock true' fails here. It needs 'sudo sysctl "
		    "kernel.perf_event_paranoid=2', and in a container CAP_PERFMON; --profile callgrind "
		    "needs neither");
}

static void read_file(Profile *profile, const char *path, void (*read)(Profile *, ProfileLines *))
{
	ProfileLines lines;
	profile_lines_open(&lines, profile, path);
	read(profile, &lines);
	source_close(&lines.source);
}

/* Returns NULL, or why there is no profile. */
static const char *read_perf(Profile *profile, const char *folder, int log)
{
	const char *path = path_join(folder, "script");
	Command command = {WORDS("perf", "script", "--input", path_join(folder, "data"),
	                         "--show-lost-events", "--no-inline", "--max-stack=16",
	                         "--fields=comm,tid,time,period,event,ip,sym,dso"),
	                   .out = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), .err = log};
	if (command.out < 0)
		die_errno("cannot write", path);
	bool was_read = succeeds(command);
	close(command.out);
	if (!was_read)
		return "perf script could not read what perf recorded";
	read_file(profile, path, read_perf_script);
	return NULL;
}

static const char *read_valgrind(Profile *profile, const char *folder)
{
	Strings files = folder_list(folder);
	for (size_t i = 0; i < files.n; i++)
		read_file(profile, files.at[i], read_callgrind);
	free(files.at);
	return files.n ? NULL : "Callgrind left no profile";
}

/* A warm-up has no profile, and needs no profiler. Adds the failure, if it returns false. */
static bool run_once(Meter *meter, Quota *quota, const Instruments *instruments, Profile *profile)
{
	const char *const *argv = meter->trial->argv[WORKLOAD];
	const char *problem = hook_run(instruments->preparer, meter->trial, PREPARE, instruments->log);
	bool is_perf = invocation.profile == PROFILER_PERF, ran = false;
	if (!problem) {
		const char *folder = run_folder_make();
		Strings words = {0};
		if (profile)
			argv = is_perf ? under_perf(&words, folder, argv)
			               : under_valgrind(&words, "callgrind", folder, argv);
		Run run;
		problem =
		    run_start(&run, meter->trial, instruments,
		              (Launch){argv, .is_first = !quota->warmups, .is_timed = profile != NULL});
		bool in_time = run_wait(&run, instruments, meter_deadline(meter, run.child.started));
		child_finish(&run.child);
		ran = !problem && in_time && child_succeeded(&run.child);
		if (!ran && !problem)
			meter_add_child_failure(meter, quota, NULL, &run.child, !in_time);
		if (ran && profile)
			problem = is_perf ? read_perf(profile, folder, instruments->log)
			                  : read_valgrind(profile, folder);
		run_folder_remove();
		free(words.at);
	}
	if (problem)
		meter_add_unmeasured(meter, quota, NULL, "failed", problem);
	return ran && !problem;
}

/* Go keeps frame pointers, and perf cannot unwind it otherwise. */
static bool turns_to_frame_pointers(const Profile *profile)
{
	const Map *names = &profile->names.plain;
	if (invocation.profile != PROFILER_PERF || call_graph == frame_pointers)
		return false;
	for (const Str *name = names->keys.at; name < END(names->keys); name++) {
		if (str_starts(*name, "runtime.")) {
			call_graph = frame_pointers;
			return true;
		}
	}
	return false;
}

static void add_function(void *meter, Str members)
{
	Buf *out = meter_begin_sample(meter, &(Quota){0}, NULL, "ok");
	put_members(out, members);
	put_string(out, "profiler", invocation.profile == PROFILER_PERF ? "perf" : "callgrind");
	meter_end_sample(meter);
}

Measurement measure_profiles(const Trial *trial, const Instruments *instruments)
{
	Meter meter = meter_for(trial);
	Quota quota = {0};
	Profile profile = {0};
	size_t warmups = trial->settings.warmup_count;
	/* No run is a sample, so to the meter they are all warm-up. */
	while (quota.warmups < warmups + trial->settings.samples &&
	       run_once(&meter, &quota, instruments, quota.warmups < warmups ? NULL : &profile)) {
		quota.warmups++;
		if (turns_to_frame_pointers(&profile)) {
			profile_release(&profile);
			quota.warmups = warmups;
		}
	}
	meter.result.warmups = warmups;
	if (!meter.result.failed && profile_is_empty(&profile))
		meter_add_unmeasured(&meter, &quota, NULL, "failed",
		                     "the run was too short for perf to take a sample");
	if (!meter.result.failed)
		profile_list(&profile, trial->settings.samples, add_function, &meter);
	profile_release(&profile);
	return meter_finish(&meter);
}
