/* The metrics file of the GAP9 regression scripts. */
#include "../format.h"

static bool recognise(Input *input)
{
	const json_t *tests = json_object_get(input->json, "tests");
	return json_is_array(tests) && (json_object_get(json_array_get(tests, 0), "test") ||
	                                json_object_get(input->json, "generated_at"));
}

static void import(Input *input)
{
	const json_t *tests = required_array(input, input->json, "tests");
	for (size_t i = 0; i < json_array_size(tests); i++) {
		const json_t *test = json_array_get(tests, i);
		required_text(input, test, "test");
		begin_result(input, STR(""));
		keep_members(input, test, WORDS("source", "verbatim"));
		if (is_set(input, "cycles"))
			mark_verbatim(input, "macs_per_cycle");
		end_result(input);
	}
}

const Format gap9_format = {"gap9", recognise, import};
