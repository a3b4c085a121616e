/* Records that an importer of release 0.1.0 or 0.2.0 wrote. */
#pragma once

#include "records/builder.h"

/* Gives the record today's identity, as far as the fields that it kept allow. One of today's is
 * left as it is. Returns false, with nothing changed, unless it is known for an importer's. */
bool migrate_result(Builder *record);
/* Whether its fields show that an importer wrote it, and not the reader of anyone's table. */
bool is_imported_result(const Record *record);
