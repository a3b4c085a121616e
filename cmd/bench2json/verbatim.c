/* The file's own columns, beside the fields that a format makes of them. "verbatim" lists them, so
 * that nothing is compared twice. */
#include "base/secret.h"
#include "format.h"
#include "io/quote.h"
#include "records/role.h"

void mark_verbatim(Input *input, const char *field)
{
	if (is_set(input, field))
		array_add_text(&input->verbatim, str(field));
}

/* Returns whether the cell is a number, or stands for one. */
static bool add_cell_as_json(Buf *json, Str cell)
{
	if (written_number(json, cell, DECIMAL_POINT))
		return true;
	if (is_placeholder(cell)) {
		buf_puts(json, "null");
		return true;
	}
	if (is_one_of(cell, WORDS("true", "false")))
		buf_add_lower(json, cell);
	else
		quote_json(json, str(without_secrets(cell.p)));
	return false;
}

void keep_cells(Input *input, const json_t *row, Words verbatim)
{
	Buf json = {0};
	for (Member cell = MEMBERS_OF(row); next_member(&cell);) {
		Str field = str(cell.key);
		if (is_set(input, cell.key))
			continue;
		json.n = 0;
		bool is_number = add_cell_as_json(&json, str(json_string_value(cell.value)));
		/* A parameter may have a name such as N, and a join relies on it. */
		if (is_number && reserved_role(field) == ROLE_BOOKKEEPING)
			builder_set_json(&input->result, field, buf_str(&json));
		else
			keep_field(input, field, buf_str(&json));
		if (!verbatim || is_one_of(field, verbatim))
			mark_verbatim(input, LAST(input->result.record.fields).name.p);
	}
	buf_release(&json);
}
