/*
 * Keeps secrets out of records and messages. A secret is the user part or the query of a URL, or
 * the value of an option, a variable or a header that is named like one. It becomes "***".
 */
#pragma once

/* `text` itself, with nothing allocated, if it holds no secret; else a copy that lasts. */
const char *without_secrets(const char *text);
