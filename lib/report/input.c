#include "report/input.h"

#include <math.h>

#include "base/date.h"
#include "comparison/comparison.h"
#include "records/key.h"
#include "report/names.h"

/* Whether the records of any one identity differ in something. */
typedef struct {
	Map values;
	Sizes first; /* by identity */
	bool differs;
} Variation;

typedef struct {
	size_t counts[INPUT_POINTS + 1]; /* of the records whose fields say what they are */
	bool has_verdicts, has_metric, counts_repeats, has_odd_date;
	Lookup verdict;
	KeySpec identity;
	Map identities;
	Variation revision, labels;

	/* Of the current shape: */
	uint64_t shape;
	InputKind kind;
	Sizes label_places; /* of the fields that perfpipe gives no role */
	Buf text;
} KindSurvey;

static bool has_all(const Record *record, Words fields)
{
	while (*fields && record_get(record, *fields))
		fields++;
	return !*fields;
}

static InputKind kind_of_shape(const Record *record)
{
	if (is_comparison(record) || has_all(record, WORDS("verdict", "metric")))
		return INPUT_COMPARISONS;
	if (has_all(record, WORDS("fitted", "value")))
		return INPUT_POINTS;
	if (has_all(record, WORDS("name", "value", "error_factor", "runs")))
		return INPUT_FIT;
	if (has_all(record, WORDS("metric", "n", "error_factor", "mape_pct", "baseline_only")))
		return INPUT_AGREEMENT;
	return INPUT_TABLE;
}

static void survey_shape(KindSurvey *survey, const Record *record)
{
	survey->shape = record->shape;
	survey->kind = kind_of_shape(record);
	survey->label_places.n = 0;
	for (size_t i = 0; survey->kind == INPUT_TABLE && i < record->fields.n; i++) {
		Str name = record->fields.at[i].name;
		Role role = role_in(record, name);
		survey->has_metric |= role == ROLE_METRIC;
		survey->counts_repeats |= counts_repeats(name);
		if (role == ROLE_UNKNOWN || str_is(name, "metric"))
			PUSH(survey->label_places, i);
	}
}

static void vary(Variation *variation, size_t identity, Str value)
{
	if (variation->differs)
		return;
	size_t number = map_intern(&variation->values, value);
	if (identity == variation->first.n)
		PUSH(variation->first, number);
	variation->differs = variation->first.at[identity] != number;
}

static void survey_measurement(KindSurvey *survey, const Record *record)
{
	const Field *commit = record_get(record, "commit"), *date = record_get(record, "date");
	double seconds;
	/* A "date" that gives no order is an ordinary field. */
	survey->has_odd_date |= !field_is_null(date) && date->type != VALUE_NUMBER &&
	                        !date_parse(field_bare(date), &seconds);
	size_t identity = map_intern(&survey->identities, key_of(&survey->identity, record));
	/* One run's samples may each have a date of their own, but they have one commit. */
	vary(&survey->revision, identity, field_bare(field_is_null(commit) ? date : commit));
	survey->text.n = 0;
	for (size_t i = 0; i < survey->label_places.n; i++) {
		const Field *label = &record->fields.at[survey->label_places.at[i]];
		if (label->type == VALUE_STRING)
			buf_add(&survey->text, label->json);
	}
	add_key_values(&survey->text, record);
	vary(&survey->labels, identity, buf_str(&survey->text));
}

static bool is_text(const Field *field)
{
	return field && field->type == VALUE_STRING && isnan(field_number_or_nan(field));
}

/* In a table of the user's, a "baseline" may well be a name, and a "verdict" any word. */
static bool is_users_own(const Record *record, bool has_verdict)
{
	if (record_get(record, "metric") || record_get(record, "fails"))
		return false;
	return has_verdict || is_text(record_get(record, "baseline")) ||
	       is_text(record_get(record, "candidate"));
}

static InputKind kind_from(const KindSurvey *survey, const Table *table)
{
	for (InputKind kind = INPUT_COMPARISONS; kind < COUNT(survey->counts); kind++)
		if (table->rows && survey->counts[kind] == table->rows)
			return kind;
	if (survey->has_verdicts)
		return INPUT_MIXED;
	if (!survey->has_metric || survey->counts[INPUT_TABLE] < table->rows)
		return INPUT_TABLE;
	if (survey->revision.differs && !survey->has_odd_date)
		return INPUT_HISTORY;
	/* Rows that a label of the user's tells apart are different things, not repeats of one. */
	bool repeats = survey->identities.keys.n < table->rows &&
	               (survey->counts_repeats || !survey->labels.differs);
	return repeats || feed_saw(&table->feed, "sample") ? INPUT_SAMPLES : INPUT_TABLE;
}

InputKind input_kind(Table *table, Strings metrics)
{
	KindSurvey survey = {.has_metric = metrics.n > 0, .verdict.name = "verdict"};
	key_spec_identity(&survey.identity, NULL);
	for (table_rewind(table); table_next(table);) {
		const Record *record = &table->record;
		if (record->shape != survey.shape)
			survey_shape(&survey, record);
		InputKind kind = survey.kind;
		bool has_verdict = !field_is_null(look_up(&survey.verdict, record));
		if (kind == INPUT_COMPARISONS && is_users_own(record, has_verdict))
			kind = INPUT_TABLE;
		survey.has_verdicts |= kind == INPUT_COMPARISONS && has_verdict;
		survey.counts[kind]++;
		if (kind == INPUT_TABLE)
			survey_measurement(&survey, record);
	}
	table_rewind(table);
	InputKind kind = kind_from(&survey, table);
	key_spec_release(&survey.identity);
	map_release(&survey.identities);
	map_release(&survey.revision.values);
	map_release(&survey.labels.values);
	free(survey.revision.first.at);
	free(survey.labels.first.at);
	free(survey.label_places.at);
	buf_release(&survey.text);
	return kind;
}
