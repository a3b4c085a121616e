#include "ndjson/backlog.h"

void backlog_push(Backlog *backlog, Str text, Place place)
{
	if (backlog->taken == backlog->bytes.n)
		backlog->taken = backlog->bytes.n = 0;
	buf_add(&backlog->bytes, BYTES_OF(place));
	buf_add(&backlog->bytes, text);
	buf_char(&backlog->bytes, '\0');
}

bool backlog_pop(Backlog *backlog, Record *record)
{
	if (backlog->taken == backlog->bytes.n)
		return false;
	const char *entry = backlog->bytes.p + backlog->taken, *text = entry + sizeof(Place);
	memcpy(&record->place, entry, sizeof(Place));
	record_rescan(record, text);
	backlog->taken += sizeof(Place) + strlen(text) + 1;
	return true;
}

void backlog_release(Backlog *backlog)
{
	buf_release(&backlog->bytes);
	backlog->taken = 0;
}
