/* Puts the revisions in order. */
#include <math.h>

#include "history/ancestry.h"
#include "history/intake.h"
#include "stats/sort.h"

/* That one revision was read just before another, for some identity. */
typedef struct {
	size_t earlier, next_link; /* links are numbered from 1, and 0 ends a list */
} Precedence;

typedef VEC(Precedence) Precedences;

/* Returns false if the order in which revisions first appear already agrees with every link. */
static bool link_revisions(const HistoryIntake *intake, Precedences *links, size_t *first_link)
{
	size_t *last_subject = xcalloc(intake->revisions.n, sizeof *last_subject);
	bool any_backward = false;
	for (size_t s = 1; s <= intake->noted.n; s++) {
		const NotedRecords *records = &intake->noted.at[s - 1];
		size_t earlier = NOT_FOUND;
		for (size_t i = 0; i < records->n; i++) {
			size_t revision = intake->stops.at[records->at[i].stop].revision;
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
static size_t *sequence_as_read(const HistoryIntake *intake)
{
	size_t n = intake->revisions.n;
	size_t *sequence = xcalloc(n, sizeof *sequence), *first_link = xcalloc(n, sizeof *first_link);
	Precedences links = {0};
	if (!link_revisions(intake, &links, first_link) ||
	    !follow_links(links, first_link, n, sequence))
		for (size_t i = 0; i < n; i++)
			sequence[i] = i;
	free(links.at);
	free(first_link);
	return sequence;
}

/* Branches follow each other as the options name them: a topic's commits are often older than the
 * newest on main, and would not be judged. A commit that is on several counts for the first. */
static void sort_by_branch(const HistoryIntake *intake, size_t *sequence)
{
	size_t n = intake->revisions.n;
	double *patterns = xcalloc(n, sizeof *patterns);
	for (size_t i = 0; i < n; i++)
		patterns[i] = INFINITY;
	for (size_t i = 0; i < intake->stops.n; i++) {
		const Stop *stop = &intake->stops.at[i];
		patterns[stop->revision] =
		    fmin(patterns[stop->revision], (double)intake->branches.at[stop->branch].pattern);
	}
	sort_sequence(sequence, patterns, n);
	free(patterns);
}

static void sort_by_ancestry(const HistoryIntake *intake, size_t *sequence)
{
	Commits commits = {0};
	for (const Revision *one = intake->revisions.at; one < END(intake->revisions); one++)
		PUSH(commits, one->is_new ? STR("") : revision_commit(one));
	order_by_ancestry(commits, sequence);
	free(commits.at);
}

static void sort_by_order(const HistoryIntake *intake, size_t *sequence)
{
	const Revision *unordered = NULL;
	bool any_ordered = false;
	double *orders = xcalloc(intake->revisions.n, sizeof *orders);
	for (size_t i = 0; i < intake->revisions.n; i++) {
		const Revision *revision = &intake->revisions.at[sequence[i]];
		if (revision->is_new) {
			orders[sequence[i]] = INFINITY;
		} else if (isnan(revision->order)) {
			unordered = revision;
		} else {
			any_ordered = true;
			orders[sequence[i]] = revision->order;
		}
	}
	if (unordered && any_ordered)
		die_at(unordered->place, "the record has no \"%s\", though others have", intake->x.name);
	sort_sequence(sequence, orders, intake->revisions.n);
	free(orders);
}

void rank_revisions(History *history)
{
	HistoryIntake *intake = history->intake;
	if (history->has_revisions && intake->unplaced.file)
		die_at(intake->unplaced, "the record has no \"commit\" or \"%s\", though others have",
		       intake->x.name);
	size_t n = intake->revisions.n, *sequence = sequence_as_read(intake);
	Revision *revisions = intake->revisions.at;
	sort_by_order(intake, sequence);
	if (!intake->options.x)
		sort_by_ancestry(intake, sequence);
	if (intake->options.branches.n > 1)
		sort_by_branch(intake, sequence);
	for (size_t i = 0; i < n; i++) {
		revisions[sequence[i]].rank = i;
		PUSH(intake->commits, revision_commit(&revisions[sequence[i]]));
	}
	history->newest = &revisions[sequence[n - 1]];
	history->read_last = &revisions[intake->last_revision];
	free(sequence);
}
