#include "results.h"

#include "history/git.h"
#include "history/known.h"
#include "ndjson/write.h"

/* Only what the newest logged commit has can be missing. */
static const RecentWindow window = {.points = 1, .is_removed = known_as_removed};

static bool can_be_held(const Timeline *timeline)
{
	const RevisionOutcome *last = &LAST(timeline->outcomes);
	return last->revision->is_new && last->measured && timeline->values.n > 1;
}

/* The merge that a service makes to test a pull request is gone soon after, so it is not named. */
static void find_commits(Results *results, const NewRun *run)
{
	results->own = results->to_accept = *results->history->newest;
	Commits base = {(Str[]){run->base}, 1, 1};
	const char *logged = run->base.n && is_any_in_repository(base) ? git_commit(run->base.p) : NULL;
	const char *head = logged ? git_commit("HEAD") : NULL;
	if (head && (!run->commit.n || str_is(run->commit, head))) {
		const char *added = git_newest_since(logged);
		results->own.commit = str(keepf("\"%s\"", head));
		results->to_accept.commit = str(keepf("\"%s\"", added && *added ? added : head));
	}
}

static double size_of(const Held *held)
{
	return fmax(-held->change_pct.low, held->change_pct.high);
}

static void hold_members(Results *results, Sizes members, size_t series, Result *whole)
{
	const Timeline *timelines = results->history->timelines.at;
	VEC(Track) tracks = {0};
	for (const size_t *member = members.at; member < END(members); member++)
		if (can_be_held(&timelines[*member]))
			PUSH(tracks, track_of(&timelines[*member]));
	Held *held = xcalloc(tracks.n, sizeof *held);
	whole->size = hold_suite(tracks.at, tracks.n, series, held, &whole->held);
	for (size_t i = 0; i < tracks.n; i++) {
		results->of_timelines[tracks.at[i].timeline - timelines] =
		    (Result){held[i], 1, tracks.at[i].like_run, size_of(&held[i])};
		if (held[i].with_suite)
			whole->to_accept_pct = fmax(whole->to_accept_pct, size_of(&held[i]));
	}
	free(held);
	free(tracks.at);
}

Results results_of(const History *history, const NewRun *run)
{
	size_t n = history->timelines.n, series = 0;
	Results results = {history, suites_of(history, &window),
	                   .of_timelines = xcalloc(n, sizeof *results.of_timelines)};
	results.of_suites = xcalloc(results.suites.all.n, sizeof *results.of_suites);
	find_commits(&results, run);
	for (size_t i = 0; i < n; i++)
		series +=
		    history->timelines.at[i].is_known && can_be_held(&history->timelines.at[i]) ? 1 : 0;
	for (size_t i = 0; i < results.suites.all.n; i++)
		hold_members(&results, results.suites.all.at[i].members, series, &results.of_suites[i]);
	for (size_t i = 0; i < n; i++)
		if (!history->timelines.at[i].is_known)
			hold_members(&results, (Sizes){&i, 1, 1}, series, &(Result){0});
	return results;
}

void results_release(Results *results)
{
	suites_release(&results->suites);
	free(results->of_timelines);
	free(results->of_suites);
}

static bool is_suspect(const Result *result)
{
	return result->size && result->held.is_suspect;
}

static bool is_alarm(const Result *result)
{
	return result->held.is_worse && result->held.is_beyond_noise;
}

static Remarks put_held(Buf *out, const Results *results, const Result *result)
{
	const Held *held = &result->held;
	put_number(out, "ci_low_pct", held->change_pct.low);
	put_number(out, "ci_high_pct", held->change_pct.high);
	put_number(out, "could_miss_pct", held->could_miss_pct);
	put_count(out, "n_baseline", held->in_level);
	put_count(out, "n_candidate", held->runs);
	if (held->is_accepted)
		put_count(out, "accepted", 1);
	if (is_alarm(result) && results->own.commit.n)
		put_json(out, "commit", results->own.commit);
	Remarks remarks = {.within_noise = !held->is_beyond_noise && held->candidate != held->baseline,
	                   .with_suite = held->with_suite,
	                   .settled = held->baseline};
	if (is_suspect(result))
		remarks.undecided = keepf("%zu of %d runs; run it again", held->runs, SETTLING_RUNS);
	if (held->runs_disagree)
		remarks.note = "the runs disagree; this is the best";
	if (held->was_so_before)
		remarks.note = "the newest logged commit had left the level already, and is the baseline";
	return remarks;
}

static void write_timeline(const Results *results, size_t number, const Cautions *cautions)
{
	const Timeline *timeline = &results->history->timelines.at[number];
	const Result *result = &results->of_timelines[number];
	bool broke = broke_with_suite(&results->suites, results->history, number);
	if (!result->size) {
		if (timeline->is_known && !timeline_has_ended(timeline, &window))
			write_one_sided(timeline, &window, timeline->values.n ? LAST(timeline->values) : NAN,
			                broke, cautions);
		return;
	}
	if (!timeline->is_known && !is_alarm(result))
		return;
	Buf *out = begin_timeline_record(timeline);
	const char *note =
	    put_levels(out, timeline, result->held.baseline, result->held.candidate, MATCH_BOTH);
	Remarks remarks = put_held(out, results, result);
	remarks.with_suite |= broke;
	remarks.note = note ? note : remarks.note;
	if (is_alarm(result))
		remarks.accept = known_entry_for(timeline, &results->to_accept, result->to_accept_pct);
	Pair pair = pair_of_points(timeline, result->before, timeline->values.n - 1, cautions);
	end_recent_record(out, timeline, &window, &pair, &remarks);
}

void write_results(const Results *results, const Cautions *cautions)
{
	write_broken_suites(&results->suites, results->history, cautions);
	for (size_t i = 0; i < results->suites.all.n; i++) {
		const Suite *suite = &results->suites.all.at[i];
		const Result *result = &results->of_suites[i];
		if (!result->size || suite->is_broken)
			continue;
		Buf *out =
		    begin_suite_record(suite, result->size, result->held.baseline, result->held.candidate);
		Remarks remarks = put_held(out, results, result);
		if (is_alarm(result))
			remarks.accept = suite_entry_for(suite, &results->to_accept, result->to_accept_pct);
		end_suite_record(out, &remarks, cautions);
	}
	for (size_t i = 0; i < results->history->timelines.n; i++)
		write_timeline(results, i, cautions);
}

/* Whether the whole suite is off for sure can only be settled by running all of it. */
static bool is_to_be_run(const Results *results, size_t timeline)
{
	const Result *own = &results->of_timelines[timeline];
	size_t suite = results->suites.of_timeline[timeline];
	return is_suspect(own) ||
	       (own->size && suite != NOT_FOUND && is_suspect(&results->of_suites[suite]));
}

void write_suspects(const Results *results)
{
	const Timeline *timelines = results->history->timelines.at;
	bool any = false;
	for (size_t i = 0; i < results->history->timelines.n; i++)
		any |= is_to_be_run(results, i);
	const Record *last = NULL;
	for (size_t i = 0; any && i < results->history->timelines.n; i++) {
		if (timelines[i].identity == last ||
		    !(timelines[i].is_reference || is_to_be_run(results, i)))
			continue;
		last = timelines[i].identity;
		put_fields_except(record_begin(), last, NULL);
		record_end();
	}
}
