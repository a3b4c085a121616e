/* Makes identity whole: records that would share one are numbered in "run". */
#pragma once

#include "ndjson/backlog.h"

/* Empties `records`, and returns them with their numbers. */
Backlog number_runs(Backlog *records);
