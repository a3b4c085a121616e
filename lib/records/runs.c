#include "records/runs.h"

#include "base/map.h"
#include "ndjson/write.h"
#include "records/key.h"

typedef struct {
	size_t total, written;
} Repeats;

Backlog number_runs(Backlog *records)
{
	Backlog numbered = {0};
	Buf text = {0};
	KeySpec identity = {0};
	Record record = {0};
	Map keys = {0};
	VEC(Repeats) repeats = {0};
	key_spec_identity(&identity, NULL);
	for (Backlog preview = *records; backlog_pop(&preview, &record);) {
		size_t key = map_intern(&keys, key_of(&identity, &record));
		if (key >= repeats.n)
			PUSH(repeats, (Repeats){0});
		repeats.at[key].total++;
	}
	while (repeats.n && backlog_pop(records, &record)) {
		Repeats *seen = &repeats.at[map_find(&keys, key_of(&identity, &record))];
		text.n = 0;
		buf_char(&text, '{');
		put_members(&text, record_members(&record));
		if (seen->total > 1 && !record_get(&record, "run"))
			put_count(&text, "run", ++seen->written);
		buf_char(&text, '}');
		backlog_push(&numbered, buf_str(&text), record.place);
	}
	free(repeats.at);
	map_release(&keys);
	record_release(&record);
	key_spec_release(&identity);
	backlog_release(records);
	buf_release(&text);
	return numbered;
}
