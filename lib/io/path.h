/* Paths and folders. Returned text lasts as long as the program. */
#pragma once

#include "base/mem.h"

const char *path_join(const char *folder, const char *name);
const char *path_absolute(const char *path);
/* The last component, the same without its extension, and the extension without its dot. */
Str path_name(const char *path);
Str path_stem(const char *path);
Str path_extension(const char *path);
bool is_folder(const char *path);
bool is_file(const char *path);
/* Whether both exist, and are one file or folder. */
bool is_same_file(const char *a, const char *b);
/* The paths in `folder` in byte order, but for hidden ones. The caller frees `at`. */
Strings folder_list(const char *folder);
/* Creates `folder` and its parents. */
void folder_make(const char *folder);
/* Removes `path` and whatever is under it, as far as it can. */
void folder_remove(const char *path);
