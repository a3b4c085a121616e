#include "printed.h"

#include <math.h>

#include "base/number.h"
#include "base/utf8.h"
#include "ndjson/write.h"
#include "records/metric.h"
#include "records/outcome.h"

/* The bookkeeping that devbench writes itself. */
static const Words own_fields =
    WORDS("control", "round", "position", "sample", "status", "reason", "elapsed", "timestamp",
          "parameters", "warmups", "attempt", "block", "blocks", "block_samples", "study", "plan",
          "settings_digest", "files_digest", "seed", "host", "system", "cpus", "load", "invocation",
          "until_metric", "until_pct", "until_comparisons", "until_elapsed", "background_cpu_us",
          "background_cpu_pct", "background_peak_memory_kb");

/* What the trial writes under this name. "" for a level that it lacks, since a level of the
 * workload's would pass for an arm; NULL if the name is free. */
static const char *trial_value(const Trial *trial, Str name)
{
	if (str_eq_nocase(name, STR("name")))
		return trial->name;
	if (str_eq_nocase(name, STR("section")))
		return trial->phase;
	if (str_eq_nocase(name, STR("arm")))
		return trial->arm;
	return str_eq_nocase(name, STR("level")) ? str(trial->level).p : NULL;
}

static void put_displaced(Buf *out, const Field *field)
{
	put_name(out, str(displaced_name(field->name)));
	buf_add(out, field->json);
}

bool put_printed_identity(Buf *out, const Record *record, const Trial *trial)
{
	Buf case_name = {0}, scratch = {0};
	bool named = false;
	buf_add(&case_name, str(trial->case_name));
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		if (field_is_null(field) || !is_identity_field(field->name))
			continue;
		Str name = str_trim(field->name), text = field_text(field, &scratch);
		const char *ours = trial_value(trial, name);
		if (ours && str_is(text, ours))
			continue;
		named = true;
		if (!ours && !str_eq_nocase(name, STR("case"))) {
			put_field(out, field);
			continue;
		}
		/* A displaced field is no part of the key, so the case must tell its values apart. */
		buf_separate(&case_name, " ");
		if (ours) {
			put_displaced(out, field);
			buf_printf(&case_name, "%s=", displaced_name(field->name));
		}
		buf_add(&case_name, text);
	}
	if (case_name.n)
		put_text(out, "case", buf_str(&case_name));
	buf_release(&case_name);
	buf_release(&scratch);
	return named;
}

void put_printed_values(Buf *out, const Record *record)
{
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		Str name = str_trim(field->name);
		if (is_identity_field(name) || str_eq_nocase(name, STR("status")))
			continue;
		if (is_one_of(name, own_fields))
			put_displaced(out, field);
		else
			put_field(out, field);
	}
}

static bool has_value(const Field *field)
{
	return !isnan(field_number_or_nan(field));
}

const Field *leading_field(const Record *record, const char *metric)
{
	const Field *named = record_find_metric(record, metric), *first_number = NULL;
	if (has_value(named))
		return named;
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		if (is_one_of(str_trim(field->name), own_fields) || !has_value(field))
			continue;
		Role role = role_in(record, field->name);
		if (role == ROLE_METRIC)
			return field;
		if (!first_number && field->type == VALUE_NUMBER && role != ROLE_IDENTITY)
			first_number = field;
	}
	return first_number;
}

bool scan_printed_line(Record *record, Buf *json, Str line, const char *metric)
{
	double value;
	ScanError error;
	json->n = 0;
	if (number_parse(line, &value)) {
		buf_char(json, '{');
		put_name(json, str(metric));
		add_number(json, value);
		buf_char(json, '}');
	} else {
		utf8_add_bytes(json, line);
	}
	Str text = buf_str(json);
	return record_scan(record, text.p, &error) == text.p + text.n;
}

const char *printed_status(const Record *record, const char *metric, bool named)
{
	bool measured = leading_field(record, metric) != NULL;
	/* An "error" in a line that is of no benchmark is the workload's own message. */
	Str word =
	    measured || named ? record_status_word(record) : field_bare(record_get(record, "status"));
	Status status = status_parse(word);
	if (status == STATUS_FAILED || record_get(record, "perfpipe_error"))
		return "failed";
	if (measured && status_reports_success(word))
		return "ok";
	if (named && status == STATUS_SKIPPED)
		return "skipped";
	bool lost_value =
	    status == STATUS_ABSENT || status == STATUS_UNKNOWN || record_find_metric(record, metric);
	return measured || (named && lost_value) ? "failed" : NULL;
}

const char *printed_reason(const Record *record)
{
	bool explains = record_get(record, "perfpipe_error") ||
	                !field_is_null(record_get(record, "reason")) ||
	                !status_reports_success(record_status_word(record));
	return explains ? record_complaint(record, "the workload") : "the workload gave no value";
}

void put_possible_parameters(Buf *out, const Record *record, const Field *leading)
{
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		Str name = str_trim(field->name);
		double number = field_number_or_nan(field);
		bool is_whole = number == floor(number), is_text = field->type == VALUE_STRING;
		/* To perfpipe n counts samples, but in a harness it is as often a size. */
		bool is_own = role_in(record, name) == ROLE_UNKNOWN || str_eq_nocase(name, STR("n"));
		if (field != leading && (is_whole || is_text) && is_own && !counts_repeats(name))
			put_field(out, field);
	}
}
