#include "verify.h"

#include <zip.h>

#include "base/str.h"

#define ROWS_OPEN "<sheetData>"
#define ROWS_CLOSE "</sheetData>"

enum { CHUNK = 1 << 15 };

/* Follows the tags of one part. The library escapes < and > in text, so each belongs to a tag. */
typedef struct {
	char tag[sizeof ROWS_CLOSE]; /* the start of the one being read */
	size_t tag_length;           /* of all of it so far; 0 between tags */
	char previous;
	long depth; /* elements opened and not closed */
	bool has_element;
	uint64_t offset, rows_start, row_bytes;
} XmlPart;

static bool tag_is(const XmlPart *part, Str tag)
{
	return part->tag_length == tag.n && memcmp(part->tag, tag.p, tag.n) == 0;
}

/* `offset` is just past the tag, and `previous` is what stands before its ">". */
static void end_tag(XmlPart *part)
{
	bool is_declaration = part->tag[1] == '?', is_closing = part->tag[1] == '/';
	bool is_empty_element = part->previous == '/';
	if (is_closing)
		part->depth--;
	else if (!is_declaration && !is_empty_element)
		part->depth++;
	part->has_element |= !is_declaration;
	if (tag_is(part, STR(ROWS_OPEN)))
		part->rows_start = part->offset;
	else if (tag_is(part, STR(ROWS_CLOSE)))
		part->row_bytes = part->offset - strlen(ROWS_CLOSE) - part->rows_start;
	part->tag_length = 0;
}

static void follow_tags(XmlPart *part, Str bytes)
{
	for (size_t i = 0; i < bytes.n; i++) {
		char c = bytes.p[i];
		part->offset++;
		if (!part->tag_length && c != '<')
			continue;
		if (part->tag_length < sizeof part->tag)
			part->tag[part->tag_length] = c;
		part->tag_length++;
		if (c == '>')
			end_tag(part);
		part->previous = c;
	}
}

/* Adds the size of its rows to `row_bytes`. Reading a part to its end checks its CRC. */
static bool part_is_whole(zip_t *archive, zip_uint64_t number, uint64_t *row_bytes)
{
	zip_file_t *file = zip_fopen_index(archive, number, 0);
	if (!file)
		return false;
	XmlPart part = {0};
	char chunk[CHUNK];
	zip_int64_t size;
	while ((size = zip_fread(file, chunk, sizeof chunk)) > 0)
		follow_tags(&part, (Str){chunk, (size_t)size});
	*row_bytes += part.row_bytes;
	return zip_fclose(file) == 0 && size == 0 && part.has_element && !part.depth &&
	       !part.tag_length;
}

bool workbook_is_whole(const char *path, uint64_t row_bytes)
{
	zip_t *archive = zip_open(path, ZIP_RDONLY | ZIP_CHECKCONS, NULL);
	if (!archive)
		return false;
	zip_int64_t parts = zip_get_num_entries(archive, 0);
	uint64_t rows_found = 0;
	bool whole = parts > 0;
	for (zip_int64_t i = 0; whole && i < parts; i++)
		whole = part_is_whole(archive, (zip_uint64_t)i, &rows_found);
	zip_discard(archive);
	return whole && rows_found == row_bytes;
}
