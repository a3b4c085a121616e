#include "report/naming.h"

#include <math.h>

#include "records/role.h"

bool is_in_name(const char *field)
{
	return is_one_of(str(field), naming_fields()) || is_one_of(str(field), part_fields());
}

void add_record_name(Buf *out, const Record *record)
{
	Buf scratch = {0};
	size_t start = out->n;
	for (Words field = identity_fields(); *field; field++) {
		Str text = is_in_name(*field) ? field_text(record_get(record, *field), &scratch) : STR("");
		if (text.n && out->n > start)
			buf_puts(out, " / ");
		buf_add(out, text);
	}
	buf_release(&scratch);
}

void add_qualifier(Buf *out, Str field, Str value)
{
	/* A case names its own fields. */
	if (!str_eq_nocase(field, STR("case"))) {
		buf_add_lower(out, field);
		buf_char(out, ' ');
	}
	buf_add(out, value);
}

void add_identity(Buf *out, const Record *record, Words except)
{
	Buf scratch = {0};
	size_t start = out->n;
	add_record_name(out, record);
	for (Words field = identity_fields(); *field; field++) {
		Str value = field_text(record_get(record, *field), &scratch);
		if (!value.n || is_in_name(*field) || is_one_of(str(*field), except))
			continue;
		buf_puts(out, out->n > start ? ", " : "");
		if (isnan(field_number_or_nan(record_get(record, *field))))
			buf_add(out, value);
		else
			add_qualifier(out, str(*field), value);
	}
	buf_release(&scratch);
}
