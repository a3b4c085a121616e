#include "common_fields.h"

#include "records/role.h"
#include "report/naming.h"

typedef struct {
	const char *field;
	Str text; /* empty once two records differ */
} CommonValue;

typedef VEC(CommonValue) CommonValues;

static void take_first(CommonValues *values, const Record *record)
{
	for (Words field = identity_fields(); *field; field++) {
		const Field *value = record_get(record, *field);
		if (!field_is_null(value) && !is_in_name(*field) &&
		    !is_one_of(str(*field), WORDS("arm", "level")))
			PUSH(*values, (CommonValue){*field, str(field_keep(value))});
	}
}

CommonFields common_fields_of(Table *table)
{
	CommonValues values = {0};
	Buf scratch = {0}, title = {0};
	table_rewind(table);
	if (table_next(table))
		take_first(&values, &table->record);
	while (values.n && table_next(table))
		for (CommonValue *value = values.at; value < values.at + values.n; value++)
			if (!str_eq(value->text,
			            field_text(record_get(&table->record, value->field), &scratch)))
				value->text = STR("");
	table_rewind(table);

	const char **names = keep_alloc((values.n + 1) * sizeof *names), **next = names;
	for (size_t i = 0; i < values.n; i++) {
		if (values.at[i].text.n) {
			*next++ = values.at[i].field;
			buf_separate(&title, ", ");
			add_qualifier(&title, str(values.at[i].field), values.at[i].text);
		}
	}
	*next = NULL;
	free(values.at);
	buf_release(&scratch);
	return (CommonFields){names, buf_keep(&title)};
}
