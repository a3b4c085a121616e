/*
 * The folder that holds a history: a file for each run, named STAMP_DATE_COMMIT_BRANCH.ndjson, so
 * that a reader can choose runs without opening them. STAMP is when it was appended, and so the
 * order of the names is that of the lines of a single file.
 *
 * A run is written under a hidden name and then renamed. Runs that are appended at once go into a
 * folder of their own, which is renamed whole.
 */
#pragma once

#include "base/mem.h"

/* `lines` are records with their commit, date, branch and "logged". Creates the folder if need be.
 */
void history_folder_append(const char *folder, Str lines);
/* Only removes what a crash left. */
void history_folder_repair(const char *folder);

typedef struct {
	const char *path;
	double date;
	Str commit, branch; /* as in JSON, without the quotes */
} RunFile;

typedef VEC(RunFile) RunFiles;

/* In the order of appending. Files whose names do not say what they hold go to `unnamed`. */
RunFiles history_folder_list(const char *folder, Strings *unnamed);
