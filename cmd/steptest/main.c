/* Finds where the results in a history changed. */
#include <math.h>

#include "fields.h"
#include "history/known.h"
#include "history/read.h"
#include "ndjson/write.h"
#include "recent.h"

/* The test for a step looks no further back than 150 points. */
enum { COMMITS_BEFORE_WINDOW = 190 };

static struct {
	HistoryOptions history;
	Strings better, ignored;
	const char *known;
	double min_change;
	size_t recent;
	bool points, strict;
} settings;

static Cautions cautions; /* for every comparison */

static const Option options[] = {
    {"x-field", 'x', "F", OPT_TEXT, &settings.history.x,
     "order by this number or date (default: date, else as read)"},
    {"y-field", 'y', "F", OPT_COMMAS, &settings.history.metrics,
     "follow this value (default: every metric)"},
    {"by", 0, "F,...", OPT_COMMAS, &settings.history.by,
     "the fields that tell series apart (default: the identity)"},
    {"branch", 0, "B,...", OPT_COMMAS, &settings.history.branches,
     "take only these branches, as one (default: each on its own)"},
    {"recent", 0, "N", OPT_POSITIVE, &settings.recent,
     "compare each newest level with that of N points ago"},
    {"points", 0, NULL, OPT_FLAG, &settings.points, "write each point with its level"},
    {"min-change", 0, "PCT", OPT_NUMBER, &settings.min_change,
     "ignore smaller changes (default 0.5, and 0 without noise)"},
    KNOWN_OPTION(settings.known),
    REFERENCE_OPTION(settings.history.reference),
    BETTER_OPTION(settings.better),
    IGNORE_OPTION(settings.ignored),
    {"strict", 0, NULL, OPT_FLAG, &settings.strict, "exit 2 if nothing says what a number is"},
    {0},
};

static const Tool tool = {"steptest",
                          "[-x F] [-y F]... [--by F,...] [--recent N | --points] [FILE...]",
                          "Find the commits at which results stepped.",
                          "steptest --recent 10 history.ndjson | benchgate",
                          options,
                          true};

static void write_shifts(const Timeline *timeline)
{
	for (size_t i = 0; i < timeline->shifts.n; i++) {
		const Shift *shift = &timeline->shifts.at[i];
		if (accepted_level(shift->before, shift->after, known_allowance(timeline, shift)) ==
		    shift->after)
			continue;
		Buf *out = begin_timeline_record(timeline);
		const char *note = put_levels(out, timeline, shift->before, shift->after, MATCH_BOTH);
		LevelSpans spans = spans_of(timeline, i, i);
		put_support(out, spans, change_interval(timeline, spans, shift->before, shift->after));
		put_shift(out, timeline, shift);
		Pair pair = pair_of_points(timeline, spans.before_end - 1, spans.to - 1, &cautions);
		put_pair_doubts(out, &pair);
		if (note)
			put_string(out, "note", note);
		record_end();
	}
}

static void write_points(const Timeline *timeline)
{
	size_t next_shift = 0;
	for (size_t i = 0; i < timeline->outcomes.n; i++) {
		const RevisionOutcome *outcome = &timeline->outcomes.at[i];
		const char *reason = reason_of(timeline, outcome);
		bool is_point = outcome->samples > 0,
		     troubled = outcome->impossible || !status_reports_success(str(outcome->status));
		/* A series that ends in nulls must not look as if all were well. */
		bool is_lost = !is_point && !troubled && outcome->index == timeline->values.n;
		if (!is_point && !troubled && !is_lost)
			continue;
		Buf *out = begin_timeline_record(timeline);
		put_string(out, "metric", timeline->metric);
		put_string(out, "better", better_word(timeline->better));
		put_number(out, "index", is_point ? (double)outcome->index : NAN);
		put_revision(out, outcome->revision);
		put_number(out, "value", outcome->value);
		put_number(out, "fitted", is_point ? timeline->fitted[outcome->index] : NAN);
		put_count(out, "samples", outcome->samples);
		if (is_point && next_shift < timeline->shifts.n &&
		    timeline->shifts.at[next_shift].first == outcome->index) {
			const Shift *shift = &timeline->shifts.at[next_shift++];
			put_shape(out, shift);
			put_number(out, "change_pct", change_pct_of(shift->before, shift->after));
		}
		if (troubled || is_lost) {
			put_string(out, "status", outcome->impossible || is_lost ? "failed" : outcome->status);
			put_string(out, "reason", is_lost ? "no value" : reason);
		}
		record_end();
	}
}

static size_t count_broken_runs(const Timeline *timeline)
{
	size_t count = 0;
	for (size_t i = 0; i < timeline->outcomes.n; i++)
		if (timeline->outcomes.at[i].failures || timeline->outcomes.at[i].impossible)
			count++;
	return count;
}

/* bench2json makes an arm of each path, which cuts a history of many files into single points. */
static bool has_arms(const History *history)
{
	return !field_is_null(record_get(history->timelines.at[0].identity, "arm"));
}

static void write_timelines(History *history)
{
	LeastChange least = DEFAULT_LEAST_CHANGE;
	if (option_given("min-change"))
		least.noisy = least.exact = settings.min_change / 100;
	RecentWindow window = {settings.recent, least, known_allowance, known_as_removed};
	size_t too_short = 0, broken = 0;
	for (size_t i = 0; i < history->timelines.n; i++) {
		Timeline *timeline = &history->timelines.at[i];
		timeline_find_levels(timeline, least);
		for (size_t s = 0; s < timeline->shifts.n; s++)
			known_allowance(timeline,
			                &timeline->shifts.at[s]); /* so that its entry counts as used */
		if (!can_find_shifts(timeline->values.at, timeline->values.n))
			too_short++;
		if (settings.points) {
			if (timeline_is_of_note(timeline))
				write_points(timeline);
		} else if (!settings.recent) {
			write_shifts(timeline);
			broken += count_broken_runs(timeline);
		}
	}
	size_t ended = settings.recent ? write_recent(history, &window, &cautions) : 0;
	if (ended)
		inform("left out %zu series that had ended, or that --known lists as removed", ended);
	if (too_short && !settings.points)
		inform("%zu of %zu series had too few points to judge", too_short, history->timelines.n);
	if (too_short == history->timelines.n && has_arms(history))
		alert("each arm has its own series; if the arms are runs of one benchmark, leave arm out "
		      "with --by");
	if (broken)
		warn("left out %zu result%s that failed or fell to 0; --points shows them", broken,
		     plural(broken));
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (settings.recent && settings.points)
		usage_error("give --recent or --points, not both");
	metric_declare(settings.better);
	ignore_fields(settings.ignored);
	if (settings.known)
		known_load(settings.known);
	settings.history.rename = known_rename;
	settings.history.keeps_nulls = settings.recent > 0;
	settings.history.takes_unknown = settings.points;
	settings.history.judges = !settings.points;
	set_x_name(settings.history.x);
	History history;
	settings.history.recent = settings.recent;
	HistoryInput input = {.files = files, .strict = settings.strict};
	if (settings.recent)
		input.commits = settings.recent + COMMITS_BEFORE_WINDOW;
	history_read(&history, settings.history, input, &cautions);
	write_timelines(&history);
	known_report_unused();
	history_release(&history);
	map_release(&cautions);
	return tool_finish(EXIT_SUCCESS);
}
