/* Terminal escape sequences in logs. */
#pragma once

#include "base/buf.h"

/* Copies `text` without its colour and cursor codes. */
void strip_ansi(Buf *out, Str text);
