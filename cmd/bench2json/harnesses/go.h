/* The text that `go test -bench` prints, which `go test -json` holds in pieces. */
#pragma once

#include "../format.h"

/* `package` holds until a line names one. Returns whether a failure was written. */
bool import_go_lines(Lines lines, Str package);
