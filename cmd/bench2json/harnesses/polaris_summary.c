/* Polaris's study-summary.json. */
#include "../format.h"

static bool recognise(Input *input)
{
	const json_t *rows = json_object_get(input->json, "summary");
	return json_is_array(rows) &&
	       (!json_array_size(rows) || json_object_get(json_array_get(rows, 0), "wlname"));
}

static void import(Input *input)
{
	const json_t *rows = required_array(input, input->json, "summary");
	for (size_t i = 0; i < json_array_size(rows); i++) {
		const json_t *row = json_array_get(rows, i);
		const char *name =
		    keepf("%s/%s", required_text(input, row, "wlname"), optional_text(row, "wlinstance"));
		begin_result(input, str(name));
		builder_set_text(&input->result, STR("hardware"), str(optional_text(row, "devname")));
		set_json(input, "batch",
		         json_object_get(row, "bs") ? json_object_get(row, "bs") : json_null());
		set_number(input, "score", number_at(input, row, "perf_projection"));
		keep_members(input, row, WORDS("source"));
		/* The rest describes the workload and the device, or is what the score was worked out from.
		 */
		for (Member at = MEMBERS_OF(row); next_member(&at);)
			if (json_is_number(at.value) && !is_one_of(str(at.key), WORDS("score", "batch")))
				mark_verbatim(input, at.key);
		end_result(input);
	}
}

const Format polaris_summary_format = {"polaris-summary", recognise, import};
