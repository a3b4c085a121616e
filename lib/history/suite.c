#include "history/suite.h"

#include <math.h>

#include "history/known.h"
#include "ndjson/write.h"
#include "records/builder.h"

static const Record *identity_of_all(void)
{
	Builder builder = {0};
	builder_set_text(&builder, STR("name"), STR("(all)"));
	const Record *identity = record_keep(&builder.record);
	builder_release(&builder);
	return identity;
}

/* A benchmark that is skipped, or has never had a value, breaks nothing. */
static Flaw flaw_of(const Timeline *timeline)
{
	const RevisionOutcome *last = &LAST(timeline->outcomes);
	if (!last->age && last->failures)
		return FLAW_FAILED_CANDIDATE;
	if (!last->age && last->impossible)
		return FLAW_INVALID_CANDIDATE;
	if (!timeline->values.n || (!last->age && (last->measured || last->status)))
		return FLAW_COUNT;
	return last->age ? FLAW_MISSING_TESTS : FLAW_MISSING_VALUES;
}

static size_t count_flaws(const Suite *suite, const History *history, Flaws *flaws)
{
	size_t count = 0;
	for (const size_t *member = suite->members.at; member < END(suite->members); member++) {
		Flaw flaw = flaw_of(&history->timelines.at[*member]);
		if (flaw != FLAW_COUNT) {
			flaws->count[flaw]++;
			count++;
		}
	}
	return count;
}

Suites suites_of(const History *history, const RecentWindow *window)
{
	Suites suites = {.of_timeline = xcalloc(history->timelines.n, sizeof *suites.of_timeline)};
	const Record *identity = identity_of_all();
	Map keys = {0};
	for (size_t i = 0; i < history->timelines.n; i++) {
		const Timeline *one = &history->timelines.at[i];
		suites.of_timeline[i] = NOT_FOUND;
		if (!one->is_known || timeline_has_ended(one, window))
			continue;
		const char *names[] = {one->metric, one->branch, one->host, better_word(one->better)};
		size_t suite = suites.of_timeline[i] = map_intern(&keys, BYTES_OF(names));
		if (suite >= suites.all.n)
			PUSH(suites.all, (Suite){.whole = {identity, one->metric, one->branch, one->host,
			                                   .better = one->better}});
		PUSH(suites.all.at[suite].members, i);
	}
	for (Suite *suite = suites.all.at; suite < END(suites.all); suite++) {
		size_t broken = count_flaws(suite, history, &(Flaws){0});
		suite->is_broken = broken >= SMALLEST_SUITE && 2 * broken > suite->members.n;
	}
	map_release(&keys);
	return suites;
}

void suites_release(Suites *suites)
{
	for (size_t i = 0; i < suites->all.n; i++)
		free(suites->all.at[i].members.at);
	free(suites->all.at);
	free(suites->of_timeline);
}

Buf *begin_suite_record(const Suite *suite, size_t size, double baseline, double candidate)
{
	Buf *out = begin_timeline_record(&suite->whole);
	put_levels(out, &suite->whole, baseline, candidate, MATCH_BOTH);
	put_count(out, "suite_size", size);
	return out;
}

void end_suite_record(Buf *out, const Remarks *remarks, const Cautions *cautions)
{
	if (remarks->undecided) {
		put_flaws(out, &(Flaws){.count[FLAW_UNDECIDED] = 1});
		put_string(out, "candidate_reason", remarks->undecided);
	}
	put_cautions(out, cautions);
	put_remarks(out, remarks);
	record_end();
}

void write_broken_suites(const Suites *suites, const History *history, const Cautions *cautions)
{
	for (const Suite *suite = suites->all.at; suite < END(suites->all); suite++) {
		if (!suite->is_broken)
			continue;
		Flaws flaws = {0};
		size_t broken = count_flaws(suite, history, &flaws);
		Buf *out = begin_suite_record(suite, suite->members.n, NAN, NAN);
		put_count(out, "missing", broken);
		put_flaws(out, &flaws);
		end_suite_record(
		    out,
		    &(Remarks){.note = keepf(
		                   "%zu of %zu benchmarks are missing or went wrong; the run may be broken",
		                   broken, suite->members.n)},
		    cautions);
	}
}

bool broke_with_suite(const Suites *suites, const History *history, size_t timeline)
{
	size_t suite = suites->of_timeline[timeline];
	return suite != NOT_FOUND && suites->all.at[suite].is_broken &&
	       flaw_of(&history->timelines.at[timeline]) != FLAW_COUNT;
}

const char *suite_entry_for(const Suite *suite, const Revision *revision, double pct)
{
	static const Record any_identity;
	Timeline any = {.identity = &any_identity, .metric = suite->whole.metric};
	return known_entry_for(&any, revision, pct);
}
