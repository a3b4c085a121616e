#include "records/outcome.h"

#include <ctype.h>
#include <math.h>

static bool is_false(const Field *field)
{
	return str_eq_nocase(field_bare(field), STR("false"));
}

static bool is_false_or_zero(const Field *field)
{
	return is_false(field) || field_number_or_nan(field) == 0;
}

static bool is_true(const Field *field)
{
	return str_eq_nocase(field_bare(field), STR("true"));
}

static bool is_true_or_one(const Field *field)
{
	return is_true(field) || field_number_or_nan(field) == 1;
}

static bool is_not_zero(const Field *field)
{
	return fabs(field_number_or_nan(field)) > 0;
}

/* A result of "false" may be the right answer. */
static bool is_failure_word(const Field *field)
{
	return status_parse(field_bare(field)) == STATUS_FAILED && !is_false(field);
}

/* Not a margin such as "±3%", nor a way to say that there was no error. */
static bool is_message(const Field *field)
{
	Str text = str_trim(field_bare(field));
	if (field->type != VALUE_STRING)
		return is_true(field);
	return !is_placeholder(text) && isalpha((unsigned char)*text.p) &&
	       status_parse(text) != STATUS_GOOD &&
	       !is_one_of(text, WORDS("false", "no", "no error", "nil"));
}

static const struct {
	const char *name;
	bool (*shows_failure)(const Field *field);
	const char *reason; /* as JSON; NULL where a text in the field is the reason */
} signs[] = {
    {"error", is_message, NULL},
    {"error_message", is_message, NULL},
    {"exception", is_message, NULL},
    {"success", is_false_or_zero, "\"success is false\""},
    {"passed", is_false_or_zero, "\"passed is false\""},
    {"ok", is_false_or_zero, "\"ok is false\""},
    {"failed", is_true, "\"failed is true\""},
    {"timed_out", is_true_or_one, "\"timed_out is true\""},
    {"exit_code", is_not_zero, "\"exit_code is not 0\""},
    {"returncode", is_not_zero, "\"returncode is not 0\""},
    {"result", is_failure_word, NULL},
    {"outcome", is_failure_word, NULL},
};
_Static_assert(COUNT(signs) == FAILURE_SIGNS, "the reader has a place for each sign");

static void locate_fields(OutcomeReader *reader, const Record *record)
{
	reader->shape = record->shape;
	reader->status = record_get(record, "status");
	reader->reason = record_get(record, "reason");
	reader->may_say = reader->status || reader->reason;
	for (size_t i = 0; i < COUNT(signs); i++)
		if ((reader->signs[i] = record_get(record, signs[i].name)))
			reader->may_say = true;
}

RunOutcome outcome_read(OutcomeReader *reader, const Record *record)
{
	if (reader->shape != record->shape)
		locate_fields(reader, record);
	Str reason = field_is_null(reader->reason) ? STR("") : reader->reason->json;
	if (field_bare(reader->status).n)
		return (RunOutcome){reader->status->json, reason};
	for (size_t i = 0; i < COUNT(signs); i++) {
		const Field *sign = reader->signs[i];
		if (!sign || !signs[i].shows_failure(sign))
			continue;
		if (!reason.n && signs[i].reason)
			reason = str(signs[i].reason);
		else if (!reason.n && sign->type == VALUE_STRING)
			reason = sign->json;
		return (RunOutcome){STR("\"failed\""), reason};
	}
	return (RunOutcome){STR(""), reason};
}

static RunOutcome record_outcome(const Record *record)
{
	static OutcomeReader reader;
	return outcome_of(&reader, record);
}

Str record_status_word(const Record *record)
{
	return json_bare(record_outcome(record).status);
}

Status record_status(const Record *record)
{
	return status_parse(record_status_word(record));
}

const char *record_complaint(const Record *record, const char *who)
{
	const Field *error = record_get(record, "perfpipe_error");
	if (error)
		return field_keep(error);
	RunOutcome outcome = record_outcome(record);
	Buf text = {0};
	if (!outcome.reason.n)
		buf_printf(&text, "%s gave the status ", who);
	unescape_json(&text, json_bare(outcome.reason.n ? outcome.reason : outcome.status));
	return buf_keep(&text);
}
