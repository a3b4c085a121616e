/* The names of commits. */
#pragma once

#include "base/str.h"

/* Fewer hexadecimal digits than this are as likely a build's number as the start of a hash. */
enum { SHORTEST_HASH = 7 };

static inline bool is_hexadecimal(const char *name)
{
	return !name[strspn(name, "0123456789abcdef")];
}

static inline bool is_commit_hash(const char *name)
{
	return strlen(name) >= SHORTEST_HASH && is_hexadecimal(name);
}
