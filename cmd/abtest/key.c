#include "key.h"

#include <math.h>

static bool is_csv_path(Str path)
{
	for (Words ending = WORDS(".csv", ".tsv", ".csv.gz", ".tsv.gz"); *ending; ending++)
		if (str_ends_nocase(path, *ending))
			return true;
	return false;
}

/* A row of a page has a "line". A harness's CSV has "verbatim". */
bool is_table_row(const Record *record)
{
	const Field *source = record_get(record, "source");
	if (!source || record_get(record, "study") || record_get(record, "verbatim"))
		return false;
	return record_get(record, "line") || is_csv_path(field_bare(source));
}

typedef struct {
	bool all_count;  /* every record is a table's row, with a whole run that its test has once */
	bool any_repeat; /* some test has several runs, or may have them further on */
} RunSurvey;

static void survey_runs(RunSurvey *survey, Backlog records, const char *arm_field)
{
	KeySpec test = {0}, run = {0};
	key_spec_identity(&test, WORDS("run"));
	key_spec_identity(&run, NULL);
	key_spec_add(&test, arm_field);
	key_spec_add(&run, arm_field);
	Map tests = {0}, runs = {0};
	Record record = {0};
	size_t count = 0;
	for (; survey->all_count && backlog_pop(&records, &record); count++) {
		double number = record_number_or_nan(&record, "run");
		bool is_new = map_intern(&runs, key_of(&run, &record)) == count;
		survey->all_count = is_table_row(&record) && number == floor(number) && is_new;
		map_intern(&tests, key_of(&test, &record));
	}
	survey->any_repeat |= tests.keys.n < count || count >= DECIDING_RECORDS;
	record_release(&record);
	map_release(&tests);
	map_release(&runs);
	key_spec_release(&test);
	key_spec_release(&run);
}

/* A table's Run column counts repeats. The runs in a simulator's log are different work. */
static bool runs_are_repeats(Samples *samples, const AbOptions *options)
{
	if (str_eq_nocase(str(options->arm_field), STR("run")))
		return false;
	RunSurvey survey = {.all_count = true};
	for (size_t file = 0; file < samples->file_count; file++) {
		Backlog first_records = feed_look_ahead(&samples->feeds[file], DECIDING_RECORDS);
		if (feed_saw(&samples->feeds[file], "run"))
			survey_runs(&survey, first_records, options->arm_field);
	}
	return survey.all_count && survey.any_repeat;
}

static bool is_pooled(const Samples *samples, const char *name)
{
	return samples->pools_runs && strcmp(name, "run") == 0;
}

static void add_to_key(Samples *samples, const char *name)
{
	if (strcmp(name, "arm") != 0 && !is_pooled(samples, name))
		PUSH(samples->key, name);
}

static void choose_common_key(Samples *samples)
{
	CommonKey key = common_key(samples->feeds);
	for (size_t i = 0; i < key.shared.n; i++)
		add_to_key(samples, key.shared.at[i]);
	for (size_t i = 0; i < key.one_sided.n; i++) {
		bool in_old = feed_saw(&samples->feeds[BASELINE], key.one_sided.at[i]);
		inform("only %s has \"%s\", so it is not part of the key",
		       feed_name(&samples->feeds[in_old ? BASELINE : CANDIDATE]), key.one_sided.at[i]);
	}
	common_key_release(&key);
}

static void choose_key_of_arms(Samples *samples, const AbOptions *options)
{
	CommonKey key = common_key_of_arms(samples->feeds, options->arm_field);
	for (size_t i = 0; i < key.shared.n; i++)
		add_to_key(samples, key.shared.at[i]);
	for (size_t i = 0; i < key.one_sided.n; i++)
		inform("not every arm has \"%s\", so it is not part of the key", key.one_sided.at[i]);
	for (Words name = identity_fields(); !key.shared.n && *name; name++)
		add_to_key(samples, *name);
	common_key_release(&key);
}

void choose_key(Samples *samples, const AbOptions *options)
{
	for (size_t i = 0; i < options->on.n; i++)
		PUSH(samples->key, options->on.at[i]);
	if (options->on.n)
		return;
	samples->pools_runs = runs_are_repeats(samples, options);
	if (samples->pools_runs)
		inform("the runs of each test are taken as its samples; to compare run with run, "
		       "name \"run\" in --on");
	if (samples->file_count == SIDES)
		choose_common_key(samples);
	else
		choose_key_of_arms(samples, options);
}

void add_cell_key(KeySpec *spec, const Samples *samples, const AbOptions *options)
{
	for (Words name = identity_fields(); !options->on.n && *name; name++) {
		bool is_replaced = option_given("arm") && strcmp(*name, "arm") == 0;
		if (!is_replaced && !is_pooled(samples, *name))
			key_spec_add(spec, *name);
	}
	key_spec_add_all(spec, samples->key);
	key_spec_add(spec, options->arm_field);
	key_spec_add(spec, "level");
}
