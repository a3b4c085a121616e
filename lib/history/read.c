#include "history/read.h"

#include <math.h>

#include "history/file.h"
#include "history/folder.h"
#include "history/known.h"
#include "series/renamed.h"
#include "stats/sort.h"

/* The revisions of a folder's files, oldest first. */
typedef struct {
	Commits commits;
	size_t *rank_of; /* for each file */
} FolderOrder;

static FolderOrder order_files(RunFiles files)
{
	Map keys = {0};
	Commits commits = {0};
	Doubles dates = {0};
	FolderOrder order = {.rank_of = xcalloc(files.n, sizeof *order.rank_of)};
	for (size_t i = 0; i < files.n; i++) {
		const RunFile *file = &files.at[i];
		size_t revision = map_intern(&keys, file->commit.n ? file->commit : BYTES_OF(file->date));
		if (revision >= dates.n) {
			PUSH(commits, file->commit);
			PUSH(dates, file->date);
		}
		dates.at[revision] = fmin(dates.at[revision], file->date);
		order.rank_of[i] = revision;
	}
	size_t *sequence = xcalloc(commits.n, sizeof *sequence);
	size_t *ranks = xcalloc(commits.n, sizeof *ranks);
	for (size_t i = 0; i < commits.n; i++)
		sequence[i] = i;
	sort_sequence(sequence, dates.at, commits.n);
	order_by_ancestry(commits, sequence);
	for (size_t rank = 0; rank < commits.n; rank++) {
		PUSH(order.commits, commits.at[sequence[rank]]);
		ranks[sequence[rank]] = rank;
	}
	for (size_t i = 0; i < files.n; i++)
		order.rank_of[i] = ranks[order.rank_of[i]];
	free(ranks);
	free(sequence);
	free(dates.at);
	free(commits.at);
	map_release(&keys);
	return order;
}

typedef struct {
	size_t commits;
	NewRun *new_run;
} FolderChoice;

static Strings newest_files(const FolderChoice *choice, RunFiles files)
{
	FolderOrder order = order_files(files);
	bool *past = choice->new_run ? choose_past_of(choice->new_run, order.commits) : NULL;
	double *ages = xcalloc(files.n, sizeof *ages);
	for (size_t i = 0; i < files.n; i++)
		ages[i] = -(double)order.rank_of[i];
	Ranked *newest = sorted_with_places(ages, files.n);
	Map taken = {0};
	Occurrences of_branch = {0};
	for (size_t i = 0; i < files.n; i++) {
		size_t file = newest[i].index, rank = order.rank_of[file];
		Str branch = files.at[file].branch;
		if ((!past || past[rank]) && map_find_under(&taken, rank, branch) == NOT_FOUND &&
		    occurrences_add(&of_branch, branch) <= choice->commits)
			map_intern_under(&taken, rank, branch);
	}
	Strings paths = {0};
	for (size_t i = 0; i < files.n; i++)
		if (map_find_under(&taken, order.rank_of[i], files.at[i].branch) != NOT_FOUND)
			PUSH(paths, files.at[i].path);
	occurrences_release(&of_branch);
	map_release(&taken);
	free(newest);
	free(ages);
	free(past);
	free(order.rank_of);
	free(order.commits.at);
	return paths;
}

static Strings choose_files(void *choice, const char *folder)
{
	Strings unnamed = {0};
	RunFiles files = history_folder_list(folder, &unnamed);
	Strings paths = unnamed.n || !files.n ? record_files_in(folder) : newest_files(choice, files);
	free(files.at);
	free(unnamed.at);
	return paths;
}

static Str commit_of_first(Feed *runs)
{
	Record record = {0};
	Backlog ahead = feed_look_ahead(runs, 1);
	const Field *field = backlog_pop(&ahead, &record) ? record_get(&record, "commit") : NULL;
	Str commit = str(field_is_null(field) ? "" : keep(str_trim(field_bare(field))));
	record_release(&record);
	return commit;
}

