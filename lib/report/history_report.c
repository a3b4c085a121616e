/* The report on a history: what got worse and at which commit, then failures, then the rest. */
#include "base/arithmetic.h"
#include "comparison/comparison.h"
#include "report/figure.h"
#include "report/history.h"
#include "stats/summary.h"

/* More than these would bury what follows them. */
enum { MOST_IN_ANSWER = 3, MOST_COMMIT_GROUPS = 10, MOST_RANKED = 10 };

/* A series, one of its steps, or a commit. A commit has the series and the step that moved most. */
typedef struct HistoryRow {
	const ShownSeries *series;
	const ShownStep *step;
	const struct HistoryRow *steps; /* of a commit, largest first */
	size_t count;
} HistoryRow;

typedef VEC(HistoryRow) HistoryRows;

enum { BEFORE, AFTER, LATEST, LEAST, MOST };

const StateWords *state_words(SeriesState state)
{
	static const StateWords words[SERIES_STATES] = {
	    [SERIES_WORSE] = {"Worse at other commits", "got worse", TONE_BAD, GROUP_URGENT},
	    [SERIES_FAILED] = {"Failed in the newest run", "failed", TONE_BAD, GROUP_URGENT},
	    [SERIES_OUTLYING] = {"Newest point far off", "with the newest point far off", TONE_DOUBTFUL,
	                         GROUP_URGENT},
	    [SERIES_CHANGED] = {"Recent changes", "changed", TONE_DOUBTFUL, GROUP_URGENT},
	    [SERIES_BETTER] = {"Recent improvements", "improved", TONE_GOOD, GROUP_URGENT},
	    [SERIES_ABSENT] = {"Absent from the newest run", "absent", TONE_PLAIN, GROUP_ROUTINE},
	    [SERIES_TOO_SHORT] = {"Too few points to tell", "with too few points to tell", TONE_PLAIN,
	                          GROUP_ROUTINE},
	    [SERIES_STEADY] = {"No recent step", "with no step found", TONE_PLAIN, GROUP_ROUTINE},
	    [SERIES_ENDED] = {"Ended", "ended", TONE_PLAIN, GROUP_ROUTINE},
	};
	return &words[state];
}

static const HistoryRow *row_at(CellPlace at)
{
	return (const HistoryRow *)at.source + at.row;
}

static const ShownRevision *revision_of(const HistoryRow *row)
{
	return row->step ? row->step->revision : LAST(row->series->points).revision;
}

static void name_cell(ReportCell *cell, CellPlace at)
{
	buf_puts(&cell->text, row_at(at)->series->name);
	cell->link = row_at(at)->series->anchor;
}

static void sparkline_cell(ReportCell *cell, CellPlace at)
{
	cell->picture = PICTURE_SPARKLINE;
	cell->values = row_at(at)->series->values;
}

static void change_cell(ReportCell *cell, CellPlace at)
{
	const ShownStep *step = row_at(at)->step;
	cell->value = change_pct_of(step->before, step->after);
	cell->tone = step->tone;
	buf_puts(&cell->text, step_text(step));
}

static void value_cell(ReportCell *cell, CellPlace at)
{
	const HistoryRow *row = row_at(at);
	if (at.which == BEFORE || at.which == AFTER)
		cell->value = at.which == BEFORE ? row->step->before : row->step->after;
	else if (at.which == LATEST)
		cell->value = LAST(row->series->points).value;
	for (size_t i = 0; at.which >= LEAST && i < row->series->values.n; i++)
		cell->value = (at.which == LEAST ? fmin : fmax)(cell->value, row->series->values.at[i]);
	add_figure(&cell->text, str(row->series->metric), cell->value,
	           at.which >= LEAST ? GLANCE_DIGITS : USUAL_DIGITS);
	if (at.which == LATEST && !cell->text.n)
		buf_puts(&cell->text, "no value");
}

static void count_cell(ReportCell *cell, CellPlace at)
{
	const HistoryRow *row = row_at(at);
	cell->value = (double)(row->steps ? row->count : row->series->values.n);
	buf_printf(&cell->text, "%.0f", cell->value);
}

