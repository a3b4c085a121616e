/* Makes identity whole: records that would share one are numbered in "run". */
#pragma once

#include "records/backlog.h"

/* Writes and empties `records`. */
void write_with_runs(Backlog *records);
