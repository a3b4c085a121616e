#include "feed/envelope.h"

#include "records/role.h"

bool may_be_envelope(const Record *record)
{
	if (!record_get(record, "tests") ||
	    !(record_get(record, "generated_at") || record_get(record, "summary")))
		return false;
	/* What has a name or a value of its own is a record, whatever else it holds. */
	for (size_t i = 0; i < record->fields.n; i++) {
		Str name = record->fields.at[i].name;
		Role role = role_in(record, name);
		if (role == ROLE_IDENTITY || role == ROLE_METRIC || str_is(name, "candidate"))
			return false;
	}
	return true;
}

bool envelope_open(const Record *record, Backlog *records)
{
	const Field *tests = record_get(record, "tests");
	if (tests->type != VALUE_ARRAY)
		return false;
	Str items = tests->json, item;
	bool any = array_next(&items, &item);
	if (any ? *item.p != '{' : !record_get(record, "generated_at"))
		return false;
	for (; any; any = array_next(&items, &item))
		backlog_push(records, item, record->place);
	return true;
}
