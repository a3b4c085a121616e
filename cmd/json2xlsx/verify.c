#include "verify.h"

#include <stdio.h>
#include <zlib.h>

#include "base/str.h"

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"

enum {
	CHUNK = 1 << 15,
	PART_HEADER = 30,
	NAME_LENGTH_AT = 26,
	EXTRA_LENGTH_AT = 28,
	END_RECORD = 22
};

/* The library escapes < and > in text, so each one is part of a tag. */
typedef struct {
	long depth;
	uint64_t recent;                     /* the last eight bytes */
	uint64_t size, rows_start, rows_end; /* offsets after <sheetData> and </sheetData> */
} Part;

static void follow_tags(Part *part, const unsigned char *bytes, size_t size)
{
	const uint64_t end_of_sheet_data = 0x656574446174613eU; /* "eetData>" */
	Part p = *part;
	for (size_t i = 0; i < size; i++) {
		unsigned char previous = (unsigned char)p.recent, c = bytes[i];
		p.depth += ((previous == '<') & (c != '/') & (c != '?')) -
		           ((previous == '<') & (c == '/')) - ((previous == '/') & (c == '>'));
		p.recent = p.recent << 8 | c;
		if (p.recent == end_of_sheet_data) {
			p.rows_start = p.rows_end;
			p.rows_end = p.size + i;
		}
	}
	p.size += size;
	*part = p;
}

/* Leaves `file` at the end of the part, and takes the size of its rows from `row_bytes`. */
static bool part_is_whole(FILE *file, uint64_t *row_bytes)
{
	unsigned char packed[CHUNK], plain[CHUNK];
	z_stream stream = {0};
	Part part = {0};
	int status = inflateInit2(&stream, -MAX_WBITS);
	while (status == Z_OK) {
		if (!stream.avail_in) {
			stream.next_in = packed;
			stream.avail_in = (uInt)fread(packed, 1, CHUNK, file);
		}
		stream.next_out = plain;
		stream.avail_out = CHUNK;
		status = inflate(&stream, Z_NO_FLUSH);
		follow_tags(&part, plain, CHUNK - stream.avail_out);
	}
	bool whole = status == Z_STREAM_END && fseek(file, -(long)stream.avail_in, SEEK_CUR) == 0;
	inflateEnd(&stream);
	*row_bytes -= part.rows_end ? part.rows_end - part.rows_start - strlen("</sheetData>") : 0;
	bool ends_in_tag = (part.recent & 0xff) == '>' || (part.recent & 0xffff) == ('>' << 8 | '\n');
	return whole && !part.depth && part.size > strlen(DECLARATION) && ends_in_tag;
}

static long length_at(const unsigned char *bytes)
{
	return bytes[0] | bytes[1] << 8;
}

bool workbook_is_whole(const char *path, uint64_t row_bytes)
{
	FILE *file = fopen(path, "rb");
	if (!file)
		return false;
	unsigned char header[PART_HEADER] = {0};
	bool whole = true;
	while (whole && fread(header, PART_HEADER, 1, file) == 1 && memcmp(header, "PK\3\4", 4) == 0)
		whole =
		    fseek(file, length_at(header + NAME_LENGTH_AT) + length_at(header + EXTRA_LENGTH_AT),
		          SEEK_CUR) == 0 &&
		    part_is_whole(file, &row_bytes);
	whole = whole && !row_bytes && memcmp(header, "PK\1\2", 4) == 0 &&
	        fseek(file, -END_RECORD, SEEK_END) == 0 && fread(header, END_RECORD, 1, file) == 1 &&
	        memcmp(header, "PK\5\6", 4) == 0;
	fclose(file);
	return whole;
}
