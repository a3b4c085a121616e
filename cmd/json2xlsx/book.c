#include "book.h"

#include <errno.h>
#include <math.h>

#include "base/number.h"
#include "base/utf8.h"
#include "io/file.h"
#include "io/output.h"
#include "verify.h"

enum { MAX_SHEETS = 500, MAX_NAME = 31, MAX_TEXT = 32767 };

static const struct {
	const char *number_format;
	lxw_color_t text, fill;
} style_table[STYLE_COUNT] = {
    [STYLE_HEADER] = {NULL, 0, 0xdde3ea},
    [STYLE_WHOLE] = {"#,##0", 0, 0},
    [STYLE_LARGE] = {"#,##0.0", 0, 0},
    [STYLE_SMALL] = {"0.000", 0, 0},
    [STYLE_TINY] = {"0.00E+00", 0, 0},
    [STYLE_CHANGE] = {"+0.00\"%\";-0.00\"%\";0.00\"%\"", 0, 0},
    [STYLE_BAD] = {NULL, 0x9c0006, 0xffc7ce},
    [STYLE_DOUBTFUL] = {NULL, 0x7f6000, 0xffeb9c},
    [STYLE_GOOD] = {NULL, 0x006100, 0xc6efce},
    [STYLE_CAUTION] = {NULL, 0x7f6000, 0xffeb9c},
};

/* The library ignores the results of its own writes, so errno is the first trace of a
 * failed one. */
void book_check(lxw_error error)
{
	if (errno == ENOSPC || errno == EFBIG || errno == EDQUOT || errno == EIO || errno == EMFILE ||
	    errno == ENOMEM)
		die_errno("cannot build the workbook in", temporary_directory());
	if (error)
		die("cannot build the workbook: %s", lxw_strerror(error));
}

void book_open(Book *book)
{
	*book = (Book){.path = temporary_file()};
	errno = 0;
	lxw_workbook_options options = {.constant_memory = LXW_TRUE,
	                                .tmpdir = (char *)temporary_directory()};
	if (!(book->workbook = workbook_new_opt(book->path, &options)))
		die("out of memory");
	const double latest_epoch = 1e11; /* well before the year 9999, the last that can be written */
	double epoch;
	if (number_parse(str(getenv("SOURCE_DATE_EPOCH")), &epoch) && epoch >= 0 &&
	    epoch < latest_epoch)
		book_check(workbook_set_properties(
		    book->workbook, &(lxw_doc_properties){.created = (time_t)fmax(epoch, 1)}));
	for (Style style = 0; style < STYLE_COUNT; style++) {
		lxw_format *format = book->styles[style] = workbook_add_format(book->workbook);
		if (!format)
			die("out of memory");
		if (style_table[style].number_format)
			format_set_num_format(format, style_table[style].number_format);
		if (style_table[style].text)
			format_set_font_color(format, style_table[style].text);
		if (style_table[style].fill)
			format_set_bg_color(format, style_table[style].fill);
		if (style >= STYLE_PROSE) {
			format_set_text_wrap(format);
			format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
		}
	}
	format_set_bold(book->styles[STYLE_HEADER]);
}

static bool is_noncharacter(uint32_t code)
{
	return !code || code == 0xfffe || code == 0xffff;
}

static void add_legal_name(Buf *out, Str title)
{
	while (title.n) {
		bool at_edge = !out->n || title.n == 1;
		uint32_t code = utf8_next(&title);
		bool illegal = code < ' ' || is_noncharacter(code) ||
		               (code < 0x80 && strchr("[]:*?/\\", (int)code)) || (code == '\'' && at_edge);
		utf8_encode(out, illegal ? '_' : code);
	}
}

/* Spreadsheets compare names without case, in every script. */
static bool claim_name(Book *book, Str name)
{
	Buf folded = {0};
	utf8_add_lower(&folded, name);
	bool is_free =
	    !str_is(buf_str(&folded), "history") && map_add(&book->sheet_names, buf_str(&folded));
	buf_release(&folded);
	return is_free;
}

