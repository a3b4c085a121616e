/* Command lines with no shell: splitting into words, and {name} placeholders. */
#pragma once

#include "base/buf.h"

/*
 * Splits at blanks, honouring quotes and backslashes as sh does, and appends the words, which last
 * as long as the program. Returns NULL, or what is wrong: an open quote, or syntax that needs a
 * shell.
 */
const char *split_words(Str line, Strings *words);
/* Whether sh would do more with the line than split it: a pipe, a pattern, a variable or the like.
 */
bool needs_shell(Str line);
/* Whether it has what bash reads one way and sh, with no error, another: "&>" or {a,b}. */
bool needs_bash(Str line);
/* The words of `argv`, quoted, for people to read or paste. */
void join_words(Buf *out, const char *const *argv);

/* Letters, digits and _, with no digit first. */
bool is_placeholder_name(Str name);
/* Whether the text is one {name} and no more. */
bool is_lone_placeholder(Str text);
/* Appends the value of `name` and returns true, or returns false if there is none. */
typedef bool (*Substitute)(Buf *out, Str name, void *context);

/* Replaces each {name}; {{name}} stands for "{name}". Returns the first name with no value, else
 * empty text. */
Str expand_placeholders(Buf *out, Str text, Substitute substitute, void *context);

/* Where running `name` would find it, or NULL. */
const char *find_program(const char *name);
