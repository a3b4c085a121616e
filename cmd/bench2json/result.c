/* Puts a result together, and adds what every record of an input has. */
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "arms.h"
#include "base/secret.h"
#include "io/quote.h"
#include "records/directions.h"
#include "records/role.h"

/* What end_result() writes, so that no field of the file may take these names. */
static const char *const added_at_end[] = {"directions", "source", "cautions", "verbatim", NULL};

static Str json_text(const json_t *value)
{
	static Buf text;
	text.n = 0;
	add_json(&text, value);
	return buf_str(&text);
}

static Str bare_text(const json_t *value)
{
	return json_is_string(value) ? str(json_string_value(value)) : json_text(value);
}

bool is_set(const Input *input, const char *field)
{
	return builder_has(&input->result, str(field));
}

void begin_result(Input *input, Str name)
{
	input->result.record.place = input->place;
	set_text(input, "name", name);
	input->part = part_of_page(input, input->place.line);
}

void begin_sample(Input *input, Str name)
{
	arms_require();
	begin_result(input, name);
}

/* A `case` that was set as a field joins the rest. */
static void take_own_case(Input *input)
{
	Buf scratch = {0};
	buf_separate(&input->case_text, " ");
	buf_add(&input->case_text, field_text(record_get(&input->result.record, "case"), &scratch));
	buf_release(&scratch);
}

static void set_list(Input *input, const char *field, Buf *items)
{
	if (items->n)
		builder_set_json(&input->result, str(field), buf_str(items));
	items->n = 0;
}

static void finish_case(Input *input)
{
	if (is_set(input, "case"))
		take_own_case(input);
	if (input->part.n)
		add_case(input, STR("part"), input->part);
	if (input->occurrence > 1) {
		buf_separate(&input->case_text, " ");
		buf_printf(&input->case_text, "occurrence=%zu", input->occurrence);
	}
}

void end_result(Input *input)
{
	if (input->directions.record.fields.n) {
		builder_set_json(&input->result, STR("directions"),
		                 builder_finish(&input->directions)->text);
		builder_clear(&input->directions);
	}
	if (input->doubt)
		add_caution(input, "%s", input->doubt);
	set_list(input, "verbatim", &input->verbatim);
	set_list(input, "cautions", &input->cautions);
	set_text(input, "options", buf_str(&input->options));
	set_text(input, "settings", buf_str(&input->settings));
	if (!is_set(input, "commit"))
		set_text(input, "commit", buf_str(&input->commit));
	if (!is_set(input, "date"))
		set_text(input, "date", buf_str(&input->date));
	if (!is_set(input, "source"))
		set_text(input, "source", str(input->path));
	finish_case(input);
	input->members.n = 0;
	put_fields_except(&input->members, &input->result.record, WORDS("case"));
	write_with_arm(buf_str(&input->members), buf_str(&input->case_text));
	builder_clear(&input->result);
	input->case_text.n = input->settings.n = input->options.n = input->occurrence = 0;
	input->records++;
}

void set_text(Input *input, const char *field, Str text)
{
	if (text.n)
		builder_set_text(&input->result, str(field), text);
}

void set_number(Input *input, const char *field, double value)
{
	builder_set_number(&input->result, str(field), value);
}

void set_json(Input *input, const char *field, const json_t *value)
{
	if (value)
		builder_set_json(&input->result, str(field), json_text(value));
}

void keep_field(Input *input, Str name, Str json)
{
	Role role = reserved_role(name) ? role_in(&input->result.record, name) : ROLE_UNKNOWN;
	builder_add_input(&input->result, role ? str(displaced_name(name)) : name, json);
}

void keep_number(Input *input, Str name, double value)
{
	static Buf json;
	json.n = 0;
	add_number(&json, value);
	keep_field(input, name, buf_str(&json));
}

void keep_members(Input *input, const json_t *object, Words except)
{
	for (Member at = MEMBERS_OF(object); next_member(&at);) {
		Str name = str(at.key);
		if (is_one_of(name, except))
			continue;
		if (is_one_of(name, added_at_end))
			name = str(displaced_name(name));
		builder_add_input(&input->result, name, json_text(at.value));
	}
}

