/* Puts the revisions in order, on each branch. */
#include <math.h>

#include "history/ledger.h"
#include "stats/sort.h"

/* That one revision was read just before another, for some identity. */
typedef struct {
	size_t earlier, next_link; /* links are numbered from 1, and 0 ends a list */
} Precedence;

typedef VEC(Precedence) Precedences;

/* Returns false if the order in which revisions first appear already agrees with every link. */
static bool link_revisions(const struct Ledger *ledger, Precedences *links, size_t *first_link)
{
	size_t *last_subject = xcalloc(ledger->revisions.n, sizeof *last_subject);
	bool any_backward = false;
	for (size_t s = 1; s <= ledger->subjects.n; s++) {
		const Subject *subject = &ledger->subjects.at[s - 1];
		size_t earlier = NOT_FOUND;
		for (size_t i = 0; i < subject->visits.n; i++) {
			size_t revision = ledger->stops.at[subject->visits.at[i].stop].revision;
			if (last_subject[revision] == s) /* it was run again */
				continue;
			last_subject[revision] = s;
			size_t first = first_link[revision];
			bool linked = links->at && first && links->at[first - 1].earlier == earlier;
			if (earlier != NOT_FOUND && !linked) {
				PUSH(*links, (Precedence){earlier, first});
				first_link[revision] = links->n;
				any_backward |= earlier > revision;
			}
			earlier = revision;
		}
	}
	free(last_subject);
	return any_backward;
}

/* Lists each revision after those that precede it. Returns false if the links form a circle. */
static bool follow_links(Precedences links, size_t *first_link, size_t n, size_t *sequence)
{
	enum { UNSEEN, OPEN, LISTED } *state = xcalloc(n, sizeof *state);
	Sizes path = {0};
	size_t listed = 0;
	bool circle = false;
	for (size_t start = 0; start < n && !circle; start++) {
		if (state[start] == UNSEEN)
			PUSH(path, start);
		while (path.n && !circle) {
			size_t revision = LAST(path);
			state[revision] = first_link[revision] ? OPEN : LISTED;
			if (state[revision] == LISTED) {
				sequence[listed++] = path.at[--path.n];
				continue;
			}
			Precedence link = links.at[first_link[revision] - 1];
			first_link[revision] = link.next_link;
			circle = state[link.earlier] == OPEN;
			if (state[link.earlier] == UNSEEN)
				PUSH(path, link.earlier);
		}
	}
	free(path.at);
	free(state);
	return !circle;
}

/* The order of reading, which the caller frees. Where one series follows another in the input, a
 * commit that the first lacks appears late, and only the others show where it belongs. */
static size_t *sequence_as_read(const struct Ledger *ledger)
{
	size_t n = ledger->revisions.n;
	size_t *sequence = xcalloc(n, sizeof *sequence), *first_link = xcalloc(n, sizeof *first_link);
	Precedences links = {0};
	if (!link_revisions(ledger, &links, first_link) ||
	    !follow_links(links, first_link, n, sequence))
		for (size_t i = 0; i < n; i++)
			sequence[i] = i;
	free(links.at);
	free(first_link);
	return sequence;
}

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
	size_t *sequence = sequence_as_read(ledger);
	for (size_t i = 0; i < n; i++) {
		const Revision *revision = &revisions[sequence[i]];
		if (isnan(revision->order)) {
			unordered = revision;
		} else {
			any_ordered = true;
			orders[i] = revision->order;
		}
	}
	if (unordered && any_ordered)
		die_at(unordered->place, "the record has no \"%s\", though others have", ledger->x.name);
	Ranked *sorted = sorted_with_places(orders, n);
	for (size_t i = 0; i < n; i++)
		revisions[sequence[sorted[i].index]].rank = i;
	history->newest = &revisions[sequence[sorted[n - 1].index]];
	history->read_last = &revisions[ledger->last_revision];
	free(sorted);
	free(orders);
	free(sequence);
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
