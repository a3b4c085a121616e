/* Whether text is HTML, or Markdown with a table. */
#include "io/path.h"
#include "page/lines.h"
#include "page/rows.h"

bool is_html_page(const char *path, Str text)
{
	text = str_trim(text);
	while (str_starts(text, "<!--") && str_find(text, "-->"))
		text = str_trim(str_between(str_find(text, "-->") + strlen("-->"), str_end(text)));
	return is_one_of(path_extension(path), WORDS("html", "htm", "xhtml")) ||
	       str_starts_nocase(text, "<!doctype") || str_starts_nocase(text, "<html") ||
	       str_starts(text, "<?xml");
}

bool may_have_page_table(const char *name, Str text)
{
	if (is_html_page(name, text))
		return str_find_nocase(text, "<table");
	if (is_one_of(path_extension(name), WORDS("csv", "tsv")))
		return false;
	if (!str_find(text, "|"))
		return false;
	for (Str above = STR(""); text.n;) {
		Str line = str_cut_line(&text);
		if (str_find(above, "|") && str_find(line, "|") && is_delimiter_row(line))
			return true;
		above = line;
	}
	return false;
}
