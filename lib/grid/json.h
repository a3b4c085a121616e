/* JSON of any shape as one grid. */
#pragma once

#include <jansson.h>

#include "grid/grid.h"

/* `lines` has the line of each item if `json` is an array made of NDJSON; else it is empty. */
void read_json(Document *document, const json_t *json, Sizes lines);
