#include "records/cautions.h"

#include "ndjson/write.h"

/* An aggregate of a million rows must stay a record that a person can read. */
enum { MOST_CAUTIONS = 20 };

static void add_json(Cautions *cautions, Str json)
{
	if (cautions->keys.n < MOST_CAUTIONS)
		map_intern(cautions, json);
	else if (map_find(cautions, json) == NOT_FOUND)
		map_intern(cautions, STR("\"there are further cautions in the input\""));
}

void cautions_add(Cautions *cautions, const char *text)
{
	Buf json = {0};
	quote_json(&json, str(text));
	add_json(cautions, buf_str(&json));
	buf_release(&json);
}

void cautions_take(Cautions *cautions, Str json)
{
	if (str_starts(json, "\""))
		add_json(cautions, json);
	if (!str_starts(json, "["))
		return;
	Buf padded = {0};
	buf_add(&padded, json);
	for (Str items = buf_str(&padded), item; array_next(&items, &item);)
		if (str_starts(item, "\""))
			add_json(cautions, item);
	buf_release(&padded);
}

void cautions_merge(Cautions *cautions, const Cautions *more)
{
	for (size_t i = 0; i < more->keys.n; i++)
		add_json(cautions, more->keys.at[i]);
}

void put_cautions(Buf *out, const Cautions *cautions)
{
	if (!cautions->keys.n)
		return;
	put_plain_name(out, "cautions");
	for (size_t i = 0; i < cautions->keys.n; i++) {
		buf_char(out, i ? ',' : '[');
		buf_add(out, cautions->keys.at[i]);
	}
	buf_char(out, ']');
}
