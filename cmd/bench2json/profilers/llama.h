/* What the outputs of llama-bench share. */
#pragma once

#include "../format.h"

/*
 * Writes and frees an array of rows, which are objects with the members of its JSON output; `test`
 * may stand for n_prompt, n_gen and n_depth. A member that is no result is a setting. The CSV keeps
 * its cells.
 */
void llama_write(Input *input, json_t *rows, bool keeps_cells);
