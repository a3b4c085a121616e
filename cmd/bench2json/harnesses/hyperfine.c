/* hyperfine --export-json. */
#include "../format.h"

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
		begin_result(input, command);
		set_text(input, "status", str(ok ? "ok" : "failed"));
		if (ok)
			set_converted(input, "time_us", number_of(input, json_array_get(times, i), "times"),
			              STR("s"));
		else
			set_json(input, "exit_code", code);
		set_json(input, "parameters", json_object_get(result, "parameters"));
		end_result(input);
	}
}

static void import(Input *input)
{
	const json_t *results = required_array(input, input->json, "results");
	for (size_t i = 0; i < json_array_size(results); i++)
		import_command(input, json_array_get(results, i));
}

const Format hyperfine_format = {"hyperfine", recognise, import};
