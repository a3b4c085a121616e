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

/* A change cannot name its own hash, so any commit that it brings may accept it. */
static void find_changes(Results *results, const NewRun *run)
{
	results->own = *results->history->newest;
	Commits base = {(Str[]){run->base}, 1, 1};
	const char *logged = run->base.n && is_any_in_repository(base) ? git_commit(run->base.p) : NULL;
	const char *head = logged ? git_commit("HEAD") : NULL;
	if (head && (!run->commit.n || str_is(run->commit, head))) {
		results->own.commit = str(keepf("\"%s\"", head));
		Buf commits = {0};
		git_commits_since(&commits, logged);
		for (Str rest = buf_str(&commits); rest.n;) {
			Str commit = str_cut_line(&rest);
			PUSH(results->changes, (Revision){.commit = str(keepf("\"%.*s\"", STR_ARG(commit)))});
		}
		buf_release(&commits);
	}
	PUSH(results->changes, results->own);
}

static bool is_accepted(const Results *results, const Timeline *timeline, const Held *held)
{
	if (!held->is_worse || !held->is_beyond_noise)
		return false;
	for (const Revision *change = results->changes.at; change < END(results->changes); change++)
		if (known_accepts_at(timeline, change))
			return true;
	return false;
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
	size_t accepted = 0;
	for (size_t i = 0; i < tracks.n; i++) {
		const Timeline *timeline = tracks.at[i].timeline;
		Result *result = &results->of_timelines[timeline - timelines];
		*result =
		    (Result){held[i], 1, tracks.at[i].like_run, is_accepted(results, timeline, &held[i])};
		accepted += result->is_accepted ? 1 : 0;
	}
	whole->is_accepted = 2 * accepted > whole->size;
	free(held);
	free(tracks.at);
}

Results results_of(const History *history, const NewRun *run)
{
	size_t n = history->timelines.n, series = 0;
	Results results = {history, suites_of(history, &window),
	                   .of_timelines = xcalloc(n, sizeof *results.of_timelines)};
	results.of_suites = xcalloc(results.suites.all.n, sizeof *results.of_suites);
	find_changes(&results, run);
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
	free(results->changes.at);
}

static bool is_suspect(const Result *result)
{
	return result->size && result->held.is_suspect && !result->is_accepted;
}

static bool is_alarm(const Result *result)
{
	return result->held.is_worse && result->held.is_beyond_noise && !result->is_accepted;
}

static double baseline_of(const Result *result)
{
	return result->is_accepted ? result->held.candidate : result->held.baseline;
}

static Remarks put_held(Buf *out, const Results *results, const Result *result)
{
	const Held *held = &result->held;
	Interval interval = result->is_accepted ? (Interval){0, 0} : held->change_pct;
	put_number(out, "ci_low_pct", interval.low);
	put_number(out, "ci_high_pct", interval.high);
	put_number(out, "could_miss_pct", held->could_miss_pct);
	put_count(out, "n_baseline", held->in_level);
	put_count(out, "n_candidate", held->runs);
	if (result->is_accepted)
		put_count(out, "accepted", 1);
	if (is_alarm(result) && results->own.commit.n)
		put_json(out, "commit", results->own.commit);
	Remarks remarks = {.within_noise = !held->is_beyond_noise && held->candidate != held->baseline,
	                   .with_suite = held->with_suite,
	                   .settled = held->baseline};
	if (is_suspect(result))
		remarks.undecided = keepf("%zu of %d runs; run it again", held->runs, SETTLING_RUNS);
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
	    put_levels(out, timeline, baseline_of(result), result->held.candidate, MATCH_BOTH);
	Remarks remarks = put_held(out, results, result);
	remarks.with_suite |= broke;
	remarks.note = note ? note : remarks.note;
	if (is_alarm(result))
		remarks.accept = known_entry_for(timeline, results->changes.at);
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
		    begin_suite_record(suite, result->size, baseline_of(result), result->held.candidate);
		Remarks remarks = put_held(out, results, result);
		if (is_alarm(result))
			remarks.accept = suite_entry_for(suite, results->changes.at);
		end_suite_record(out, &remarks, cautions);
	}
	for (size_t i = 0; i < results->history->timelines.n; i++)
		write_timeline(results, i, cautions);
}

/* Whether the whole suite is off for sure can only be settled by running all of it. */
void write_suspects(const Results *results)
{
	const Record *last = NULL;
	for (size_t i = 0; i < results->history->timelines.n; i++) {
		const Timeline *timeline = &results->history->timelines.at[i];
		const Result *own = &results->of_timelines[i];
		size_t suite = results->suites.of_timeline[i];
		bool with_suite = own->size && suite != NOT_FOUND && is_suspect(&results->of_suites[suite]);
		if (timeline->identity == last || !(with_suite || is_suspect(own)))
			continue;
		last = timeline->identity;
		put_fields_except(record_begin(), last, NULL);
		record_end();
	}
}
