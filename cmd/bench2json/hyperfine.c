/* hyperfine --export-json. */
#include "format.h"

static bool recognise(Input *input)
{
	return json_object_get(first_in(input->json, "results"), "command");
}

static void import_command(Input *input, const json_t *result)
{
	Str command = str(required_text(input, result, "command"));
	const json_t *times = required_array(input, result, "times"),
	             *codes = json_object_get(result, "exit_codes");
	for (size_t i = 0; i < json_array_size(times); i++) {
		/* The code is null if a signal ended the command. */
		const json_t *code = json_array_get(codes, i);
		bool ok = !code || number_of(input, code, "exit_codes") == 0;
		Buf *out = begin_sample(input, command);
		put_string(out, "status", ok ? "ok" : "failed");
		if (ok)
			put_microseconds(out, "time_us", number_of(input, json_array_get(times, i), "times"),
			                 0);
		else
			put_json_value(out, STR("exit_code"), code);
		if (json_object_get(result, "parameters"))
			put_json_value(out, STR("parameters"), json_object_get(result, "parameters"));
		end_record(input);
	}
}

static void import(Input *input)
{
	const json_t *results = required_array(input, input->json, "results");
	for (size_t i = 0; i < json_array_size(results); i++)
		import_command(input, json_array_get(results, i));
}

const Format hyperfine_format = {"hyperfine", recognise, import};
