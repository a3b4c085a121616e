/* Text as a JSON string. */
#pragma once

#include "base/buf.h"

/* What is not UTF-8, as a file name or a log may be, is read as Latin-1. */
void quote_json(Buf *out, Str text);