void add_case(Input *input, Str name, Str value)
{
	buf_separate(&input->case_text, " ");
	buf_printf(&input->case_text, "%.*s=%.*s", STR_ARG(name), STR_ARG(value));
}

void add_case_json(Input *input, Str name, const json_t *value)
{
	add_case(input, name, bare_text(value));
}

static void add_setting(Buf *list, const char *name, Str value)
{
	static Buf item;
	if (!value.n)
		return;
	item.n = 0;
	buf_printf(&item, "%s=%.*s", name, STR_ARG(value));
	buf_separate(list, " ");
	buf_puts(list, without_secrets(buf_str(&item).p));
}

void note_setting(Input *input, const char *name, Str value)
{
	add_setting(&input->settings, name, value);
}

void note_option(Input *input, const char *name, Str value)
{
	add_setting(&input->options, name, value);
}

Str setting_text(const json_t *value)
{
	if (json_is_boolean(value))
		return json_is_true(value) ? STR("1") : STR("0");
	return value ? bare_text(value) : STR("");
}

/* The caller frees it. */
__attribute__((format(printf, 1, 0))) static char *formatted(const char *format, va_list arguments)
{
	char *text;
	if (vasprintf(&text, format, arguments) < 0)
		die("out of memory");
	return text;
}

size_t count_occurrence(Input *input, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *key = formatted(format, arguments);
	va_end(arguments);
	size_t occurrence = occurrences_add(&input->occurrences, str(key));
	free(key);
	return occurrence;
}

void add_caution(Input *input, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = formatted(format, arguments);
	va_end(arguments);
	array_add_text(&input->cautions, str(text));
	free(text);
}

void note_left_out(Input *input, const char *format, ...)
{
	if (input->left_out.n)
		return;
	va_list arguments;
	va_start(arguments, format);
	char *text = formatted(format, arguments);
	va_end(arguments);
	buf_puts(&input->left_out, text);
	free(text);
}

size_t occurrence_of_result(Input *input)
{
	static Buf quoted; /* a key may hold any byte */
	quoted.n = 0;
	quote_json(&quoted, identity_key(&input->result.record));
	return count_occurrence(input, "%s%s\n%.*s", buf_str(&quoted).p, buf_str(&input->case_text).p,
	                        STR_ARG(input->part));
}

void set_occurrence(Input *input, size_t occurrence)
{
	input->occurrence = occurrence;
}

void set_direction(Input *input, const char *metric, Better better)
{
	if (better && (better != metric_better(str(metric)) || !metric_is_known(str(metric))))
		builder_set_text(&input->directions, str(metric), str(better_word(better)));
}

void set_failed(Input *input, Str reason)
{
	set_text(input, "status", STR("failed"));
	set_text(input, "reason", reason);
}

void set_skipped(Input *input, Str reason)
{
	set_text(input, "status", STR("skipped"));
	set_text(input, "reason", reason);
}

void write_failure(Input *input, Str name, Str reason)
{
	if (str_is(name, WHOLE_RUN) && input->run_failed)
		return;
	input->run_failed |= str_is(name, WHOLE_RUN);
	begin_result(input, name);
	set_failed(input, reason);
	end_result(input);
}

void state_commit(Input *input, Str commit)
{
	input->commit.n = 0;
	/* What programs write when they were built or run outside a repository. */
	if (!is_one_of(str_trim(commit), WORDS("unknown", "unversioned")))
		buf_add(&input->commit, str_trim(commit));
}

void state_date(Input *input, Str date)
{
	const size_t day_length = strlen("2000-01-01");
	Buf *kept = &input->date;
	kept->n = 0;
	buf_add(kept, str_trim(date));
	struct tm parts = {0};
	const char *end = strptime(buf_str(kept).p, "%Y-%m-%d", &parts);
	if (end != kept->p + day_length)
		kept->n = 0;
	else if (kept->p[day_length] == ' ')
		kept->p[day_length] = 'T';
}

void state_unix_date(Input *input, double seconds)
{
	const double year_10000 = 253402300800;
	char text[sizeof "2000-01-01T00:00:00Z"] = "";
	if (seconds >= 0 && seconds < year_10000) {
		time_t whole = (time_t)seconds;
		struct tm parts;
		strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&whole, &parts));
	}
	state_date(input, str(text));
}
