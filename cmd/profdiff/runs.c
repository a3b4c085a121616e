#include "runs.h"

#include <math.h>

#include "ndjson/write.h"

typedef struct {
	Runs *runs;
	const DiffOptions *options;
	KeySpec benchmark, arm, part, run, round;
	bool has_two_files;
	Map arms_in_file;
	Record callers;
} RunsReader;

static const char *members_of(const KeySpec *spec)
{
	Buf members = {0};
	put_fields_except(&members, key_keep_fields(spec), NULL);
	return buf_keep(&members);
}

/* The first cost of the first part. A launch's grid is no benchmark, and is only added up. */
static void plan_reading(RunsReader *reader, Feed *feed)
{
	Gathering *all = &reader->runs->all;
	const char *metric = reader->options->metric;
	Record record = {0};
	bool has_part = false;
	for (Backlog ahead = feed_look_ahead(feed, DECIDING_RECORDS); backlog_pop(&ahead, &record);) {
		has_part |= is_part(&record);
		for (size_t i = 0; !metric && is_part(&record) && i < record.fields.n; i++)
			if (role_in(&record, record.fields.at[i].name) == ROLE_METRIC)
				metric = keep(record.fields.at[i].name);
	}
	record_release(&record);
	feed_require_records(feed);
	if (!has_part && !feed_saw(feed, "status"))
		die("%s: no record is of a function, op or layer; read a profile with prof2json",
		    feed_name(feed));
	PUSH(all->metrics.wanted, metric ? metric : "time_us");
	key_spec_identity(&all->key, NULL);
	key_spec_identity(&reader->benchmark,
	                  WORDS("layer", "op", "arm", "level", feed_saw(feed, "launch") ? "case" : ""));
	key_spec_add_all(&reader->part, reader->options->by);
	for (Words field = part_fields(); *field && !reader->options->by.n; field++)
		key_spec_add(&reader->part, *field);
	key_spec_add_all(&all->key, reader->options->by);
	for (Words field = WORDS("arm", "level"); *field; field++)
		key_spec_add(&reader->arm, *field);
	for (Words field = WORDS("study", "round"); *field; field++)
		key_spec_add(&reader->round, *field);
	/* devbench numbers each function's record as a sample, and a block is one profile. */
	for (Words field = WORDS("study", "round", "block", "process", "source", "logged",
	                         feed_saw(feed, "profiler") ? NULL : "sample");
	     *field; field++)
		key_spec_add(&reader->run, *field);
}

static RunsOfArm *arm_of(RunsReader *reader, const Record *record, size_t file)
{
	Runs *runs = reader->runs;
	size_t benchmark = map_intern(&runs->benchmark_keys, key_of(&reader->benchmark, record));
	if (benchmark == runs->benchmarks.n)
		PUSH(runs->benchmarks, members_of(&reader->benchmark));
	Str key = key_of(&reader->arm, record);
	if (reader->has_two_files && map_intern(&reader->arms_in_file, key))
		die_at(record->place, "this file has several arms; give it alone");
	size_t number = map_intern_under(&runs->arm_keys, SIDES * benchmark + file, key);
	if (number == runs->arms.n) {
		const Field *name = record_get(record, "arm");
		const char *baseline = reader->options->baseline;
		bool is_control = baseline ? strcmp(field_keep(name), baseline) == 0
		                           : field_is_true(record_get(record, "control"));
		PUSH(runs->arms,
		     (RunsOfArm){members_of(&reader->arm), field_is_null(name) ? NULL : keep(name->json),
		                 benchmark,
		                 .is_control = reader->has_two_files ? file == BASELINE : is_control});
	}
	return &runs->arms.at[number];
}

static size_t part_of(RunsReader *reader, const Record *record)
{
	Runs *runs = reader->runs;
	size_t part = map_intern(&runs->part_keys, key_of(&reader->part, record));
	if (part == runs->parts.n) {
		const Record *own = key_keep_fields(&reader->part);
		const Field *op = record_get(own, "op");
		PUSH(runs->parts, (Part){members_of(&reader->part),
		                         field_keep(op || !own->fields.n ? op : own->fields.at),
		                         field_bare(record_get(own, "layer"))});
	}
	return part;
}

/* Profiles that were appended to one file may say the same of their runs. A part that comes again
 * then starts the next. */