static void worse_cell(ReportCell *cell, CellPlace at)
{
	cell->value = 0;
	for (size_t i = 0; i < row_at(at)->count; i++)
		cell->value += row_at(at)->steps[i].step->tone == TONE_BAD ? 1 : 0;
	cell->tone = cell->value > 0 ? TONE_BAD : TONE_PLAIN;
	buf_printf(&cell->text, "%.0f", cell->value);
}

static void median_cell(ReportCell *cell, CellPlace at)
{
	Doubles changes = {0};
	for (size_t i = 0; i < row_at(at)->count; i++) {
		const ShownStep *step = row_at(at)->steps[i].step;
		if (!isnan(change_pct_of(step->before, step->after)))
			PUSH(changes, change_pct_of(step->before, step->after));
	}
	cell->value = changes.n ? median_of(changes.at, changes.n) : NAN;
	add_change(&cell->text, cell->value, USUAL_DIGITS);
	free(changes.at);
}

static void commit_cell(ReportCell *cell, CellPlace at)
{
	const HistoryRow *row = row_at(at);
	buf_puts(&cell->text, revision_of(row)->commit);
	cell->previous = str(row->step ? row->step->previous->commit : "");
	for (size_t i = row->series->points.n - 1; !row->step && !cell->previous.n && i-- > 0;)
		if (!isnan(row->series->points.at[i].value))
			cell->previous = str(row->series->points.at[i].revision->commit);
}

static void date_cell(ReportCell *cell, CellPlace at)
{
	const ShownRevision *revision = revision_of(row_at(at));
	buf_puts(&cell->text, *revision->commit ? revision->date : revision->name);
}

static void remark_cell(ReportCell *cell, CellPlace at)
{
	const HistoryRow *row = row_at(at);
	if (row->step && row->step->last > row->step->first)
		buf_printf(&cell->text, "gradually, until %s",
		           row->series->points.at[row->step->last].revision->name);
	if (row->series->remark && (!row->step || row->step->is_cause)) {
		buf_separate(&cell->text, "; ");
		buf_puts(&cell->text, row->series->remark);
		cell->tone = row->series->has_failed ? TONE_BAD : TONE_PLAIN;
	}
}

/* A date is a number, since one that is cut short looks like its neighbours. */
static const ReportColumn step_columns[] = {
    {"Series", COLUMN_NAME, NEED_UTMOST, name_cell, 0},
    {"Change", COLUMN_ANSWER, NEED_UTMOST, change_cell, 0},
    {"Before", COLUMN_NUMBER, NEED_SLIGHT, value_cell, BEFORE},
    {"After", COLUMN_NUMBER, NEED_LOW, value_cell, AFTER},
    {"Commit", COLUMN_COMMIT, NEED_HIGH, commit_cell, 0},
    {"Date", COLUMN_NUMBER, NEED_MIDDLE, date_cell, 0},
    {"Oldest first", COLUMN_PICTURE, NEED_LOW, sparkline_cell, 0},
    {"Remark", COLUMN_REMARK, NEED_UTMOST, remark_cell, 0},
    {0},
};

static const ReportColumn commit_columns[] = {
    {"Commit", COLUMN_COMMIT, NEED_UTMOST, commit_cell, 0},
    {"Date", COLUMN_NUMBER, NEED_HIGH, date_cell, 0},
    {"Moved", COLUMN_ANSWER, NEED_UTMOST, count_cell, 0},
    {"Worse", COLUMN_NUMBER, NEED_HIGH, worse_cell, 0},
    {"Median", COLUMN_NUMBER, NEED_MIDDLE, median_cell, 0},
    {"Largest", COLUMN_NUMBER, NEED_MIDDLE, change_cell, 0},
    {"In", COLUMN_TEXT, NEED_LOW, name_cell, 0},
    {0},
};

