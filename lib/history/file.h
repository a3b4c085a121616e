/*
 * The file that holds a history. A run is appended whole or not at all, under an exclusive lock.
 *
 * The first thing written is a mark past the room that the run will take, which says how long that
 * room is. Then the run is written, and cutting the mark off commits it. So a file at rest holds
 * nothing but records, and one that a crash left behind says at its end what to remove.
 */
#pragma once

#include "base/mem.h"
#include "base/str.h"

/* `run` is whole lines. Creates the file if need be, and first removes what a crash left. */
void history_file_append(const char *path, Str run);
/* Only removes what a crash left. */
void history_file_repair(const char *path);

/* Waits until no run is being appended to any of the files, and dies if one was left unfinished.
 * Writers then wait until the release. What is no regular file is passed over. */
typedef VEC(int) HeldHistories;
HeldHistories histories_hold(const char *const *paths, size_t count);
void histories_release(HeldHistories *held);
