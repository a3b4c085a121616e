/* Notes of each record whose it is, at which revision, and its values. */
#include "history/history.h"

#include <fnmatch.h>
#include <math.h>

#include "history/ledger.h"
#include "history/position.h"
#include "records/status.h"

typedef struct Ledger Ledger;

static void choose_identity(KeySpec *spec, const HistoryOptions *options)
{
	key_spec_add_all(spec, options->by);
	if (options->by.n)
		return;
	for (Words name = identity_fields(); *name; name++)
		if (!is_listed(options->metrics, *name) && !str_is(str(options->x), *name))
			key_spec_add(spec, *name);
	key_spec_add(spec, "metric"); /* of logged comparisons */
}

void history_start(History *history, HistoryOptions options)
{
	Ledger *ledger = xcalloc(1, sizeof *ledger);
	*ledger = (Ledger){.options = options,
	                   .metrics.wanted = options.metrics,
	                   .logged.lookup.name = "logged",
	                   .status.lookup.name = "status",
	                   .reason.lookup.name = "reason",
	                   .commit.name = "commit",
	                   .date.name = "date",
	                   .x.name = options.x ? options.x : "date",
	                   .branch.name = "branch",
	                   .host.name = "host"};
	choose_identity(&ledger->identity, &options);
	choose_identity(&ledger->renamed_identity, &options);
	map_intern(&ledger->texts, STR(""));
	map_intern(&ledger->branch_names, STR(""));
	PUSH(ledger->branches, (BranchUse){.taken = true});
	*history = (History){.ledger = ledger};
}

static uint32_t text_number(Ledger *ledger, RepeatedText *repeated, const Record *record)
{
	Str text = field_text(look_up(&repeated->lookup, record), &ledger->key);
	if (!str_eq(text, ledger->texts.keys.at[repeated->last]))
		repeated->last = (uint32_t)map_intern(&ledger->texts, text);
	return repeated->last;
}

static size_t branch_of(Ledger *ledger, const Record *record)
{
	Str name = field_text(look_up(&ledger->branch, record), &ledger->key);
	size_t branch = name.n ? map_intern(&ledger->branch_names, name) : 0;
	if (branch == ledger->branches.n) {
		Strings patterns = ledger->options.branches;
		bool taken = !patterns.n;
		for (size_t i = 0; i < patterns.n && !taken; i++)
			taken = fnmatch(patterns.at[i], ledger->branch_names.keys.at[branch].p, 0) == 0;
		PUSH(ledger->branches, (BranchUse){.taken = taken});
	}
	ledger->branches.at[branch].records++;
	return branch;
}

static Subject *subject_of(Ledger *ledger, const Record *record)
{
	size_t read = map_intern(&ledger->identities_read, key_of(&ledger->identity, record));
	if (read == ledger->subject_of.n) {
		const Record *identity = key_keep_fields(&ledger->identity);
		if (ledger->options.rename)
			identity = ledger->options.rename(identity);
		size_t subject =
		    map_intern(&ledger->subject_keys, key_of(&ledger->renamed_identity, identity));
		if (subject == ledger->subjects.n)
			PUSH(ledger->subjects, (Subject){.identity = identity});
		PUSH(ledger->subject_of, subject);
	}
	return &ledger->subjects.at[ledger->subject_of.at[read]];
}

static double order_of(Ledger *ledger, const Record *record)
{
	const Field *field = look_up(&ledger->x, record);
	if (!str_eq(field_json(field), buf_str(&ledger->last_position_json))) {
		ledger->last_position_json.n = 0;
		buf_add(&ledger->last_position_json, field_json(field));
		ledger->last_position = position_of(record, field) + 0.0; /* -0 becomes 0 */
	}
	return ledger->last_position;
}

static Str kept_json(Ledger *ledger, Lookup *lookup, const Record *record)
{
	const Field *field = look_up(lookup, record);
	return field_is_null(field) ? STR("") : arena_copy(&ledger->revision_text, field->json);
}

