/* Records set aside to be read later, first in, first out. All zero is empty. */
#pragma once

#include "ndjson/scan.h"

typedef struct {
	Buf bytes;
	size_t taken;
} Backlog;

void backlog_push(Backlog *backlog, Str text, Place place);
/* Scans the oldest into `record`, which is valid until the next push. False if there is none. */
bool backlog_pop(Backlog *backlog, Record *record);
void backlog_release(Backlog *backlog);
