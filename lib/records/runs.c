#include "records/runs.h"

#include "base/map.h"
#include "records/key.h"
#include "records/write.h"

typedef struct {
	size_t total, written;
} Repeats;

void write_with_runs(Backlog *records)
{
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
		Buf *out = record_begin();
		put_members(out, record_members(&record));
		if (seen->total > 1 && !record_get(&record, "run"))
			put_count(out, "run", ++seen->written);
		record_end();
	}
	free(repeats.at);
	map_release(&keys);
	record_release(&record);
	key_spec_release(&identity);
	backlog_release(records);
}
