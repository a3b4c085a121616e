/* The cells of an .xlsx file, as they were last computed and without their formats. */
#include <expat.h>
#include <zip.h>

#include "base/map.h"
#include "grid/blocks.h"
#include "ndjson/scan.h"

/* A few kilobytes can unpack to any size, and one far cell makes a row as wide as a sheet. */
enum { MAX_UNPACKED_MB = 256, MAX_WORKBOOK_CELLS = 20000000, CHUNK = 1 << 16, LETTERS = 26 };

typedef struct {
	Str name, relation;
} SheetEntry;

typedef struct {
	Document *document;
	zip_t *zip;
	size_t unpacked, cells;
	Map relations;
	Cells targets; /* of each relation */
	VEC(SheetEntry) sheets;
	Cells strings;

	/* Where the parser is. */
	Buf text;
	bool in_text, in_phonetics;
	enum { TYPE_LITERAL, TYPE_SHARED, TYPE_TRUTH } type;
	size_t line;
	GridRows rows;
} Workbook;

/* Without its namespace prefix. */
static Str local_name(const char *name)
{
	const char *colon = strchr(name, ':');
	return str(colon ? colon + 1 : name);
}

static Str attribute(Words attributes, const char *name)
{
	for (; *attributes; attributes += 2)
		if (str_is(local_name(attributes[0]), name))
			return str(attributes[1]);
	return STR("");
}

static Str copy_of(Workbook *book, Str text)
{
	return arena_copy(&book->document->text, text);
}

static void add_cell(Workbook *book, Str text)
{
	if (++book->cells > MAX_WORKBOOK_CELLS || book->document->row.n == MAX_FIELDS)
		die_at((Place){book->document->file, book->line},
		       "past the limit of %d columns or %d cells; save the sheet as CSV", MAX_FIELDS,
		       MAX_WORKBOOK_CELLS);
	PUSH(book->document->row, str_trim(text));
}

/* Empty cells are not stored, so the "C" of "C7" says how many came before. */
static void open_cell(Workbook *book, Words attributes)
{
	Str type = attribute(attributes, "t");
	size_t column = 0;
	for (const char *p = attribute(attributes, "r").p; is_letter(*p) && column <= MAX_FIELDS; p++)
		column = column * LETTERS + (size_t)(to_lower(*p) - 'a' + 1);
	while (book->document->row.n + 1 < column)
		add_cell(book, STR(""));
	book->type = str_is(type, "b") ? TYPE_TRUTH : TYPE_LITERAL;
	if (str_is(type, "s"))
		book->type = TYPE_SHARED;
}

static void close_cell(Workbook *book)
{
	Str text = buf_str(&book->text);
	size_t number = strtoul(text.p, NULL, 10);
	if (!text.n || book->type == TYPE_LITERAL)
		add_cell(book, copy_of(book, text));
	else if (book->type == TYPE_TRUTH)
		add_cell(book, number ? STR("true") : STR("false"));
	else if (number < book->strings.n)
		add_cell(book, book->strings.at[number]);
	else
		die_at((Place){book->document->file, book->line}, "the workbook has no text number %zu",
		       number);
}

static void on_open(void *context, const char *element, const char **attributes)
{
	Workbook *book = context;
	Str name = local_name(element);
	book->in_text = str_is(name, "v") || str_is(name, "t");
	book->in_phonetics |= str_is(name, "rPh");
	if (str_is(name, "c") || str_is(name, "si"))
		book->text.n = 0;
	if (str_is(name, "c")) {
		open_cell(book, attributes);
	} else if (str_is(name, "row")) {
		size_t stated = strtoul(attribute(attributes, "r").p, NULL, 10);
		book->line = stated ? stated : book->line + 1;
	} else if (str_is(name, "sheet") &&
	           !str_find_nocase(attribute(attributes, "state"), "hidden")) {
		PUSH(book->sheets, (SheetEntry){copy_of(book, attribute(attributes, "name")),
		                                copy_of(book, attribute(attributes, "id"))});
	} else if (str_is(name, "Relationship") &&
	           map_add(&book->relations, attribute(attributes, "Id"))) {
		PUSH(book->targets, copy_of(book, attribute(attributes, "Target")));
	}
}