/* `named` are the records that must have what the options name. */
static void check_history(const History *history, const HistoryOptions *chosen, const Feed *named)
{
	feed_require_records(named);
	feed_require_all(named, chosen->by);
	if (chosen->x)
		feed_require(named, chosen->x);
	if (chosen->branches.n && !history->branch_matched)
		die("%s: no record is of that branch; the branches are: %s", feed_name(named),
		    map_list(&history->branches));
	for (size_t m = 0; m < chosen->metrics.n; m++) {
		bool found = false;
		for (size_t i = 0; i < history->timelines.n && !found; i++)
			found = history->timelines.at[i].values.n &&
			        metric_same_quantity(str(history->timelines.at[i].metric),
			                             str(chosen->metrics.at[m]));
		if (!found)
			feed_require(named, chosen->metrics.at[m]);
	}
	bool has_known = false;
	for (size_t i = 0; i < history->timelines.n; i++)
		has_known |= history->timelines.at[i].is_known;
	if (!has_known)
		die("%s: no metric has a value; name one with %s; the fields are: %s", feed_name(named),
		    chosen->new_run ? "-m" : "-y", feed_field_list(named));
}

static void caution(Cautions *cautions, const char *text)
{
	alert("%s", text);
	cautions_add(cautions, text);
}

static void note_doubts(const History *history, const HistoryOptions *chosen, Cautions *cautions)
{
	bool several_branches = history->timelines.at[0].branch != NULL;
	if (several_branches && !chosen->new_run)
		caution(cautions,
		        keepf("the history has %zu branches, each taken on its own; choose with --branch",
		              history->branches.keys.n));
	if (chosen->new_run && chosen->new_run->is_unrelated)
		caution(cautions, "no ancestor of HEAD is logged, so the whole history is used");
	if (history->pooled_hosts)
		cautions_add(
		    cautions,
		    keepf("the results of %zu hosts are taken together; to part them, add host to --by",
		          history->pooled_hosts));
	bool has_control = false;
	for (const Timeline *one = history->timelines.at; one < END(history->timelines); one++)
		has_control |= one->is_reference && !chosen->reference;
	if (has_control)
		cautions_add(cautions, "arms are followed against their control, so a change in the "
		                       "control shows only as its opposite in them");
	CaseForms forms = {0};
	for (const Timeline *one = history->timelines.at; one < END(history->timelines); one++)
		if (LAST(one->outcomes).age <= chosen->recent)
			case_forms_add(&forms, one->identity, LAST(one->outcomes).age ? BASELINE : CANDIDATE);
	const char *renamed = case_forms_finish(&forms);
	if (renamed)
		caution(cautions, renamed);
	if (!chosen->recent || chosen->new_run)
		return;
	if (!history->has_revisions)
		caution(
		    cautions,
		    "the records have no commit or date, so a benchmark that has vanished will not show");
	else if (!several_branches && history->read_last != history->newest)
		caution(cautions, keepf("the run at %s:%zu is judged: it is newer than the one read last",
		                        history->newest->place.file, history->newest->place.line));
}

static void add_logged(History *history, HistoryOptions options, Feed *feed)
{
	Labels labels = history_labels(options);
	size_t surveyed = options.by.n ? SIZE_MAX : labels_survey(&labels, feed, 0, MOST_SURVEYED);
	options.labels = &labels;
	history_start(history, options);
	size_t read = 0;
	for (const Record *record; (record = feed_next(feed)); read++) {
		if (read >= surveyed)
			labels_check(&labels, record, 0, "by");
		history_add(history, record);
	}
	labels_release(&labels);
}

static void add_runs(History *history, Feed *runs, const Feed *logged)
{
	if (logged->count && !history->has_revisions)
		die("%s: the records have no commit or date; keep a history with benchlog",
		    feed_name(logged));
	for (const Record *record; (record = feed_next(runs));)
		history_add_run(history, record, runs->reader.file);
	feed_require_records(runs);
	history->has_revisions = true;
}

void history_read(History *history, HistoryOptions options, HistoryInput input, Cautions *cautions)
{
	Feed logged, runs;
	feed_open(&runs, input.runs, false);
	if (options.new_run)
		options.new_run->commit = commit_of_first(&runs);
	HeldHistories held = histories_hold(input.files.at, input.files.n);
	FolderChoice choice = {input.commits, options.new_run};
	feed_open(&logged, input.files, false);
	logged.reader.cut_off_advice = "; in a history, benchlog --repair removes the line";
	if (input.commits && !options.x) {
		logged.reader.choose_files = choose_files;
		logged.reader.chooser = &choice;
	}
	add_logged(history, options, &logged);
	histories_release(&held);
	if (options.new_run)
		add_runs(history, &runs, &logged);
	history_finish(history);
	known_locate(history);
	check_history(history, &options, options.new_run ? &runs : &logged);
	if (!options.metrics.n)
		metric_set_report(history->metrics, input.strict, cautions);
	note_doubts(history, &options, cautions);
	feed_close(&logged);
	feed_close(&runs);
}
