/* Puts the revisions in order, on each branch. */
#include <math.h>

#include "history/ledger.h"
#include "stats/sort.h"

static void rank_revisions(History *history)
{
	struct Ledger *ledger = history->ledger;
	if (history->has_revisions && ledger->unplaced.file)
		die_at(ledger->unplaced, "the record has no \"commit\" or \"%s\", though others have",
		       ledger->x.name);
	size_t n = ledger->revisions.n;
	Revision *revisions = ledger->revisions.at;
	const Revision *unordered = NULL;
	bool any_ordered = false;
	double *orders = xcalloc(n, sizeof *orders);
	for (size_t i = 0; i < n; i++) {
		if (isnan(revisions[i].order)) {
			unordered = &revisions[i];
		} else {
			any_ordered = true;
			orders[i] = revisions[i].order;
		}
	}
	if (unordered && any_ordered)
		die_at(unordered->place, "the record has no \"%s\", though others have", ledger->x.name);
	Ranked *sorted = sorted_with_places(orders, n);
	for (size_t i = 0; i < n; i++)
		revisions[sorted[i].index].rank = i;
	history->newest = &revisions[sorted[n - 1].index];
	history->read_last = &revisions[ledger->last_revision];
	free(sorted);
	free(orders);
}

/* Records that name no branch, as from a detached HEAD, join the branch that has the most. */
static bool join_branches(History *history)
{
	struct Ledger *ledger = history->ledger;
	const BranchUse *branches = ledger->branches.at;
	size_t largest = 0;
	for (size_t i = 1; i < ledger->branches.n; i++)
		if (branches[i].taken && (!largest || branches[i].records > branches[largest].records))
			largest = i;
	bool several = !ledger->options.branches.n && history->branches.keys.n > 1;
	for (size_t i = 0; i < ledger->stops.n; i++)
		if (!several || !ledger->stops.at[i].branch)
			ledger->stops.at[i].branch = largest;
	return several;
}

bool order_stops(History *history)
{
	struct Ledger *ledger = history->ledger;
	rank_revisions(history);
	bool several = join_branches(history);
	size_t n = ledger->stops.n;
	double *positions = xcalloc(n, sizeof *positions);
	for (size_t i = 0; i < n; i++) {
		Stop *stop = &ledger->stops.at[i];
		stop->position =
		    stop->branch * ledger->revisions.n + ledger->revisions.at[stop->revision].rank;
		positions[i] = (double)stop->position;
	}
	Ranked *sorted = sorted_with_places(positions, n);
	const Stop *newer = NULL;
	for (size_t i = n; i--;) {
		Stop *stop = &ledger->stops.at[sorted[i].index];
		if (newer && newer->branch == stop->branch)
			stop->age = newer->position == stop->position ? newer->age : newer->age + 1;
		newer = stop;
	}
	free(sorted);
	free(positions);
	return several;
}