lxw_worksheet *book_add_sheet(Book *book, const char *title)
{
	if (book->sheet_names.keys.n == MAX_SHEETS)
		die("more sheets than the limit of %d; group by a field with fewer values", MAX_SHEETS);
	Buf *name = &book->text;
	for (size_t copy = 1;; copy++) {
		const char *suffix = copy > 1 ? keepf(" (%zu)", copy) : "";
		name->n = 0;
		add_legal_name(name, utf8_truncate(str(title), MAX_NAME - strlen(suffix)));
		buf_puts(name, suffix);
		if (claim_name(book, buf_str(name)))
			break;
	}
	lxw_worksheet *sheet = workbook_add_worksheet(book->workbook, name->p);
	book_check(sheet ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE);
	PUSH(book->sheets, sheet);
	worksheet_set_landscape(sheet);
	worksheet_fit_to_pages(sheet, 1, 0);
	return sheet;
}

lxw_format *book_number_style(const Book *book, double value)
{
	double size = fabs(value);
	if (size >= EXACT_INTEGERS || (size < LEAST_IN_DECIMALS && size > 0))
		return book->styles[STYLE_TINY];
	if (value == floor(value))
		return book->styles[STYLE_WHOLE];
	return book->styles[size >= 100 ? STYLE_LARGE : STYLE_SMALL];
}

/* In a workbook, "_x0041_" means "A". */
static bool starts_with_escape(Str text)
{
	enum { DIGITS = 4 };
	return *text.p == '_' && str_take(&text, "_x") && text.n > DIGITS && text.p[DIGITS] == '_' &&
	       strspn(text.p, "0123456789abcdefABCDEF") == DIGITS;
}

void book_write_text(Book *book, Cell cell, Str text, lxw_format *style)
{
	Buf *clean = &book->text;
	clean->n = 0;
	while (text.n) {
		if (starts_with_escape(text))
			buf_puts(clean, "_x005F");
		if (*text.p && is_ascii(*text.p)) {
			buf_char(clean, *text.p);
			text = str_skip(text, 1);
		} else {
			uint32_t code = utf8_next(&text);
			utf8_encode(clean, is_noncharacter(code) ? REPLACEMENT_CHARACTER : code);
		}
	}
	size_t whole = clean->n;
	clean->n = utf8_truncate(buf_str(clean), MAX_TEXT).n;
	if (clean->n < whole && !book->cut_cells++)
		warn("row %u, column %u: text is cut to the %d characters that a cell holds", cell.row + 1,
		     cell.column + 1U, MAX_TEXT);
	book_check(worksheet_write_string(cell.sheet, cell.row, cell.column, buf_str(clean).p, style));
}

void book_write_number(Cell cell, double value, lxw_format *style)
{
	if (isfinite(value))
		book_check(worksheet_write_number(cell.sheet, cell.row, cell.column, value, style));
}

void book_write_formula(Cell cell, const char *formula, double value, lxw_format *style)
{
	if (isfinite(value))
		book_check(
		    worksheet_write_formula_num(cell.sheet, cell.row, cell.column, formula, style, value));
}

static void copy_to_output(Str bytes, void *unused)
{
	(void)unused;
	buf_add(output(), bytes);
	output_commit();
}

void book_save(Book *book, const char *path)
{
	if (book->cut_cells > 1)
		warn("%zu cells were cut", book->cut_cells);
	uint64_t row_bytes = 0;
	for (size_t i = 0; i < book->sheets.n; i++) {
		lxw_worksheet_write_single_row(book->sheets.at[i]);
		fflush(book->sheets.at[i]->optimize_tmpfile);
		book_check(LXW_NO_ERROR);
		row_bytes += (uint64_t)ftello(book->sheets.at[i]->optimize_tmpfile);
	}
	book_check(workbook_close(book->workbook));
	if (!workbook_is_whole(book->path, row_bytes))
		die("cannot build the workbook in '%s': a write was cut short. No space left?",
		    temporary_directory());
	if (path) {
		Draft draft;
		draft_open(&draft, path);
		draft_copy(&draft, book->path);
		draft_sync(&draft);
		draft_commit(&draft);
	} else {
		file_each_chunk(book->path, copy_to_output, NULL);
	}
	remove_temporary_files();
	free(book->sheets.at);
	map_release(&book->sheet_names);
	buf_release(&book->text);
	buf_release(&book->scratch);
}