static const ReportColumn series_columns[] = {
    {"Series", COLUMN_NAME, NEED_UTMOST, name_cell, 0},
    {"Latest", COLUMN_ANSWER, NEED_UTMOST, value_cell, LATEST},
    {"Min", COLUMN_NUMBER, NEED_SLIGHT, value_cell, LEAST},
    {"Max", COLUMN_NUMBER, NEED_SLIGHT, value_cell, MOST},
    {"n", COLUMN_NUMBER, NEED_SLIGHT, count_cell, 0},
    {"Last run", COLUMN_COMMIT, NEED_MIDDLE, commit_cell, 0},
    {"Date", COLUMN_NUMBER, NEED_LOW, date_cell, 0},
    {"Oldest first", COLUMN_PICTURE, NEED_HIGH, sparkline_cell, 0},
    {"Remark", COLUMN_REMARK, NEED_UTMOST, remark_cell, 0},
    {0},
};

/* Groups that follow each other with the same columns share them. */
static void add_group(Report *report, const ReportColumn *columns, StateWords words,
                      const HistoryRow *rows, size_t count)
{
	if (!count)
		return;
	if (!report->groups.n ||
	    report->columns.at[LAST(report->groups).first_column + 1].fill != columns[1].fill)
		for (; columns->title; columns++)
			report_add_column(report, *columns);
	HistoryRow *kept = memcpy(keep_alloc(count * sizeof *rows), rows, count * sizeof *rows);
	report_add_group(report, (ReportGroup){.heading = words.heading,
	                                       .counted_as = words.counted_as,
	                                       .tone = words.tone,
	                                       .prominence = words.prominence,
	                                       .source = kept,
	                                       .count = count});
}

static int by_step_size(const HistoryRow *a, const HistoryRow *b)
{
	int order = compare_doubles(step_size(b->step->before, b->step->after),
	                            step_size(a->step->before, a->step->after));
	order = order ? order : compare_sizes(a->series->place, b->series->place);
	return order ? order : compare_sizes(b->step->first, a->step->first);
}

static int newest_first(const void *left, const void *right)
{
	const HistoryRow *a = left, *b = right;
	int order = compare_sizes(a->step->age, b->step->age);
	order = order ? order : compare_sizes(b->step->revision->rank, a->step->revision->rank);
	return order ? order : by_step_size(a, b);
}

static int by_what_moved(const void *left, const void *right)
{
	const HistoryRow *a = left, *b = right;
	return a->count != b->count ? compare_sizes(b->count, a->count) : by_step_size(a, b);
}

/* The steps that brought series to a state. Those of SERIES_STEADY are all that no other has. */
static HistoryRows steps_behind(const ShownHistory *history, SeriesState state)
{
	HistoryRows rows = {0};
	for (const ShownSeries *series = history->series.at; series < END(history->series); series++) {
		bool has_moved = series->state != SERIES_FAILED && series->state != SERIES_OUTLYING;
		for (const ShownStep *step = series->steps.at; step < END(series->steps); step++)
			if (state == SERIES_STATES ||
			    state == (step->is_cause && has_moved ? series->state : SERIES_STEADY))
				PUSH(rows, (HistoryRow){.series = series, .step = step});
	}
	if (rows.n)
		qsort(rows.at, rows.n, sizeof *rows.at, newest_first);
	return rows;
}

/* The commits of steps that are in order, by how many series they moved and then by how much. */
static HistoryRows commits_of(HistoryRows steps)
{
	HistoryRows commits = {0};
	HistoryRow *kept = keep_alloc(steps.n * sizeof *kept);
	for (size_t i = 0; i < steps.n; i++) {
		kept[i] = steps.at[i];
		if (!i || revision_of(&kept[i]) != revision_of(&kept[i - 1]))
			PUSH(commits, (HistoryRow){kept[i].series, kept[i].step, &kept[i], 0});
		LAST(commits).count++;
	}
	if (commits.n)
		qsort(commits.at, commits.n, sizeof *commits.at, by_what_moved);
	free(steps.at);
	return commits;
}