static void on_close(void *context, const char *element)
{
	Workbook *book = context;
	Str name = local_name(element);
	book->in_text = false;
	book->in_phonetics &= !str_is(name, "rPh");
	if (str_is(name, "c")) {
		close_cell(book);
	} else if (str_is(name, "si")) {
		PUSH(book->strings, copy_of(book, buf_str(&book->text)));
	} else if (str_is(name, "row")) {
		GridRow row = document_end_row(book->document, book->line);
		if (filled_cells(&row))
			PUSH(book->rows, row);
	}
}

static void on_text(void *context, const char *text, int length)
{
	Workbook *book = context;
	if (book->in_text && !book->in_phonetics)
		buf_add(&book->text, (Str){text, (size_t)length});
}

static void read_part(Workbook *book, const char *path)
{
	Place place = {book->document->file, 0};
	zip_file_t *part = zip_fopen(book->zip, path, 0);
	if (!part)
		die_at(place, "this zip file has no %s, so it is no .xlsx workbook; unpack it", path);
	XML_Parser parser = XML_ParserCreate(NULL);
	if (!parser)
		die("out of memory");
	XML_SetUserData(parser, book);
	XML_SetElementHandler(parser, on_open, on_close);
	XML_SetCharacterDataHandler(parser, on_text);
	char chunk[CHUNK];
	zip_int64_t got;
	do {
		if ((got = zip_fread(part, chunk, sizeof chunk)) < 0)
			die_at(place, "cannot unpack %s: %s", path, zip_file_strerror(part));
		if ((book->unpacked += (size_t)got) > (size_t)MAX_UNPACKED_MB << 20)
			die_at(place, "it unpacks to more than the limit of %d MB; save the sheet as CSV",
			       MAX_UNPACKED_MB);
		if (XML_Parse(parser, chunk, (int)got, !got) != XML_STATUS_OK)
			die_at(place, "invalid XML in %s: %s", path, XML_ErrorString(XML_GetErrorCode(parser)));
	} while (got);
	XML_ParserFree(parser);
	zip_fclose(part);
}

static void read_worksheet(Workbook *book, SheetEntry sheet)
{
	size_t relation = map_find(&book->relations, sheet.relation);
	if (relation == NOT_FOUND)
		die_at((Place){book->document->file, 0}, "the workbook lacks its sheet '%s'", sheet.name.p);
	Str target = book->targets.at[relation];
	book->line = 0;
	read_part(book, str_take(&target, "/") ? target.p : keepf("xl/%s", target.p));
	add_blocks(book->document, book->rows, &(Grid){.kind = GRID_WORKBOOK});
	book->rows = (GridRows){0};
}

/* The first sheet with numbers goes unnamed, as a CSV does, so that adding a sheet renames no row.
 */
static void name_grids(Document *document, size_t first, Str name)
{
	for (; first < document->grids.n; first++) {
		Str *heading = &document->grids.at[first].heading;
		*heading = heading->n ? str(keepf("%s / %.*s", name.p, STR_ARG(*heading))) : name;
	}
}

void read_workbook(Document *document, Str bytes)
{
	zip_error_t error;
	zip_error_init(&error);
	zip_source_t *source = zip_source_buffer_create(bytes.p, bytes.n, 0, &error);
	Workbook book = {document, .zip = zip_open_from_source(source, ZIP_RDONLY, &error)};
	if (!book.zip)
		die_at((Place){document->file, 0}, "cannot open the workbook: %s; is it cut off?",
		       zip_error_strerror(&error));
	read_part(&book, "xl/workbook.xml");
	read_part(&book, "xl/_rels/workbook.xml.rels");
	if (zip_name_locate(book.zip, "xl/sharedStrings.xml", 0) >= 0)
		read_part(&book, "xl/sharedStrings.xml");
	bool has_met_numbers = false;
	for (size_t i = 0, count = book.sheets.n; i < count; i++) {
		size_t first = document->grids.n;
		read_worksheet(&book, book.sheets.at[i]);
		if (has_met_numbers)
			name_grids(document, first, book.sheets.at[i].name);
		for (; first < document->grids.n; first++)
			has_met_numbers |= first_row_with_number(&document->grids.at[first]) != NULL;
	}
	zip_discard(book.zip);
	zip_error_fini(&error);
	map_release(&book.relations);
	free(book.targets.at);
	free(book.sheets.at);
	free(book.strings.at);
	free(book.rows.at);
	buf_release(&book.text);
}
