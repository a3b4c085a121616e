/*
 * usage: telemetry-workload compute|memory DEVICE SAMPLES
 *
 * Times itself, as devbench --self-timed expects: a line of microseconds for each sample.
 */
#include <stdio.h>

#include "base/clock.h"
#include "base/mem.h"
#include "device.h"

enum { STEPS = 32, SIDE = 64, STREAM_DOUBLES = 4 << 20, STEP_DOUBLES = STREAM_DOUBLES / STEPS };

/* A matrix product that stays in the cache. */
static double compute_step(double *data)
{
	const double *a = data, *b = data + (size_t)SIDE * SIDE;
	double total = 0;
	for (size_t i = 0; i < SIDE; i++)
		for (size_t j = 0; j < SIDE; j++)
			for (size_t k = 0; k < SIDE; k++)
				total += a[i * SIDE + k] * b[k * SIDE + j];
	return total;
}

/* Reads and writes the next part of a buffer that does not. */
static double memory_step(double *data, size_t step)
{
	double *part = data + step * STEP_DOUBLES;
	for (size_t i = 0; i < STEP_DOUBLES; i++)
		part[i] += 1;
	return part[0];
}

int main(int argc, char **argv)
{
	diag_init("telemetry-workload", NORMAL);
	if (argc != 4 || !is_one_of(str(argv[1]), WORDS("compute", "memory")))
		die("usage: telemetry-workload compute|memory DEVICE SAMPLES");
	bool computes = strcmp(argv[1], "compute") == 0;
	int device = open_shared(argv[2]);
	size_t size = computes ? (size_t)2 * SIDE * SIDE : STREAM_DOUBLES;
	double *data = xcalloc(size, sizeof *data);
	for (size_t i = 0; i < size; i++)
		data[i] = (double)(i % SIDE);
	volatile double result = 0;
	for (long samples = strtol(argv[3], NULL, 10); samples > 0; samples--) {
		double start = monotonic_seconds();
		for (size_t step = 0; step < STEPS; step++) {
			flock(device, LOCK_EX);
			result += computes ? compute_step(data) : memory_step(data, step);
			flock(device, LOCK_UN);
		}
		if (printf("%.1f\n", (monotonic_seconds() - start) * 1e6) < 0 || fflush(stdout) != 0)
			die_errno("cannot write", "stdout");
	}
	free(data);
	return result > 0 ? EXIT_SUCCESS : EXIT_NO;
}