static const char *name_and_date(const ShownRevision *revision)
{
	return *revision->commit && *revision->date ? keepf("%s (%s)", revision->name, revision->date)
	                                            : revision->name;
}

static void add_regressions(Report *report, const ShownHistory *history)
{
	HistoryRows commits = commits_of(steps_behind(history, SERIES_WORSE)), others = {0};
	for (size_t i = 0; i < commits.n; i++) {
		const HistoryRow *commit = &commits.at[i];
		const char *place = name_and_date(revision_of(commit));
		StateWords words = *state_words(SERIES_WORSE);
		words.heading = keepf("Worse at %s", place);
		if (i < MOST_IN_ANSWER)
			PUSH(report->details,
			     keepf("At %s, %zu series got worse; the largest step, %s, is in %s", place,
			           commit->count, step_text(commit->step), commit->series->name));
		if (i < MOST_COMMIT_GROUPS)
			add_group(report, step_columns, words, commit->steps, commit->count);
		for (size_t j = 0; i >= MOST_COMMIT_GROUPS && j < commit->count; j++)
			PUSH(others, commit->steps[j]);
	}
	add_group(report, step_columns, *state_words(SERIES_WORSE), others.at, others.n);
	free(others.at);
	free(commits.at);
}

static void add_ranking(Report *report, const ShownHistory *history)
{
	HistoryRows commits = commits_of(steps_behind(history, SERIES_STATES));
	StateWords words = {"Commits that moved the most series", "commits", TONE_PLAIN, GROUP_URGENT};
	add_group(report, commit_columns, words, commits.at, size_min(commits.n, MOST_RANKED));
	if (commits.n)
		LAST(report->groups).note =
		    commits.n <= MOST_RANKED
		        ? "In the whole history."
		        : keepf("The first %d of %zu in the whole history.", MOST_RANKED, commits.n);
	free(commits.at);
}

/* Counts the series of a state in the headline, and lists them or their steps. */
static void add_state(Report *report, const ShownHistory *history, SeriesState state,
                      bool lists_all)
{
	const StateWords *words = state_words(state);
	HistoryRows rows = {0};
	for (const ShownSeries *series = history->series.at; series < END(history->series); series++)
		if (series->state == state || (state == SERIES_FAILED && series->has_failed))
			PUSH(rows, (HistoryRow){.series = series});
	if (rows.n)
		buf_printf(&report->headline, "%s %zu %s",
		           str_ends(buf_str(&report->headline), ":") ? "" : ",", rows.n, words->counted_as);
	if (state == SERIES_WORSE) {
		add_regressions(report, history);
		add_ranking(report, history);
	} else if (state == SERIES_CHANGED || state == SERIES_BETTER) {
		free(rows.at);
		rows = steps_behind(history, state);
		add_group(report, step_columns, *words, rows.at, rows.n);
	} else {
		size_t listed = 0;
		for (size_t i = 0; i < rows.n; i++)
			if (state <= SERIES_ABSENT || lists_all ||
			    (state == SERIES_STEADY && rows.at[i].series->remark))
				rows.at[listed++] = rows.at[i];
		add_group(report, series_columns, *words, rows.at, listed);
	}
	free(rows.at);
}

void report_history(Report *report, const ShownHistory *history, bool lists_all)
{
	if (!history->series.n)
		return;
	size_t recent = history->options.recent;
	report->tone = history->series.at[0].state <= SERIES_OUTLYING ? TONE_DOUBTFUL : TONE_PLAIN;
	buf_printf(&report->headline, "%zu series, in the last %zu point%s of each:", history->series.n,
	           recent, plural(recent));
	buf_puts(&report->context, history->shared);
	for (SeriesState state = 0; state < SERIES_STATES; state++)
		add_state(report, history, state, lists_all);
	if (!lists_all)
		return;
	HistoryRows rest = steps_behind(history, SERIES_STEADY);
	StateWords words = {"Earlier and other steps", "other steps", TONE_PLAIN, GROUP_ROUTINE};
	add_group(report, step_columns, words, rest.at, rest.n);
	free(rest.at);
}
