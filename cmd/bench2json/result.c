/* Puts a result together, and adds what every record of an input has. */
#include <time.h>

#include "format.h"
#include "io/quote.h"
#include "records/directions.h"
#include "records/role.h"

/* What end_result() writes, so that no field of the file may take these names. */
static const char *const added_at_end[] = {"case", "directions", "source", NULL};

static Str json_text(const json_t *value)
{
	static Buf text;
	text.n = 0;
	add_json(&text, value);
	return buf_str(&text);
}

static bool is_set(const Input *input, const char *field)
{
	return map_find(&input->result.names, str(field)) != NOT_FOUND;
}

void begin_result(Input *input, Str name)
{
	input->result.record.place = input->place;
	set_text(input, "name", name);
}

void end_result(Input *input)
{
	set_text(input, "case", buf_str(&input->case_text));
	input->case_text.n = 0;
	if (input->directions.record.fields.n) {
		builder_set_json(&input->result, STR("directions"),
		                 builder_finish(&input->directions)->text);
		builder_release(&input->directions);
	}
	if (!is_set(input, "commit"))
		set_text(input, "commit", buf_str(&input->commit));
	if (!is_set(input, "date"))
		set_text(input, "date", buf_str(&input->date));
	if (!is_set(input, "arm"))
		set_text(input, "arm", str(input->arm));
	set_text(input, "source", str(input->path));
	builder_write(&input->result);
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

static void keep_field(Input *input, Str name, Str json)
{
	builder_add_input(&input->result, reserved_role(name) ? str(displaced_name(name)) : name, json);
}

void keep_text(Input *input, Str name, Str text)
{
	static Buf json;
	json.n = 0;
	quote_json(&json, text);
	keep_field(input, name, buf_str(&json));
}

void keep_json(Input *input, Str name, const json_t *value)
{
	keep_field(input, name, json_text(value));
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
	add_case(input, name, json_is_string(value) ? str(json_string_value(value)) : json_text(value));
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
	begin_result(input, name);
	set_failed(input, reason);
	end_result(input);
}

void state_commit(Input *input, Str commit)
{
	input->commit.n = 0;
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
