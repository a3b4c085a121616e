#include "profile/profile.h"

void profile_lines_open(ProfileLines *lines, Profile *profile, const char *path)
{
	*lines = (ProfileLines){.place = &profile->place};
	source_open(&lines->source, path, SOURCE_LOG);
	profile->place = (Place){lines->source.name, 0};
}

bool profile_next_line(ProfileLines *lines)
{
	Source *source = &lines->source;
	const char *end = NULL;
	Str text = source_pending(source);
	for (size_t searched = 0;
	     !(text.n > searched && (end = memchr(text.p + searched, '\n', text.n - searched)));) {
		if (text.n >> 20 >= MAX_PROFILE_LINE_MB)
			die_at((Place){source->name, lines->place->line + 1},
			       "the line is longer than the limit of %d MB", MAX_PROFILE_LINE_MB);
		searched = text.n;
		bool has_more = source_fill(source);
		text = source_pending(source);
		if (!has_more)
			break;
	}
	if (!text.n)
		return false;
	lines->is_open_end = !end;
	lines->line = end ? str_between(text.p, end) : text;
	source->consumed += lines->line.n + (end ? 1 : 0);
	while (lines->line.n && is_space(lines->line.p[lines->line.n - 1]))
		lines->line.n--;
	lines->place->line++;
	return true;
}
