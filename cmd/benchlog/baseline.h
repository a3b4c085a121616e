/* Reads one commit's records back. */
#pragma once

/* Writes the records of `revision`, or of its nearest ancestor that has any. */
void write_baseline(const char *path, const char *revision);
