/* Digests of the files that a cached result depends on. Each path is read only once. Stored caches
 * rely on these staying as they are. */
#pragma once

#include "base/digest.h"

void digest_part(Digest *digest, Digest part);
/* Leaves a folder that we write to, which need not exist yet, out of every other folder's digest.
 */
void digest_exclude(const char *folder);

void digest_file(Digest *digest, const char *path);
/* Adds the relative path and the contents of each file under `folder`, hidden ones too. */
void digest_folder(Digest *digest, const char *folder);
void digest_file_or_folder(Digest *digest, const char *path);
/* For a simulator's checkout: names and contents of the files with this extension (NULL for any),
 * but not what is hidden or in a folder whose name starts with "__". */
void digest_sources(Digest *digest, const char *folder, const char *extension);
/* Whether digest_sources() would read the file or enter the folder at `path`. */
bool is_among_sources(const char *path, const char *folder, const char *extension);
