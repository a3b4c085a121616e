/* Parts the stops into lanes, by branch and by host, and finds how old each is in its lane. */
#include "base/arithmetic.h"
#include "history/intake.h"
#include "stats/sort.h"

static const Revision *revision_at(const HistoryIntake *intake, const Stop *stop)
{
	return &intake->revisions.at[stop->revision];
}

static size_t rank_at(const HistoryIntake *intake, const Stop *stop)
{
	return revision_at(intake, stop)->rank;
}

/* Leaves out what the new runs do not build on, and puts them on the branch of what they do. */
static void keep_past_of_run(HistoryIntake *intake)
{
	NewRun *run = intake->options.new_run;
	Commits logged = intake->commits;
	logged.n--;
	bool *past = choose_past_of(run, logged);
	const Stop *base = NULL;
	for (Stop *stop = intake->stops.at; stop < END(intake->stops); stop++) {
		size_t rank = rank_at(intake, stop);
		if (rank < logged.n && !base && run->base.n && str_eq(logged.at[rank], run->base))
			base = stop;
		if (rank < logged.n && !past[rank])
			stop->lane = NOT_FOUND;
		else if (rank == logged.n && base)
			stop->branch = base->branch;
	}
	free(past);
}

/* Records that name no branch, as from a detached HEAD, join the main one: that which has the most.
 * Returns it. */
static size_t join_branches(HistoryIntake *intake, bool several)
{
	const BranchUse *branches = intake->branches.at;
	size_t largest = 0;
	for (size_t i = 1; i < intake->branches.n; i++)
		if (branches[i].taken && (!largest || branches[i].records > branches[largest].records))
			largest = i;
	for (size_t i = 0; i < intake->stops.n; i++)
		if (!several || !intake->stops.at[i].branch)
			intake->stops.at[i].branch = largest;
	return largest;
}

/* Where a host or a lane has stops, by rank. All zero has none. */
typedef struct {
	size_t stops, first, last;
} Span;

static void span_add(Span *span, size_t rank)
{
	span->first = span->stops++ ? size_min(span->first, rank) : rank;
	span->last = size_max(span->last, rank);
}

/* Hosts are parted if they keep coming back, side by side. A fresh runner each night is not, and
 * nor is a machine that takes over from another: a step at the handover would be lost. */
static void part_hosts(History *history)
{
	enum { FEWEST_COMMITS = 2, ENOUGH_COMMITS = 10, SHARE = 4 };
	HistoryIntake *intake = history->intake;
	size_t hosts = intake->host_names.keys.n, ranks = intake->revisions.n, recurring = 0;
	size_t often = size_min(size_max(ranks / SHARE, FEWEST_COMMITS), ENOUGH_COMMITS);
	Span *spans = xcalloc(hosts, sizeof *spans);
	for (const Stop *stop = intake->stops.at; stop < END(intake->stops); stop++)
		if (stop->host && !revision_at(intake, stop)->is_new)
			span_add(&spans[stop->host], rank_at(intake, stop));
	bool *is_spanned = xcalloc(ranks, sizeof *is_spanned), overlap = false;
	for (const Span *span = spans; span < spans + hosts; span++) {
		recurring += span->stops >= often ? 1 : 0;
		for (size_t rank = span->first; span->stops >= often && rank <= span->last && !overlap;) {
			overlap = is_spanned[rank];
			is_spanned[rank++] = true;
		}
	}
	Strings by = intake->options.by;
	history->pooled_hosts = overlap && by.n && !is_listed(by, "host") ? recurring : 0;
	for (Stop *stop = intake->stops.at; stop < END(intake->stops); stop++)
		if (!overlap || by.n || spans[stop->host].stops < often)
			stop->host = 0;
	free(is_spanned);
	free(spans);
}

/* How many of the oldest revisions come before the branch that starts at this rank. */
static size_t fork_of(const HistoryIntake *intake, size_t first, size_t parent)
{
	bool *leads_up = lineage_of(intake->commits, first);
	size_t fork = 0;
	for (const Stop *stop = intake->stops.at; stop < END(intake->stops); stop++)
		if (stop->lane == parent && rank_at(intake, stop) < first &&
		    leads_up[rank_at(intake, stop)])
			fork = size_max(fork, rank_at(intake, stop) + 1);
	free(leads_up);
	return fork;
}

