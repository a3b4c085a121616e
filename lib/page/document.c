#include "page/document.h"

#include "base/utf8.h"

static const struct {
	Words names;
	const char *opening, *closing;
} tag_texts[] = {
    {WORDS("br", "p", "div", "li", "ul", "ol", "hr", "td", "th", "tr", "table", "details",
           "summary"),
     " ", " "},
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

TextTable *document_add_table(Document *document)
{
	PUSH(document->tables, (TextTable){.heading = document->heading});
	return &LAST(document->tables);
}

Str document_keep(Document *document, Str text)
{
	Buf joined = {0}, folded = {0};
	while (text.n) {
		Str piece = str_cut(&text, *MARKUP_EDGE);
		if (piece.n && joined.n && is_digit(*piece.p) && is_digit(joined.p[joined.n - 1]))
			buf_char(&joined, '*');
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
