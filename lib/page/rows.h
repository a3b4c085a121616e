/* The rows of a page's tables as records. */
#pragma once

#include "ndjson/backlog.h"
#include "page/columns.h"

/* Reads Markdown, or HTML if the path or the start of the text says so. `text` ends in NUL. */
void page_to_records(const char *name, Str text, const TableRules *rules, Backlog *records);
bool is_html_page(const char *path, Str text);
/* Whether it is HTML, or has a line such as |---|---|. */
bool may_have_page_table(const char *name, Str text);
