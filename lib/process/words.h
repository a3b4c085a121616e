/* Command lines with no shell: splitting into words, and {name} placeholders. */
#pragma once

#include "base/buf.h"

/*
 * Splits at blanks, honouring quotes and backslashes as sh does, and appends the words, which last
 * as long as the program. Returns NULL, or what is wrong: an open quote, or syntax that needs a
 * shell.
 */
const char *split_words(Str line, Strings *words);
/* Whether the line has a pipe, a redirection or the like outside quotes. */
bool needs_shell(Str line);
/* Appends `word` so that sh reads it back unchanged. */
void quote_for_shell(Buf *out, Str word);
/* The words of `argv`, quoted, for people to read or paste. */
void join_words(Buf *out, const char *const *argv);

/* Letters, digits and _, with no digit first. */
bool is_placeholder_name(Str name);
/* Appends the value of `name` and returns true, or returns false if there is none. */
typedef bool (*Substitute)(Buf *out, Str name, void *context);

/* Replaces each {name}; {{name}} stands for "{name}". Returns the first name with no value, else
 * empty text. */
Str expand_placeholders(Buf *out, Str text, Substitute substitute, void *context);

/* Where running `name` would find it, or NULL. */
const char *find_program(const char *name);
