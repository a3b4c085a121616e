/* Which logged commits stand for a revision, or lead up to it. Each result has a flag for each of
 * `commits`, and the caller frees it. */
#pragma once

#include "base/map.h"
#include "history/ancestry.h"

/* The revision or its nearest logged ancestor, which may be logged under its hash and under the
 * start of it. Dies, naming `history`, if there is none. */
bool *choose_logged(const Map *commits, const char *history, const char *revision);

/* Where new runs stand to a history. */
typedef struct {
	const char *history;
	const char *at;    /* the revision that they build on; NULL for HEAD, or else the newest */
	Str commit;        /* their own, if they name one */
	Str base;          /* is set to the logged commit that stands for `at`; empty if none does */
	bool is_unrelated; /* is set if that is so although the history is of this repository */
} NewRun;

/* `commits` are in order, oldest first. */
bool *choose_past_of(NewRun *run, Commits commits);
