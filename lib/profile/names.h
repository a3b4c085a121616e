/* Names of functions and object files without what differs from one build or run to the next. */
#pragma once

#include "base/buf.h"

void add_plain_object(Buf *out, Str path);
void add_plain_symbol(Buf *out, Str symbol);
/* Of plain names. */
bool is_runtime(Str object, Str symbol);
