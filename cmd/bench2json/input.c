/* Loads a file, and finds out whether it is JSON. */
#include "arms.h"
#include "io/path.h"
#include "io/source.h"
#include "registry.h"
#include "syntax.h"

void input_open(Input *input, const char *path)
{
	*input = (Input){.path = source_name(path), .place = {source_name(path), 0}, .decimal = -1};
	input->bytes = source_read_all(path, MAX_INPUT_MB);
	input->text = buf_str(&input->bytes);
	input->looks_like_json = starts_like_json(input->text);
	if (input->looks_like_json ||
	    (str_trim(input->text).n && str_eq_nocase(path_extension(path), STR("json"))))
		input->json = load_json(input->text, &input->json_error);
}

void input_close(Input *input)
{
	json_decref(input->json);
	json_decref(input->objects);
	free(input->object_lines.at);
	free(input->noted_runs);
	free(input->parts.list.at);
	arena_release(&input->parts.names);
	map_release(&input->occurrences);
	free(input->occurrence_counts.at);
	sheet_release(&input->sheet);
	builder_release(&input->result);
	builder_release(&input->directions);
	Buf *buffers[] = {&input->bytes,    &input->plain,    &input->members,  &input->case_text,
	                  &input->options,  &input->cautions, &input->left_out, &input->settings,
	                  &input->verbatim, &input->commit,   &input->date};
	for (size_t i = 0; i < COUNT(buffers); i++)
		buf_release(buffers[i]);
}

json_t *load_json_file(const char *path)
{
	if (!is_file(path))
		return NULL;
	Input file;
	input_open(&file, path);
	json_t *json = parse_json(&file, file.text);
	input_close(&file);
	return json;
}

Sheet *sheet_of(Input *input)
{
	if (!input->json && !input->sheet.separator)
		sheet_parse(&input->sheet, input->path, input->text);
	return input->json ? NULL : &input->sheet;
}

Buf *begin_measurement(Input *input)
{
	input->records++;
	input->members.n = 0;
	return &input->members;
}

void end_sheet_record(Input *input)
{
	if (!sheet_column(&input->sheet, "source"))
		put_string(&input->members, "source", input->path);
	write_with_arm(buf_str(&input->members), STR(""));
}
