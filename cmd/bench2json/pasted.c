/*
 * Output that was pasted into a Markdown page. What stands under another heading, or in another
 * block of code or after another command, was run on another machine or another build, and is no
 * sample of the same thing.
 */
#include "format.h"
#include "io/path.h"

enum { MAX_LEVELS = 6, MAX_HEADING = 200 };

typedef struct {
	Str headings[MAX_LEVELS];
	size_t blocks; /* of code, under the last heading */
	bool in_code;
	Str command; /* after the last prompt in this block */
} Outline;

/* False if the line is no heading. */
static bool enter_heading(Outline *outline, Str line)
{
	size_t level = 0;
	while (str_take(&line, "#"))
		level++;
	if (!level || level > MAX_LEVELS || !str_starts(line, " ") || line.n > MAX_HEADING)
		return false;
	for (size_t i = level - 1; i < MAX_LEVELS; i++)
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
	for (size_t i = 0; i < MAX_LEVELS; i++) {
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

static void find_parts(Input *input)
{
	input->parts.are_known = true;
	bool is_page = is_one_of(path_extension(input->path), WORDS("md", "markdown")) ||
	               (memchr(input->text.p, '`', input->text.n) && str_find(input->text, "\n```"));
	Outline outline = {0};
	size_t number = 1;
	for (Str rest = input->text; is_page && !input->json && rest.n; number++) {
		Str line = str_trim(str_cut_line(&rest));
		bool is_fence = str_starts(line, "```") || str_starts(line, "~~~");
		outline.in_code ^= is_fence;
		outline.blocks += is_fence && outline.in_code ? 1 : 0;
		if (is_fence)
			outline.command = STR("");
		if (outline.in_code ? is_fence || enter_command(&outline, line)
		                    : enter_heading(&outline, line))
			start_part(&input->parts, &outline, number);
	}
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
