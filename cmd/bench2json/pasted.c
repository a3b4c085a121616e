/*
 * Output that was pasted into a Markdown page. What stands under another heading, or in another
 * block of code or after another command, was run on another machine or another build, and is no
 * sample of the same thing.
 */
#include "format.h"
#include "grid/commonmark.h"
#include "io/path.h"

enum { MAX_HEADING = 200 };

typedef struct {
	Str headings[MAX_HEADING_LEVEL];
	size_t blocks; /* of code, under the last heading */
	Str command;   /* after the last prompt in this block */
} Outline;

/* `line` is as written. A line of output above a row of dashes is no heading of the page. */
static bool enter_heading(Outline *outline, size_t level, Str line)
{
	if (!str_starts(line, "#") || line.n > MAX_HEADING)
		return false;
	next_word(&line);
	for (size_t i = level - 1; i < MAX_HEADING_LEVEL; i++)
		outline->headings[i] = i == level - 1 ? str_trim(line) : STR("");
	outline->blocks = 0;
	return true;
}

/* "$ ", "me@host:~$ " or "C:\Users\me>". */
static bool has_prompt(Str line)
{
	str_take(&line, "PS ");
	Str rest = line, word = str_cut(&rest, ' ');
	return str_is(word, ">") || (str_ends(word, "$") && rest.n) ||
	       (line.n > 1 && str_starts(str_skip(line, 1), ":\\") && str_find(line, ">"));
}

/* False unless the line is a prompt with another command than the block's last. */
static bool enter_command(Outline *outline, Str line)
{
	if (!has_prompt(line))
		return false;
	bool is_another = outline->command.n && !str_eq(outline->command, line);
	outline->command = line;
	outline->blocks += is_another ? 1 : 0;
	return is_another;
}

static void start_part(PageParts *parts, const Outline *outline, size_t line)
{
	Buf name = {0};
	for (size_t i = 0; i < MAX_HEADING_LEVEL; i++) {
		if (outline->headings[i].n) {
			buf_separate(&name, " / ");
			buf_add(&name, outline->headings[i]);
		}
	}
	if (outline->blocks > 1) {
		buf_separate(&name, " ");
		buf_printf(&name, "#%zu", outline->blocks);
	}
	PUSH(parts->list, (PagePart){line, arena_copy(&parts->names, buf_str(&name))});
	buf_release(&name);
}

static void enter_code(PageParts *parts, Outline *outline, Str code, size_t line)
{
	outline->blocks++;
	outline->command = STR("");
	start_part(parts, outline, line);
	for (line++; code.n; line++)
		if (enter_command(outline, str_trim(str_cut_line(&code))))
			start_part(parts, outline, line);
}

static void find_parts(Input *input)
{
	input->parts.are_known = true;
	bool is_page = is_one_of(path_extension(input->path), WORDS("md", "markdown")) ||
	               (memchr(input->text.p, '`', input->text.n) && str_find(input->text, "\n```"));
	if (!is_page || input->json)
		return;
	Outline outline = {0};
	Str rest = input->text, text = STR("");
	size_t number = 0; /* of the line in `text` */
	cmark_node *root = commonmark_parse(input->path, input->text);
	cmark_iter *iterator = cmark_iter_new(root);
	for (cmark_event_type event; (event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE;) {
		cmark_node *node = cmark_iter_get_node(iterator);
		size_t line = (size_t)cmark_node_get_start_line(node);
		size_t level = (size_t)cmark_node_get_heading_level(node);
		for (; level && number < line; number++)
			text = str_trim(str_cut_line(&rest));
		if (is_fenced_code(node))
			enter_code(&input->parts, &outline, str(cmark_node_get_literal(node)), line);
		else if (level && event == CMARK_EVENT_ENTER && enter_heading(&outline, level, text))
			start_part(&input->parts, &outline, line);
	}
	cmark_iter_free(iterator);
	cmark_node_free(root);
}

Str part_of_page(Input *input, size_t line)
{
	if (!input->parts.are_known)
		find_parts(input);
	const PagePart *parts = input->parts.list.at;
	size_t before = 0;
	for (size_t after = input->parts.list.n; before < after;) {
		size_t middle = (before + after) / 2;
		if (parts[middle].first_line < line)
			before = middle + 1;
		else
			after = middle;
	}
	return before ? parts[before - 1].name : STR("");
}
