/* Notes of each record whose it is, at which revision, and its values. */
#include "history/history.h"

#include <fnmatch.h>
#include <math.h>

#include "history/intake.h"
#include "history/position.h"
#include "records/status.h"

/* The caller frees it. */
static Strings identity_of(const HistoryOptions *options)
{
	Strings names = {0};
	for (size_t i = 0; i < options->by.n; i++)
		PUSH(names, options->by.at[i]);
	if (options->by.n)
		return names;
	for (Words name = identity_fields(); *name; name++)
		if (!is_listed(options->metrics, *name) && !str_is(str(options->x), *name))
			PUSH(names, *name);
	PUSH(names, "metric"); /* of logged comparisons */
	if (options->labels)
		labels_widen_key(options->labels, &names, NULL);
	return names;
}

Labels history_labels(HistoryOptions options)
{
	Strings identity = identity_of(&options);
	Labels labels = labels_start(identity, "branch");
	for (Words field = WORDS("commit", options.x ? options.x : "date", "logged"); *field; field++)
		key_spec_add(&labels.run, *field);
	free(identity.at);
	return labels;
}

void history_start(History *history, HistoryOptions options)
{
	HistoryIntake *intake = xcalloc(1, sizeof *intake);
	*intake =
	    (HistoryIntake){.options = options,
	                    .all.metrics = {.wanted = options.metrics,
	                                    .takes_unknown = options.judges || options.takes_unknown,
	                                    .counts_each_once = options.judges},
	                    .logged.name = "logged",
	                    .commit.name = "commit",
	                    .date.name = "date",
	                    .x.name = options.x ? options.x : "date",
	                    .branch.name = "branch",
	                    .host.name = "host",
	                    .control.name = "control"};
	Strings identity = identity_of(&options);
	key_spec_add_all(&intake->identity, identity);
	key_spec_add_all(&intake->all.key, identity);
	free(identity.at);
	PUSH(intake->all.metrics.aside, intake->x.name);
	for (size_t i = 0; i < options.by.n; i++)
		PUSH(intake->all.metrics.aside, options.by.at[i]);
	map_intern(&intake->texts, STR(""));
	map_intern(&intake->branch_names, STR(""));
	map_intern(&intake->host_names, STR(""));
	PUSH(intake->branches, (BranchUse){.taken = true});
	*history = (History){.intake = intake, .metrics = &intake->all.metrics};
}

/* `last` is the number that the same field had in the last record, as it nearly always has again.
 */
static uint32_t text_number(HistoryIntake *intake, Str json, uint32_t *last)
{
	if (!json.n)
		return 0;
	intake->key.n = 0;
	unescape_json(&intake->key, json_bare(json));
	if (!str_eq(buf_str(&intake->key), intake->texts.keys.at[*last]))
		*last = (uint32_t)map_intern(&intake->texts, buf_str(&intake->key));
	return *last;
}

static size_t branch_of(HistoryIntake *intake, const Record *record)
{
	Str name = field_text(look_up(&intake->branch, record), &intake->key);
	size_t branch = name.n ? map_intern(&intake->branch_names, name) : 0;
	if (branch == intake->branches.n) {
		Strings patterns = intake->options.branches;
		BranchUse use = {.taken = !patterns.n};
		for (size_t i = 0; i < patterns.n && !use.taken; i++)
			if (fnmatch(patterns.at[i], intake->branch_names.keys.at[branch].p, 0) == 0)
				use = (BranchUse){.taken = true, .pattern = i};
		PUSH(intake->branches, use);
	}
	intake->branches.at[branch].records++;
	return branch;
}

static size_t subject_of(HistoryIntake *intake, const Record *record)
{
	size_t read = map_intern(&intake->identities_read, key_of(&intake->identity, record));
	if (read == intake->subject_of.n) {
		const Record *identity = key_keep_fields(&intake->identity);
		if (intake->options.rename)
			identity = intake->options.rename(identity);
		size_t subject = gather_subject(&intake->all, identity, 0);
		if (subject == intake->noted.n) {
			PUSH(intake->noted, (NotedRecords){0});
			PUSH(intake->is_control, false);
		}
		PUSH(intake->subject_of, subject);
	}
	return intake->subject_of.at[read];
}

static double order_of(HistoryIntake *intake, const Record *record)
{
	const Field *field = look_up(&intake->x, record);
	/* A file of one's own may list its newest commit first. */
	if (!field && !intake->options.x && look_up(&intake->commit, record)) {
		const Field *stamp = record_get(record, "timestamp");
		field = stamp && stamp->type == VALUE_NUMBER ? stamp : NULL;
	}
	if (!str_eq(field_json(field), buf_str(&intake->last_position_json))) {
		intake->last_position_json.n = 0;
		buf_add(&intake->last_position_json, field_json(field));
		intake->last_position = position_of(record, field) + 0.0; /* -0 becomes 0 */
	}
	return intake->last_position;
}

static Str kept_json(HistoryIntake *intake, Lookup *lookup, const Record *record)
{
	const Field *field = look_up(lookup, record);
	return field_is_null(field) ? STR("") : arena_copy(&intake->revision_text, field->json);
}

