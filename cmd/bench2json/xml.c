/* XML, through expat, which loads no external entity and bounds the growth of internal ones. */
#include <expat.h>

#include "format.h"

typedef struct {
	Input *input;
	XmlHandlers handlers;
	void *context;
	XML_Parser parser;
	size_t lines_before, depth;
} XmlReader;

static void follow_line(const XmlReader *reader)
{
	reader->input->place.line = reader->lines_before + XML_GetCurrentLineNumber(reader->parser);
}

static void on_open(void *data, const char *element, const char **attributes)
{
	XmlReader *reader = data;
	follow_line(reader);
	if (++reader->depth > MAX_NESTING)
		refuse(reader->input, "nested deeper than the limit of %d", MAX_NESTING);
	reader->handlers.open(reader->input, reader->context, str(element), attributes);
}

static void on_close(void *data, const char *element)
{
	XmlReader *reader = data;
	follow_line(reader);
	reader->depth--;
	reader->handlers.close(reader->input, reader->context, str(element));
}

void read_xml(Input *input, Str text, XmlHandlers handlers, void *context)
{
	/* The text is UTF-8 by now, whatever its first line says. */
	XmlReader reader = {.input = input,
	                    .handlers = handlers,
	                    .context = context,
	                    .parser = XML_ParserCreate("UTF-8"),
	                    .lines_before = str_count(str_between(input->text.p, text.p), '\n')};
	if (!reader.parser)
		die("out of memory");
	XML_SetUserData(reader.parser, &reader);
	XML_SetElementHandler(reader.parser, on_open, on_close);
	if (XML_Parse(reader.parser, text.p, (int)text.n, XML_TRUE) != XML_STATUS_OK) {
		follow_line(&reader);
		refuse(input, "invalid XML: %s%s", XML_ErrorString(XML_GetErrorCode(reader.parser)),
		       reader.depth ? "; is the file cut off?" : "");
	}
	XML_ParserFree(reader.parser);
}

Str xml_attribute(Words attributes, const char *name)
{
	for (; *attributes; attributes += 2)
		if (strcmp(attributes[0], name) == 0)
			return str(attributes[1]);
	return STR("");
}
