#include "chart/input.h"

#include <math.h>

#include "base/map.h"
#include "history/file.h"
#include "records/key.h"
#include "report/report.h"

void input_read(ChartInput *input, Feed *feed, Operands files, bool partial)
{
	HeldHistories held = histories_hold(files.at, files.n);
	feed_open(feed, files, partial);
	for (const Record *record; (record = feed_next(feed));)
		PUSH(input->records, (HeldRecord){arena_copy(&input->text, record->text), record->place});
	histories_release(&held);
}

const Record *input_record(ChartInput *input, size_t number)
{
	record_rescan(&input->record, input->records.at[number].text.p);
	input->record.place = input->records.at[number].place;
	return &input->record;
}

/* Counts the distinct identities, alone and with what else might tell their records apart. */
typedef struct {
	KeySpec identity;
	Map identities, with_revision, with_labels;
	Sizes labels; /* of this shape: the places of fields that perfpipe gives no role */
	uint64_t shape;
	size_t comparisons, points;
	bool has_verdicts, has_metric, counts_repeats;
	Buf key;
} KindSurvey;

static void survey_shape(KindSurvey *survey, const Record *record)
{
	survey->shape = record->shape;
	survey->labels.n = 0;
	for (size_t i = 0; i < record->fields.n; i++) {
		Str name = record->fields.at[i].name;
		Role role = role_in(record, name);
		survey->has_metric |= role == ROLE_METRIC;
		survey->counts_repeats |= counts_repeats(name);
		if (role == ROLE_UNKNOWN || str_is(name, "metric"))
			PUSH(survey->labels, i);
	}
}

static void survey_keys(KindSurvey *survey, const Record *record)
{
	Buf *key = &survey->key;
	key->n = 0;
	buf_add(key, key_of(&survey->identity, record));
	size_t identity_length = key->n;
	map_intern(&survey->identities, buf_str(key));
	const Field *commit = record_get(record, "commit");
	buf_add(key, field_bare(field_is_null(commit) ? record_get(record, "date") : commit));
	map_intern(&survey->with_revision, buf_str(key));
	key->n = identity_length;
	for (size_t i = 0; i < survey->labels.n; i++) {
		const Field *label = &record->fields.at[survey->labels.at[i]];
		if (label->type == VALUE_STRING)
			buf_add(key, label->json);
	}
	map_intern(&survey->with_labels, buf_str(key));
}

static InputKind kind_from(const KindSurvey *survey, size_t count)
{
	size_t identities = survey->identities.keys.n;
	if (count && (survey->comparisons == count || survey->has_verdicts))
		return INPUT_COMPARISONS;
	if (count && survey->points == count)
		return INPUT_POINTS;
	if (!survey->has_metric || survey->comparisons || survey->points)
		return INPUT_TABLE;
	if (survey->with_revision.keys.n > identities)
		return INPUT_HISTORY;
	/* Rows that a label of the user's tells apart are different things, not repeats of one. */
	bool are_repeats = survey->counts_repeats || survey->with_labels.keys.n == identities;
	return identities < count && are_repeats ? INPUT_SAMPLES : INPUT_TABLE;
}

/* In a table of the user's, a "baseline" may well be a name. */
static bool is_text(const Field *field)
{
	return field && field->type == VALUE_STRING && isnan(field_number_or_nan(field));
}

static bool compares_numbers(const Record *record)
{
	return report_takes(record) &&
	       (record_get(record, "metric") || record_get(record, "verdict") ||
	        !(is_text(record_get(record, "baseline")) || is_text(record_get(record, "candidate"))));
}

InputKind input_kind(ChartInput *input, Strings metrics)
{
	KindSurvey survey = {.has_metric = metrics.n > 0};
	key_spec_identity(&survey.identity, NULL);
	for (size_t i = 0; i < input->records.n; i++) {
		const Record *record = input_record(input, i);
		if (compares_numbers(record)) {
			survey.comparisons++;
			survey.has_verdicts |= record_get(record, "verdict") != NULL;
		} else if (record_get(record, "fitted") && record_get(record, "value")) {
			survey.points++;
		} else {
			if (record->shape != survey.shape)
				survey_shape(&survey, record);
			survey_keys(&survey, record);
		}
	}
	InputKind kind = kind_from(&survey, input->records.n);
	key_spec_release(&survey.identity);
	map_release(&survey.identities);
	map_release(&survey.with_revision);
	map_release(&survey.with_labels);
	free(survey.labels.at);
	buf_release(&survey.key);
	return kind;
}

void input_release(ChartInput *input)
{
	free(input->records.at);
	arena_release(&input->text);
	record_release(&input->record);
}