/* A revision is known by its commit, else by its x or date, else by its place in the series. */
static size_t revision_of(History *history, const Record *record, size_t ordinal)
{
	HistoryIntake *intake = history->intake;
	double order = order_of(intake, record);
	Str commit = str_trim(field_bare(look_up(&intake->commit, record)));
	Buf *key = &intake->key;
	key->n = 0;
	if (commit.n) {
		buf_char(key, 'c');
		buf_add(key, commit);
	} else if (!isnan(order)) {
		buf_char(key, 'x');
		buf_add(key, BYTES_OF(order));
	} else {
		buf_char(key, 'n');
		buf_add(key, BYTES_OF(ordinal));
		intake->unplaced = record->place;
	}
	history->has_revisions |= commit.n || !isnan(order);
	size_t number = map_intern(&intake->revision_keys, buf_str(key));
	bool is_new = number == intake->revisions.n;
	if (is_new)
		PUSH(intake->revisions, (Revision){.commit = kept_json(intake, &intake->commit, record),
		                                   .order = NAN,
		                                   .place = record->place});
	/* A commit that is run again later keeps its first date. */
	Revision *revision = &intake->revisions.at[number];
	if (is_new || order < revision->order || (isnan(revision->order) && !isnan(order))) {
		revision->order = order;
		revision->date = kept_json(intake, &intake->date, record);
		revision->x = intake->options.x ? kept_json(intake, &intake->x, record) : STR("");
	}
	return intake->last_revision = number;
}

static uint32_t stop_of(HistoryIntake *intake, const Record *record, size_t revision, size_t branch)
{
	Str host_name = field_text(look_up(&intake->host, record), &intake->key);
	if (intake->stops.n) { /* the records of a run follow each other */
		const Stop *last = &LAST(intake->stops);
		if (last->revision == revision && last->branch == branch &&
		    str_eq(intake->host_names.keys.at[last->host], host_name))
			return (uint32_t)intake->stops.n - 1;
	}
	size_t parts[] = {revision, branch, map_intern(&intake->host_names, host_name)};
	size_t stop = map_intern(&intake->stop_keys, BYTES_OF(parts));
	if (stop == intake->stops.n)
		PUSH(intake->stops, (Stop){.revision = revision, .branch = branch, .host = parts[2]});
	return (uint32_t)stop;
}

static void note_record(HistoryIntake *intake, const Record *record, size_t subject,
                        NotedRecord noted)
{
	gather_values(&intake->all, subject, record, (Tag)intake->noted.at[subject].n);
	RunOutcome outcome = outcome_of(&intake->all.outcome, record);
	noted.status = text_number(intake, outcome.status, &intake->last_status);
	noted.reason = text_number(intake, outcome.reason, &intake->last_reason);
	Str setup = setup_of(&intake->all.setup, record);
	noted.setup = setup.n ? (uint32_t)map_intern(&intake->texts, setup) : 0;
	Str cautions = intake->all.cautions.field ? intake->all.cautions.field->json : STR("");
	noted.cautions = cautions.n ? (uint32_t)map_intern(&intake->texts, cautions) : 0;
	PUSH(intake->noted.at[subject], noted);
	intake->is_control.at[subject] |= field_is_true(look_up(&intake->control, record));
}

void history_add(History *history, const Record *record)
{
	HistoryIntake *intake = history->intake;
	size_t branch = branch_of(intake, record);
	if (!intake->branches.at[branch].taken)
		return;
	history->branch_matched |= branch != 0;
	size_t subject = subject_of(intake, record);
	size_t revision = revision_of(history, record, intake->noted.at[subject].n);
	const Field *logged = look_up(&intake->logged, record);
	note_record(
	    intake, record, subject,
	    (NotedRecord){.stop = stop_of(intake, record, revision, branch),
	                  .logged = text_number(intake, field_is_null(logged) ? STR("") : logged->json,
	                                        &intake->last_logged)});
}

void history_add_run(History *history, const Record *record, size_t run)
{
	HistoryIntake *intake = history->intake;
	if (!intake->revisions.n || !LAST(intake->revisions).is_new)
		PUSH(intake->revisions, (Revision){.commit = kept_json(intake, &intake->commit, record),
		                                   .date = kept_json(intake, &intake->date, record),
		                                   .place = record->place,
		                                   .is_new = true});
	size_t branch =
	    map_find(&intake->branch_names, field_text(look_up(&intake->branch, record), &intake->key));
	uint32_t stop =
	    stop_of(intake, record, intake->revisions.n - 1, branch == NOT_FOUND ? 0 : branch);
	note_record(
	    intake, record, subject_of(intake, record),
	    (NotedRecord){.stop = stop, .logged = (uint32_t)map_intern(&intake->texts, BYTES_OF(run))});
}

void history_release(History *history)
{
	for (size_t i = 0; i < history->timelines.n; i++)
		timeline_release(&history->timelines.at[i]);
	free(history->timelines.at);
	map_release(&history->branches);

	HistoryIntake *intake = history->intake;
	for (size_t i = 0; i < intake->noted.n; i++)
		free(intake->noted.at[i].at);
	Map *maps[] = {&intake->identities_read, &intake->revision_keys, &intake->stop_keys,
	               &intake->branch_names,    &intake->host_names,    &intake->texts};
	for (size_t i = 0; i < COUNT(maps); i++)
		map_release(maps[i]);
	gathering_release(&intake->all);
	key_spec_release(&intake->identity);
	buf_release(&intake->key);
	buf_release(&intake->last_position_json);
	arena_release(&intake->revision_text);
	free(intake->subject_of.at);
	free(intake->noted.at);
	free(intake->revisions.at);
	free(intake->is_control.at);
	free(intake->commits.at);
	free(intake->stops.at);
	free(intake->lanes.at);
	free(intake->branches.at);
	free(intake);
}
