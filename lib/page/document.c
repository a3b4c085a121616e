#include "page/document.h"

#include "base/number.h"
#include "base/utf8.h"

#define LINE_BREAK MARKUP_EDGE " " MARKUP_EDGE

static const struct {
	Words names;
	const char *opening, *closing;
} tag_texts[] = {
    {WORDS("br", "p", "div", "li", "ul", "ol", "hr", "td", "th", "tr", "table", "details",
           "summary"),
     LINE_BREAK, LINE_BREAK},
    {WORDS("del", "s", "strike"), "~~", "~~"},
    {WORDS("sup"), "^", " "},
    {WORDS("a", "b", "i", "u", "em", "strong", "span", "code", "tt", "kbd", "font", "small", "big",
           "sub", "mark", "ins", "abbr", "center", "nobr", "img", "wbr"),
     MARKUP_EDGE, MARKUP_EDGE},
};

const char *text_for_tag(Str name, bool closing)
{
	for (size_t i = 0; i < COUNT(tag_texts); i++)
		if (is_one_of(name, tag_texts[i].names))
			return closing ? tag_texts[i].closing : tag_texts[i].opening;
	return NULL;
}

enum { MAX_PARAGRAPHS_BETWEEN = 12 };

void document_close_section(Document *document)
{
	const Captions *captions = &document->captions;
	if (captions->has_table && captions->below.force == CAPTION_STATES &&
	    LAST(document->tables).caption.force != CAPTION_STATES)
		LAST(document->tables).caption = captions->below;
}

void document_add_heading(Document *document, size_t level, Str text)
{
	document_close_section(document);
	Captions next = {.level = level};
	memcpy(next.sections, document->captions.sections, level * sizeof *next.sections);
	next.sections[level] = caption_read(text);
	document->captions = next;
	document->heading = text;
}

void document_add_paragraph(Document *document, Str text)
{
	Captions *captions = &document->captions;
	Caption caption = caption_read(text);
	if (captions->has_table && !captions->has_text_under_table) {
		captions->has_text_under_table = true;
		captions->below = caption;
		captions->near = (Caption){0};
	}
	/* A hint counts only right above the table, and a statement for a while. */
	if (captions->near.force < CAPTION_STATES)
		captions->near = (Caption){0};
	captions->paragraphs = caption.force == CAPTION_STATES ? 0 : captions->paragraphs + 1;
	if (captions->paragraphs > MAX_PARAGRAPHS_BETWEEN && !captions->has_table)
		captions->near = captions->sections[captions->level] = (Caption){0};
	captions->near = caption_join(captions->near, caption);
	if (!captions->has_table && caption.force == CAPTION_STATES)
		captions->sections[captions->level] =
		    caption_join(captions->sections[captions->level], caption);
}

/* The nearest text that says anything decides. A section above can only state, not suggest. */
static Caption caption_for_table(const Captions *captions)
{
	Caption caption = captions->near.force ? captions->near : captions->sections[captions->level];
	for (size_t level = captions->level; level-- && !caption.force;) {
		if (captions->sections[level].force != CAPTION_SUGGESTS)
			caption = captions->sections[level];
		caption.is_inherited = true;
	}
	return caption;
}

TextTable *document_add_table(Document *document)
{
	Captions *captions = &document->captions;
	PUSH(document->tables,
	     (TextTable){.heading = document->heading, .caption = caption_for_table(captions)});
	captions->has_table = true;
	captions->has_text_under_table = false;
	captions->below = (Caption){0};
	return &LAST(document->tables);
}

enum { GROUP_DIGITS = 3 };

static bool starts_with_group(Str text)
{
	size_t digits = 0;
	while (digits < text.n && is_digit(text.p[digits]))
		digits++;
	return digits == GROUP_DIGITS;
}

Str document_keep(Document *document, Str text)
{
	Buf joined = {0}, folded = {0};
	while (text.n) {
		Str piece = str_cut(&text, *MARKUP_EDGE);
		if (piece.n && joined.n && is_digit(*piece.p) && is_digit(joined.p[joined.n - 1]))
			buf_char(&joined, '*');
		/* 300<br>310 is two numbers, not one with a space for its thousands. */
		if (str_is(piece, " ") && joined.n <= GROUP_DIGITS && number_is_integer(buf_str(&joined)) &&
		    starts_with_group(text))
			buf_char(&joined, ';');
		buf_add(&joined, piece);
	}
	utf8_fold_spaces(&folded, buf_str(&joined));
	Str kept = arena_copy(&document->text, buf_str(&folded));
	buf_release(&joined);
	buf_release(&folded);
	return kept;
}

void document_add_cell(Document *document, TextRow *row, Str kept_text)
{
	if (row->cells.n == MAX_COLUMNS || ++document->cells > MAX_CELLS)
		die_at((Place){document->name, row->line}, "past the limit of %d columns or %d cells",
		       MAX_COLUMNS, MAX_CELLS);
	PUSH(row->cells, kept_text);
}

void warn_ragged(const Document *document, size_t line, size_t cells, size_t expected)
{
	warn_at((Place){document->name, line}, "the row has %zu cell%s and the header %zu; %s", cells,
	        plural(cells), expected,
	        cells < expected ? "reading them from the left" : "the extra ones are left out");
}

void document_release(Document *document)
{
	for (size_t t = 0; t < document->tables.n; t++) {
		for (size_t r = 0; r < document->tables.at[t].rows.n; r++)
			free(document->tables.at[t].rows.at[r].cells.at);
		free(document->tables.at[t].rows.at);
	}
	free(document->tables.at);
	arena_release(&document->text);
}
