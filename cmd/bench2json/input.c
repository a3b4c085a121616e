/* Loads a file, and finds out whether it is JSON. */
#include "io/path.h"
#include "io/source.h"
#include "registry.h"
#include "syntax.h"

void input_open(Input *input, const char *path)
{
	*input = (Input){.path = source_name(path), .place = {source_name(path), 0}, .decimal = -1};
	input->bytes = source_read_document_or_zip(path, MAX_INPUT_MB);
	input->is_zip = str_starts(buf_str(&input->bytes), ZIP_SIGNATURE);
	input->text = input->is_zip ? STR("") : buf_str(&input->bytes);
	input->looks_like_json = starts_like_json(input->text);
	if (input->looks_like_json)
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
	occurrences_release(&input->occurrences);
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