/* A revision is known by its commit, else by its x or date, else by its place in the series. */
static size_t revision_of(History *history, const Record *record, size_t ordinal)
{
	Ledger *ledger = history->ledger;
	double order = order_of(ledger, record);
	Str commit = str_trim(field_bare(look_up(&ledger->commit, record)));
	Buf *key = &ledger->key;
	key->n = 0;
	if (commit.n) {
		buf_char(key, 'c');
		buf_add(key, commit);
	} else if (!isnan(order)) {
		buf_char(key, 'x');
		buf_add(key, (Str){(const char *)&order, sizeof order});
	} else {
		buf_char(key, 'n');
		buf_add(key, (Str){(const char *)&ordinal, sizeof ordinal});
		ledger->unplaced = record->place;
	}
	history->has_revisions |= commit.n || !isnan(order);
	size_t number = map_intern(&ledger->revision_keys, buf_str(key));
	bool is_new = number == ledger->revisions.n;
	if (is_new)
		PUSH(ledger->revisions, (Revision){.commit = kept_json(ledger, &ledger->commit, record),
		                                   .order = NAN,
		                                   .place = record->place});
	/* A commit that is run again later keeps its first date. */
	Revision *revision = &ledger->revisions.at[number];
	if (is_new || order < revision->order || (isnan(revision->order) && !isnan(order))) {
		revision->order = order;
		revision->date = kept_json(ledger, &ledger->date, record);
		revision->x = ledger->options.x ? kept_json(ledger, &ledger->x, record) : STR("");
	}
	return ledger->last_revision = number;
}

static uint32_t stop_of(Ledger *ledger, size_t revision, size_t branch)
{
	const size_t key[] = {revision, branch};
	size_t stop = map_intern(&ledger->stop_keys, (Str){(const char *)key, sizeof key});
	if (stop == ledger->stops.n)
		PUSH(ledger->stops, (Stop){.revision = revision, .branch = branch});
	return (uint32_t)stop;
}

static void add_readings(Ledger *ledger, Subject *subject, const Record *record)
{
	MetricSet *set = &ledger->metrics;
	if (metric_set_update(set, record)) {
		ledger->stated.n = 0;
		for (size_t i = 0; i < set->present.n; i++)
			PUSH(ledger->stated, stated_better(set->directions, set->present.at[i].field->name));
	}
	if (status_voids_values(record_status(record)))
		return;
	for (size_t i = 0; i < set->present.n; i++) {
		const MetricField *metric = &set->present.at[i];
		double value = metric_set_value(set, record, metric);
		if (!isnan(value) && (!ledger->options.x || metric->field != ledger->x.field))
			PUSH(subject->readings,
			     (MetricReading){(uint32_t)metric->number, ledger->stated.at[i], value});
	}
}

void history_add(History *history, const Record *record)
{
	Ledger *ledger = history->ledger;
	size_t branch = branch_of(ledger, record);
	if (!ledger->branches.at[branch].taken)
		return;
	history->branch_matched |= branch != 0;
	Subject *subject = subject_of(ledger, record);
	Visit visit = {.first_reading = subject->readings.n};
	visit.stop = stop_of(ledger, revision_of(history, record, subject->visits.n), branch);
	visit.logged = text_number(ledger, &ledger->logged, record);
	visit.status = text_number(ledger, &ledger->status, record);
	visit.reason = text_number(ledger, &ledger->reason, record);
	Str setup = setup_of(&ledger->setup_reader, record);
	visit.setup = setup.n ? (uint32_t)map_intern(&ledger->texts, setup) : 0;
	add_readings(ledger, subject, record);
	visit.readings = (uint32_t)(subject->readings.n - visit.first_reading);
	PUSH(subject->visits, visit);
	Str host = field_bare(look_up(&ledger->host, record));
	if (host.n)
		map_intern(&history->hosts, host);
}

void history_release(History *history)
{
	for (size_t i = 0; i < history->timelines.n; i++) {
		Timeline *timeline = &history->timelines.at[i];
		free(timeline->outcomes.at);
		free(timeline->values.at);
		free(timeline->points.at);
		free(timeline->fitted);
		free(timeline->shifts.at);
	}
	free(history->timelines.at);
	map_release(&history->uncompared);
	map_release(&history->hosts);
	map_release(&history->branches);

	Ledger *ledger = history->ledger;
	for (size_t i = 0; i < ledger->subjects.n; i++) {
		free(ledger->subjects.at[i].visits.at);
		free(ledger->subjects.at[i].readings.at);
	}
	Map *maps[] = {&ledger->identities_read, &ledger->subject_keys, &ledger->revision_keys,
	               &ledger->stop_keys,       &ledger->branch_names, &ledger->texts};
	for (size_t i = 0; i < COUNT(maps); i++)
		map_release(maps[i]);
	metric_set_release(&ledger->metrics);
	setup_reader_release(&ledger->setup_reader);
	key_spec_release(&ledger->identity);
	key_spec_release(&ledger->renamed_identity);
	buf_release(&ledger->key);
	buf_release(&ledger->last_position_json);
	arena_release(&ledger->revision_text);
	free(ledger->stated.at);
	free(ledger->subject_of.at);
	free(ledger->subjects.at);
	free(ledger->revisions.at);
	free(ledger->stops.at);
	free(ledger->branches.at);
	free(ledger);
}
