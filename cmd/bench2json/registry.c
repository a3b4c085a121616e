#include "registry.h"

#include "table.h"

#define FORMAT(name, shape, limit_mb) extern const Format name##_format;
#include "formats.def"
#undef FORMAT

static const Registered rows[] = {
#define FORMAT(name, shape, limit_mb) {&name##_format, (shape), (limit_mb)},
#include "formats.def"
#undef FORMAT
};

const char *format_names(void)
{
	Buf names = {0};
	for (size_t i = 0; i < COUNT(rows); i++) {
		buf_separate(&names, "|");
		buf_puts(&names, rows[i].format->name);
	}
	return buf_keep(&names);
}

const Registered *format_at(size_t index)
{
	return &rows[index];
}

static bool is_error(const json_error_t *error, enum json_error_code code)
{
	return *error->text && json_error_code(error) == code;
}

static bool has_shape(Input *input, Shape shape)
{
	switch (shape) {
	case FROM_ANY:
		return true;
	case FROM_JSON:
	case FROM_LAX_JSON:
		return input->json;
	case FROM_OBJECTS:
	case FROM_LAX_OBJECTS:
		return json_array_size(json_objects(input));
	case FROM_TEXT:
		return !input->json && (!input->looks_like_json ||
		                        is_error(&input->json_error, json_error_end_of_input_expected));
	case FROM_SHEET:
		return !input->json && !*input->json_error.text;
	case FROM_FOLDER:
		break;
	}
	return false;
}

const Registered *identify(Input *input, bool is_folder)
{
	for (const Registered *row = rows; row < rows + COUNT(rows); row++) {
		bool fits = is_folder ? row->shape == FROM_FOLDER : has_shape(input, row->shape);
		bool recognised = fits && row->format->recognise(input);
		input->place.line = 0;
		if (recognised)
			return row;
	}
	return NULL;
}

static const char *advice_on(const json_error_t *error)
{
	return is_error(error, json_error_premature_end_of_input) ? "; is the file cut off?" : "";
}

static void refuse_if_set(const Input *input, const json_error_t *error)
{
	if (*error->text)
		die_at((Place){input->path, error->line > 0 ? (size_t)error->line : 0},
		       "invalid JSON: %s%s", error->text, advice_on(error));
}

void refuse_faulty_json(const Input *input)
{
	refuse_if_set(input, &input->json_error);
}

static void require_shape(Input *input, const Registered *row)
{
	if (row->shape == FROM_OBJECTS || (row->shape == FROM_LAX_OBJECTS && !input->json)) {
		json_objects(input);
		refuse_if_set(input, input->json ? &input->json_error : &input->objects_error);
	} else if (row->shape == FROM_JSON || (row->shape == FROM_LAX_JSON && !input->json)) {
		refuse_faulty_json(input);
		if (!input->json)
			refuse(input, "the format %s is JSON, and this is not", row->format->name);
	}
}

/* One log may hold the output of several tools, and only one format reads it. */
void note_other_formats(const Registered *chosen, Input *input)
{
	input->format_is_guessed = true;
	for (const Registered *row = chosen + 1; chosen->shape == FROM_TEXT && row < rows + COUNT(rows);
	     row++)
		if (row->shape == FROM_TEXT && row->format->recognise(input))
			note_left_out(input, "it also has output that --format %s reads", row->format->name);
	const char *unread = input->json ? NULL : unread_output_beside(input, chosen->format->name);
	if (unread)
		note_left_out(input, "%s", unread);
	input->place.line = 0;
}

static void report_left_out(const Registered *row, Input *input)
{
	const char *name = row->format->name, *what = buf_str(&input->left_out).p;
	if (input->format_is_guessed)
		write_failure(
		    input, STR(WHOLE_RUN),
		    str(keepf("read as %s, but %s (--format %s leaves that out)", name, what, name)));
	else
		inform("%s: %s", input->path, what);
}

void import_as(const Registered *row, Input *input)
{
	if (input->text.n > row->limit_mb << 20)
		refuse(input, "larger than the limit of %zu MB for %s", row->limit_mb, row->format->name);
	require_shape(input, row);
	explain("%s: reading as %s", input->path, row->format->name);
	bool may_hold_more = row->shape == FROM_TEXT && input->format_is_guessed;
	Document beside = may_hold_more ? tables_beside(input) : (Document){0};
	row->format->import(input);
	if (may_hold_more)
		import_tables_beside(input, &beside);
	input->place.line = 0;
	if (input->left_out.n)
		report_left_out(row, input);
}