static void make_lanes(HistoryIntake *intake, size_t main_branch)
{
	Map keys = {0};
	VEC(Span) spans = {0};
	for (Stop *stop = intake->stops.at; stop < END(intake->stops); stop++) {
		if (stop->lane == NOT_FOUND)
			continue;
		stop->lane = map_intern_pair(&keys, stop->branch, stop->host);
		if (stop->lane >= spans.n) {
			PUSH(intake->lanes, (Lane){stop->branch, stop->host, .parent = NOT_FOUND});
			PUSH(spans, (Span){0});
		}
		span_add(&spans.at[stop->lane], rank_at(intake, stop));
		intake->lanes.at[stop->lane].is_wanted |=
		    !intake->options.new_run || revision_at(intake, stop)->is_new;
	}
	for (size_t i = 0; i < spans.n && intake->options.recent; i++) {
		Lane *lane = &intake->lanes.at[i];
		if (lane->is_wanted && lane->branch != main_branch)
			lane->parent = map_find_pair(&keys, main_branch, lane->host);
		if (lane->parent != NOT_FOUND)
			lane->fork = fork_of(intake, spans.at[i].first, lane->parent);
	}
	free(spans.at);
	map_release(&keys);
}

/* For each stop, how many revisions are newer among the stops of its lane, or of its branch. */
static size_t *count_newer(const HistoryIntake *intake, bool in_lane)
{
	size_t n = intake->stops.n, ranks = intake->revisions.n, *newer = xcalloc(n, sizeof *newer);
	double *places = xcalloc(n, sizeof *places);
	for (size_t i = 0; i < n; i++) {
		const Stop *stop = &intake->stops.at[i];
		size_t group = in_lane ? stop->lane : stop->branch;
		places[i] = stop->lane == NOT_FOUND ? -1 : (double)(group * ranks + rank_at(intake, stop));
	}
	Ranked *sorted = sorted_with_places(places, n);
	for (size_t i = n - 1; i && sorted[i - 1].value >= 0; i--) {
		size_t place = (size_t)sorted[i - 1].value, next = (size_t)sorted[i].value;
		if (place / ranks == next / ranks)
			newer[sorted[i - 1].index] = newer[sorted[i].index] + (place < next ? 1 : 0);
	}
	free(sorted);
	free(places);
	return newer;
}

/* A host that has had every commit is missed as soon as it lacks one. One that takes turns with
 * others stays current for as long as its last commit is recent. */
static void set_ages(HistoryIntake *intake)
{
	size_t *in_lane = count_newer(intake, true), *in_branch = count_newer(intake, false);
	Span *lags = xcalloc(intake->lanes.n, sizeof *lags);
	for (size_t i = 0; i < intake->stops.n; i++)
		if (intake->stops.at[i].lane != NOT_FOUND)
			span_add(&lags[intake->stops.at[i].lane], in_branch[i] - in_lane[i]);
	for (size_t i = 0; i < intake->stops.n; i++) {
		Stop *stop = &intake->stops.at[i];
		stop->position = SIZE_MAX;
		if (stop->lane == NOT_FOUND)
			continue;
		Span lag = lags[stop->lane];
		bool is_regular = lag.first == lag.last && intake->lanes.at[stop->lane].host;
		stop->age = in_lane[i] + (is_regular || lag.first > intake->options.recent ? lag.first : 0);
		stop->position = stop->lane * intake->revisions.n + rank_at(intake, stop);
	}
	free(lags);
	free(in_branch);
	free(in_lane);
}

bool assign_lanes(History *history)
{
	HistoryIntake *intake = history->intake;
	bool several = !intake->options.branches.n && history->branches.keys.n > 1;
	if (intake->options.new_run)
		keep_past_of_run(intake);
	size_t main_branch = join_branches(intake, several);
	part_hosts(history);
	make_lanes(intake, main_branch);
	set_ages(intake);
	return several;
}
