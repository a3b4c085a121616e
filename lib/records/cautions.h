/*
 * Doubts that cannot change a verdict. They travel from stage to stage in a record's "cautions", an
 * array of texts, and every report shows them.
 */
#pragma once

#include "base/map.h"
#include "ndjson/field.h"

/* The texts as JSON strings, each once. All zero is empty; map_release() releases it. */
typedef Map Cautions;

void cautions_add(Cautions *cautions, const char *text);
/* `json` is the value of a "cautions" field, and may be empty. */
void cautions_take(Cautions *cautions, Str json);
void cautions_merge(Cautions *cautions, const Cautions *more);
/* Puts nothing if there are none. */
void put_cautions(Buf *out, const Cautions *cautions);
