/* libxlsxwriter packs whatever reached its temporary files, and reports success. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Whether the zip file is complete, the tags of each part all close, and the sheets hold
 * `row_bytes` of rows. */
bool workbook_is_whole(const char *path, uint64_t row_bytes);
