/* The programs and files that a study measures, which must stay the same until it ends. */
#pragma once

#include "process/inputs.h"
#include "study.h"

typedef struct {
	Inputs all;
	Inputs programs;   /* of the workloads that no hook could rebuild */
	const char *stamp; /* as last written or read; NULL before that */
} StudyFiles;

StudyFiles files_of_study(const Study *study);
/* After a block: the stamp to write with it, or NULL if the last one still holds. */
const char *files_new_stamp(StudyFiles *files);
/* Dies unless the files are those of `files->stamp`, which is from the study at `path`. */
void files_require_same(const StudyFiles *files, const char *path);
void files_release(StudyFiles *files);
