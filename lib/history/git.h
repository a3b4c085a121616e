/* What git says of the repository that we are in. Texts last as long as the program.
 * A repository that git refuses or cannot read is fatal. */
#pragma once

#include "base/buf.h"

/* The full name of a commit; NULL if git, the repository or the commit is not there. */
const char *git_commit(const char *revision);
/* These take what git_commit returned. */
const char *git_date(const char *commit);
/* The commit and its first parents, and then all its ancestors, newest first, one a line. A branch
 * that was merged comes late, or a pull request could be held against itself. */
void git_ancestors(Buf *out, const char *commit);
/* The newest that HEAD adds to it, but for merges; empty or NULL if there is none. */
const char *git_newest_since(const char *commit);
/* `commits` has a name a line. Adds a line for each that git knows and for each ancestor, before
 * those of its parents: its hash and theirs. Adds nothing if git fails, for whatever reason. */
void git_graph(Buf *out, Str commits);
/* Adds a line for each of the file's, which starts with the commit that brought it to this branch.
 * Adds nothing if git fails. */
void git_blame(Buf *out, const char *path);
bool git_is_shallow(void);
/* NULL if HEAD is detached. */
const char *git_branch(void);
/* A tracked file, other than `history`, that is not as HEAD has it; NULL if there is none. */
const char *git_edited_file(const char *history);
