/* Table rows as measurements. */
#pragma once

#include "columns.h"
#include "records/backlog.h"

/* Adds a record for each row that has a measurement, and says on stderr what has none. */
void document_to_records(const Document *document, const TableRules *rules, Backlog *records);
