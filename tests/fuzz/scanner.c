/* Holds the scanner against jansson, and the number reader and writer against strtod. */
#include <stdint.h>

#include "../unit/oracle.h"
#include "base/utf8.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	Buf text = {0}, line = {0};
	Record record = {0}; /* kept from line to line, to try the path for a known shape */
	utf8_add_bytes(&text, (Str){(const char *)data, size});
	for (Str rest = buf_str(&text); rest.n;) {
		line.n = 0;
		buf_add(&line, str_cut(&rest, '\n'));
		if (!scanner_agrees(&record, buf_str(&line)) || !number_agrees(buf_str(&line)))
			abort();
	}
	record_release(&record);
	buf_release(&text);
	buf_release(&line);
	return 0;
}
