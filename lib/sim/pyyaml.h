/* YAML written so that PyYAML reads from it what it would have read from the original. */
#pragma once

#include "config/node.h"

/* On one line, and as JSON unless it has what JSON lacks: a key that is no string, an infinity, a
 * date. */
void pyyaml_add(Buf *out, const Node *node);
/* A comma if one is due, the key and the colon. */
void pyyaml_put_key(Buf *out, const Node *key);
/* A value from the command line, where 1e-5 is a number although to PyYAML it is text. */
Node pyyaml_scalar(const char *text);
