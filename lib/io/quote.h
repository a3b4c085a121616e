/* Text as a JSON string. */
#pragma once

#include "base/buf.h"

/* Malformed UTF-8, as in a file name or a log, is repaired on the way. */
void quote_json(Buf *out, Str text);
