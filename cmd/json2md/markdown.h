/* Reports and text as Markdown. */
#pragma once

#include "report/report.h"

/* Lays out any report, in at most `max_bytes` unless that is 0. `title` may be NULL. */
void write_report(const Report *report, const char *title, size_t max_bytes);

/* Appends `text` so that Markdown shows it as typed. */
void add_escaped(Buf *out, Str text);
const char *escaped(const char *text);
