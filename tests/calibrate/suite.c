/*
 * usage: simulate-suite until|fixed NOISE NOISE_PCT EFFECT_PCT FIRST COUNT
 *        simulate-suite harness NOISE NOISE_PCT EFFECT_PCT NUMBER STATE
 *
 * A simulated suite of 30 benchmarks, of which the first is slower by EFFECT_PCT in the candidate.
 * "until" and "fixed" write the samples of COUNT seeded studies, as devbench would with --until 5
 * or with its 20 rounds. "harness" is a self-timed workload for devbench itself: it prints one run,
 * and keeps the machine's state in the file STATE. It also reports two metrics that do not change:
 * one as noisy as the time, and one exact.
 */
#include <stdio.h>

#include "io/output.h"
#include "ndjson/write.h"
#include "noise.h"
#include "stats/sequence.h"

enum { BENCHMARKS = 30, FIXED_ROUNDS = 20, MOST_ROUNDS = 1000 };

typedef enum { NOISE_NORMAL, NOISE_SKEWED, NOISE_HEAVY, NOISE_WANDERING, NOISE_KINDS } NoiseKind;

static const char *const noise_names[NOISE_KINDS] = {"normal", "skewed", "heavy", "wandering"};
static const SequenceGoal goal = {
    .limit_pct = 5, .rise_harms = true, .family = BENCHMARKS, .counts_stalls = true};
/* Of wandering noise: from one run to the next, and how much slower each run is than the last. */
static const double correlation = 0.8, drift_per_run = 0.002;

typedef struct {
	NoiseKind kind;
	double noise;
	Random random;
	size_t number, runs; /* the study's, and its runs so far */
	double wander[BENCHMARKS];
} SimulatedMachine;

static SimulatedMachine machine_for(NoiseKind kind, double noise, size_t number)
{
	SimulatedMachine machine = {kind, noise, {number * NOISE_KINDS + kind}, number, 0, {0}};
	for (size_t i = 0; i < BENCHMARKS; i++)
		machine.wander[i] = draw_normal(&machine.random);
	return machine;
}

/* Student's t with 3 degrees of freedom, scaled to a deviation of 1. */
static double draw_heavy(Random *random)
{
	double squares = 0;
	for (size_t i = 0; i < 3; i++)
		squares += pow(draw_normal(random), 2);
	return draw_normal(random) / sqrt(squares);
}

/* With a mean of 0 and a deviation of 1. */
static double draw(SimulatedMachine *machine, size_t benchmark)
{
	Random *random = &machine->random;
	double *wander = &machine->wander[benchmark];
	switch (machine->kind) {
	case NOISE_SKEWED:
		return -log(draw_uniform(random)) - 1;
	case NOISE_HEAVY:
		return draw_heavy(random);
	case NOISE_WANDERING:
		*wander = correlation * *wander + sqrt(1 - correlation * correlation) * draw_normal(random);
		return *wander;
	default:
		return draw_normal(random);
	}
}

static void run_suite(SimulatedMachine *machine, double effect, double times[BENCHMARKS])
{
	double drift = machine->kind == NOISE_WANDERING ? drift_per_run * (double)machine->runs++ : 0;
	for (size_t i = 0; i < BENCHMARKS; i++)
		times[i] =
		    round(1e6 * exp(drift + machine->noise * draw(machine, i)) * (i ? 1 : 1 + effect));
}

static void write_block(size_t number, size_t round, bool control, bool until, const double *times)
{
	for (size_t i = 0; i < BENCHMARKS; i++) {
		Buf *out = record_begin();
		put_count(out, "run", number);
		put_count(out, "name", i);
		put_string(out, "arm", control ? "control" : "candidate");
		put_count(out, "round", round);
		put_number(out, "time_us", times[i]);
		if (until) {
			put_string(out, "until_metric", "time_us");
			put_number(out, "until_pct", goal.limit_pct);
			put_count(out, "until_comparisons", goal.family);
		}
		record_end();
	}
}

static void write_study(SimulatedMachine machine, double effect, bool until)
{
	Sequence sequences[BENCHMARKS] = {0};
	bool undecided = true;
	for (size_t round = 1; until ? undecided && round <= MOST_ROUNDS : round <= FIXED_ROUNDS;
	     round++) {
		double before[BENCHMARKS], after[BENCHMARKS];
		bool control_first = random_below(&machine.random, 2) == 0;
		if (control_first)
			run_suite(&machine, 0, before);
		run_suite(&machine, effect, after);
		if (!control_first)
			run_suite(&machine, 0, before);
		write_block(machine.number, round, true, until, before);
		write_block(machine.number, round, false, until, after);
		undecided = false;
		for (size_t i = 0; i < BENCHMARKS; i++) {
			sequence_add(&sequences[i], before[i], after[i]);
			undecided |= sequence_side(&sequences[i], goal) == SEQUENCE_UNDECIDED;
		}
	}
}

static void act_as_harness(SimulatedMachine machine, double effect, const char *path)
{
	double times[BENCHMARKS], memories[BENCHMARKS];
	FILE *state = fopen(path, "r+e");
	if (!state)
		die_errno("cannot open", path);
	SimulatedMachine stored;
	if (fread(&stored, sizeof stored, 1, state) == 1)
		machine = stored;
	run_suite(&machine, effect, times);
	run_suite(&machine, 0, memories);
	if (fseek(state, 0, SEEK_SET) != 0 || fwrite(&machine, sizeof machine, 1, state) != 1 ||
	    fclose(state) != 0)
		die_errno("cannot write", path);
	for (size_t i = 0; i < BENCHMARKS; i++) {
		Buf *out = record_begin();
		put_count(out, "run", machine.number);
		put_count(out, "name", i);
		put_number(out, "time_us", times[i]);
		put_number(out, "peak_memory_bytes", memories[i]);
		put_count(out, "alloc_bytes", i + 1);
		record_end();
	}
}

int main(int argc, char **argv)
{
	enum { MODE = 1, NOISE, NOISE_PCT, EFFECT_PCT, FIRST, COUNT_OR_STATE, ARGUMENTS };
	NoiseKind kind = NOISE_NORMAL;
	diag_init("simulate-suite", NORMAL);
	while (argc == ARGUMENTS && kind < NOISE_KINDS && strcmp(noise_names[kind], argv[NOISE]) != 0)
		kind++;
	if (argc != ARGUMENTS || kind == NOISE_KINDS)
		die("usage: simulate-suite until|fixed|harness NOISE NOISE_PCT EFFECT_PCT FIRST "
		    "COUNT|STATE");
	output_init(true);
	double noise = strtod(argv[NOISE_PCT], NULL) / 100,
	       effect = strtod(argv[EFFECT_PCT], NULL) / 100;
	size_t first = strtoul(argv[FIRST], NULL, 10);
	if (strcmp(argv[MODE], "harness") == 0) {
		act_as_harness(machine_for(kind, noise, first), effect, argv[COUNT_OR_STATE]);
	} else {
		size_t end = first + strtoul(argv[COUNT_OR_STATE], NULL, 10);
		for (size_t number = first; number < end; number++)
			write_study(machine_for(kind, noise, number), effect, strcmp(argv[MODE], "until") == 0);
	}
	output_close();
	return 0;
}
