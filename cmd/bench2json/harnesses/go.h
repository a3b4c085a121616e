/* The text that `go test -bench` prints, which `go test -json` holds in pieces. */
#pragma once

#include "../format.h"

/* `package` holds until a line names one. Returns whether a failure was written. */
bool import_go_lines(Lines lines, Str package);

/* Kinds of line: go_line.c. A result is a name, a count, and then anything. */
bool is_go_result(Str line);
bool go_result_has_value(Str result);
/* The name after `mark`, if it is a benchmark's. */
bool is_marked_benchmark(Str line, const char *mark, Str *name);
bool is_go_package_failure(Str line);
/* Removes a name that its numbers do not follow: alone on its line, or before a tab. Text that
 * lacks a line end may stand before it. */
Str take_open_name(Str *line);
/* The end of the line, if that is a count and then pairs of a value and a unit. */
Str closing_numbers(Str line);
bool is_go_text(Input *input);