static Tag run_of(RunsReader *reader, RunsOfArm *arm, const Record *record, const Series *so_far)
{
	size_t key = map_intern(&arm->run_keys, key_of(&reader->run, record));
	if (key == arm->latest_run.n)
		PUSH(arm->latest_run, NOT_FOUND);
	bool repeats = so_far && so_far->tags.n && LAST(so_far->tags) == arm->latest_run.at[key] &&
	               !record_get(record, "launch");
	if (arm->latest_run.at[key] == NOT_FOUND || repeats) {
		arm->latest_run.at[key] = arm->round_of.n;
		PUSH(arm->round_of, field_is_null(record_get(record, "round"))
		                        ? NOT_FOUND
		                        : map_intern(&arm->rounds, key_of(&reader->round, record)));
	}
	return (Tag)arm->latest_run.at[key];
}

static void add_callers(RunsReader *reader, RunsOfArm *arm, size_t part, const Field *callers)
{
	if (!callers || callers->type != VALUE_OBJECT)
		return;
	static Buf text;
	text.n = 0;
	buf_add(&text, callers->json);
	record_rescan(&reader->callers, buf_str(&text).p);
	for (const Field *one = reader->callers.fields.at; one < END(reader->callers.fields); one++) {
		size_t number = map_intern_under(&arm->callers, part, one->name);
		if (number == arm->caller_costs.n) {
			PUSH(arm->caller_costs, 0);
			PUSH(arm->caller_parts, part);
			PUSH(arm->caller_names, keep(one->name));
		}
		arm->caller_costs.at[number] += fmax(field_number_or_nan(one), 0);
	}
}

static void add_record(RunsReader *reader, const Record *record, size_t file)
{
	Runs *runs = reader->runs;
	if (status_is_lost(STR(""), record_status_word(record))) {
		cautions_add(&runs->cautions, keepf("what failed is left out: %s",
		                                    field_keep(record_get(record, "reason"))));
		return;
	}
	if (!is_part(record))
		return;
	RunsOfArm *arm = arm_of(reader, record, file);
	size_t subject = gather_subject(&runs->all, record, file);
	if (subject == runs->part_of.n) {
		PUSH(runs->part_of, part_of(reader, record));
		PUSH(arm->subjects, subject);
	}
	Tag run =
	    run_of(reader, arm, record, series_of(&runs->all, &runs->all.subjects.at[subject], 0));
	gather_values(&runs->all, subject, record, run);
	/* They are of a profile's first event. */
	if (runs->all.metrics.present.n && !reader->options->metric)
		add_callers(reader, arm, runs->part_of.at[subject], record_get(record, "callers"));
}

void runs_read(Runs *runs, const DiffOptions *options, Operands files)
{
	RunsReader reader = {runs, options, .has_two_files = files.n == SIDES};
	for (size_t file = 0; file < files.n; file++) {
		Feed feed;
		feed_open_file(&feed, &files.at[file], options->partial);
		if (!file)
			plan_reading(&reader, &feed);
		size_t values = runs->all.series.n;
		for (const Record *record; (record = feed_next(&feed));)
			add_record(&reader, record, file);
		feed_require_records(&feed);
		feed_require_all(&feed, options->by);
		if (values == runs->all.series.n)
			die("%s: no function, op or layer has a \"%s\"%s%s", feed_name(&feed),
			    runs->all.metrics.wanted.at[0], runs->cautions.keys.n ? "; " : "",
			    map_list(&runs->cautions));
		runs->marks_control |= feed_saw(&feed, "control");
		feed_close(&feed);
		map_release(&reader.arms_in_file);
		reader.arms_in_file = (Map){0};
	}
	KeySpec *specs[] = {&reader.benchmark, &reader.arm, &reader.part, &reader.run, &reader.round};
	for (size_t i = 0; i < COUNT(specs); i++)
		key_spec_release(specs[i]);
	record_release(&reader.callers);
}

void runs_release(Runs *runs)
{
	for (RunsOfArm *arm = runs->arms.at; arm < END(runs->arms); arm++) {
		map_release(&arm->rounds);
		map_release(&arm->callers);
		map_release(&arm->run_keys);
		void *arrays[] = {arm->round_of.at,     arm->subjects.at,     arm->caller_costs.at,
		                  arm->caller_parts.at, arm->caller_names.at, arm->latest_run.at};
		for (size_t i = 0; i < COUNT(arrays); i++)
			free(arrays[i]);
	}
	free(runs->all.metrics.wanted.at);
	gathering_release(&runs->all);
	Map *maps[] = {&runs->cautions, &runs->benchmark_keys, &runs->arm_keys, &runs->part_keys};
	for (size_t i = 0; i < COUNT(maps); i++)
		map_release(maps[i]);
	free(runs->benchmarks.at);
	free(runs->arms.at);
	free(runs->parts.at);
	free(runs->part_of.at);
}
