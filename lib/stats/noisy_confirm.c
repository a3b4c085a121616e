/* The weakest steps go first, and their neighbours are then tested on more points. */
#include <math.h>

#include "stats/noisy.h"

static void test_stale(const NoisySeries *series, Proposal *steps, size_t n)
{
	bool previous_was_stale = false;
	for (size_t i = 0; i < n; i++) {
		Stretch between = {i ? steps[i - 1].place : 0, i + 1 < n ? steps[i + 1].place : series->n};
		bool was_stale = steps[i].stale;
		if (was_stale)
			test_step(series, between, &steps[i]);
		if (i && (was_stale || previous_was_stale))
			test_pair(series, steps, n, i - 1);
		previous_was_stale = was_stale;
	}
}

/* Drops each step that fails and is weaker than its neighbours. Returns how many are left. */
static size_t drop_weakest(Proposal *steps, size_t n)
{
	size_t kept = 0;
	double previous = INFINITY;
	for (size_t i = 0; i < n; i++) {
		double margin = steps[i].margin, next = i + 1 < n ? steps[i + 1].margin : INFINITY;
		if (margin >= 0 || margin >= previous || margin > next) {
			steps[kept++] = steps[i];
		} else {
			if (kept)
				steps[kept - 1].stale = true;
			if (i + 1 < n)
				steps[i + 1].stale = true;
		}
		previous = margin;
	}
	return kept;
}

Shifts confirm_steps(const NoisySeries *series, Sizes proposed)
{
	enum { SWEEPS = 2 }; /* the second tests each step between its neighbours' last places */
	size_t n = proposed.n;
	Proposal *steps = xcalloc(n, sizeof *steps);
	for (size_t i = 0; i < n; i++)
		steps[i].place = proposed.at[i];
	for (int sweep = 0; sweep < SWEEPS; sweep++) {
		for (size_t i = 0; i < n; i++)
			steps[i].stale = true;
		for (size_t before = 0; n != before;) {
			test_stale(series, steps, n);
			before = n;
			n = drop_weakest(steps, n);
		}
	}
	Shifts shifts = {0};
	for (size_t i = 0; i < n; i++)
		PUSH(shifts, (Shift){.first = steps[i].place,
		                     .last = steps[i].place,
		                     .earliest = steps[i].earliest,
		                     .latest = steps[i].latest,
		                     .before = steps[i].before,
		                     .after = steps[i].after});
	free(steps);
	return shifts;
}
